//! Points that the reader can change, and a boundary that one slider takes from wiggly to flat.

use chart::{Anchor, Figure, Input, Mark, Orientation, Role};
use lab::tasks::{Jobs, Task, WorkerCache};
use lab::{Action, Result, SceneView, Step};

use super::picture::{SIDE, points, right, training_errors};
use crate::experiments::cross_validation::problem::Problem;
use crate::experiments::cross_validation::settings::Settings;
use crate::experiments::parts::boundaries::Boundary;
use crate::experiments::parts::percent;
use crate::experiments::parts::scenario::OwnTable;

/// The longest estimated fit that is done on the page's own thread.
const QUICK_SECONDS: f64 = 0.06;
const HOW_TO_EDIT: &str =
    "Drag a row to move it.\nTap it to change its class.\nTap a gap to add one.";

/// A dragged point changes the rows at every frame, faster than a worker can answer. So while the
/// fits of all values are pending, the one on show is fitted here.
fn boundary(problem: &Problem, jobs: Jobs) -> Result<Option<Boundary>> {
    let all = problem.unsplit();
    let known = problem.boundary(&all, jobs)?;
    if known.is_some() || problem.table.is_some() {
        return Ok(known);
    }
    let mut task = problem.boundaries(&all);
    task.configs = vec![task.configs.swap_remove(problem.position)];
    if task.seconds() > QUICK_SECONDS {
        return Ok(None);
    }
    Ok(task.run(&WorkerCache::default())?.pop())
}

pub fn view(
    settings: &Settings,
    table: Option<&OwnTable>,
    step: Step,
    jobs: Jobs,
) -> Result<SceneView> {
    let (problem, step) = (Problem::new(settings, table)?, step.up_to(1));
    let (boundary, all) = (boundary(&problem, jobs)?, problem.unsplit());
    let Problem { rows, edits, hyperparameter, .. } = &problem;
    let (count, symbol) = (rows.points.len(), hyperparameter.symbol);

    let (mut figure, mut stones) =
        (points(&problem, boundary.as_ref(), 0.8), rows.stones(&all.train));
    if table.is_none() {
        let classes = || rows.classes.iter().copied().enumerate();
        let flips = classes().map(|(row, class)| edits.relabelled(row, 1 - class)).collect();
        let moves = classes().map(|(row, class)| edits.placing(row, class));
        stones = stones.picks(Settings::edits, flips).drags(moves);
        figure = figure.input(Input::Click(edits.placing(count, 1)));
    }
    figure.marks.push(stones);
    // With no boundary to draw, the errors are what the slider moves.
    let errors = boundary.as_ref().filter(|_| step == 1 || !rows.has_boundary());
    figure.marks.extend(errors.map(|own| training_errors(&problem, own)));

    let (mut number, mut words) = (
        problem.chosen(),
        match problem.position {
            _ if settings.space.is_some() => "your choice",
            0 => "most flexible",
            at if at + 1 == hyperparameter.values.len() => "simplest",
            _ => "your choice",
        },
    );
    let idea = match table.filter(|_| !rows.has_boundary()) {
        Some(table) => format!(
            "Each dot is a row, and {} mark the errors of a model that uses {}",
            rows.error_marks(),
            text::plural(table.description().features().count(), "column")
        ),
        None => {
            format!("Each dot is a row, and the model predicts its class {}", hyperparameter.method)
        }
    };
    let mut caption = format!("{idea}. You choose {symbol}: it is a hyperparameter.");
    if let Some(boundary) = boundary.as_ref().filter(|_| step == 1) {
        let score = rows.score(&all.test, boundary);
        (number, words) = (percent(score), "training score");
        let result = match problem.is_quantity() {
            true => format!("On its {count} training rows, the model has an R² of {number}"),
            false => {
                let right = right(&problem, &all, boundary);
                format!("The model gets {right} of its {count} training rows right")
            }
        };
        let reason = match score == 1.0 {
            true => "A model can do that by memorising them, so this score",
            false => "This score rewards memorising, so it",
        };
        caption = format!("{result}. {reason} cannot choose {symbol}.");
    }
    let headline =
        |at| Mark::headline(Role::Ink, at, Anchor::Start, &number, words).key("training");
    // A long name, such as min_samples_leaf, is written smaller. On a phone, the words
    // on editing take half of its line.
    let size = |most: f64, room: f64| most.min(room / number.chars().count() as f64);
    let narrow_room = if table.is_some() { 24.0 } else { 17.0 };
    let side = Figure::blank("score", "The training score", [0.0, 1.0], [0.0, 1.0])
        .place(SIDE, [0.0, 0.8, 1.0, 1.0])
        .marks([
            headline([0.05, 0.66]).size(size(3.0, 20.0)).only(Orientation::Wide),
            headline([0.0, 0.45]).size(size(2.0, narrow_room)).only(Orientation::Narrow),
        ])
        .marks(
            [
                Mark::label(Role::Ink, [0.05, 0.25], Anchor::Start, HOW_TO_EDIT)
                    .faint()
                    .only(Orientation::Wide),
                Mark::label(Role::Ink, [1.0, 0.45], Anchor::End, HOW_TO_EDIT)
                    .faint()
                    .only(Orientation::Narrow),
            ]
            .into_iter()
            .filter(|_| table.is_none()),
        )
        .summary(format!("{number}: {words}."));
    // Always there, or the picture would shrink under the first row that is dragged.
    let undo = table.is_none().then(|| Action::new("Reset the rows", &[(Settings::edits, "")]));
    let view = SceneView::new(caption, [figure, side])
        .steps(step, &["Score the model"])
        .buttons("Your changes to the rows", undo)
        .hint(problem.slider());
    Ok(SceneView { instant: boundary.is_some(), ..view })
}
