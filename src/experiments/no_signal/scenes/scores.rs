//! Many datasets, each measured in three ways, and then at other sizes.

use chart::{Anchor, Axis, Figure, Format, Mark, Orientation, Role, Shape, Swarm};
use lab::tasks::Jobs;
use lab::{Hint, Question, Result, SceneView, Step};
use ml::stats::{Estimate, normal};

use crate::experiments::no_signal::repetition::Scores;
use crate::experiments::no_signal::settings::Settings;
use crate::experiments::no_signal::sizes::Size;
use crate::experiments::parts::{percent, plus_minus, points};

const NEXT: [&str; 4] = ["Test on new rows", "Try nested CV", "Add a baseline", "Change the size"];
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
    Series { role: Role::Honest, key: "nested", name: "nested CV", pick: |scores| scores.nested },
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
            if settings.signal > 0.0 { "that have some signal" } else { "of coin flips" }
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
        .hint(Hint::on(Settings::grid_size).label("Grid").reading(format!("{side} × {side}"))))
}

fn caption(settings: &Settings, sizes: &[Size], step: usize) -> String {
    if sizes.iter().any(|size| size.scores.is_empty()) {
        return "Each dot is the winner of one dataset.".into();
    }
    let [own, nested, test, majority] = sizes[0].estimates().map(|estimate| percent(estimate.mean));
    let error = |size: &Size| {
        let [own, _, test, _] = size.estimates();
        let gap = own.mean - test.mean;
        format!(
            "{} too {} with {} rows",
            points(gap),
            if gap < 0.0 { "low" } else { "high" },
            text::count(size.rows)
        )
    };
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
            "[Nested cross-validation](honest) hides some rows from the search, and tests the winner on them. It says {nested}, and needs no new rows."
        ),
        MAJORITY_STEP => format!(
            "One label is often more common, by chance. The baseline always answers that label, and even it scores {majority}."
        ),
        _ => format!(
            "[The winner's own score](reported) is {}. It is {}.",
            error(&sizes[0]),
            error(&sizes[sizes.len() - 1])
        ),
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
    for (slot, size) in sizes.iter().enumerate() {
        for (place, series) in SERIES.iter().enumerate().take(step + 1) {
            let x = slot as f64 + (place as f64 - 1.0) * SPACING;
            let values = size.values(series.pick);
            let Estimate { mean, se } = Estimate::of(&values);
            let top = values.iter().copied().fold(mean, f64::max);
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
            if is_alone {
                let level =
                    Shape::Segments(vec![[x - 0.4 * SPACING, mean, x + 0.4 * SPACING, mean]]);
                marks.push(Mark::new(series.role, level).strong());
                marks.push(Mark::headline(
                    series.role,
                    [x, high + 0.01],
                    Anchor::Above,
                    &percent(mean),
                    series.name,
                ));
            } else if place == 0 {
                marks.push(
                    Mark::label(
                        series.role,
                        [x, top],
                        Anchor::Above,
                        format!("mean\n{}", percent(mean)),
                    )
                    .strong(),
                );
            }
            if !is_alone && slot + 1 == sizes.len() {
                let name =
                    |at, anchor, text: &str| Mark::label(series.role, at, anchor, text).strong();
                let line = [x, low + (high - low) * 0.09 * (2 - place) as f64];
                marks.extend([
                    name([x, low], Anchor::Above, &series.name.replace(' ', "\n"))
                        .only(Orientation::Wide),
                    name([slot as f64 + 0.48, line[1]], Anchor::End, series.name)
                        .only(Orientation::Narrow),
                ]);
            }
        }
    }
    if step == 0 {
        let text = format!("{}: {}", name.to_lowercase(), percent(ceiling));
        marks.push(Mark::label(Role::Truth, [0.25, ceiling], Anchor::Below, text).strong());
    }
    if step == MAJORITY_STEP {
        let (majority, x) = (sizes[0].estimates()[3].mean, -SPACING);
        marks.extend([
            Mark::new(Role::Ink, Shape::Segments(vec![[x - 0.14, majority, 0.1, majority]]))
                .strong()
                .named("Always the more common label"),
            Mark::label(Role::Ink, [0.0, majority], Anchor::Above, "baseline").strong(),
        ]);
    }
    let each = if is_alone { " in each dataset" } else { "" };
    let x =
        Axis::bands("", sizes.iter().map(|size| format!("{} rows{each}", text::count(size.rows))));
    let y = Axis::linear("").format(Format::Percent(1)).range(low - 0.012, high + 0.012);
    Figure::new("scores", "The winner's accuracy on each dataset", x, y)
        .padding([0.0, if is_alone { 3.8 } else { 2.4 }, 0.0, 0.0])
        .marks(marks)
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
