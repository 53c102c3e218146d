//! Shows one step of the walk: the model against the truth, and the acquisition beneath.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape};
use lab::{Table, row};
use ml::stats;
use tuning::gaussian_process::{Acquisition, Posterior};

use super::problem::Landscape;
use super::walk::{Frame, STEPS, Trial, across, pick};

/// The widest label on either y axis.
const ROOM: &str = "0.000";

pub struct Scene<'a> {
    pub landscape: Landscape,
    pub acquisition: Acquisition,
    /// The whole search, of which the frame has seen the first part.
    pub trials: &'a [Trial],
    pub frame: Option<&'a Frame>,
    pub curve: &'a [[f64; 2]],
    pub shows_truth: bool,
    pub is_readers: bool,
}

impl Scene<'_> {
    pub fn seen(&self) -> &[Trial] {
        &self.trials[..self.frame.map_or(0, |frame| frame.trials)]
    }

    pub fn posterior(&self) -> Figure {
        let title = match (self.is_readers, self.seen().len()) {
            (_, 0) => "What the model believes".into(),
            (true, count) => {
                format!("The model after your {}", text::plural(count, "trial"))
            }
            (false, count) => format!("What the model believes after {count} trials"),
        };
        let y = Axis::linear("Score").format(Format::Fixed(3)).room(ROOM);
        let y = self.heights().map_or(y.clone(), |(low, high)| y.range(low, high));
        let mut x = self.landscape.axis();
        x.label += " (click to try a value)";
        let figure = Figure::new("posterior", title, x, y).height(280);
        let Some(frame) = self.frame else { return figure };

        let beliefs = || self.values().zip(&frame.beliefs);
        let band =
            beliefs().map(|(x, Posterior { mean, sd })| [x, mean - 2.0 * sd, mean + 2.0 * sd]);
        let mean = beliefs().map(|(x, belief)| [x, belief.mean]);
        let dot = |trial: &Trial| [self.landscape.value(trial.unit), trial.score];
        let (role, name) =
            if self.is_readers { (Role::Guess, "Your trials") } else { (Role::Reported, "Trials") };
        let truth = Mark::new(Role::Truth, Shape::Line(self.curve.to_vec())).named("True score");
        let best = pick(self.seen());
        figure
            .marks([Mark::new(Role::Theory, Shape::Band(band.collect::<Vec<_>>()))
                .named("Model ± 2 SD")])
            .marks(self.rules())
            .marks(self.shows_truth.then_some(truth.dashed()))
            .marks([
                Mark::new(Role::Theory, Shape::Line(mean.collect::<Vec<_>>()))
                    .named("Model's mean"),
                Mark::new(role, Shape::Dots(self.seen().iter().map(dot).collect::<Vec<_>>()))
                    .named(name)
                    .strong(),
                Mark::new(Role::Ink, Shape::Rings(best.iter().map(dot).collect::<Vec<_>>()))
                    .named("Best so far"),
            ])
            .summary(self.describe(frame))
    }

    pub fn worth(&self) -> Figure {
        let name = match self.acquisition {
            Acquisition::ExpectedImprovement => "Expected improvement",
            Acquisition::ProbabilityOfImprovement => "Probability of improvement",
            Acquisition::UpperConfidenceBound => "Upper confidence bound",
        };
        let y = Axis::linear(format!("{name}, scaled to its peak")).format(Format::Fixed(2));
        let (x, y) = (self.landscape.axis(), y.range(0.0, 1.2).room(ROOM));
        let figure = Figure::new("acquisition", "Where to look next", x, y).height(150);
        let Some(frame) = self.frame else { return figure };

        // It shrinks by powers of ten as the search goes on, and only its shape decides anything.
        let worths = frame.acquisition.iter().copied().chain(frame.next.iter().map(|own| own[1]));
        let (low, high) =
            (worths.clone().fold(f64::NAN, f64::min), worths.fold(f64::NAN, f64::max));
        let floor = if self.acquisition == Acquisition::UpperConfidenceBound { low } else { 0.0 };
        let scaled = |worth: f64| (worth - floor) / (high - floor).max(f64::MIN_POSITIVE);
        let curve = || self.values().zip(frame.acquisition.iter().map(|&worth| scaled(worth)));
        let next =
            frame.next.iter().map(|&[unit, worth]| [self.landscape.value(unit), scaled(worth)]);
        let next: Vec<_> = next.collect();
        let places: Vec<String> = next.iter().map(|point| text::short(point[0])).collect();
        let summary = match places.is_empty() {
            true => format!("{name} along the hyperparameter. The budget is spent."),
            false => format!("{name} sends the search to {} next.", text::list(&places, "and")),
        };
        let word = if self.is_readers { "its advice" } else { "next" };
        let label = next.first().map(|&at| Mark::label(Role::Bayesian, at, Anchor::Right, word));
        figure
            .marks([
                Mark::new(
                    Role::Bayesian,
                    Shape::Band(curve().map(|(x, y)| [x, 0.0, y]).collect::<Vec<_>>()),
                ),
                Mark::new(
                    Role::Bayesian,
                    Shape::Line(curve().map(|(x, y)| [x, y]).collect::<Vec<_>>()),
                )
                .named(name)
                .unlisted(),
            ])
            .marks(self.rules())
            .marks([Mark::new(Role::Bayesian, Shape::Dots(next)).named("Next").strong().unlisted()])
            .marks(label)
            .summary(summary)
    }

    /// Whether the next trial explores or exploits; empty once the budget is spent.
    pub fn intention(&self) -> String {
        let Some((frame, &[unit, _])) = self.frame.and_then(|own| Some((own, own.next.first()?)))
        else {
            return String::new();
        };
        let widest = frame.beliefs.iter().map(|belief| belief.sd).fold(0.0, f64::max);
        let explores = frame.beliefs[(unit * STEPS as f64).round() as usize].sd > 0.5 * widest;
        let reason = if explores { "it is still unsure" } else { "it expects a high score" };
        format!(
            "Next the model tries the value {}, where {reason}. ",
            text::short(self.landscape.value(unit))
        )
    }

    pub fn tables(&self) -> [Table; 2] {
        let mut trials =
            Table::new("trials", "The trials so far", &["trial", "x", "score", "true"]);
        for (index, trial) in self.seen().iter().enumerate() {
            let truth = if self.shows_truth { trial.truth } else { f64::NAN };
            trials.push(row![index + 1, self.landscape.value(trial.unit), trial.score, truth]);
        }
        let columns = ["x", "mean", "sd", "acquisition"];
        let mut posterior = Table::new("posterior", "The model at this step", &columns);
        if let Some(frame) = self.frame {
            let places = self.values().zip(&frame.beliefs).zip(&frame.acquisition);
            for ((x, belief), &worth) in places.step_by(STEPS / 20) {
                posterior.push(row![x, belief.mean, belief.sd, worth]);
            }
        }
        [trials, posterior]
    }

    fn values(&self) -> impl Iterator<Item = f64> {
        across(STEPS).map(|unit| self.landscape.value(unit))
    }

    /// One rule through both figures for each of the next points.
    fn rules(&self) -> impl Iterator<Item = Mark> {
        let next = self.frame.into_iter().flat_map(|frame| &frame.next);
        next.map(|&[unit, _]| {
            Mark::new(Role::Bayesian, Shape::Vertical(self.landscape.value(unit))).dashed()
        })
    }

    /// The same for every step, so that the band is seen to shrink.
    fn heights(&self) -> Option<(f64, f64)> {
        let scores = self.trials.iter().map(|trial| trial.score);
        let heights = self.curve.iter().map(|point| point[1]).chain(scores);
        let (low, high) = (heights.clone().reduce(f64::min)?, heights.reduce(f64::max)?);
        let margin = 0.3 * (high - low).max(0.01);
        Some((low - margin, high + margin))
    }

    fn describe(&self, frame: &Frame) -> String {
        let place = |heights: &mut dyn Iterator<Item = f64>| {
            let step = stats::argmax(heights).unwrap_or(0);
            text::short(self.landscape.value(step as f64 / STEPS as f64))
        };
        let truth =
            stats::argmax(self.curve.iter().map(|point| point[1])).filter(|_| self.shows_truth);
        format!(
            "After {}, the model expects the best score at {} and is least sure at {}.{}",
            text::plural(frame.trials, "trial"),
            place(&mut frame.beliefs.iter().map(|belief| belief.mean)),
            place(&mut frame.beliefs.iter().map(|belief| belief.sd)),
            truth.map_or(String::new(), |top| format!(
                " The true peak is at {}.",
                text::short(self.curve[top][0])
            ))
        )
    }
}
