//! On many datasets: how far each of the four numbers lies from the truth.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape, Swarm};
use lab::tasks::Jobs;
use lab::{Question, Result, SceneView, Step};

use crate::experiments::nested_cv::estimators::ESTIMATORS;
use crate::experiments::nested_cv::settings::Settings;
use crate::experiments::nested_cv::task::NestedTask;
use crate::experiments::parts::{points, signed_points};

pub fn view(settings: &Settings, _: Step, jobs: Jobs) -> Result<SceneView> {
    let runs = NestedTask::gather(settings, jobs)?;
    let biases = ESTIMATORS.each_ref().map(|estimator| estimator.bias(&runs).mean);
    let errors = ESTIMATORS.each_ref().map(|estimator| estimator.errors(&runs));
    let top = errors.iter().flatten().copied().fold(0.3, f64::max) + 0.07;

    let mut marks =
        vec![Mark::new(Role::Truth, Shape::Horizontal(0.0)).strong().key("truth").given()];
    for (slot, estimator) in ESTIMATORS.iter().enumerate() {
        let (x, bias) = (slot as f64, biases[slot]);
        let swarm = Swarm::vertical(errors[slot].clone(), x, 0.8);
        marks.extend([
            Mark::new(estimator.role, Shape::Swarm(swarm))
                .faint()
                .size(0.7)
                .named(format!("One dataset: {}", estimator.label))
                .staggered(),
            Mark::new(estimator.role, Shape::Segments(vec![[x - 0.36, bias, x + 0.36, bias]]))
                .strong()
                .size(1.4),
            Mark::new(estimator.role, Shape::Means(vec![[x, bias, f64::NAN]]))
                .strong()
                .named(estimator.label),
            Mark::label(estimator.role, [x, top - 0.02], Anchor::Centre, signed_points(bias))
                .strong()
                .size(1.5),
        ]);
    }
    marks.push(Mark::label(Role::Truth, [3.5, 0.0], Anchor::Right, "true\nscore").strong().given());
    let error =
        |bias: f64| format!("{} too {}", points(bias), if bias < 0.0 { "low" } else { "high" });
    let caption = match runs.len() {
        0 => "Running the searches.".into(),
        count => format!(
            "Each dot is one of {}. On average [nested CV](honest) is {}, and [the winner's own score](reported) is {}.",
            text::plural(count, "dataset"),
            error(biases[0]),
            error(biases[1])
        ),
    };
    let x = Axis::bands("", ESTIMATORS.iter().map(|estimator| estimator.label));
    let y = Axis::linear("Points above the true score")
        .format(Format::Points(1))
        .include(&[-0.22, top]);
    let readings = ESTIMATORS
        .iter()
        .zip(biases)
        .map(|(own, bias)| format!("{} {}", own.label, signed_points(bias)));
    let figure = Figure::new("errors", "Each number's error", x, y)
        .padding([0.0, 0.0, 3.2, 0.0])
        .marks(marks)
        .summary(format!("Mean error in points: {}.", readings.collect::<Vec<_>>().join("; ")));
    let question = Question {
        prompt: "Any of these four numbers could be reported. On average, how far above the [true score](truth) is each?".into(),
        figure: "errors",
        at: (0..ESTIMATORS.len()).map(|slot| slot as f64).collect(),
        answer: biases.map(|bias| if runs.len() == settings.repetitions { bias } else { f64::NAN }).into(),
        range: (-0.25, 0.25),
    };
    Ok(SceneView::new(caption, [figure]).question(question, &[Settings::follow]))
}
