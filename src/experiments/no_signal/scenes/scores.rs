//! Many datasets, each measured in three ways, and then at other sizes.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape, Swarm};
use lab::tasks::Jobs;
use lab::{Hint, Question, Result, SceneView, Step};
use ml::stats::{Estimate, normal};

use crate::experiments::no_signal::repetition::Scores;
use crate::experiments::no_signal::settings::Settings;
use crate::experiments::no_signal::sizes::Size;
use crate::experiments::parts::{percent, plus_minus};

const NEXT: [&str; 4] =
    ["Test on new rows", "Try a fair test", "Add a baseline", "Change the size"];
const MAJORITY_STEP: usize = 3;
/// Between the three measurements of one size, in slots.
const SPACING: f64 = 0.27;
const MAX_DRAWN: usize = 200;

struct Series {
    role: Role,
    key: &'static str,
    name: &'static str,
    pick: fn(&Scores) -> f64,
}

const SERIES: [Series; 3] = [
    Series { role: Role::Reported, key: "own", name: "own score", pick: |scores| scores.selected },
    Series { role: Role::Truth, key: "new", name: "new rows", pick: |scores| scores.test },
    Series { role: Role::Honest, key: "nested", name: "fair test", pick: |scores| scores.nested },
];

pub fn view(settings: &Settings, step: Step, jobs: Jobs) -> Result<SceneView> {
    let next = &NEXT[..if settings.rows.len() > 1 { NEXT.len() } else { MAJORITY_STEP }];
    let step = step.up_to(next.len());
    let rows = if step > MAJORITY_STEP { &settings.rows[..] } else { &settings.rows[..1] };
    let sizes = Size::gather(settings, rows, jobs)?;
    let caption = caption(settings, &sizes, step);
    let question = Question {
        prompt: format!(
            "We tune an SVM on many datasets {}. What is [the winner's](reported) cross-validation score, on average?",
            if settings.signal > 0.0 { "that have a real pattern" } else { "of coin flips" }
        ),
        figure: "scores",
        at: (0..sizes.len()).map(|slot| slot as f64 - SPACING).collect(),
        answer: sizes.iter().map(|size| size.estimates()[0].mean).collect(),
        range: if settings.signal > 0.0 { (0.4, 1.0) } else { (0.3, 0.8) },
    };
    let figure = figure(&sizes, settings.signal, step).summary(lab::caption::plain(&caption));
    let side = settings.grid_size;
    Ok(SceneView::new(caption, [figure])
        .steps(step, next)
        .question(question, &[Settings::repetitions, Settings::seed, Settings::outer_folds])
        .hint(Hint::on(Settings::signal).label("Real pattern"))
        .hint(Hint::on(Settings::grid_size).label("Grid").reading(format!("{side} × {side}"))))
}

fn caption(settings: &Settings, sizes: &[Size], step: usize) -> String {
    if sizes.iter().any(|size| size.scores.is_empty()) {
        return "Each dot is the winner of one dataset.".into();
    }
    let [own, nested, test, majority] = sizes[0].estimates().map(|estimate| percent(estimate.mean));
    match step {
        0 => format!(
            "Each dot is the winner of one dataset. On average, [its own cross-validation score](reported) is {own}."
        ),
        1 if settings.signal > 0.0 => {
            format!("On [new rows](truth), the same winners score {test} on average.")
        }
        1 => format!(
            "On [new rows](truth), the same winners score {test} on average. They have learned nothing."
        ),
        2 => format!(
            "[A fair test](honest) hides some rows from the search, and scores the winner on them: {nested}. Its name is nested cross-validation."
        ),
        MAJORITY_STEP => format!(
            "One label is often more common, by chance. The baseline always answers that label, and even it scores {majority}."
        ),
        _ => {
            let last = &sizes[sizes.len() - 1];
            let [last_own, _, last_test, _] = last.estimates().map(|own| percent(own.mean));
            let truth = match settings.signal > 0.0 {
                true => format!("On [new rows](truth), the winners score {test} and {last_test}."),
                false => "[The true score](truth) is always 50%.".into(),
            };
            format!(
                "[The winner's own score](reported) averages {own} with {} rows, and {last_own} with {} rows. {truth}",
                text::count(sizes[0].rows),
                text::count(last.rows)
            )
        }
    }
}

