//! The expected largest of m independent draws.

use super::normal;

/// A distribution tabulated at equal steps, enough to integrate 1 − Fᵐ for any m.
pub struct Maximum {
    start: f64,
    step: f64,
    log_cdf: Vec<f64>,
}

impl Maximum {
    /// Standard normal. The integrand is smooth and flat at both ends, so the midpoint rule is
    /// exact to rounding.
    pub fn normal() -> Self {
        const REACH: f64 = 9.0;
        const STEPS: usize = 240;
        let step = 2.0 * REACH / STEPS as f64;
        let above = |index: usize| normal::cdf(REACH - (index as f64 + 0.5) * step);
        Self {
            start: -REACH,
            step,
            log_cdf: (0..STEPS).map(|index| libm::log1p(-above(index))).collect(),
        }
    }

    /// The share of successes in `trials` tries, for a chance strictly between 0 and 1.
    pub fn proportion(trials: usize, chance: f64) -> Self {
        let tries = trials as f64;
        let reach = 10.0 * (tries * chance * (1.0 - chance)).sqrt() + 25.0;
        let (low, high) =
            ((tries * chance - reach) as usize, trials.min((tries * chance + reach) as usize));
        // Each mass follows from the one before, in logs, and the total fixes their scale.
        let ratio =
            |hits: usize| (tries - hits as f64) / (hits + 1) as f64 * chance / (1.0 - chance);
        let mut log_masses = vec![0.0];
        for hits in low..high {
            log_masses.push(log_masses[hits - low] + libm::log(ratio(hits)));
        }
        let peak = log_masses.iter().copied().fold(0.0, f64::max);
        let masses: Vec<f64> =
            log_masses.iter().map(|log_mass| libm::exp(log_mass - peak)).collect();
        let total: f64 = masses.iter().sum();
        let mut above = 0.0;
        let mut log_cdf = Vec::new();
        for mass in masses[1..].iter().rev() {
            above += mass / total;
            log_cdf.push(libm::log1p(-f64::min(above, 1.0)));
        }
        Self { start: low as f64 / tries, step: 1.0 / tries, log_cdf }
    }

    pub fn expected(&self, draws: usize) -> f64 {
        let exceeded = self.log_cdf.iter().map(|log_cdf| -libm::expm1(draws as f64 * log_cdf));
        self.start + self.step * exceeded.sum::<f64>()
    }
}
