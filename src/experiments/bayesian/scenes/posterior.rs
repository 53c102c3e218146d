//! The model's band closes as trials arrive, and the acquisition beneath it chooses the next one.

use chart::{Alignment, Anchor, Axis, Figure, Format, Input, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Action, Choice, Result, SceneView, Step};
use ml::stats::{self, argmax};
use tuning::gaussian_process::Posterior;

use crate::experiments::bayesian::settings::{AcquisitionName, Settings};
use crate::experiments::bayesian::setup::Setup;
use crate::experiments::bayesian::step_view::StepView;
use crate::experiments::bayesian::trace::{
    STEPS, Snapshot, TracedTrial, TrueCurveTask, best_trial,
};
use crate::experiments::parts::percent;

/// The player is slower for these first steps, in which the band changes most.
const SLOW_STEPS: usize = 6;

pub fn view(settings: &Settings, step: Step, jobs: Jobs) -> Result<SceneView> {
    let setup = Setup::new(settings)?;
    let (trace, curve) = (setup.trace(jobs), jobs.ask(&TrueCurveTask(setup.one_dimensional())));
    let last = trace.as_ref().map_or(0, |trace| trace.snapshots.len() - 1);
    let step = step.up_to(last);
    let shown = StepView::new(settings, &setup, trace.as_deref(), curve.as_deref(), step);

    let input = (setup.picks.len() < settings.trials).then_some(Input::Append(Settings::picks));
    let figures = [
        posterior(&shown, step == 0 || step == last)
            .place([0.0, 0.0, 1.0, 0.63], [0.0, 0.0, 1.0, 0.62]),
        acquisition(&shown, settings.acquisition)
            .aligned(Alignment::X)
            .place([0.0, 0.63, 1.0, 1.0], [0.0, 0.62, 1.0, 1.0]),
    ];
    let view = SceneView::new(
        caption(&shown, step),
        figures.map(|mut figure| {
            figure.input.clone_from(&input);
            figure
        }),
    );
    Ok(match shown.is_manual {
        true => view
            .title("The model of your trials")
            .buttons("Trials", [Action::new("Let the model choose", &[(Settings::picks, "")])]),
        false => view.player(step, last, if step < SLOW_STEPS { 2.2 } else { 0.7 }),
    })
}

fn caption(shown: &StepView, step: usize) -> String {
    let trials = text::plural(shown.seen().len(), "trial");
    match (shown.next_trial(), best_trial(shown.seen())) {
        (_, None) => "The first trials are running.".into(),
        (None, Some(best)) => format!(
            "After all {trials}, [the best one](reported) scores {}. Its [true score](truth) is {}.",
            percent(best.score),
            percent(best.truth)
        ),
        (Some(next), _) if shown.is_manual => {
            format!("After [your {trials}](guess), Bayesian search would try {next}.")
        }
        _ if step == 0 => format!(
            "From [{trials}](reported), [a model](theory) estimates every score, with a band where \
             it is unsure. It picks [the next trial](bayesian)."
        ),
        (Some(next), _) => {
            format!("After [{trials}](reported), [the next trial](bayesian) is at {next}.")
        }
    }
}

fn posterior(shown: &StepView, has_labels: bool) -> Figure {
    let y = Axis::linear("Score").format(Format::Percent(0));
    let range = shown.score_range();
    let y = range.map_or(y.clone(), |(low, high)| y.range(low, high));
    let x = Axis { label: String::new(), ..shown.function.axis() }.bare();
    let figure = Figure::new("posterior", "The model's estimate of the score", x, y)
        .padding([0.0, 0.0, 1.4, 0.0]);
    let Some((snapshot, (floor, ceiling))) = shown.snapshot.zip(range) else { return figure };

    let beliefs = || shown.values().zip(&snapshot.beliefs);
    let band = beliefs().map(|(x, Posterior { mean, sd })| [x, mean - 2.0 * sd, mean + 2.0 * sd]);
    let mean: Vec<[f64; 2]> = beliefs().map(|(x, belief)| [x, belief.mean]).collect();
    let dot = |trial: &TracedTrial| [shown.function.value(trial.unit), trial.score];
    let role = if shown.is_manual { Role::Guess } else { Role::Reported };
    let next = snapshot.next.iter().map(|&[unit, _]| {
        [shown.function.value(unit), mean[(unit * STEPS as f64).round() as usize][1]]
    });
    let stems = next.clone().map(|[x, y]| [x, floor, x, y]);
    let truth = Mark::new(Role::Truth, Shape::Line(shown.curve.to_vec())).named("True score");
    let best = best_trial(shown.seen()).filter(|_| snapshot.next.is_empty());
    let (tried, last) = (snapshot.trials, snapshot.trials + snapshot.next.len());
    figure
        .marks([Mark::new(Role::Theory, Shape::Band(band.collect())).named("Estimate ± 2 SD")])
        .marks(shown.shows_truth.then(|| truth.dashed().key("truth")))
        .marks(has_labels.then(|| labels(shown, snapshot, floor, ceiling)).into_iter().flatten())
        .marks([
            Mark::new(Role::Bayesian, Shape::Segments(stems.collect())).key("next stem"),
            Mark::new(Role::Theory, Shape::Line(mean.clone()))
                .strong()
                .named("The model's estimate"),
            // The next trial waits on the estimate, and moves from there to its score.
            Mark::new(Role::Bayesian, Shape::Dots(next.collect()))
                .strong()
                .key("trial")
                .ids(tried..last),
            Mark::new(role, Shape::Dots(shown.seen().iter().map(dot).collect()))
                .strong()
                .named("Trial")
                .key("trial"),
            Mark::new(role, Shape::Rings(best.iter().map(dot).collect())).named("The best trial"),
        ])
        .summary(shown.describe(snapshot))
}

