//! `bayesian`: a Gaussian process chooses the next trial, and races searches that do not adapt.

mod plan;
mod problem;
mod race;
mod scene;
mod standings;
mod walk;

use crate::python;
use chart::{Figure, Input, Role};
use lab::tasks::{Jobs, Runner};
use lab::{Experiment, Hint, Note, Preset, SettingValues, Stat, View};
use ml::Result;

use self::plan::Plan;
use self::problem::Landscape;
use self::race::{Run, grid_values};
use self::scene::Scene;
use self::standings::Standings;
use self::walk::{Trial, TrueCurve, Walk, pick};

pub static EXPERIMENT: Experiment = Experiment {
    name: "bayesian",
    title: "Let a model choose the next trial",
    presets: &[
        Preset {
            label: "Beat the model, blind",
            settings: &[
                ("show-truth", "false"),
                ("trials", "8"),
                ("seed", "2"),
                ("picks", "0.15,0.5,0.85"),
            ],
        },
        Preset { label: "Nothing to model", settings: &[("objective", "jagged"), ("step", "6")] },
        Preset {
            label: "A real SVC, in batches",
            settings: &[("objective", "svc"), ("batch", "3"), ("step", "1")],
        },
    ],
    tasks: &[Runner::of::<Walk>(), Runner::of::<TrueCurve>(), Runner::of::<Run>()],
    handlers: &lab::untyped::Handlers { settings: plan::settings, view, python: script },
    reads_file: false,
};

fn view(settings: &SettingValues, jobs: Jobs) -> Result<View> {
    let plan = Plan::new(settings)?;
    // While the newest pick is being scored, the chart stays as it was before the click.
    let picked = plan.picks.len();
    let shown =
        jobs.ask(&plan.walk(picked)).or_else(|| jobs.peek(&plan.walk(picked.checked_sub(1)?)));
    let models = jobs.ask(&plan.walk(0));
    let curve = jobs.ask(&TrueCurve(plan.line()));
    let standings = Standings::gather(plan.race, plan.method, plan.repetitions, jobs);

    let frame = shown.as_ref().and_then(|trace| trace.frame(settings.whole("step")));
    let is_spent = frame.is_some_and(|frame| frame.trials == plan.race.trials);
    let scene = Scene {
        landscape: plan.race.landscape,
        acquisition: plan.method.acquisition,
        trials: shown.as_ref().map_or(&[], |trace| &trace.trials),
        frame,
        curve: curve.as_ref().map_or(&[], |curve| curve),
        shows_truth: settings.is_on("show-truth") || is_spent,
        is_readers: picked > 0,
    };
    let rival = models.as_ref().and_then(|trace| pick(trace.trials.get(..scene.seen().len())?));
    let mut tables = vec![standings.table()];
    tables.extend(scene.tables());
    let last_step = models.as_ref().map(|trace| (trace.frames.len() - 1) as f64);
    let input = (picked < plan.race.trials).then_some(Input::Append("picks"));
    let clickable = |figure| Figure { input: input.clone(), ..figure };
    Ok(View {
        stats: walk_stats(&scene, rival).into_iter().chain(standings.stats()).collect(),
        takeaway: if scene.is_readers {
            contest(&plan, &scene, rival)
        } else {
            scene.intention() + &standings.takeaway()
        },
        figures: vec![
            clickable(scene.posterior()),
            clickable(scene.worth()),
            standings.progress(),
            standings.picks(),
        ],
        notes: notes(&plan, &scene),
        tables,
        hints: vec![Hint { max: last_step, hidden: scene.is_readers, ..Hint::on("step") }],
        question: Some(standings.question()),
        ..View::default()
    })
}

