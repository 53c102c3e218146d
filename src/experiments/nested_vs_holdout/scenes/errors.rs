//! Both estimates minus the truth, with a dot for each dataset.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape, Swarm};
use lab::tasks::Jobs;
use lab::{Question, Result, SceneView, Step};
use ml::stats::{mean, sd};

use crate::experiments::nested_vs_holdout::design::{HOLDOUT, NESTED};
use crate::experiments::nested_vs_holdout::knn;
use crate::experiments::nested_vs_holdout::settings::Settings;
use crate::experiments::parts::{points, signed_points};

/// The axis holds still at this error, unless a dot needs more, so that the spread visibly shrinks.
const REACH: f64 = 0.1;

pub fn view(settings: &Settings, step: Step, jobs: Jobs) -> Result<SceneView> {
    let more = format!("Run {}", text::plural(settings.repetitions, "dataset"));
    let next = &[more.as_str()][..usize::from(settings.repetitions > 1)];
    let step = step.up_to(next.len());
    let errors = knn::errors(settings, if step == 0 { 1 } else { settings.repetitions }, jobs)?;
    let reach = errors.iter().flatten().fold(REACH, |reach, error| reach.max(1.05 * error.abs()));

    let mut marks = vec![
        Mark::new(Role::Truth, Shape::Horizontal(0.0))
            .named("True score")
            .strong()
            .key("truth")
            .given(),
    ];
    for (slot, ((role, name), own)) in [NESTED, HOLDOUT].into_iter().zip(&errors).enumerate() {
        let (x, centre, spread) = (slot as f64, mean(own), sd(own));
        if spread.is_finite() {
            let band = [x - 0.42, x + 0.42].map(|edge| [edge, centre - spread, centre + spread]);
            let size = format!("±{}", signed_points(spread).trim_start_matches('+'));
            marks.insert(0, Mark::new(role, Shape::Band(band.into())).key(format!("{name} band")));
            marks.push(Mark::headline(role, [x, reach], Anchor::Above, &size, "").key(name));
        } else if centre.is_finite() {
            marks.push(Mark::new(role, Shape::Segments(vec![[x, 0.0, x, centre]])));
            marks.push(
                Mark::headline(role, [x, reach], Anchor::Above, &signed_points(centre), "")
                    .key(name),
            );
        }
        let tips =
            own.iter().map(|&error| format!("{name}, one dataset: {}", signed_points(error)));
        marks.push(
            Mark::new(role, Shape::Swarm(Swarm::vertical(own.clone(), x, 0.8)))
                .named(name)
                .tips(tips.collect())
                .origins([[x, reach]])
                .staggered(),
        );
    }
    marks.push(Mark::label(Role::Truth, [1.5, 0.0], Anchor::Right, "true\nscore").strong().given());

    let rows = text::count(settings.many_rows());
    let miss =
        |error: f64| format!("{} too {}", points(error), if error < 0.0 { "low" } else { "high" });
    let caption = match errors.each_ref().map(Vec::as_slice) {
        [[], _] => format!("Each dot is one dataset of {rows} rows."),
        [[nested], [holdout]] => format!(
            "On one dataset of {rows} rows, [nested CV](honest) is {} and [the hold-out](holdout) is {}.",
            miss(*nested),
            miss(*holdout)
        ),
        [nested, holdout] => format!(
            "Each dot is one dataset. The errors have a standard deviation of {} for [nested CV](honest), and {} for [the hold-out](holdout).",
            points(sd(nested)),
            points(sd(holdout))
        ),
    };
    let y = Axis::linear("Estimate minus true score, in points")
        .format(Format::Points(1))
        .range(-reach, reach);
    let figure = Figure::new(
        "errors",
        "The error of each estimate",
        Axis::bands("", [NESTED.1, HOLDOUT.1]),
        y,
    )
    .padding([0.0, 2.6, 3.4, 0.0])
    .marks(marks)
    .summary(lab::caption::plain(&caption));
    let question = Question {
        prompt: "On average over many datasets, how far above or below the [true score](truth) is each estimate?".into(),
        figure: "errors",
        at: vec![0.0, 1.0],
        answer: errors.iter().map(|own| mean(own)).collect(),
        range: (-0.15, 0.15),
    };
    Ok(SceneView::new(caption, [figure]).steps(step, next).question(question, &[Settings::trees]))
}
