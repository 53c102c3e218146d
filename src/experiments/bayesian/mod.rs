//! `bayesian`: a Gaussian process chooses the next trial, and is compared with fixed designs.

mod comparison;
mod game;
mod problem;
mod race_map;
mod scenes;
mod search;
mod settings;
mod setup;
mod step_view;
mod trace;

use crate::python;
use chart::Role;
use lab::tasks::{Jobs, Runner};
use lab::{Completion, Experiment, Handlers, Note, Preset, Result, Stat, View};

use self::comparison::StrategyComparison;
use self::game::Standing;
use self::problem::TestFunction;
use self::race_map::RaceMapTask;
use self::search::{SearchRunTask, grid_values};
use self::settings::{ObjectiveName, Settings};
use self::setup::Setup;
use self::step_view::StepView;
use self::trace::{TraceTask, TracedTrial, TrueCurveTask, best_trial};

pub static EXPERIMENT: Experiment = Experiment {
    name: "bayesian",
    title: "Let a model choose the next trial",
    presets: &[
        Preset { label: "Noisy scores", settings: &[(Settings::noise, "0.04")] },
        Preset {
            label: "No pattern to learn",
            settings: &[(Settings::objective, ObjectiveName::Jagged.word())],
        },
        Preset {
            label: "A real SVM, in batches",
            settings: &[(Settings::objective, ObjectiveName::Svc.word()), (Settings::batch, "3")],
        },
    ],
    tasks: &[
        Runner::of::<TraceTask>(),
        Runner::of::<TrueCurveTask>(),
        Runner::of::<SearchRunTask>(),
        Runner::of::<RaceMapTask>(),
    ],
    handlers: &Handlers::<Settings> { view, scenes: scenes::SCENES, python: script },
    reads_file: false,
};

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let setup = Setup::new(settings)?;
    let (shown, model_trace) = (setup.trace(jobs), jobs.ask(&setup.trace_task(0)));
    let curve = jobs.ask(&TrueCurveTask(setup.one_dimensional()));
    let comparison = StrategyComparison::gather(&setup, jobs);

    let step_view =
        StepView::new(settings, &setup, shown.as_deref(), curve.as_deref(), settings.step);
    let model_best = model_trace
        .as_ref()
        .and_then(|trace| best_trial(trace.trials.get(..step_view.seen().len())?));
    let mut tables = vec![comparison.table()];
    tables.extend(step_view.tables());
    // While the truth is hidden, the model's next trial would point at the peak.
    let next = step_view.next_trial().filter(|_| step_view.shows_truth);
    Ok(View {
        stats: step_stats(&step_view, model_best).into_iter().chain(comparison.stats()).collect(),
        takeaway: if step_view.is_manual {
            manual_takeaway(&setup, &step_view, model_best)
        } else {
            let next = next.map(|next| format!("The next trial is at {next}. "));
            next.unwrap_or_default() + &comparison.takeaway()
        },
        notes: notes(&setup, &step_view),
        tables,
        completion: Some(Completion {
            done: comparison.races(),
            total: setup.repetitions,
            noun: "race",
        }),
        ..View::default()
    })
}

/// `model_best` is the optimiser's best after as many trials as are shown.
fn step_stats(step_view: &StepView, model_best: Option<TracedTrial>) -> [Stat; 2] {
    let score =
        |pick: Option<TracedTrial>| text::fixed(pick.map_or(f64::NAN, |trial| trial.score), 3);
    let truth = |pick: Option<TracedTrial>| {
        text::fixed(pick.filter(|_| step_view.shows_truth).map_or(f64::NAN, |trial| trial.truth), 3)
    };
    let (best, after) = (
        best_trial(step_view.seen()),
        format!("after {}", text::plural(step_view.seen().len(), "trial")),
    );
    if step_view.is_manual {
        let detail = |pick| {
            if step_view.shows_truth {
                format!("true score {}", truth(pick))
            } else {
                after.clone()
            }
        };
        return [
            Stat::new(Role::Guess, "Your best score", score(best), detail(best)),
            Stat::new(
                Role::Theory,
                "Bayesian search's best score",
                score(model_best),
                detail(model_best),
            ),
        ];
    }
    let peak = step_view.curve.iter().map(|point| point[1]).fold(f64::NAN, f64::max);
    let peak = if step_view.shows_truth {
        format!("the peak is {}", text::fixed(peak, 3))
    } else {
        "hidden for now".into()
    };
    [
        Stat::new(Role::Reported, "Best score so far", score(best), after),
        Stat::new(Role::Truth, "Its true score", truth(best), peak),
    ]
}

fn manual_takeaway(setup: &Setup, step_view: &StepView, model_best: Option<TracedTrial>) -> String {
    let left = setup.problem.trials - setup.picks.len();
    let remaining = format!("You have {} left.", text::plural(left, "trial"));
    let standing = best_trial(step_view.seen()).zip(model_best).filter(|_| step_view.shows_truth);
    match standing.map(|(reader, model)| Standing { reader, model, is_over: left == 0 }) {
        None => format!("{remaining} The true curve appears after the last one."),
        Some(standing) => {
            let sentences = lab::caption::plain(&standing.caption());
            if left == 0 { sentences } else { format!("{sentences} {remaining}") }
        }
    }
}

fn notes(setup: &Setup, step_view: &StepView) -> Vec<Note> {
    let mut notes = Vec::new();
    if let Some(reason) = step_view.snapshot.and_then(|snapshot| snapshot.singular.as_ref()) {
        notes.push(
            Note::warning(reason).action("Model the noise", &[(Settings::fit_noise, "true")]),
        );
    }
    if step_view.is_manual {
        let note = Note::info("You are choosing the trials.");
        notes.push(note.action("Let the model choose", &[(Settings::picks, "")]));
    }
    if step_view.function == TestFunction::Svc {
        notes.push(Note::info(
            "The model learns the cross-validated score. Every trial uses the same rows, so more \
             trials do not remove their noise, and the true curve can lie outside the band.",
        ));
    }
    let (values, Setup { problem, .. }) = (grid_values(setup.problem), setup);
    let cells = values.pow(problem.dimensions as u32);
    if cells < problem.trials {
        notes.push(Note::info(format!(
            "The largest grid that fits has {} per axis, so it uses {cells} of the {} trials.",
            text::plural(values, "value"),
            problem.trials
        )));
    }
    notes
}

/// Until the trace has arrived, the script has no trials to fit a model to.
fn script(settings: &Settings, jobs: Jobs) -> Result<String> {
    let setup = Setup::new(settings)?;
    let trace = jobs.ask(&setup.trace_task(setup.picks.len()));
    let shown = trace.as_ref().and_then(|trace| Some((trace, trace.snapshot(settings.step)?)));
    let number = |number: f64| python::value(&number.into());
    let tried = shown.iter().flat_map(|(trace, snapshot)| &trace.trials[..snapshot.trials]);
    let kernel = shown.map(|(_, snapshot)| &snapshot.hyperparameters);
    let [amplitude, length_scale, alpha] = kernel
        .map_or([1.0; 3], |kernel| [kernel.amplitude, kernel.length_scales[0], kernel.noise])
        .map(number);
    let extra = [
        ("dimensions", setup.problem.dimensions.to_string()),
        ("grid_values", grid_values(setup.problem).to_string()),
        ("tried", python::list(tried.map(|trial| number(trial.unit)))),
        ("amplitude", amplitude),
        ("length_scale", length_scale),
        ("alpha", alpha),
    ];
    Ok(python::script(include_str!("script.py"), settings, &extra))
}
