//! On one dataset: where each of the four numbers comes from, against the truth.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape, Swarm};
use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};
use ml::stats::{self, mean};

use crate::experiments::nested_cv::estimators::ESTIMATORS;
use crate::experiments::nested_cv::settings::Settings;
use crate::experiments::nested_cv::task::Procedure;
use crate::experiments::parts::scenario::{OwnTable, new_data};

const NEXT: [&str; 3] = ["First mistake", "Second mistake", "Third mistake"];

pub fn view(
    settings: &Settings,
    table: Option<&OwnTable>,
    step: Step,
    jobs: Jobs,
) -> Result<SceneView> {
    let (procedure, step) = (Procedure::new(settings, table)?, step.up_to(NEXT.len()));
    let x = Axis::bands(
        "",
        ESTIMATORS.iter().enumerate().map(|(slot, own)| if slot <= step { own.label } else { "" }),
    );
    let figure = |y: Axis| {
        Figure::new("verdicts", "Four numbers for one dataset", x, y.format(Format::Percent(1)))
            .padding([0.0, 0.0, 2.6, 1.2 * f64::from(step == 0)])
    };
    let Some(run) = procedure.ask(jobs)? else {
        return Ok(SceneView::new("Running the searches.", [figure(Axis::linear("Score"))])
            .steps(step, &NEXT));
    };
    let candidates: Vec<f64> = run.last().scores.iter().map(|folds| mean(folds)).collect();
    let sources = [
        ("An outer fold", &run.outer),
        ("A candidate", &candidates),
        ("", &Vec::new()),
        ("An outer fold", &run.outer),
    ];
    let values = ESTIMATORS.each_ref().map(|estimator| (estimator.of)(&run));

    let truth = table.is_none().then_some(run.truth);
    let rule = |truth| Mark::new(Role::Truth, Shape::Horizontal(truth)).strong().key("truth");
    let mut marks: Vec<Mark> = truth.map(rule).into_iter().collect();
    for (slot, (name, scores)) in sources.into_iter().enumerate().take(step + 1) {
        let (estimator, at) = (&ESTIMATORS[slot], [slot as f64, values[slot]]);
        let swarm = Swarm::vertical(scores.clone(), at[0], 0.4);
        let from = [if slot == 2 { 1.0 } else { 0.0 }, values[slot.min(1)]];
        let dots =
            Mark::new(if slot == 1 { Role::Neutral } else { Role::Honest }, Shape::Swarm(swarm))
                .faint()
                .named(name)
                .staggered();
        let dot = Mark::new(estimator.role, Shape::Means(vec![[at[0], at[1], f64::NAN]]))
            .strong()
            .named(estimator.label);
        marks.extend([
            if slot == 3 { dots.origins(scores.iter().map(|&score| [0.0, score])) } else { dots },
            if slot == 2 { dot.origins([from]) } else { dot },
            Mark::label(
                estimator.role,
                at,
                Anchor::Right,
                text::percent(at[1], usize::from(table.is_some())),
            )
            .strong()
            .size(1.4),
        ]);
    }
    marks.extend(truth.map(|truth| {
        let words = format!("true\n{}", text::percent(truth, 0));
        Mark::label(Role::Truth, [3.5, truth], Anchor::Right, words).strong()
    }));
    let caption = match step {
        0 if table.is_some() => "For real data, the true score is not known. [Nested CV](honest), the mean of the outer folds, estimates it.".into(),
        0 => format!(
            "Now {}a search over {}. [Nested CV](honest) is the mean of the outer folds, and aims at the [true score](truth).",
            if settings.noise > 0.5 { "harder data, and " } else { "" },
            text::plural(candidates.len(), "candidate")
        ),
        1 => "Mistake 1: report [the winner's own score](reported). It is the highest of the noisy scores, so it includes luck.".into(),
        2 => "Mistake 2: [cross-validate the winner again](reported). These rows already helped to choose it, so they cannot test it.".into(),
        _ => "Mistake 3: report [the best outer fold](reported). Each fold's score is fair, but their maximum is not.".into(),
    };
    // A table's scores can lie close together, so the room around them follows their range.
    let [low, high] = stats::range(&[&run.outer[..], &candidates].concat());
    let room = table.map_or(0.04, |_| (0.08 * (high - low)).max(0.005));
    let mut covered =
        [&run.outer, &candidates, &values.map(|value| value + room)[..], truth.as_slice()].concat();
    covered.retain(|score| score.is_finite());
    let readings = ESTIMATORS
        .iter()
        .zip(values)
        .take(step + 1)
        .map(|(own, value)| format!("{} {}", own.label, text::percent(value, 1)));
    let summary = format!(
        "The true score is {}; {}.",
        truth.map_or("not known".into(), |truth| text::percent(truth, 1)),
        readings.collect::<Vec<_>>().join("; ")
    );
    let lowest = covered.iter().copied().fold(1.0, f64::min) - room / 2.0;
    let y = Axis::linear("Score").include(&covered).include(&[lowest]);
    let figure = figure(y).marks(marks).summary(summary);
    Ok(SceneView::new(caption, [figure])
        .steps(step, &NEXT)
        .buttons("Data", [new_data(table, settings.seed)]))
}
