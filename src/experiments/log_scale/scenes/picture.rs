//! The score curve over C, and under it a row of dots for each way to choose values.

use chart::{Alignment, Anchor, Axis, Figure, Format, Mark, Role, Shape, Swarm};
use ml::stats::argmax;

use crate::experiments::log_scale::searches::{Run, is_tie, point};
use crate::experiments::log_scale::settings::Settings;
use crate::experiments::parts::{percent, points};

/// The y axis spans at least this much, so that differences of a few rows look as small as they are.
const LEAST_SPAN: f64 = 0.03;

pub struct Picture<'a> {
    pub settings: &'a Settings,
    pub curve: &'a [[f64; 2]],
    pub runs: &'a [Run],
    pub is_log: bool,
    pub shows_winners: bool,
}

impl Picture<'_> {
    pub fn figures(&self, id: &'static str, summary: &str) -> [Figure; 2] {
        [
            self.curve().place([0.0, 0.0, 1.0, 0.68], [0.0, 0.0, 1.0, 0.62]),
            self.values(id).place([0.0, 0.68, 1.0, 1.0], [0.0, 0.62, 1.0, 1.0]).summary(summary),
        ]
    }

    fn axis(&self) -> Axis {
        let Settings { low, high, .. } = *self.settings;
        if self.is_log {
            let margin = libm::pow(high / low, 0.025);
            Axis::log("C, on a log scale").range(low / margin, high * margin)
        } else {
            let margin = 0.025 * (high - low);
            Axis::linear("C, on a linear scale").range(low - margin, high + margin)
        }
    }

    /// The values below the threshold: a thin line on a linear axis, and much of a log axis.
    fn shade(&self, id: &str, [bottom, top]: [f64; 2]) -> Mark {
        let ends = [self.settings.low, self.settings.threshold()].map(|c| [c, bottom, top]);
        Mark::new(Role::Neutral, Shape::Band(ends.into())).faint().key(format!("{id} shade"))
    }

    fn curve(&self) -> Figure {
        let scores = || self.curve.iter().map(|at| at[1]);
        let peak = argmax(scores()).map(|place| self.curve[place]);
        let best = peak.map_or(1.0, |at| at[1]);
        let span = (best - scores().fold(best, f64::min)).max(LEAST_SPAN);
        let range = [best - 1.08 * span, best + 0.3 * span];
        let y = Axis::linear("CV accuracy").format(Format::Percent(1)).range(range[0], range[1]);
        let mut marks = vec![
            self.shade("curve", range),
            Mark::new(Role::Ink, Shape::Line(self.curve.into())).named("CV accuracy"),
        ];
        for run in self.runs.iter().filter(|_| peak.is_some()) {
            let tips = run.points().into_iter().map(tip).collect();
            let dots = Mark::new(run.role, Shape::Dots(run.points())).named(run.label).tips(tips);
            marks.push(dots.key(format!("{} score", run.name)).staggered());
        }
        let is_finished = self.runs.iter().all(|run| run.search.winner().is_some());
        if let Some(peak) = peak.filter(|_| self.shows_winners && is_finished) {
            marks.extend(self.winners(peak));
        }
        let summary = peak.map(|[c, score]| {
            format!("The CV accuracy is highest, {}, at C = {}.", percent(score), text::short(c))
        });
        Figure::new("curve", "CV accuracy against C", self.axis(), y)
            .marks(marks)
            .summary(summary.unwrap_or_default())
    }

    fn winners(&self, peak: [f64; 2]) -> Vec<Mark> {
        let mut marks = Vec::new();
        for run in self.runs {
            let Some(at) = run.search.winner().map(point) else { continue };
            marks.extend([
                Mark::new(run.role, Shape::Rings(vec![at])),
                Mark::label(run.role, at, Anchor::Below, format!("best\n{}", percent(at[1])))
                    .strong(),
            ]);
        }
        if !self.runs.iter().any(|run| is_tie(run.search.selected(), peak[1])) {
            marks.push(Mark::label(Role::Ink, peak, Anchor::Above, "both miss the peak").faint());
        }
        marks
    }

    fn values(&self, id: &'static str) -> Figure {
        let threshold = self.settings.threshold();
        let (left, right) = self.axis().range.unwrap_or_default();
        let start = if self.is_log {
            left * libm::pow(right / left, 0.035)
        } else {
            left + 0.045 * (right - left)
        };
        let mut marks = vec![self.shade(id, [0.0, 2.0])];
        let mut before: Vec<[f64; 2]> = Vec::new();
        // Each row's height, and the room that its dots have.
        let rows =
            if self.runs.len() == 1 { [[0.75, 1.3]; 2] } else { [[1.33, 0.56], [0.33, 0.56]] };
        for (run, [height, room]) in self.runs.iter().zip(rows) {
            let values: Vec<f64> = run.points().iter().map(|at| at[0]).collect();
            let places: Vec<[f64; 2]> = values.iter().map(|&c| [c, height]).collect();
            let name = match self.is_log && !values.is_empty() {
                true => format!(
                    "{}: {} of {} below {}",
                    run.label,
                    run.below(threshold),
                    values.len(),
                    text::short(threshold)
                ),
                false => run.label.into(),
            };
            marks.extend([
                Mark::new(run.role, Shape::Segments(vec![[left, height, right, height]])).faint(),
                Mark::new(run.role, Shape::Swarm(Swarm::horizontal(values, height, room)))
                    .named(run.label)
                    .key(run.name)
                    .tips(run.points().into_iter().map(tip).collect())
                    .origins(std::mem::replace(&mut before, places))
                    .staggered(),
                Mark::label(run.role, [start, height + room / 2.0 + 0.2], Anchor::Start, name)
                    .strong(),
            ]);
        }
        let x = Axis { label: String::new(), ..self.axis().bare() };
        Figure::new(id, "The values that are tried", x, Axis::linear("").range(0.0, 2.0).bare())
            .aligned(Alignment::X)
            .marks(marks)
    }
}

fn tip([c, score]: [f64; 2]) -> String {
    format!("C = {}: {}", text::short(c), percent(score))
}

/// The second run's best score against the first's: "0.3 points higher".
pub fn comparison([first, second]: &[Run; 2]) -> Option<String> {
    let (one, other) = (first.search.winner()?.mean(), second.search.winner()?.mean());
    Some(match other - one {
        _ if is_tie(one, other) => "the same".into(),
        gain => format!("{} {}", points(gain), if gain > 0.0 { "higher" } else { "lower" }),
    })
}
