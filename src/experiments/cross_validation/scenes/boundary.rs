//! Points that the reader can change, and a boundary that one slider takes from wiggly to flat.

use chart::{Anchor, Figure, Input, Mark, Orientation, Role};
use lab::tasks::{Jobs, Task, WorkerCache};
use lab::{Action, Result, SceneView, Step};

use super::picture::{SIDE, points, right};
use crate::experiments::cross_validation::problem::Problem;
use crate::experiments::cross_validation::settings::Settings;
use crate::experiments::parts::boundaries::Boundary;
use crate::experiments::parts::percent;

/// The longest estimated fit that is done on the page's own thread.
const QUICK_SECONDS: f64 = 0.06;
const HOW_TO_EDIT: &str =
    "Drag a row to move it.\nTap it to change its class.\nTap a gap to add one.";

/// A dragged point changes the rows at every frame, faster than a worker can answer. So while the
/// fits of all values are pending, the one on show is fitted here.
fn boundary(problem: &Problem, jobs: Jobs) -> Result<Option<Boundary>> {
    let all = problem.unsplit();
    let known = problem.boundary(&all, jobs)?;
    let mut task = problem.boundaries(&all);
    task.configs = vec![task.configs.swap_remove(problem.position)];
    if known.is_some() || task.seconds() > QUICK_SECONDS {
        return Ok(known);
    }
    Ok(task.run(&WorkerCache::default())?.pop())
}

pub fn view(settings: &Settings, step: Step, jobs: Jobs) -> Result<SceneView> {
    let (problem, step) = (Problem::new(settings)?, step.up_to(1));
    let (boundary, all) = (boundary(&problem, jobs)?, problem.unsplit());
    let Problem { rows, edits, hyperparameter, .. } = &problem;
    let (count, symbol) = (rows.points.len(), hyperparameter.symbol);

    let classes = || rows.classes.iter().copied().enumerate();
    let flips = classes().map(|(row, class)| edits.relabelled(row, 1 - class)).collect();
    let moves = classes().map(|(row, class)| edits.placing(row, class));
    let mut figure = points(&problem, boundary.as_ref(), 0.8)
        .input(Input::Click(edits.placing(count, 1)))
        .marks([rows.stones(&all.train).picks(Settings::edits, flips).drags(moves)]);

    let (mut number, mut words) = (
        problem.chosen(),
        match problem.position {
            0 => "most flexible",
            at if at + 1 == hyperparameter.values.len() => "simplest",
            _ => "your choice",
        },
    );
    let mut caption = format!(
        "Each dot is a row, and the model predicts its class {}. You choose {symbol}: it is a hyperparameter.",
        hyperparameter.method
    );
    if let Some(boundary) = boundary.as_ref().filter(|_| step == 1) {
        let [_, mut wrong] = rows.right_and_wrong(Role::Ink, &all.test, &boundary.predicted);
        wrong.staggered = false;
        figure.marks.push(wrong);
        let right = right(&problem, &all, boundary);
        (number, words) = (percent(right as f64 / count as f64), "training score");
        let reason = if right == count {
            "A model can do that by memorising them"
        } else {
            "This score rewards memorising"
        };
        caption = format!(
            "The model gets {right} of its {count} training rows right. {reason}, so {} cannot choose {symbol}.",
            if right == count { "this score" } else { "it" }
        );
    }
    let headline =
        |at| Mark::headline(Role::Ink, at, Anchor::Start, &number, words).key("training");
    let side = Figure::blank("score", "The training score", [0.0, 1.0], [0.0, 1.0])
        .place(SIDE, [0.0, 0.8, 1.0, 1.0])
        .marks([
            headline([0.05, 0.66]).size(3.0).only(Orientation::Wide),
            headline([0.0, 0.45]).only(Orientation::Narrow),
            Mark::label(Role::Ink, [0.05, 0.25], Anchor::Start, HOW_TO_EDIT)
                .faint()
                .only(Orientation::Wide),
            Mark::label(Role::Ink, [1.0, 0.45], Anchor::End, HOW_TO_EDIT)
                .faint()
                .only(Orientation::Narrow),
        ])
        .summary(format!("{number}: {words}."));
    // Always there, or the picture would shrink under the first row that is dragged.
    let undo = [Action::new("Reset the rows", &[(Settings::edits, "")])];
    let view = SceneView::new(caption, [figure, side])
        .steps(step, &["Score the model"])
        .buttons("Your changes to the rows", undo)
        .hint(problem.slider());
    Ok(SceneView { instant: boundary.is_some(), ..view })
}
