//! Each learner beside the baseline and the untuned linear model, on the same folds.

use chart::{Alignment, Anchor, Axis, Figure, Mark, Role, Shape};
use lab::Choice;
use ml::learn::Metric;
use tuning::{Interval, TestScores};

use super::score_axis;
use crate::workbench::analysis::Run;
use crate::workbench::answer::{self, score};

type Row = (&'static str, Role, Interval);

pub fn learners(run: &Run) -> Vec<Figure> {
    let (evaluation, metric) = (&run.evaluation, run.plan.metric());
    let mut tuned: Vec<(&str, &TestScores)> = Vec::new();
    tuned.extend((run.plan.learners.len() > 1).then_some(("Whole search", &evaluation.model)));
    tuned.extend(run.plan.learners.iter().map(|choice| choice.label()).zip(&evaluation.learners));
    let (mut scores, mut gains) = (Vec::new(), Vec::new());
    for (name, own) in tuned {
        scores.push((name, Role::Honest, run.interval(own)));
        gains.push((name, Role::Honest, run.gain(own, &evaluation.linear)));
    }
    scores.push(("Untuned linear", Role::Neutral, run.interval(&evaluation.linear)));
    let level = Interval { mean: 0.0, low: f64::NAN, high: f64::NAN };
    gains.push(("Untuned linear", Role::Neutral, level));

    let rule = |x| Mark::new(Role::Neutral, Shape::Vertical(x)).dashed();
    let gain_axis = Axis::linear("").format(answer::format(metric)).include(&[0.0]);
    let score_axis = Axis { label: String::new(), ..score_axis(metric) };
    let baseline = score(metric, evaluation.baseline.mean());
    let title = format!("Test {} (baseline: {baseline})", metric.label());
    vec![
        intervals("learner-scores", &title, score_axis, &scores, metric)
            .marks([rule(evaluation.baseline.mean())])
            .place([0.0, 0.0, 0.5, 1.0], [0.0, 0.0, 1.0, 0.49]),
        intervals("learner-leads", "Lead over the untuned linear model", gain_axis, &gains, metric)
            .marks([rule(0.0)])
            .aligned(Alignment::Y)
            .place([0.53, 0.0, 1.0, 1.0], [0.0, 0.51, 1.0, 1.0]),
    ]
}

fn intervals(id: &'static str, title: &str, x: Axis, rows: &[Row], metric: Metric) -> Figure {
    let (mut marks, mut tips) = (Vec::new(), Vec::new());
    for (slot, &(name, role, interval)) in rows.iter().enumerate() {
        let (y, Interval { mean, low, high }) = (slot as f64, interval);
        if mean.is_nan() {
            continue;
        }
        let number = score(metric, mean);
        let tip = match low.is_nan() {
            true => format!("{name}: {number}"),
            false => format!("{name}: {number} ({})", answer::range(metric, interval)),
        };
        marks.extend([
            Mark::new(role, Shape::Segments(vec![[low, y, high, y]])).strong().size(1.3),
            Mark::new(role, Shape::Dots(vec![[mean, y]]))
                .strong()
                .named(name)
                .tips(vec![tip.clone()]),
            Mark::label(role, [high.max(mean), y], Anchor::Right, number).strong(),
        ]);
        tips.push(tip);
    }
    Figure::new(id, title, x, Axis::bands("", rows.iter().map(|row| row.0)))
        .heading(Role::Ink, title)
        .padding([0.0, 0.0, 3.8, 0.0])
        .marks(marks)
        .summary(format!(
            "{title}: {}.",
            if tips.is_empty() { "none yet".into() } else { tips.join("; ") }
        ))
}
