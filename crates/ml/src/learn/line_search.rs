//! Moré and Thuente's search for a step that meets the strong Wolfe conditions.

/// The sufficient decrease constant: the share of the decrease predicted by the first slope that a
/// step must achieve.
const DECREASE: f64 = 1e-3;
/// The curvature constant: the share of the first slope that may remain.
const CURVATURE: f64 = 0.9;
/// A bracket this narrow, relative to its far end, is good enough.
const NARROW: f64 = 0.1;
/// A bracket must shrink to this share of itself in two trials.
const SHRINK: f64 = 0.66;
const LONGEST_STEP: f64 = 1e10;
const MAX_TRIALS: usize = 50;

#[derive(Clone, Copy)]
pub struct LinePoint {
    pub step: f64,
    pub value: f64,
    pub slope: f64,
}

impl LinePoint {
    /// The same trial, on the function less a line through the origin.
    fn tilted(self, tilt: f64) -> Self {
        Self { step: self.step, value: self.value - self.step * tilt, slope: self.slope - tilt }
    }
}

/// The trial that is returned is always the last that was evaluated.
pub fn search(
    start: LinePoint,
    first_step: f64,
    mut evaluate: impl FnMut(f64) -> LinePoint,
) -> Option<LinePoint> {
    if start.slope >= 0.0 {
        return None;
    }
    let required_slope = DECREASE * start.slope;
    let mut interval = Interval { best: start, other: start, is_bracket: false };
    let mut step = first_step.min(LONGEST_STEP);
    let (mut low, mut high) = (0.0, 5.0 * step);
    let mut widths = [2.0 * LONGEST_STEP, LONGEST_STEP];
    let (mut has_turned, mut is_last) = (false, false);
    for _ in 0..MAX_TRIALS {
        let trial = evaluate(step);
        if !trial.value.is_finite() {
            return None;
        }
        let decreases = trial.value <= start.value + step * required_slope;
        let is_flat = trial.slope.abs() <= CURVATURE * -start.slope;
        if is_last
            || (decreases && (is_flat || (step == LONGEST_STEP && trial.slope <= required_slope)))
        {
            return Some(trial);
        }
        has_turned |= decreases && trial.slope >= 0.0;
        let decreases_too_little = !has_turned && !decreases && trial.value <= interval.best.value;
        step = interval.advance(
            trial,
            if decreases_too_little { required_slope } else { 0.0 },
            low,
            high,
        );

        let (best, other) = (interval.best.step, interval.other.step);
        if interval.is_bracket {
            let width = (other - best).abs();
            if width >= SHRINK * widths[0] {
                step = best + 0.5 * (other - best);
            }
            widths = [widths[1], width];
            (low, high) = (best.min(other), best.max(other));
        } else {
            (low, high) = (step + 1.1 * (step - best), step + 4.0 * (step - best));
        }
        step = step.clamp(0.0, LONGEST_STEP);
        is_last =
            interval.is_bracket && (step <= low || step >= high || high - low <= NARROW * high);
        if is_last {
            step = best;
        }
    }
    None
}

struct Interval {
    best: LinePoint,
    other: LinePoint,
    /// Whether a minimum is known to lie between the two.
    is_bracket: bool,
}

impl Interval {
    /// Takes in a trial, judged on the tilted function, and proposes the next step.
    fn advance(&mut self, untilted: LinePoint, tilt: f64, low: f64, high: f64) -> f64 {
        let [best, other, trial] = [self.best, self.other, untilted].map(|end| end.tilted(tilt));
        let span = trial.step - best.step;
        if trial.value > best.value {
            (self.other, self.is_bracket) = (untilted, true);
            let cubic = best.step + cubic_minimum(best, trial).unwrap_or(0.5) * span;
            let bend = (best.value - trial.value) / span + best.slope;
            let quadratic = best.step + best.slope / bend / 2.0 * span;
            let is_nearer = (cubic - best.step).abs() < (quadratic - best.step).abs();
            return if is_nearer { cubic } else { cubic + (quadratic - cubic) / 2.0 };
        }

        let secant = trial.step - trial.slope / (trial.slope - best.slope) * span;
        let nearer_first = |cubic: f64| {
            let is_nearer = (cubic - trial.step).abs() < (secant - trial.step).abs();
            if is_nearer { (cubic, secant) } else { (secant, cubic) }
        };
        let previous = std::mem::replace(&mut self.best, untilted);
        if trial.slope * best.slope.signum() < 0.0 {
            (self.other, self.is_bracket) = (previous, true);
            return nearer_first(trial.step - cubic_minimum(trial, best).unwrap_or(0.5) * span).1;
        }

        let (limit, room) = (if span > 0.0 { high } else { low }, other.step - trial.step);
        if trial.slope.abs() >= best.slope.abs() {
            let inside = trial.step + cubic_minimum(trial, other).unwrap_or(0.5) * room;
            return if self.is_bracket { inside } else { limit };
        }
        let beyond = cubic_minimum(trial, best).filter(|&share| share < 0.0);
        let (near, far) = nearer_first(beyond.map_or(limit, |share| trial.step - share * span));
        match (self.is_bracket, span > 0.0) {
            (true, true) => near.min(trial.step + SHRINK * room),
            (true, false) => near.max(trial.step + SHRINK * room),
            (false, _) => far.min(high).max(low),
        }
    }
}

/// Where the cubic through two trials has its minimum, as a share of the way from one to the other.
fn cubic_minimum(from: LinePoint, to: LinePoint) -> Option<f64> {
    let span = to.step - from.step;
    let mixed = 3.0 * (from.value - to.value) / span + from.slope + to.slope;
    let size = mixed.abs().max(from.slope.abs()).max(to.slope.abs());
    let discriminant = (mixed / size) * (mixed / size) - (from.slope / size) * (to.slope / size);
    let root = (size * discriminant.sqrt()).copysign(span);
    (discriminant > 0.0)
        .then(|| (root - from.slope + mixed) / (root - from.slope + root + to.slope))
}
