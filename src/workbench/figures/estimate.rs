//! The estimate and its interval, beside what the verdict is against.

use chart::{Anchor, Figure, Mark, Role, Shape, Swarm};
use ml::stats;
use tuning::{Interval, Verdict};

use super::{bare_axis, score_axis};
use crate::workbench::analysis::Run;
use crate::workbench::answer::{self, score};

/// Where the interval lies on the axis that has no scale.
pub const GUESS_AT: f64 = 0.66;
const FOLDS_AT: f64 = 0.45;
const LEAD_AT: f64 = 0.28;
const BASELINE_AT: f64 = 0.13;

/// A guess is a height, so for one the scores run `upwards`.
pub fn estimate(run: &Run, upwards: bool) -> Vec<Figure> {
    let (metric, folds) = (run.plan.metric(), &run.evaluation.model.folds);
    let at = |score: f64, aside: f64| if upwards { [aside, score] } else { [score, aside] };
    let segment = |[x0, y0]: [f64; 2], [x1, y1]: [f64; 2]| Shape::Segments(vec![[x0, y0, x1, y1]]);
    let (above, before, after) = match upwards {
        true => (Anchor::Right, Anchor::Below, Anchor::Above),
        false => (Anchor::Above, Anchor::Left, Anchor::Right),
    };
    let role = if run.verdict() == Some(Verdict::Suspect) { Role::Reported } else { Role::Honest };
    let arrived: Vec<f64> = folds.iter().copied().filter(|score| score.is_finite()).collect();
    let reference = run.reference();
    let (mean, baseline) = (stats::mean(&arrived), reference.mean());
    let (label, subject) = if run.guessing.is_some() {
        ("Guessing", "Guessing")
    } else {
        ("Baseline", "The baseline")
    };
    let Interval { low, high, .. } = run.estimate();

    let is_ahead = if mean.is_nan() { !metric.is_error() } else { mean >= baseline };
    let beside = if upwards {
        Anchor::Above
    } else if is_ahead {
        after
    } else {
        before
    };
    let rule = segment(at(baseline, 0.0), at(baseline, GUESS_AT + 0.05));
    let base = at(baseline, BASELINE_AT);
    let tips = (1..).zip(folds).map(|(fold, &own)| format!("Fold {fold}: {}", score(metric, own)));
    let swarm = Swarm { horizontal: !upwards, ..Swarm::vertical(folds.clone(), FOLDS_AT, 0.26) };
    let mut marks = vec![
        Mark::new(Role::Neutral, rule).dashed().given(),
        Mark::new(Role::Neutral, Shape::Dots(vec![base])).strong().named(label).given(),
        Mark::headline(
            Role::Neutral,
            base,
            beside,
            &score(metric, baseline),
            &label.to_lowercase(),
        )
        .given(),
        Mark::new(role, Shape::Swarm(swarm)).faint().named("Test fold").tips(tips.collect()),
    ];
    let mut summary = format!("{subject} scores {}.", score(metric, baseline));
    let best = if metric.is_error() { 0.0 } else { 1.0 };
    let (scale, mut aside) = (score_axis(metric).include(&[best]), bare_axis());
    if mean.is_finite() {
        let words = match arrived.len() {
            count if count == folds.len() => "your model".into(),
            count => format!("{count} of {} folds", folds.len()),
        };
        let number = score(metric, mean);
        summary += &format!(" The model scores {number}.");
        let size = if role == Role::Honest { 2.8 } else { 1.5 };
        let top = at(mean, GUESS_AT + 0.04);
        marks.push(Mark::headline(role, top, above, &number, &words).size(size));
    }
    if low.is_finite() {
        let [from, to] = [low, high].map(|end| at(end, GUESS_AT));
        let range = format!("95% interval: {}", answer::range(metric, run.estimate()));
        let gain = run.gain(&run.evaluation.model, &reference);
        let lead = format!("{} ({})", score(metric, gain.mean), answer::range(metric, gain));
        summary += &format!(" {range}. Its lead, fold by fold, is {lead}.");
        let ([x0, y0], [x1, y1]) = (at(low, 0.0), to);
        marks.insert(0, Mark::new(role, Shape::Band(vec![[x0, y0, y1], [x1, y0, y1]])).faint());
        // The verdict rests on the lead, which is written on its arrow if there is room.
        let [least, most] = stats::range(&[&arrived[..], &[baseline, low, high, best]].concat());
        let has_lead = !upwards && role == Role::Honest;
        if has_lead && gain.mean - (high - low) / 2.0 > 0.45 * (most - least) {
            let words = format!("lead: {}", score(metric, gain.mean));
            marks.extend([
                Mark::new(Role::Neutral, Shape::Arrows(vec![[baseline, LEAD_AT, mean, LEAD_AT]])),
                Mark::label(Role::Ink, [(baseline + mean) / 2.0, LEAD_AT], Anchor::Above, words),
            ]);
        } else if has_lead {
            aside.label = format!("Lead: {lead}");
        }
        marks.extend([
            Mark::new(role, segment(from, to))
                .strong()
                .size(2.0)
                .named("Interval")
                .tips(vec![range]),
            Mark::label(role, from, before, score(metric, low)),
            Mark::label(role, to, after, score(metric, high)),
        ]);
    }
    marks.push(Mark::new(role, Shape::Dots(vec![at(mean, GUESS_AT)])).strong().size(1.4));
    let (x, y) = if upwards { (aside, scale) } else { (scale, aside) };
    let sides = if upwards { 0.0 } else { 3.4 };
    let figure = Figure::new("scores", "The model's score and its interval", x, y);
    vec![figure.padding([sides, 1.5, sides, 0.0]).marks(marks).summary(summary)]
}
