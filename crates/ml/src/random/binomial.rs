//! `Generator.binomial`: inversion when few successes are expected, and otherwise Kachitvichyanukul
//! and Schmeiser's BTPE.

use std::hint::select_unpredictable;

use libm::log;

use super::Generator;

/// Within this distance of the mode, BTPE compares against exact probabilities.
const NEAR: f64 = 20.0;
/// Heights are worked out beforehand for counts within this many SDs of the mode, up to a limit.
const TABLE_SDS: f64 = 5.0;
const MAX_TABLE_REACH: f64 = 400.0;
/// BTPE's attempts are made this many at a time.
const BATCH: usize = 256;
const REJECTED: i64 = -1;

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

    pub fn draws(&self, generator: &mut Generator, size: usize) -> Vec<u64> {
        let mut counts = vec![0; size];
        match &self.method {
            Method::Never => {}
            Method::Inversion(probabilities) => {
                counts.fill_with(|| invert(probabilities, generator))
            }
            Method::Btpe(btpe) => {
                let mut done = 0;
                while done < size {
                    done += btpe.attempt(generator, &mut counts[done..size.min(done + BATCH)]);
                }
            }
        }
        if self.counts_failures {
            counts.iter_mut().for_each(|count| *count = self.trials - *count);
        }
        counts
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
    /// [`Self::height`] for each count from `first_count` on.
    heights: Vec<f64>,
    first_count: i64,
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
        let reach = (TABLE_SDS * (n * p * q).sqrt()).min(MAX_TABLE_REACH) as i64;
        let (heights, first_count) = (Vec::new(), (mode as i64 - reach).max(0));
        let own =
            Self { n, p, mode, areas, thickness, left_rate, right_rate, heights, first_count };
        let heights =
            (0..=2 * reach).map(|at| own.height(first_count.saturating_add(at))).collect();
        Self { heights, ..own }
    }

    /// Makes one attempt for each of the `draws`, puts the accepted ones first, and says how many
    /// they are. Every attempt takes two uniforms, so they can be drawn first and then handled
    /// region by region, without the branches that a processor would fail to predict.
    #[inline(never)]
    fn attempt(&self, generator: &mut Generator, draws: &mut [u64]) -> usize {
        let [triangle, body, with_left, whole] = self.areas;
        let centre = self.mode + 0.5;
        let (mut points, mut counts) = ([(0.0, 0.0); BATCH], [0; BATCH]);
        let (mut in_sides, mut in_tails, mut sides, mut tails) = ([0; BATCH], [0; BATCH], 0, 0);
        // A copy can stay in registers.
        let mut stream = generator.clone();
        for point in &mut points[..draws.len()] {
            *point = (stream.random() * whole, stream.random());
        }
        *generator = stream;
        for (at, &(u, v)) in points[..draws.len()].iter().enumerate() {
            counts[at] = (centre - triangle * v + u) as i64;
            (in_sides[sides], in_tails[tails]) = (at, at);
            sides += usize::from(u > triangle) - usize::from(u > body);
            tails += usize::from(u > body);
        }
        for &at in &in_sides[..sides] {
            let (u, v) = points[at];
            let x = centre - triangle + (u - triangle) / self.thickness;
            let height = v * self.thickness + 1.0 - (self.mode - x + 0.5).abs() / triangle;
            counts[at] = self.judge(x, height);
        }
        for &at in &in_tails[..tails] {
            let (u, v) = points[at];
            let side = usize::from(u > with_left);
            let (rate, sign) = ([self.left_rate, self.right_rate][side], [-1.0, 1.0][side]);
            let x = centre + sign * triangle - sign * log(v) / rate;
            counts[at] = self.judge(x, v * (u - [body, with_left][side]) * rate);
        }
        let mut accepted = 0;
        for &count in &counts[..draws.len()] {
            draws[accepted] = count as u64;
            accepted += usize::from(count != REJECTED);
        }
        accepted
    }

    /// The count at `x`, if the point lies under the distribution.
    #[inline(always)]
    fn judge(&self, x: f64, height: f64) -> i64 {
        let count = x.floor() as i64;
        let slot = usize::try_from(count.wrapping_sub(self.first_count)).ok();
        let known = slot.and_then(|slot| self.heights.get(slot).copied());
        let is_under = height <= known.unwrap_or_else(|| self.height(count));
        select_unpredictable(is_under, count, REJECTED)
    }

    /// The probability of `count` relative to the mode's, as BTPE approximates it.
    #[inline(never)]
    fn height(&self, count: i64) -> f64 {
        let (&Self { n, p, mode, .. }, count) = (self, count as f64);
        let (k, variance) = ((count - mode).abs(), n * p * (1.0 - p));
        if !(0.0..=n).contains(&count) {
            return f64::NEG_INFINITY;
        } else if k <= NEAR || k >= variance / 2.0 - 1.0 {
            return relative_probability(n, p, mode, count).min(1.0);
        }
        let [a, b, c, d] = [mode + 1.0, n + 1.0 - mode, count + 1.0, n + 1.0 - count];
        let leading = (mode + 0.5) * log(a / c)
            + (n - mode + 0.5) * log(b / d)
            + (count - mode) * log(d * p / (c * (1.0 - p)));
        let level = leading + stirling(a) + stirling(b) + stirling(c) + stirling(d);
        // The normal approximation bounds it, given how far off that can be.
        let normal = -k * k / (2.0 * variance);
        let error = k / variance * ((k * (k / 3.0 + 0.625) + 1.0 / 6.0) / variance + 0.5);
        libm::exp(level.max(normal - error).min(normal + error)).min(1.0)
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
