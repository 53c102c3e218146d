//! One dataset of coin flips: the grid fills, a cell wins, and on new rows it falls back.

use std::rc::Rc;

use chart::{Anchor, Axis, Figure, Mark, Orientation, Role, Shape, Tile};
use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};

use crate::experiments::no_signal::repetition::{
    self, GridScores, GridSearch, Repetition, TEST_ROWS,
};
use crate::experiments::no_signal::settings::Settings;
use crate::experiments::parts::new_seed;

const MAX_COINS: usize = 300;

pub fn view(settings: &Settings, step: Step, jobs: Jobs) -> Result<SceneView> {
    let (rows, models) = (settings.rows[0], settings.grid_size.pow(2));
    let try_them = format!("Try {}", text::plural(models, "model"));
    let next = [&try_them, "Pick the winner", "Test on new rows"];
    let step = step.up_to(next.len());
    let outcome = jobs.ask(&GridSearch(Repetition::new(settings, rows, 0)));
    let scores = outcome.map(Rc::unwrap_or_clone).transpose()?;
    let scores = scores.as_ref();
    let caption = caption(settings, scores, step);
    let figures = [
        coins(rows, scores.map_or(&[], |scores| &scores.labels), step),
        grid(settings.grid_size, scores, step),
    ];
    let result = scores.filter(|_| step >= 2).map(|scores| result(scores, step));
    Ok(SceneView::new(caption, figures.into_iter().take(step + 1).chain(result))
        .steps(step, &next)
        .buttons("Dataset", [new_seed("Flip new coins", settings.seed)]))
}

fn whole_percent(score: f64) -> String {
    text::percent(score, 0)
}

fn caption(settings: &Settings, scores: Option<&GridScores>, step: usize) -> String {
    let (Some(scores), 2..) = (scores, step) else {
        return match step {
            0 if settings.signal > 0.0 => "Each row has a label from a coin flip. Here the first feature gives a hint about that label.".into(),
            0 => format!(
                "Each row has {} and a label from a coin flip. There is nothing to learn, so every model's true score is 50%.",
                text::plural(settings.features, "random number")
            ),
            _ => "Each cell is a model (an SVM) with its own hyperparameters, C and gamma. The number is its [cross-validation score](reported).".into(),
        };
    };
    let best = scores.cells[scores.winner];
    let (own, test) = (whole_percent(best), whole_percent(scores.test));
    let tied = scores.cells.iter().filter(|&&score| (score - best).abs() < 1e-9).count();
    if step == 2 {
        let won = match tied {
            1 => format!("[The winner](reported) scores {own}."),
            _ => format!(
                "{tied} cells share the best score, {own}, and one becomes [the winner](reported)."
            ),
        };
        return match best > 0.505 && settings.signal == 0.0 {
            true => format!("{won} Has it learned to predict a coin?"),
            false => won,
        };
    }
    let change = match own == test {
        true => "scores",
        false if scores.test < best => "falls to",
        false => "rises to",
    };
    let lesson = if change == "falls to" && settings.signal == 0.0 {
        format!(" Its {own} was only luck.")
    } else {
        String::new()
    };
    format!(
        "On [{} new rows](truth), the same model {change} {test}.{lesson}",
        text::count(TEST_ROWS)
    )
}

/// They fill the picture at first, and then make room for the grid.
fn coins(rows: usize, labels: &[u32], step: usize) -> Figure {
    let drawn = &labels[..labels.len().min(MAX_COINS)];
    let arranged = |orientation, aspect: f64, size| {
        let columns = (aspect * drawn.len() as f64).sqrt().round().max(1.0) as usize;
        let lines = drawn.len().div_ceil(columns);
        let centre = |index: usize, count: usize| (index as f64 + 0.5) / count as f64;
        let place = |(row, &label): (usize, &u32)| {
            [centre(row % columns, columns), 1.0 - centre(row / columns, lines), f64::from(label)]
        };
        let tip = |(row, &label): (usize, &u32)| {
            format!("Row {}: {}", row + 1, if label == 1 { "heads" } else { "tails" })
        };
        Mark::new(Role::Neutral, Shape::Stones(drawn.iter().enumerate().map(place).collect()))
            .size(size * (60.0 / drawn.len().clamp(60, 100) as f64).sqrt())
            .key("row")
            .staggered()
            .tips(drawn.iter().enumerate().map(tip).collect())
            .only(orientation)
    };
    let heads = labels.iter().filter(|&&label| label == 1).count();
    let counts =
        format!("{}, {}", text::plural(heads, "head"), text::plural(labels.len() - heads, "tail"));
    let flips = format!("{} coin flips", text::count(rows));
    let figure = Figure::blank("coins", "The labels", [0.0, 1.0], [0.0, 1.0])
        .summary(format!("{flips}: {counts}."));
    if step == 0 {
        figure
            .heading(Role::Ink, format!("{flips}: {counts}"))
            .marks([arranged(Orientation::Wide, 2.4, 3.8), arranged(Orientation::Narrow, 0.6, 3.4)])
    } else {
        figure
            .heading(Role::Ink, flips)
            .place([0.0, 0.0, 0.21, 1.0], [0.0, 0.0, 1.0, 0.22])
            .marks([arranged(Orientation::Wide, 0.6, 1.6), arranged(Orientation::Narrow, 6.7, 1.3)])
    }
}