/// `rival` is the model's pick after as many trials as the scene has seen.
fn walk_stats(scene: &Scene, rival: Option<Trial>) -> [Stat; 2] {
    let score = |pick: Option<Trial>| text::fixed(pick.map_or(f64::NAN, |own| own.score), 3);
    let truth = |pick: Option<Trial>| {
        text::fixed(pick.filter(|_| scene.shows_truth).map_or(f64::NAN, |own| own.truth), 3)
    };
    let (best, after) =
        (pick(scene.seen()), format!("after {}", text::plural(scene.seen().len(), "trial")));
    if scene.is_readers {
        let detail =
            |pick| if scene.shows_truth { format!("truly {}", truth(pick)) } else { after.clone() };
        return [
            Stat::new(Role::Guess, "Your best score", score(best), detail(best)),
            Stat::new(Role::Theory, "The model's, on its own", score(rival), detail(rival)),
        ];
    }
    let peak = scene.curve.iter().map(|point| point[1]).fold(f64::NAN, f64::max);
    let peak = if scene.shows_truth {
        format!("the peak is {}", text::fixed(peak, 3))
    } else {
        "hidden for now".into()
    };
    [
        Stat::new(Role::Reported, "Best score so far", score(best), after),
        Stat::new(Role::Truth, "Its true score", truth(best), peak),
    ]
}

fn contest(plan: &Plan, scene: &Scene, rival: Option<Trial>) -> String {
    let left = match plan.race.trials - plan.picks.len() {
        0 => "no trials".into(),
        left => text::plural(left, "trial"),
    };
    let Some((own, rival)) = pick(scene.seen()).zip(rival).filter(|_| scene.shows_truth) else {
        return format!("You have {left} left. The true curve appears when they are spent.");
    };
    let [own_text, rival_text] = [own.truth, rival.truth].map(|truth| text::fixed(truth, 3));
    let verdict = match own.truth > rival.truth {
        _ if own_text == rival_text => "it is a tie",
        true => "you are ahead",
        false => "the model is ahead",
    };
    format!(
        "After {} each, {verdict}: your pick truly scores {own_text} and the model's {rival_text}. \
         You have {left} left.",
        text::plural(plan.picks.len(), "trial")
    )
}

fn notes(plan: &Plan, scene: &Scene) -> Vec<Note> {
    let mut notes = Vec::new();
    if let Some(reason) = scene.frame.and_then(|frame| frame.singular.as_ref()) {
        notes.push(Note::warning(reason).action("Model the noise", &[("fit-noise", "true")]));
    }
    if scene.is_readers {
        let note = Note::info("You are choosing the trials.");
        notes.push(note.action("Hand back to the model", &[("picks", "")]));
    }
    if scene.landscape == Landscape::Svc {
        notes.push(Note::info(
            "The model learns the cross-validated score. Every trial uses the same rows, so their \
             luck does not average out, and the true curve can lie outside the band.",
        ));
    }
    let (values, Plan { race, .. }) = (grid_values(plan.race), plan);
    let cells = values.pow(race.dimensions as u32);
    if cells < race.trials {
        notes.push(Note::info(format!(
            "The largest grid that fits has {} per axis, so it spends {cells} of the {} trials.",
            text::plural(values, "value"),
            race.trials
        )));
    }
    notes
}

/// Until the walk has come in, the script has no trials to fit a model to.
fn script(settings: &SettingValues, jobs: Jobs) -> Result<String> {
    let plan = Plan::new(settings)?;
    let trace = jobs.ask(&plan.walk(plan.picks.len()));
    let step = trace.as_ref().and_then(|trace| Some((trace, trace.frame(settings.whole("step"))?)));
    let number = |number: f64| python::value(&number.into());
    let tried = step.iter().flat_map(|(trace, frame)| &trace.trials[..frame.trials]);
    let kernel = step.map(|(_, frame)| &frame.hyperparameters);
    let [amplitude, length_scale, alpha] =
        kernel.map_or([1.0; 3], |own| [own.amplitude, own.length_scales[0], own.noise]).map(number);
    let extra = [
        ("dimensions", plan.race.dimensions.to_string()),
        ("grid_values", grid_values(plan.race).to_string()),
        ("tried", python::list(tried.map(|trial| number(trial.unit)))),
        ("amplitude", amplitude),
        ("length_scale", length_scale),
        ("alpha", alpha),
    ];
    Ok(python::script(include_str!("script.py"), settings, &extra))
}
