//! `bayesian`: a Gaussian process chooses the next trial, and is compared with fixed designs.

mod comparison;
mod problem;
mod search;
mod settings;
mod setup;
mod step_view;
mod trace;

use crate::python;
use chart::{Figure, Input, Role};
use lab::tasks::{Jobs, Runner};
use lab::{Experiment, Handlers, Hint, Note, Preset, Result, Stat, View};

use self::comparison::StrategyComparison;
use self::problem::TestFunction;
use self::search::{SearchRunTask, grid_values};
use self::settings::{ObjectiveName, Settings};
use self::setup::Setup;
use self::step_view::StepView;
use self::trace::{TraceTask, TracedTrial, TrueCurveTask, best_trial};

pub static EXPERIMENT: Experiment = Experiment {
    name: "bayesian",
    title: "Let a model choose the next trial",
    presets: &[
        Preset {
            label: "Beat the model, blind",
            settings: &[
                (Settings::show_truth, "false"),
                (Settings::trials, "8"),
                (Settings::seed, "2"),
                (Settings::picks, "0.15,0.5,0.85"),
            ],
        },
        Preset {
            label: "Nothing to model",
            settings: &[(Settings::objective, ObjectiveName::Jagged.word()), (Settings::step, "6")],
        },
        Preset {
            label: "A real SVC, in batches",
            settings: &[
                (Settings::objective, ObjectiveName::Svc.word()),
                (Settings::batch, "3"),
                (Settings::step, "1"),
            ],
        },
    ],
    tasks: &[
        Runner::of::<TraceTask>(),
        Runner::of::<TrueCurveTask>(),
        Runner::of::<SearchRunTask>(),
    ],
    handlers: &Handlers::<Settings> { view, scenes: &[], python: script },
    reads_file: false,
};

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let setup = Setup::new(settings)?;
    // While the newest pick is being scored, the chart stays as it was before the click.
    let picked = setup.picks.len();
    let shown = jobs
        .ask(&setup.trace_task(picked))
        .or_else(|| jobs.peek(&setup.trace_task(picked.checked_sub(1)?)));
    let model_trace = jobs.ask(&setup.trace_task(0));
    let curve = jobs.ask(&TrueCurveTask(setup.one_dimensional()));
    let comparison =
        StrategyComparison::gather(setup.problem, setup.params, setup.repetitions, jobs);

    let snapshot = shown.as_ref().and_then(|trace| trace.snapshot(settings.step));
    let is_finished = snapshot.is_some_and(|snapshot| snapshot.trials == setup.problem.trials);
    let step_view = StepView {
        function: setup.problem.function,
        acquisition: setup.params.acquisition,
        trials: shown.as_ref().map_or(&[], |trace| &trace.trials),
        snapshot,
        curve: curve.as_ref().map_or(&[], |curve| curve),
        shows_truth: settings.show_truth || is_finished,
        is_manual: picked > 0,
    };
    let model_best = model_trace
        .as_ref()
        .and_then(|trace| best_trial(trace.trials.get(..step_view.seen().len())?));
    let mut tables = vec![comparison.table()];
    tables.extend(step_view.tables());
    let last_step = model_trace.as_ref().map(|trace| (trace.snapshots.len() - 1) as f64);
    let input = (picked < setup.problem.trials).then_some(Input::Append(Settings::picks));
    let clickable = |figure| Figure { input: input.clone(), ..figure };
    Ok(View {
        stats: step_stats(&step_view, model_best).into_iter().chain(comparison.stats()).collect(),
        takeaway: if step_view.is_manual {
            manual_takeaway(&setup, &step_view, model_best)
        } else {
            step_view.next_trial_text() + &comparison.takeaway()
        },
        figures: vec![
            clickable(step_view.posterior()),
            clickable(step_view.acquisition_figure()),
            comparison.progress(),
            comparison.picks(),
        ],
        notes: notes(&setup, &step_view),
        tables,
        hints: vec![Hint {
            max: last_step,
            hidden: step_view.is_manual,
            ..Hint::on(Settings::step)
        }],
        question: Some(comparison.question()),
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
            if step_view.shows_truth { format!("truly {}", truth(pick)) } else { after.clone() }
        };
        return [
            Stat::new(Role::Guess, "Your best score", score(best), detail(best)),
            Stat::new(
                Role::Theory,
                "The model's, on its own",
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
    let left = match setup.problem.trials - setup.picks.len() {
        0 => "no trials".into(),
        left => text::plural(left, "trial"),
    };
    let Some((reader_best, model_best)) =
        best_trial(step_view.seen()).zip(model_best).filter(|_| step_view.shows_truth)
    else {
        return format!("You have {left} left. The true curve appears when they are spent.");
    };
    let [reader_text, model_text] =
        [reader_best.truth, model_best.truth].map(|truth| text::fixed(truth, 3));
    let comparison = match reader_best.truth > model_best.truth {
        _ if reader_text == model_text => "it is a tie",
        true => "you are ahead",
        false => "the model is ahead",
    };
    format!(
        "After {} each, {comparison}: your pick truly scores {reader_text} and the model's \
         {model_text}. You have {left} left.",
        text::plural(setup.picks.len(), "trial")
    )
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
        notes.push(note.action("Hand back to the model", &[(Settings::picks, "")]));
    }
    if step_view.function == TestFunction::Svc {
        notes.push(Note::info(
            "The model learns the cross-validated score. Every trial uses the same rows, so their \
             luck does not average out, and the true curve can lie outside the band.",
        ));
    }
    let (values, Setup { problem, .. }) = (grid_values(setup.problem), setup);
    let cells = values.pow(problem.dimensions as u32);
    if cells < problem.trials {
        notes.push(Note::info(format!(
            "The largest grid that fits has {} per axis, so it spends {cells} of the {} trials.",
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