fn grid(size: usize, scores: Option<&GridScores>, step: usize) -> Figure {
    let space = repetition::grid(size);
    let [cs, gammas] = ["C", "gamma"].map(|name| -> Vec<String> {
        space
            .axis(name)
            .and_then(|axis| axis.list())
            .into_iter()
            .flatten()
            .map(ToString::to_string)
            .collect()
    });
    let cells = scores.map_or(&[][..], |scores| &scores.cells);
    let highest = cells.iter().copied().fold(0.6, f64::max);
    let tile = |cell: usize, fill| Tile::at((cell % size) as f64, (cell / size) as f64, fill);
    let filled = |(cell, &score): (usize, &f64)| {
        tile(cell, (score - 0.48) / (highest - 0.48)).text(text::fixed(100.0 * score, 0))
    };
    let tip = |(cell, &score): (usize, &f64)| {
        format!(
            "C = {}, gamma = {}: {}",
            cs[cell / size],
            gammas[cell % size],
            text::percent(score, 1)
        )
    };
    let mut marks = vec![
        Mark::new(Role::Reported, Shape::Tiles(cells.iter().enumerate().map(filled).collect()))
            .named("Cross-validation score")
            .tips(cells.iter().enumerate().map(tip).collect())
            .staggered(),
    ];
    let winner = scores.filter(|_| step >= 2).map(|scores| vec![tile(scores.winner, f64::NAN)]);
    marks.extend(winner.map(|winner| Mark::new(Role::Ink, Shape::Tiles(winner)).strong()));
    let summary = scores.map(|scores| {
        format!("The best cell has {}.", tip((scores.winner, &cells[scores.winner])))
    });
    let right = if step >= 2 { [0.73, 0.7] } else { [1.0; 2] };
    Figure::new("grid", "Each model's score", Axis::bands("gamma", &gammas), Axis::bands("C", &cs))
        .place([0.26, 0.0, right[0], 1.0], [0.0, 0.24, right[1], 1.0])
        .marks(marks)
        .summary(summary.unwrap_or_default())
}

fn result(scores: &GridScores, step: usize) -> Figure {
    let (own, test) = ([0.0, scores.cells[scores.winner]], [0.0, scores.test]);
    let [own_side, test_side] = if own[1] >= test[1] {
        [Anchor::Above, Anchor::Below]
    } else {
        [Anchor::Below, Anchor::Above]
    };
    let dot = |role, at| Mark::new(role, Shape::Dots(vec![at])).strong().size(1.2);
    let mut marks = vec![
        Mark::new(Role::Neutral, Shape::Segments(vec![[-1.0, 0.5, 1.0, 0.5]])).dashed(),
        dot(Role::Reported, own).named("Own score"),
        Mark::headline(Role::Reported, own, own_side, &whole_percent(own[1]), "own score"),
    ];
    if step == 2 {
        marks.push(Mark::label(Role::Ink, [0.0, 0.5], test_side, "guessing: 50%").faint());
    } else {
        marks.extend([
            Mark::new(Role::Ink, Shape::Arrows(vec![[0.0, own[1], 0.0, test[1]]])),
            dot(Role::Truth, test).named("On new rows").origins([own]),
            Mark::headline(Role::Truth, test, test_side, &whole_percent(test[1]), "new rows"),
        ]);
    }
    let range = [own[1].min(test[1]).min(0.48), own[1].max(test[1]).max(0.6)];
    Figure::blank("winner", "The winner's scores", [-1.0, 1.0], range)
        .place([0.78, 0.0, 1.0, 1.0], [0.72, 0.24, 1.0, 1.0])
        .padding([0.0, 4.8, 0.0, 4.4])
        .marks(marks)
        .summary(format!("The winner's own score is {}.", whole_percent(own[1])))
}
