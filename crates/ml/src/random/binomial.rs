//! `Generator.binomial`: inversion when few successes are expected, and otherwise Kachitvichyanukul
//! and Schmeiser's BTPE.

use libm::log;

use super::Generator;

/// Within this distance of the mode, BTPE compares against exact probabilities.
const NEAR: usize = 20;

/// The number of successes in `trials` tries.
#[derive(Clone)]
pub struct Binomial {
    trials: u64,
    /// Both methods count the rarer outcome.
    counts_failures: bool,
    method: Method,
}

#[derive(Clone)]
enum Method {
    Never,
    /// The probability of each count from zero, as far as any is plausible.
    Inversion(Vec<f64>),
    Btpe(Btpe),
}

impl Binomial {
    /// A chance outside [0, 1] counts as the nearer end.
    pub fn new(trials: u64, chance: f64) -> Self {
        let chance = chance.clamp(0.0, 1.0);
        let counts_failures = chance > 0.5;
        let (n, p) = (trials as f64, if counts_failures { 1.0 - chance } else { chance });
        let method = if trials == 0 || chance == 0.0 {
            Method::Never
        } else if n * p > 30.0 {
            Method::Btpe(Btpe::new(n, p))
        } else {
            Method::Inversion(probabilities(n, p))
        };
        Self { trials, counts_failures, method }
    }

    #[inline(always)]
    pub fn draw(&self, generator: &mut Generator) -> u64 {
        let count = match &self.method {
            Method::Never => 0,
            Method::Inversion(probabilities) => invert(probabilities, generator),
            Method::Btpe(btpe) => btpe.draw(generator) as u64,
        };
        if self.counts_failures { self.trials - count } else { count }
    }
}

fn probabilities(n: f64, p: f64) -> Vec<f64> {
    let q = 1.0 - p;
    let most = n.min(n * p + 10.0 * (n * p * q + 1.0).sqrt());
    // `min` ignores NaN, so an undefined chance gives no successes and not an endless search.
    let mut probabilities = vec![libm::exp(n * libm::log1p(-p)).min(1.0)];
    for count in 1..=if p.is_nan() { 0 } else { most as usize } {
        let k = count as f64;
        probabilities.push((n - k + 1.0) * p * probabilities[count - 1] / (k * q));
    }
    probabilities
}

fn invert(probabilities: &[f64], generator: &mut Generator) -> u64 {
    loop {
        let mut left = generator.random();
        for (count, &probability) in probabilities.iter().enumerate() {
            if left <= probability {
                return count as u64;
            }
            left -= probability;
        }
    }
}

/// BTPE's majorising function: a triangle, a parallelogram on either side, and two exponential
/// tails.
#[derive(Clone)]
struct Btpe {
    n: f64,
    p: f64,
    mode: f64,
    /// The area of each region and all before it. The triangle's is also its half width.
    areas: [f64; 4],
    thickness: f64,
    left_rate: f64,
    right_rate: f64,
    /// Probabilities relative to the mode's, from `NEAR` below it to `NEAR` above.
    near: Vec<f64>,
}

impl Btpe {
    fn new(n: f64, p: f64) -> Self {
        let q = 1.0 - p;
        let peak = n * p + p;
        let mode = peak.floor();
        let half_width = (2.195 * (n * p * q).sqrt() - 4.6 * q).floor() + 0.5;
        let (left, right) = (mode + 0.5 - half_width, mode + 0.5 + half_width);
        let thickness = 0.134 + 20.5 / (15.3 + mode);
        let rate = |slope: f64| slope * (1.0 + slope / 2.0);
        let left_rate = rate((peak - left) / (peak - left * p));
        let right_rate = rate((right - peak) / (right * q));
        let body = half_width * (1.0 + 2.0 * thickness);
        let with_left = body + thickness / left_rate;
        let areas = [half_width, body, with_left, with_left + thickness / right_rate];
        let near = (0..=2 * NEAR)
            .map(|slot| relative_probability(n, p, mode, mode + slot as f64 - NEAR as f64))
            .collect();
        Self { n, p, mode, areas, thickness, left_rate, right_rate, near }
    }

    #[inline(always)]
    fn draw(&self, generator: &mut Generator) -> f64 {
        let [triangle, body, with_left, whole] = self.areas;
        let centre = self.mode + 0.5;
        loop {
            let (u, v) = (generator.random() * whole, generator.random());
            if u <= triangle {
                return (centre - triangle * v + u).floor();
            }
            let (x, height) = if u <= body {
                let x = centre - triangle + (u - triangle) / self.thickness;
                (x, v * self.thickness + 1.0 - (self.mode - x + 0.5).abs() / triangle)
            } else if u <= with_left {
                (centre - triangle + log(v) / self.left_rate, v * (u - body) * self.left_rate)
            } else {
                let rate = self.right_rate;
                (centre + triangle - log(v) / rate, v * (u - with_left) * rate)
            };
            let count = x.floor();
            if height <= 1.0 && (0.0..=self.n).contains(&count) && self.covers(count, height) {
                return count;
            }
        }
    }

    /// Whether the probability of `count`, relative to the mode's, reaches `height`.
    #[inline]
    fn covers(&self, count: f64, height: f64) -> bool {
        let offset = count - self.mode;
        if offset.abs() <= NEAR as f64 {
            height <= self.near[(offset + NEAR as f64) as usize]
        } else {
            self.covers_far(count, height)
        }
    }

    fn covers_far(&self, count: f64, height: f64) -> bool {
        let Self { n, p, mode, .. } = *self;
        let (k, variance) = ((count - mode).abs(), n * p * (1.0 - p));
        if k >= variance / 2.0 - 1.0 {
            return height <= relative_probability(n, p, mode, count);
        }
        // The normal approximation settles most cases, given how far off it can be.
        let (level, normal) = (log(height), -k * k / (2.0 * variance));
        let error = k / variance * ((k * (k / 3.0 + 0.625) + 1.0 / 6.0) / variance + 0.5);
        if (level - normal).abs() > error {
            return level < normal;
        }
        let [a, b, c, d] = [mode + 1.0, n + 1.0 - mode, count + 1.0, n + 1.0 - count];
        let leading = (mode + 0.5) * log(a / c)
            + (n - mode + 0.5) * log(b / d)
            + (count - mode) * log(d * p / (c * (1.0 - p)));
        level <= leading + stirling(a) + stirling(b) + stirling(c) + stirling(d)
    }
}

fn relative_probability(n: f64, p: f64, mode: f64, count: f64) -> f64 {
    let odds = p / (1.0 - p);
    let steps = count.min(mode) as u64 + 1..=count.max(mode) as u64;
    let ratios = steps.map(|k| odds * (n + 1.0) / k as f64 - odds);
    ratios.fold(1.0, |product, ratio| if count > mode { product * ratio } else { product / ratio })
}

/// The remainder of Stirling's series, with NumPy's coefficients.
fn stirling(x: f64) -> f64 {
    let series =
        [99.0, 132.0, 462.0, 13_680.0].iter().fold(140.0, |sum, term| term - sum / (x * x));
    series / x / 166_320.0
}
