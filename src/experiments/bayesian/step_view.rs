//! Shows one step of the search: the model against the truth, and the acquisition beneath.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape};
use lab::{Table, row};
use ml::stats;
use tuning::gaussian_process::{Acquisition, Posterior};

use super::problem::TestFunction;
use super::trace::{STEPS, Snapshot, TracedTrial, best_trial, unit_grid};

/// The widest label on either y axis.
const WIDEST_LABEL: &str = "0.000";

pub struct StepView<'a> {
    pub function: TestFunction,
    pub acquisition: Acquisition,
    /// The whole search, of which the model has seen the first part.
    pub trials: &'a [TracedTrial],
    pub snapshot: Option<&'a Snapshot>,
    pub curve: &'a [[f64; 2]],
    pub shows_truth: bool,
    pub is_manual: bool,
}

impl StepView<'_> {
    pub fn seen(&self) -> &[TracedTrial] {
        &self.trials[..self.snapshot.map_or(0, |snapshot| snapshot.trials)]
    }

    pub fn posterior(&self) -> Figure {
        let title = match (self.is_manual, self.seen().len()) {
            (_, 0) => "What the model believes".into(),
            (true, count) => {
                format!("The model after your {}", text::plural(count, "trial"))
            }
            (false, count) => format!("What the model believes after {count} trials"),
        };
        let y = Axis::linear("Score").format(Format::Fixed(3)).room(WIDEST_LABEL);
        let y = self.score_range().map_or(y.clone(), |(low, high)| y.range(low, high));
        let mut x = self.function.axis();
        x.label += " (click to try a value)";
        let figure = Figure::new("posterior", title, x, y).height(280);
        let Some(snapshot) = self.snapshot else { return figure };

        let beliefs = || self.values().zip(&snapshot.beliefs);
        let band =
            beliefs().map(|(x, Posterior { mean, sd })| [x, mean - 2.0 * sd, mean + 2.0 * sd]);
        let mean = beliefs().map(|(x, belief)| [x, belief.mean]);
        let dot = |trial: &TracedTrial| [self.function.value(trial.unit), trial.score];
        let (role, name) =
            if self.is_manual { (Role::Guess, "Your trials") } else { (Role::Reported, "Trials") };
        let truth = Mark::new(Role::Truth, Shape::Line(self.curve.to_vec())).named("True score");
        let best = best_trial(self.seen());
        figure
            .marks([Mark::new(Role::Theory, Shape::Band(band.collect())).named("Model ± 2 SD")])
            .marks(self.rules())
            .marks(self.shows_truth.then_some(truth.dashed()))
            .marks([
                Mark::new(Role::Theory, Shape::Line(mean.collect())).named("Model's mean"),
                Mark::new(role, Shape::Dots(self.seen().iter().map(dot).collect()))
                    .named(name)
                    .strong(),
                Mark::new(Role::Ink, Shape::Rings(best.iter().map(dot).collect()))
                    .named("Best so far"),
            ])
            .summary(self.describe(snapshot))
    }

    pub fn acquisition_figure(&self) -> Figure {
        let name = match self.acquisition {
            Acquisition::ExpectedImprovement => "Expected improvement",
            Acquisition::ProbabilityOfImprovement => "Probability of improvement",
            Acquisition::UpperConfidenceBound => "Upper confidence bound",
        };
        let y = Axis::linear(format!("{name}, scaled to its peak")).format(Format::Fixed(2));
        let (x, y) = (self.function.axis(), y.range(0.0, 1.2).room(WIDEST_LABEL));
        let figure = Figure::new("acquisition", "Where to look next", x, y).height(150);
        let Some(snapshot) = self.snapshot else { return figure };

        // Scaled, because it shrinks by powers of ten and only the place of its peak matters.
        let values =
            snapshot.acquisition.iter().copied().chain(snapshot.next.iter().map(|point| point[1]));
        let (low, high) =
            (values.clone().fold(f64::NAN, f64::min), values.fold(f64::NAN, f64::max));
        let floor = if self.acquisition == Acquisition::UpperConfidenceBound { low } else { 0.0 };
        let scaled = |value: f64| (value - floor) / (high - floor).max(f64::MIN_POSITIVE);
        let curve = || self.values().zip(snapshot.acquisition.iter().map(|&value| scaled(value)));
        let next =
            snapshot.next.iter().map(|&[unit, value]| [self.function.value(unit), scaled(value)]);
        let next: Vec<_> = next.collect();
        let places: Vec<String> = next.iter().map(|point| text::short(point[0])).collect();
        let summary = match places.is_empty() {
            true => format!("{name} along the hyperparameter. The budget is spent."),
            false => format!("{name} sends the search to {} next.", text::list(&places, "and")),
        };
        let word = if self.is_manual { "its advice" } else { "next" };
        let label = next.first().map(|&at| Mark::label(Role::Bayesian, at, Anchor::Right, word));
        figure
            .marks([
                Mark::new(Role::Bayesian, Shape::Band(curve().map(|(x, y)| [x, 0.0, y]).collect())),
                Mark::new(Role::Bayesian, Shape::Line(curve().map(|(x, y)| [x, y]).collect()))
                    .named(name)
                    .unlisted(),
            ])
            .marks(self.rules())
            .marks([Mark::new(Role::Bayesian, Shape::Dots(next)).named("Next").strong().unlisted()])
            .marks(label)
            .summary(summary)
    }

    /// Whether the next trial explores or exploits; empty once the budget is spent.
    pub fn next_trial_text(&self) -> String {
        let Some((snapshot, &[unit, _])) =
            self.snapshot.and_then(|snapshot| Some((snapshot, snapshot.next.first()?)))
        else {
            return String::new();
        };
        let widest = snapshot.beliefs.iter().map(|belief| belief.sd).fold(0.0, f64::max);
        let explores = snapshot.beliefs[(unit * STEPS as f64).round() as usize].sd > 0.5 * widest;
        let reason = if explores { "it is still unsure" } else { "it expects a high score" };
        format!(
            "Next the model tries the value {}, where {reason}. ",
            text::short(self.function.value(unit))
        )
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

    fn values(&self) -> impl Iterator<Item = f64> {
        unit_grid(STEPS).map(|unit| self.function.value(unit))
    }

    /// One rule through both figures for each of the next points.
    fn rules(&self) -> impl Iterator<Item = Mark> {
        let next = self.snapshot.into_iter().flat_map(|snapshot| &snapshot.next);
        next.map(|&[unit, _]| {
            Mark::new(Role::Bayesian, Shape::Vertical(self.function.value(unit))).dashed()
        })
    }

    /// The same for every step, so that the band is seen to shrink.
    fn score_range(&self) -> Option<(f64, f64)> {
        let scores = self.trials.iter().map(|trial| trial.score);
        let heights = self.curve.iter().map(|point| point[1]).chain(scores);
        let (low, high) = (heights.clone().reduce(f64::min)?, heights.reduce(f64::max)?);
        let margin = 0.3 * (high - low).max(0.01);
        Some((low - margin, high + margin))
    }

    fn describe(&self, snapshot: &Snapshot) -> String {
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
