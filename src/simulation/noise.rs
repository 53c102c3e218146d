//! How scores are measured, and what that implies for the winner's.

use ml::random::{Binomial, Generator};
use ml::stats::Maximum;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy)]
pub enum Noise {
    Normal { truth: f64, sd: f64, correlation: f64, spread: f64 },
    Binomial { truth: f64, rows: usize },
}

/// All that decides which candidate wins. It leaves out the scale, so that moving σ costs nothing.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum ScoreDistribution {
    /// The share of a score's SD that is real and the share that is luck.
    Normal {
        merit: f64,
        luck: f64,
    },
    Binomial {
        truth: f64,
        rows: usize,
    },
}

/// One candidate's unscaled draws: its true standing, and its luck or its count of right answers.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Draw {
    merit: f64,
    luck: f64,
}

impl Noise {
    /// The average true score.
    pub fn centre(self) -> f64 {
        let (Self::Normal { truth, .. } | Self::Binomial { truth, .. }) = self;
        truth
    }

    /// σ.
    pub fn sd(self) -> f64 {
        match self {
            Self::Normal { sd, .. } => sd,
            Self::Binomial { truth, rows } => (truth * (1.0 - truth) / rows as f64).sqrt(),
        }
    }

    /// τ.
    pub fn spread(self) -> f64 {
        if let Self::Normal { spread, .. } = self { spread } else { 0.0 }
    }

    /// The SD of the noise that is a candidate's own, and of the noise that all share.
    fn parts(self) -> (f64, f64) {
        let correlation =
            if let Self::Normal { correlation, .. } = self { correlation } else { 0.0 };
        (self.sd() * (1.0 - correlation).sqrt(), self.sd() * correlation.sqrt())
    }

    pub fn distribution(self) -> ScoreDistribution {
        let (own, spread) = (self.parts().0, self.spread());
        match self {
            Self::Binomial { truth, rows } => ScoreDistribution::Binomial { truth, rows },
            Self::Normal { .. } if spread == 0.0 => {
                ScoreDistribution::Normal { merit: 0.0, luck: 1.0 }
            }
            Self::Normal { .. } => {
                let total = libm::hypot(own, spread);
                ScoreDistribution::Normal { merit: spread / total, luck: own / total }
            }
        }
    }

    /// Turns draws into the reported and the true score, given the luck that all candidates share.
    pub fn scorer(self) -> impl Fn(Draw, f64) -> (f64, f64) {
        let (own, common) = self.parts();
        move |draw, shared| match self {
            Self::Normal { truth, spread, .. } => {
                let truth = truth + spread * draw.merit;
                (truth + own * draw.luck + common * shared, truth)
            }
            Self::Binomial { truth, rows } => (draw.luck / rows as f64, truth),
        }
    }

    /// One more measurement of a candidate, from a stream of its own.
    pub fn remeasure(self, truth: f64, seed: u32) -> f64 {
        let mut stream = Generator::from_entropy(&[seed, 2]);
        match self {
            Self::Normal { sd, .. } => truth + sd * stream.normal(),
            Self::Binomial { rows, .. } => {
                Binomial::new(rows as u64, truth).draw(&mut stream) as f64 / rows as f64
            }
        }
    }
}

impl ScoreDistribution {
    /// Shows `visit` each candidate of one search with the value that ranks it, and returns the
    /// luck that they share.
    pub fn run(self, seed: u32, candidates: usize, mut visit: impl FnMut(usize, f64, Draw)) -> f64 {
        let (mut stream, mut aside) =
            (Generator::new(seed.into()), Generator::from_entropy(&[seed, 1]));
        let shared = aside.normal();
        match self {
            Self::Normal { merit, luck } => {
                for index in 0..candidates {
                    let draw = Draw {
                        merit: if merit > 0.0 { aside.normal() } else { 0.0 },
                        luck: stream.normal(),
                    };
                    visit(index, merit * draw.merit + luck * draw.luck, draw);
                }
            }
            Self::Binomial { truth, rows } => {
                let binomial = Binomial::new(rows as u64, truth);
                for index in 0..candidates {
                    let right = binomial.draw(&mut stream) as f64;
                    visit(index, right, Draw { merit: 0.0, luck: right });
                }
            }
        }
        shared
    }
}

/// The exact expectations.
pub struct Theory {
    pub noise: Noise,
    maximum: Maximum,
}

impl Theory {
    pub fn new(noise: Noise) -> Self {
        let maximum = match noise {
            Noise::Normal { .. } => Maximum::normal(),
            Noise::Binomial { truth, rows } => Maximum::proportion(rows, truth),
        };
        Self { noise, maximum }
    }

    /// How far the winner's reported score lies above its true one.
    pub fn optimism(&self, candidates: usize) -> f64 {
        match self.noise.distribution() {
            ScoreDistribution::Normal { luck, .. } => {
                self.lead(candidates, 0.0) * luck * self.noise.parts().0
            }
            ScoreDistribution::Binomial { truth, .. } => self.lead(candidates, truth),
        }
    }

    /// How far its true score lies above the average.
    pub fn gain(&self, candidates: usize) -> f64 {
        match self.noise.distribution() {
            ScoreDistribution::Normal { merit, .. } => {
                self.lead(candidates, 0.0) * merit * self.noise.spread()
            }
            ScoreDistribution::Binomial { .. } => 0.0,
        }
    }

    /// σ√(2 ln m).
    pub fn bound(&self, candidates: usize) -> f64 {
        self.noise.sd() * (2.0 * libm::log(candidates as f64)).sqrt()
    }

    fn lead(&self, candidates: usize, mean: f64) -> f64 {
        if candidates == 1 { 0.0 } else { self.maximum.expected(candidates) - mean }
    }
}