fn figure(sizes: &[Size], signal: f64, step: usize) -> Figure {
    let (ceiling, is_alone) = (normal::cdf(signal / 2.0), sizes.len() == 1);
    let all =
        || sizes.iter().flat_map(|size| SERIES.iter().flat_map(|series| size.values(series.pick)));
    let (low, high) =
        (all().fold(ceiling - 0.12, f64::min), all().fold((ceiling + 0.16).min(1.0), f64::max));
    let name = if signal > 0.0 { "Best possible" } else { "True score" };
    let mut marks =
        vec![Mark::new(Role::Truth, Shape::Horizontal(ceiling)).named(name).dashed().given()];
    // The later steps return to the winner's own score alone.
    let shown = if step < MAJORITY_STEP { step + 1 } else { 1 };
    for (slot, size) in sizes.iter().enumerate() {
        for (place, series) in SERIES.iter().enumerate().take(shown) {
            let x = slot as f64 + (place as f64 - 1.0) * SPACING;
            let values = size.values(series.pick);
            let Estimate { mean, se } = Estimate::of(&values);
            let tip = format!("Average: {} {}", percent(mean), plus_minus(100.0 * se, 1));
            let dots = swarm(series, size, slot, x);
            // Each dataset's later scores leave from its first.
            let origins = size.scores.iter().map(|scores| [slot as f64 - SPACING, scores.selected]);
            marks.extend([
                if place > 0 && is_alone { dots.origins(origins) } else { dots },
                Mark::new(series.role, Shape::Means(vec![[x, mean, se]]))
                    .named(format!("Average, {}", series.name))
                    .key(format!("{} {slot} mean", series.key))
                    .tips(vec![tip]),
            ]);
            marks.push(level(series.role, x, mean));
            let (number, beside) = (percent(mean), [x + 0.45 * SPACING, mean]);
            marks.push(if !is_alone {
                Mark::label(series.role, beside, Anchor::Right, number).strong()
            } else if step == 0 {
                Mark::headline(series.role, beside, Anchor::Right, &number, "")
            } else if step == MAJORITY_STEP {
                let text = format!("{}: {number}", series.name);
                Mark::label(series.role, beside, Anchor::Right, text).strong()
            } else {
                Mark::headline(series.role, [x, high + 0.01], Anchor::Above, &number, series.name)
            });
        }
        if !is_alone && signal > 0.0 {
            let (x, test) = (slot as f64 - SPACING, size.estimates()[2].mean);
            marks.extend([
                level(Role::Truth, x, test).named("Average, new rows"),
                Mark::label(Role::Truth, [x + 0.45 * SPACING, test], Anchor::Right, percent(test)),
            ]);
        }
    }
    if shown == 1 {
        let text = format!("{}: {}", name.to_lowercase(), percent(ceiling));
        let at = [sizes.len() as f64 - 0.75, ceiling];
        let side = if signal > 0.0 { Anchor::Above } else { Anchor::Below };
        marks.push(Mark::label(Role::Truth, at, side, text).strong());
    }
    if step == MAJORITY_STEP {
        let (majority, [start, end]) =
            (sizes[0].estimates()[3].mean, [-1.4 * SPACING, -0.55 * SPACING]);
        let text = format!("baseline: {}", percent(majority));
        marks.extend([
            Mark::new(Role::Ink, Shape::Segments(vec![[start, majority, end, majority]]))
                .strong()
                .named("Always the more common label"),
            Mark::label(Role::Ink, [end, majority], Anchor::Right, text).strong(),
        ]);
    }
    let each = if is_alone { " in each dataset" } else { "" };
    let x =
        Axis::bands("", sizes.iter().map(|size| format!("{} rows{each}", text::count(size.rows))));
    let y = Axis::linear("").format(Format::Percent(1)).range(low - 0.012, high + 0.012);
    Figure::new("scores", "The winner's accuracy on each dataset", x, y)
        .padding([0.0, if shown > 1 { 3.8 } else { 0.0 }, 0.0, 0.0])
        .marks(marks)
}

fn level(role: Role, x: f64, mean: f64) -> Mark {
    let half = 0.4 * SPACING;
    Mark::new(role, Shape::Segments(vec![[x - half, mean, x + half, mean]])).strong()
}

fn swarm(series: &Series, size: &Size, slot: usize, x: f64) -> Mark {
    let mut values = size.values(series.pick);
    values.truncate(MAX_DRAWN);
    let tips =
        values.iter().map(|&value| format!("One dataset, {}: {}", series.name, percent(value)));
    let tips = tips.collect();
    Mark::new(series.role, Shape::Swarm(Swarm::vertical(values, x, 0.85 * SPACING)))
        .faint()
        .named(format!("One dataset, {}", series.name))
        .key(format!("{} {slot}", series.key))
        .tips(tips)
        .staggered()
}
