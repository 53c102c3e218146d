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
    /// The share of a score's SD that is real and the share that is noise.
    Normal {
        signal: f64,
        noise: f64,
    },
    Binomial {
        truth: f64,
        rows: usize,
    },
}

/// One candidate's unscaled draws: its true score, and its noise or its count of right answers.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Draw {
    signal: f64,
    noise: f64,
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
                ScoreDistribution::Normal { signal: 0.0, noise: 1.0 }
            }
            Self::Normal { .. } => {
                let total = libm::hypot(own, spread);
                ScoreDistribution::Normal { signal: spread / total, noise: own / total }
            }
        }
    }

    /// Turns draws into the reported and the true score, given the noise that all candidates share.
    pub fn scorer(self) -> impl Fn(Draw, f64) -> (f64, f64) {
        let (own, common) = self.parts();
        move |draw, shared| match self {
            Self::Normal { truth, spread, .. } => {
                let truth = truth + spread * draw.signal;
                (truth + own * draw.noise + common * shared, truth)
            }
            Self::Binomial { truth, rows } => (draw.noise / rows as f64, truth),
        }
    }

    /// One more measurement of a candidate, from a stream of its own.
    pub fn remeasure(self, truth: f64, seed: u32) -> f64 {
        let mut stream = Generator::from_entropy(&[seed, 2]);
        match self {
            Self::Normal { sd, .. } => truth + sd * stream.normal(),
            Self::Binomial { rows, .. } => {
                Binomial::new(rows as u64, truth).draws(&mut stream, 1)[0] as f64 / rows as f64
            }
        }
    }
}

/// A [`ScoreDistribution`] that is ready to be drawn from.
pub enum Sampler {
    Normal { signal: f64, noise: f64 },
    Binomial(Binomial),
}

impl ScoreDistribution {
    /// One serves any number of searches.
    pub fn sampler(self) -> Sampler {
        match self {
            Self::Normal { signal, noise } => Sampler::Normal { signal, noise },
            Self::Binomial { truth, rows } => Sampler::Binomial(Binomial::new(rows as u64, truth)),
        }
    }
}

impl Sampler {
    /// Calls `visit` with each candidate of one search and the value that ranks it, and returns the
    /// noise that they share.
    pub fn run(
        &self,
        seed: u32,
        candidates: usize,
        mut visit: impl FnMut(usize, f64, Draw),
    ) -> f64 {
        let (mut stream, mut second_stream) =
            (Generator::new(seed.into()), Generator::from_entropy(&[seed, 1]));
        let shared = second_stream.normal();
        match *self {
            Self::Normal { signal, noise } => {
                for index in 0..candidates {
                    let draw = Draw {
                        signal: if signal > 0.0 { second_stream.normal() } else { 0.0 },
                        noise: stream.normal(),
                    };
                    visit(index, signal * draw.signal + noise * draw.noise, draw);
                }
            }
            Self::Binomial(ref binomial) => {
                for (index, right) in
                    binomial.draws(&mut stream, candidates).into_iter().enumerate()
                {
                    let right = f64::from(right as u32);
                    visit(index, right, Draw { signal: 0.0, noise: right });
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
            ScoreDistribution::Normal { noise, .. } => {
                self.expected_excess(candidates, 0.0) * noise * self.noise.parts().0
            }
            ScoreDistribution::Binomial { truth, .. } => self.expected_excess(candidates, truth),
        }
    }

    /// How far its true score lies above the average.
    pub fn gain(&self, candidates: usize) -> f64 {
        match self.noise.distribution() {
            ScoreDistribution::Normal { signal, .. } => {
                self.expected_excess(candidates, 0.0) * signal * self.noise.spread()
            }
            ScoreDistribution::Binomial { .. } => 0.0,
        }
    }

    /// σ√(2 ln m).
    pub fn bound(&self, candidates: usize) -> f64 {
        self.noise.sd() * (2.0 * libm::log(candidates as f64)).sqrt()
    }

    fn expected_excess(&self, candidates: usize, mean: f64) -> f64 {
        if candidates == 1 { 0.0 } else { self.maximum.expected(candidates) - mean }
    }
}
