//! Each search counted in fits, and then in training rows.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Choice, Question, Result, SceneView, Step};

use crate::experiments::halving::searches::{SearchRun, SeedRuns};
use crate::experiments::halving::settings::{SearchKind, Settings};
use crate::experiments::halving::words::share_of_random;
use crate::experiments::parts::percent;

pub fn view(settings: &Settings, step: Step, jobs: Jobs) -> Result<SceneView> {
    let (seed, step) = (SeedRuns::new(&settings.listed(), settings, jobs, 0), step.up_to(1));
    let fits = bars("fits", "Models fitted", &seed.runs, |run| (run.cost().0, String::new()));
    let work = bars("training-rows", "Work, in training rows", &seed.runs, |run| {
        (run.cost().1, format!("\ntest {}", percent(run.test)))
    });
    let figures = match step {
        0 => vec![fits],
        _ => vec![
            fits.place([0.0, 0.0, 0.48, 1.0], [0.0, 0.0, 1.0, 0.45]),
            work.place([0.52, 0.0, 1.0, 1.0], [0.0, 0.47, 1.0, 1.0]),
        ],
    };
    let question = Question {
        prompt: format!(
            "Random search and successive halving start from the same {}. How many models does \
             each search fit?",
            text::plural(settings.trials, "candidate")
        ),
        figure: "fits",
        at: (0..seed.runs.len()).map(|slot| slot as f64).collect(),
        answer: seed.runs.iter().map(|run| run.cost().0).collect(),
        range: (0.0, 10.0 * (settings.trials * settings.folds) as f64),
    };
    let (title, caption) = words(&seed, step);
    Ok(SceneView::new(caption, figures)
        .title(title)
        .steps(step, &["Count the rows"])
        .question(question, &[Settings::trees, Settings::repetitions, Settings::seed]))
}

/// Successive halving against random search, if both have run.
fn words(seed: &SeedRuns, step: usize) -> (&'static str, String) {
    const NEUTRAL: &str = "Fits and work";
    let cost = |kind| seed.get(kind).map(SearchRun::cost).filter(|cost| cost.0.is_finite());
    let halving = [SearchKind::Exhaust, SearchKind::Chosen, SearchKind::Smallest]
        .into_iter()
        .find_map(|kind| Some((kind, cost(kind)?)));
    let Some(((kind, (fits, rows)), random)) = halving.zip(cost(SearchKind::Random)) else {
        return (NEUTRAL, "A fit trains one model. Its work depends on its number of rows.".into());
    };
    let start = seed.get(kind).map_or(0, |run| run.search.rounds[0].rows);
    let (name, count) =
        (format!("[Halving from {} rows](halving)", text::count(start)), text::whole(fits));
    if step == 0 {
        let caption = format!(
            "{name} fits {count} models, and [random search](random) fits {}. Which does more work?",
            text::whole(random.0)
        );
        return (NEUTRAL, caption);
    }
    let share = share_of_random(rows, random.1);
    match fits > random.0 && rows < random.1 {
        true => (
            "More fits, less work",
            format!("{name} fits more models, but most use few rows. It needs {share}."),
        ),
        false => (NEUTRAL, format!("{name} fits {count} models, and needs {share}.")),
    }
}

/// Short enough for a phone.
fn slot_name(run: &SearchRun) -> String {
    match run.search.rounds.first() {
        _ if run.kind == SearchKind::Hyperband => "Hyper\u{ad}band".into(),
        _ if !run.kind.is_halving() => run.kind.label().into(),
        Some(first) => format!("Halving from {}", text::count(first.rows)),
        None => "Halving".into(),
    }
}

/// `value` gives a bar's height, and any words for under its number.
fn bars(
    id: &'static str,
    title: &str,
    runs: &[SearchRun],
    value: impl Fn(&SearchRun) -> (f64, String),
) -> Figure {
    let (mut marks, mut summary, mut room) = (Vec::new(), Vec::new(), 1.35);
    for (slot, run) in runs.iter().enumerate().filter(|(_, run)| !run.test.is_nan()) {
        let ((height, words), x, kind) = (value(run), slot as f64, run.kind);
        let (number, key) = (text::whole(height), format!("{id} {}", kind.word()));
        room = if words.is_empty() { room } else { 1.6 };
        summary.push(format!("{} {number}{}", kind.label(), words.replace('\n', ", ")));
        marks.extend([
            Mark::new(kind.role(), Shape::Boxes(vec![[x - 0.32, x + 0.32, 0.0, height]]))
                .named(kind.label())
                .tips(vec![format!("{}: {number}", kind.label())])
                .key(&key),
            Mark::headline(kind.role(), [x, height], Anchor::Above, &number, words.trim())
                .size(1.26)
                .key(key + " number"),
        ]);
    }
    let x = Axis::bands("", runs.iter().map(slot_name));
    let tallest = runs.iter().map(|run| value(run).0).fold(1.0, f64::max);
    let y = Axis::linear("").format(Format::Whole).range(0.0, room * tallest).bare();
    Figure::new(id, title, x, y)
        .heading(Role::Ink, title)
        .marks(marks)
        .summary(format!("{title}: {}.", summary.join("; ")))
}
