//! The folds take turns as the validation set, and their scores are averaged.

use chart::{Anchor, Figure, Mark, Orientation, Role, Shape, Tile};
use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};
use ml::stats::mean;

use super::picture::{points, validated};
use crate::experiments::cross_validation::problem::Problem;
use crate::experiments::cross_validation::settings::Settings;
use crate::experiments::parts::boundaries::Boundary;
use crate::experiments::parts::percent;
use crate::experiments::parts::rows::regions;
use crate::experiments::parts::scenario::OwnTable;

/// With more folds, only the current turn and fold have room for their names.
const MAX_NAMED: usize = 6;
/// Of the points, as a share of a narrow picture.
const HEIGHT: f64 = 0.48;

/// A row of tiles for each turn, in which the validation fold holds its score.
fn turns(scores: &[f64], step: usize) -> Figure {
    let count = scores.len();
    let tile =
        |turn: usize, fold: usize, fill| Tile::at(fold as f64, (count - 1 - turn) as f64, fill);
    let training = (0..count * count)
        .map(|at| (at / count, at % count))
        .filter(|&(turn, fold)| turn != fold || turn > step);
    let fill = |turn| if turn > step { f64::NAN } else { 0.2 };
    let tiles = training.clone().map(|(turn, fold)| {
        tile(turn, fold, fill(turn)).text(if turn <= step { "train" } else { "" })
    });
    let done = 0..count.min(step + 1);
    let validation = done.clone().map(|turn| tile(turn, turn, 1.0).text(percent(scores[turn])));
    let (end, middle) = (count as f64 - 0.5, (count as f64 - 1.0) / 2.0);
    let mut figure = Figure::blank(
        "folds",
        "The score of each fold",
        [-0.5, end],
        [-0.5 - 0.3 * count as f64, end],
    )
    .place([0.53, 0.0, 1.0, 1.0], [0.0, 0.5, 1.0, 1.0])
    .padding([4.0, 1.8, 0.0, 0.0])
    .marks([
        Mark::new(Role::Neutral, Shape::Tiles(tiles.collect()))
            .key("fold")
            .ids(training.map(|(turn, fold)| turn * count + fold)),
        Mark::new(Role::Reported, Shape::Tiles(validation.collect()))
            .named("Validation score")
            .key("fold")
            .ids(done.clone().map(|turn| turn * count + turn)),
    ]);
    let name = |turn: usize| {
        let at = [-0.5, (count - 1 - turn) as f64];
        let label = Mark::label(Role::Ink, at, Anchor::Left, format!("turn {}", turn + 1));
        if turn == step { label.strong() } else { label.faint() }
    };
    let is_named = |&turn: &usize| count <= MAX_NAMED || turn == step;
    figure.marks.extend((0..count).filter(is_named).map(name));
    let column = |fold: usize| {
        let label = |role| {
            Mark::label(role, [fold as f64, end], Anchor::Above, format!("fold\u{a0}{}", fold + 1))
        };
        if fold == step { label(Role::Reported).strong() } else { label(Role::Ink).faint() }
    };
    figure.marks.extend((0..count).filter(is_named).map(column));
    let at = [middle, -0.5 - 0.16 * count as f64];
    if step == count {
        let score = percent(mean(scores));
        figure.marks.extend([
            Mark::headline(Role::Reported, at, Anchor::Centre, &score, "CV score: the mean")
                .only(Orientation::Wide),
            Mark::label(Role::Reported, at, Anchor::Centre, format!("CV score: the mean, {score}"))
                .strong()
                .only(Orientation::Narrow),
        ]);
    }
    let said: Vec<String> = done.map(|turn| percent(scores[turn])).collect();
    figure.summary(format!("Validation scores so far: {}.", text::list(&said, "and")))
}

pub fn view(
    settings: &Settings,
    table: Option<&OwnTable>,
    step: Step,
    jobs: Jobs,
) -> Result<SceneView> {
    let problem = Problem::new(settings, table)?;
    let (folds, count) = (&problem.folds, problem.folds.len());
    let step = step.up_to(count);
    let boundaries =
        folds.iter().map(|fold| problem.boundary(fold, jobs)).collect::<Result<Vec<_>>>()?;
    let score = |turn: usize| {
        let share = |boundary| problem.rows.score(&folds[turn].test, boundary);
        boundaries[turn].as_ref().map_or(f64::NAN, share)
    };
    let scores: Vec<f64> = (0..count).map(score).collect();

    let figure = if let Some(fold) = folds.get(step) {
        let boundary = boundaries[step].as_ref();
        points(&problem, boundary, HEIGHT).marks(validated(&problem, fold, boundary))
    } else {
        let known: Vec<_> = folds
            .iter()
            .zip(&boundaries)
            .filter_map(|(fold, own)| Some((fold, own.as_ref()?)))
            .collect();
        let drawn = known.iter().enumerate().filter(|_| problem.rows.has_boundary());
        let lines = drawn.map(|(turn, (_, own))| {
            regions(own, problem.extent).faint().key(format!("boundary {turn}"))
        });
        let (rows, answers) = Boundary::joined(&known);
        let [_, wrong] = problem.rows.answers(Role::Reported, &rows, &answers);
        let all = problem.unsplit().train;
        points(&problem, None, HEIGHT).marks(lines).marks([problem.rows.stones(&all), wrong])
    };
    let figure = figure.place([0.0, 0.0, 0.51, 1.0], [0.0, 0.0, 1.0, HEIGHT]);
    let caption = match step {
        0 => format!(
            "Split the {} into {count} parts, called folds. [Fold 1](reported) is the validation set, and the rest train the model.",
            if table.is_some_and(OwnTable::has_groups) { "groups of rows" } else { "rows" }
        ),
        _ if scores.iter().any(|score| score.is_nan()) => String::new(),
        _ if step < count => format!(
            "Now [fold {}](reported) is the validation set. A new model, trained on the rest, scores [{}](reported) on it.",
            step + 1,
            percent(scores[step])
        ),
        _ => format!(
            "Every row was predicted once, by a model that had not seen it. The mean, [{}](reported), is the cross-validation (CV) score.",
            percent(mean(&scores))
        ),
    };
    Ok(SceneView::new(caption, [figure, turns(&scores, step)])
        .player(step, count, 1.8)
        .hint(problem.slider()))
}
