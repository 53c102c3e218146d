use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape};
use ml::learn::{LearnerKind, Metric};
use ml::stats;
use ml::stats::Estimate;

use super::playback::Playback;
use super::task::{InnerSearch, NestedRun, NestedTask};
use super::{ESTIMATORS, strips};
use crate::experiments::parts::{self, surface};

/// A search's winner, in words.
pub fn format_winner(procedure: &NestedTask, search: &InnerSearch) -> String {
    procedure.configs()[search.winner].to_string().replace("gamma", "γ")
}

pub fn inner_search(playback: &Playback, run: &NestedRun) -> Figure {
    let (procedure, current) = (&playback.procedure, playback.current());
    let (configs, search, scored) =
        (procedure.configs(), &run.searches[current], playback.folds_scored(current));
    let layout =
        surface::Layout::new(&configs.iter().collect::<Vec<_>>(), LearnerKind::Svc.learner());
    let means: Vec<f64> = search.scores.iter().map(|folds| stats::mean(&folds[..scored])).collect();
    // One scale for every search, so that colours can be compared from fold to fold.
    let all: Vec<f64> = run
        .searches
        .iter()
        .flat_map(|search| &search.scores)
        .map(|folds| stats::mean(folds))
        .collect();
    let tips = configs
        .iter()
        .zip(&means)
        .map(|(config, &mean)| format!("{config}: {}", text::fixed(mean, 3)));
    let cells =
        Mark::new(Role::Reported, layout.cells(&means, surface::ramp(&all, Metric::Accuracy)))
            .named("Validation accuracy");
    let winner: Vec<usize> =
        playback.has_winner(current).then_some(search.winner).into_iter().collect();
    let title = match current == procedure.outer_folds {
        true => "The final search, on all rows".into(),
        false => format!("The search inside outer fold {}", current + 1),
    };
    let summary = format!(
        "Mean validation accuracy of each candidate after {}.",
        text::plural(scored, "inner fold")
    );
    Figure::new("search", title, layout.x.clone(), layout.y.clone())
        .half()
        .height(strips::height(procedure))
        .marks([
            layout.blanks(&means),
            cells.tips(layout.arrange(tips, String::new())).unlisted(),
            Mark::new(Role::Ink, layout.outline(&winner)).named("Winner").strong(),
        ])
        .summary(summary)
}

fn estimator_axis() -> Axis {
    Axis::bands("", ESTIMATORS.iter().map(|estimator| estimator.label))
}

pub fn estimates(playback: &Playback, run: &NestedRun) -> Figure {
    let known = run.outer.iter().enumerate().filter(|(fold, _)| playback.has_score(*fold));
    let spread = |fold: usize| -0.4 + 0.25 * fold as f64 / run.outer.len() as f64;
    let mut marks = vec![
        Mark::new(
            Role::Honest,
            Shape::Dots(known.map(|(fold, &score)| [spread(fold), score]).collect::<Vec<_>>()),
        )
        .named("Outer score")
        .faint(),
    ];
    let mut readings = Vec::new();
    let shown =
        if playback.is_over() { ESTIMATORS.len() } else { usize::from(playback.has_average()) };
    for (slot, estimator) in ESTIMATORS.iter().enumerate().take(shown) {
        let (x, value) = (slot as f64, (estimator.of)(run));
        marks.push(
            Mark::new(estimator.role, Shape::Means(vec![[x, value, f64::NAN]]))
                .named(estimator.label)
                .unlisted(),
        );
        marks.push(Mark::label(
            estimator.role,
            [x, value],
            if slot == 0 { Anchor::Right } else { Anchor::Above },
            text::fixed(value, 3),
        ));
        readings.push(format!("{}: {}.", estimator.label, text::fixed(value, 3)));
    }
    if playback.is_over() {
        marks.insert(
            0,
            Mark::new(Role::Truth, Shape::Horizontal(run.truth)).named("True score").dashed(),
        );
        readings.push(format!("The true score is {}.", text::fixed(run.truth, 3)));
    }
    let covered: Vec<f64> =
        ESTIMATORS.iter().map(|estimator| (estimator.of)(run) + 0.04).chain([run.truth]).collect();
    let y = Axis::linear("Accuracy").format(Format::Fixed(3)).include(&covered).include(&run.outer);
    Figure::new("verdicts", "One fair estimate and three mistakes", estimator_axis(), y)
        .half()
        .marks(marks)
        .summary(readings.join(" "))
}

pub fn errors(playback: &Playback, runs: &[NestedRun]) -> Figure {
    let y =
        Axis::linear("Estimate minus true score").format(Format::Signed(3)).include(&[-0.1, 0.1]);
    let title = format!("Each one's error on {}", text::plural(runs.len(), "dataset"));
    let figure = Figure::new("errors", title, estimator_axis(), y).half();
    let figure = figure.marks([Mark::new(Role::Truth, Shape::Horizontal(0.0))
        .named("True score")
        .dashed()
        .given()]);
    if !playback.is_over() {
        return figure.summary("This fills in at the last step.");
    }
    let swarms = ESTIMATORS.iter().enumerate().flat_map(|(slot, estimator)| {
        parts::swarm(estimator.role, estimator.label, slot as f64, 0.5, &estimator.errors(runs))
            .map(Mark::unlisted)
    });
    let biases = ESTIMATORS.each_ref().map(|estimator| {
        format!(
            "{}: {}.",
            estimator.label,
            text::signed(Estimate::of(&estimator.errors(runs)).mean, 3)
        )
    });
    figure.marks(swarms).summary(format!("Mean excess over the truth. {}", biases.join(" ")))
}
