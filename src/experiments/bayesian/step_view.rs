//! One step of the search: what the model has seen, what it estimates, and what it would try next.

use lab::{Table, row};
use ml::stats;

use super::problem::TestFunction;
use super::settings::Settings;
use super::setup::Setup;
use super::trace::{OptimiserTrace, STEPS, Snapshot, TracedTrial, unit_grid};

pub struct StepView<'a> {
    pub function: TestFunction,
    /// The whole search, of which the model has seen the first part.
    pub trials: &'a [TracedTrial],
    pub snapshot: Option<&'a Snapshot>,
    pub curve: &'a [[f64; 2]],
    pub shows_truth: bool,
    pub is_manual: bool,
}

impl<'a> StepView<'a> {
    pub fn new(
        settings: &Settings,
        setup: &Setup,
        trace: Option<&'a OptimiserTrace>,
        curve: Option<&'a Vec<[f64; 2]>>,
        step: usize,
    ) -> Self {
        let snapshot = trace.and_then(|trace| trace.snapshot(step));
        let is_finished = snapshot.is_some_and(|snapshot| snapshot.trials == settings.trials);
        Self {
            function: setup.problem.function,
            trials: trace.map_or(&[], |trace| &trace.trials),
            snapshot,
            curve: curve.map_or(&[], |curve| curve),
            shows_truth: settings.show_truth || is_finished,
            is_manual: !setup.picks.is_empty(),
        }
    }

    pub fn seen(&self) -> &[TracedTrial] {
        &self.trials[..self.snapshot.map_or(0, |snapshot| snapshot.trials)]
    }

    /// The next value to try, and whether it exploits or explores. `None` once no trial is left.
    pub fn next_trial(&self) -> Option<String> {
        let Snapshot { beliefs, next, .. } = self.snapshot?;
        let unit = next.first()?[0];
        let here = &beliefs[(unit * STEPS as f64).round() as usize];
        let means: Vec<f64> = beliefs.iter().map(|belief| belief.mean).collect();
        let [low, high] = stats::range(&means);
        let widest = beliefs.iter().map(|belief| belief.sd).fold(0.0, f64::max);
        let reason = match (here.mean > low + 0.8 * (high - low), here.sd > 0.5 * widest) {
            (true, _) => ", where the model expects a high score",
            (false, true) => ", where the model is unsure",
            (false, false) => "",
        };
        Some(format!("{}{reason}", text::short(self.function.value(unit))))
    }

    pub fn tables(&self) -> [Table; 2] {
        let mut trials =
            Table::new("trials", "The trials so far", &["trial", "x", "score", "true"]);
        for (index, trial) in self.seen().iter().enumerate() {
            let truth = if self.shows_truth { trial.truth } else { f64::NAN };
            trials.push(row![index + 1, self.function.value(trial.unit), trial.score, truth]);
        }
        let columns = ["x", "mean", "sd", "acquisition"];
        let mut posterior = Table::new("posterior", "The model at this step", &columns);
        if let Some(snapshot) = self.snapshot {
            let places = self.values().zip(&snapshot.beliefs).zip(&snapshot.acquisition);
            for ((x, belief), &value) in places.step_by(STEPS / 20) {
                posterior.push(row![x, belief.mean, belief.sd, value]);
            }
        }
        [trials, posterior]
    }

    pub fn values(&self) -> impl Iterator<Item = f64> {
        unit_grid(STEPS).map(|unit| self.function.value(unit))
    }

    /// The same for every step, so that the band is seen to shrink.
    pub fn score_range(&self) -> Option<(f64, f64)> {
        let scores = self.trials.iter().map(|trial| trial.score);
        let heights = self.curve.iter().map(|point| point[1]).chain(scores);
        let (low, high) = (heights.clone().reduce(f64::min)?, heights.reduce(f64::max)?);
        let margin = 0.3 * (high - low).max(0.01);
        Some((low - margin, high + margin))
    }

    pub fn describe(&self, snapshot: &Snapshot) -> String {
        let place = |heights: &mut dyn Iterator<Item = f64>| {
            let step = stats::argmax(heights).unwrap_or(0);
            text::short(self.function.value(step as f64 / STEPS as f64))
        };
        let truth =
            stats::argmax(self.curve.iter().map(|point| point[1])).filter(|_| self.shows_truth);
        format!(
            "After {}, the model expects the best score at {} and is least sure at {}.{}",
            text::plural(snapshot.trials, "trial"),
            place(&mut snapshot.beliefs.iter().map(|belief| belief.mean)),
            place(&mut snapshot.beliefs.iter().map(|belief| belief.sd)),
            truth.map_or(String::new(), |top| format!(
                " The true peak is at {}.",
                text::short(self.curve[top][0])
            ))
        )
    }
}
