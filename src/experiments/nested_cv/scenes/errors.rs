//! On many datasets: how far each of the four numbers lies from the truth.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape, Swarm};
use lab::tasks::Jobs;
use lab::{Question, Result, SceneView, Step};

use crate::experiments::nested_cv::estimators::ESTIMATORS;
use crate::experiments::nested_cv::noun;
use crate::experiments::nested_cv::settings::Settings;
use crate::experiments::nested_cv::task::Procedure;
use crate::experiments::parts::scenario::{OwnTable, truth_name};
use crate::experiments::parts::{points, signed_points};

pub fn view(
    settings: &Settings,
    table: Option<&OwnTable>,
    _: Step,
    jobs: Jobs,
) -> Result<SceneView> {
    let runs = Procedure::new(settings, table)?.gather(jobs)?;
    let biases = ESTIMATORS.each_ref().map(|estimator| estimator.bias(&runs).mean);
    let errors = ESTIMATORS.each_ref().map(|estimator| estimator.errors(&runs));
    let highest = |least: f64| errors.iter().flatten().copied().fold(least, f64::max);
    let lowest = errors.iter().flatten().copied().fold(0.0, f64::min);
    // The mean errors are written just under the top.
    let (bottom, heading, top) = match table {
        Some(_) => {
            let span = (highest(0.0) - lowest).max(0.02);
            (lowest, highest(0.0) + 0.15 * span, highest(0.0) + 0.2 * span)
        }
        None => (-0.22, highest(0.3) + 0.07 - 0.02, highest(0.3) + 0.07),
    };
    let kind = truth_name(table);

    let mut marks =
        vec![Mark::new(Role::Truth, Shape::Horizontal(0.0)).strong().key("truth").given()];
    for (slot, estimator) in ESTIMATORS.iter().enumerate() {
        let (x, bias) = (slot as f64, biases[slot]);
        let swarm = Swarm::vertical(errors[slot].clone(), x, 0.8);
        marks.extend([
            Mark::new(estimator.role, Shape::Swarm(swarm))
                .faint()
                .size(0.7)
                .named(format!("One {}: {}", noun(table), estimator.label))
                .staggered(),
            Mark::new(estimator.role, Shape::Segments(vec![[x - 0.36, bias, x + 0.36, bias]]))
                .strong()
                .size(1.4),
            Mark::new(estimator.role, Shape::Means(vec![[x, bias, f64::NAN]]))
                .strong()
                .named(estimator.label),
            Mark::label(estimator.role, [x, heading], Anchor::Centre, signed_points(bias))
                .strong()
                .size(1.5),
        ]);
    }
    marks.push(
        Mark::label(Role::Truth, [3.5, 0.0], Anchor::Right, format!("{kind}\nscore"))
            .strong()
            .given(),
    );
    let error =
        |bias: f64| format!("{} too {}", points(bias), if bias < 0.0 { "low" } else { "high" });
    let caption = match runs.len() {
        0 => "Running the searches.".into(),
        count => format!(
            "Each dot is one of {}. On average [nested CV](honest) is {}, and [the winner's own score](reported) is {}.",
            match table {
                Some(_) =>
                    format!("{} with [test rows](truth) set aside", text::plural(count, "split")),
                None => text::plural(count, "dataset"),
            },
            error(biases[0]),
            error(biases[1])
        ),
    };
    let x = Axis::bands("", ESTIMATORS.iter().map(|estimator| estimator.label));
    let y = Axis::linear(format!("Points above the {kind} score"))
        .format(Format::Points(1))
        .include(&[bottom, top]);
    let readings = ESTIMATORS
        .iter()
        .zip(biases)
        .map(|(own, bias)| format!("{} {}", own.label, signed_points(bias)));
    let figure = Figure::new("errors", "Each number's error", x, y)
        .padding([0.0, 0.0, 3.2, 0.0])
        .marks(marks)
        .summary(format!("Mean error in points: {}.", readings.collect::<Vec<_>>().join("; ")));
    let reach = (4.0 * biases.iter().fold(0.25, |most, bias| bias.abs().max(most))).ceil() / 4.0;
    let question = Question {
        prompt: format!(
            "Any of these four numbers could be reported. On average, how far above the [{kind} score](truth) is each?"
        ),
        figure: "errors",
        at: (0..ESTIMATORS.len()).map(|slot| slot as f64).collect(),
        answer: biases
            .map(|bias| if runs.len() == settings.repetitions { bias } else { f64::NAN })
            .into(),
        range: (-reach, reach),
    };
    Ok(SceneView::new(caption, [figure]).question(question, &[Settings::follow]))
}