/// The band is named where it is widest, and the two curves away from there, where they are
/// furthest apart.
fn labels(shown: &StepView, snapshot: &Snapshot, floor: f64, ceiling: f64) -> Vec<Mark> {
    let (values, beliefs) = (shown.values().collect::<Vec<_>>(), &snapshot.beliefs);
    let Some(last) = shown.curve.len().checked_sub(1) else { return Vec::new() };
    let truth = |at: usize| shown.curve[at * last / STEPS];
    let gap = |at: usize| truth(at)[1] - beliefs[at].mean;
    let mut places: Vec<usize> = (STEPS / 7..STEPS - STEPS / 7).collect();
    let wide = places[argmax(places.iter().map(|&at| beliefs[at].sd)).unwrap_or(0)];
    places.retain(|at| at.abs_diff(wide) > STEPS / 3);
    // A hidden curve must not decide where a label goes.
    let room = |at: usize| if shown.shows_truth { gap(at).abs() } else { beliefs[at].sd };
    let apart = places[argmax(places.iter().map(|&at| room(at))).unwrap_or(0)];

    let is_under = shown.shows_truth && gap(apart) > 0.0;
    let side = |is_higher| if is_higher { Anchor::Above } else { Anchor::Below };
    let edge = (beliefs[wide].mean + 2.0 * beliefs[wide].sd).clamp(floor, ceiling);
    let mean = [values[apart], beliefs[apart].mean];
    let mut marks = vec![
        Mark::label(Role::Theory, [values[wide], edge], Anchor::Above, "uncertainty"),
        Mark::label(Role::Theory, mean, side(!is_under), "model's guess").strong(),
    ];
    if shown.shows_truth {
        marks.push(Mark::label(Role::Truth, truth(apart), side(is_under), "true score").strong());
    }
    marks
}

fn acquisition(shown: &StepView, rule: AcquisitionName) -> Figure {
    let (name, y) = (rule.label(), Axis::linear("").range(0.0, 1.2).bare());
    let figure = Figure::new("acquisition", name, shown.function.axis(), y);
    let Some(Snapshot { acquisition, next, .. }) = shown.snapshot else { return figure };

    // Scaled, because it shrinks by powers of ten and only the place of its peak matters.
    let values = acquisition.iter().copied().chain(next.iter().map(|point| point[1]));
    let [low, high] = stats::range(&values.collect::<Vec<_>>());
    let floor = if rule == AcquisitionName::Ucb { low } else { 0.0 };
    let scaled = |value: f64| (value - floor) / (high - floor).max(f64::MIN_POSITIVE);
    let curve = || shown.values().zip(acquisition.iter().map(|&value| scaled(value)));
    let next: Vec<[f64; 2]> =
        next.iter().map(|&[unit, value]| [shown.function.value(unit), scaled(value)]).collect();
    let places: Vec<String> = next.iter().map(|point| text::short(point[0])).collect();
    let summary = match places.is_empty() {
        true => format!("{name} at each value. No trial is left."),
        false => format!("{name} chooses {} next.", text::list(&places, "and")),
    };
    let stems = next.iter().map(|&[x, _]| [x, 0.0, x, 1.2]);
    figure
        .heading(Role::Bayesian, "How promising each value is")
        .marks([
            Mark::new(Role::Bayesian, Shape::Band(curve().map(|(x, y)| [x, 0.0, y]).collect()))
                .strong(),
            Mark::new(Role::Bayesian, Shape::Line(curve().map(|(x, y)| [x, y]).collect()))
                .named(name),
            Mark::new(Role::Bayesian, Shape::Segments(stems.collect())),
            Mark::new(Role::Bayesian, Shape::Dots(next)).named("The next trial").strong(),
        ])
        .summary(summary)
}
