//! The real score beside those of shuffled targets.

use chart::{Anchor, Figure, Mark, Role, Shape, Swarm};
use ml::stats;

use super::{bare_axis, score_axis};
use crate::workbench::analysis::Run;
use crate::workbench::answer::score;

pub fn chance(run: &Run) -> Vec<Figure> {
    let (metric, evaluation) = (run.plan.metric(), &run.evaluation);
    // The permutations use the folds of the first repeat.
    let real = stats::mean(&evaluation.model.folds[..run.plan.outer_folds()]);
    let null = run.chance.as_ref().map_or(Vec::new(), |test| test.null.clone());
    let [low, high] = stats::range(&null);
    let shuffles = text::plural(null.len(), "shuffle");
    let tips =
        null.iter().map(|&own| format!("Shuffled targets: {}", score(metric, own))).collect();
    let pile = Shape::Swarm(Swarm::piled(null, 0.0, 0.72));
    let mut marks =
        vec![Mark::new(Role::Neutral, pile).size(1.4).named("Shuffled targets").tips(tips)];
    let mut summary = String::new();
    if real.is_finite() {
        let number = score(metric, real);
        let words = match run.plan.repeats() {
            1 => format!("real targets: {number}"),
            repeats => format!("real targets: {number}\nin one of {repeats} repeats"),
        };
        let stem = Shape::Segments(vec![[real, 0.0, real, 0.76]]);
        summary = format!("The real targets score {number}.");
        marks.push(
            Mark::new(Role::Honest, stem)
                .strong()
                .named("Real targets")
                .tips(vec![summary.clone()]),
        );
        marks.push(Mark::label(Role::Honest, [real, 0.77], Anchor::Above, words).strong());
    }
    if low.is_finite() {
        let (from, to) = (score(metric, low), score(metric, high));
        summary += &format!(" With {shuffles}, the scores run from {from} to {to}.");
    }
    let baseline = evaluation.baseline.mean();
    if run.chance.is_none() {
        let stem = Shape::Segments(vec![[baseline, 0.0, baseline, 0.4]]);
        marks.push(Mark::new(Role::Neutral, stem).dashed());
        marks.push(Mark::label(Role::Neutral, [baseline, 0.4], Anchor::Above, "baseline").strong());
    }
    let x = score_axis(metric).include(&[baseline]);
    let mut figure = Figure::new("permutations", "Scores with shuffled targets", x, bare_axis());
    figure.heading =
        low.is_finite().then(|| (Role::Neutral, format!("{shuffles}, with a dot for each")));
    vec![figure.padding([2.0, 0.0, 2.0, 0.0]).marks(marks).summary(summary)]
}
