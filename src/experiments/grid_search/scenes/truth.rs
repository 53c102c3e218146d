//! The map that cross-validation draws, against the map of true scores that it estimates.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Question, Result, SceneView, Step};
use ml::stats::argmax;
use tuning::Trial;

use super::tiles::{self, Map};
use crate::experiments::grid_search::search::Search;
use crate::experiments::grid_search::settings::Settings;
use crate::experiments::parts::scenario::{
    OwnTable, guess_floor, new_data, score_name, truth_name,
};
use crate::experiments::parts::{percent, points};

const FIRST: [[f64; 4]; 2] = [[0.0, 0.0, 0.48, 1.0], [0.0, 0.0, 1.0, 0.495]];
const SECOND: [[f64; 4]; 2] = [[0.52, 0.0, 1.0, 1.0], [0.0, 0.505, 1.0, 1.0]];

pub fn view(
    settings: &Settings,
    table: Option<&OwnTable>,
    step: Step,
    jobs: Jobs,
) -> Result<SceneView> {
    let (search, step) = (Search::new(settings, table, jobs)?, step.up_to(1));
    let map = Map::of(&search);
    let (trials, means, truths) = (search.trials(), search.means(), search.truths()?);
    let (winner, chosen) = (search.result.winner_place(), search.chosen(settings));
    let shades = tiles::shades(&[means.as_slice(), &truths].concat());
    let best = argmax(truths.iter().copied());
    let better = best.zip(winner).filter(|&(best, winner)| truths[best] > truths[winner]);
    let other = chosen.filter(|_| step == 1 && chosen != winner);

    let (kind, score) = (truth_name(table), score_name(table));
    let fresh = table.map_or("new rows".into(), |table| {
        format!("{} set aside", text::plural(table.test_rows(), "row"))
    });
    let caption = match (if step == 0 { winner } else { chosen })
        .filter(|&cell| !truths[cell].is_nan())
    {
        None => "Each cell's model is also scored on rows that the search never saw.".into(),
        Some(cell) if step == 0 => format!(
            "The winner has a [CV score](reported) of {}, and a [{kind} score](truth), on {fresh}, of {}. {}",
            percent(means[cell]),
            percent(truths[cell]),
            match (better.map(|(best, _)| points(truths[best] - truths[cell])), table) {
                (None, None) => "No cell is truly better.".into(),
                (None, Some(_)) => "No cell has a higher one.".into(),
                (Some(lead), None) => format!("The dashed cell is truly {lead} better."),
                (Some(lead), Some(_)) => format!("There, the dashed cell scores {lead} more."),
            }
        ),
        Some(cell) => {
            let gap = means[cell] - truths[cell];
            let relation = match gap {
                _ if gap.abs() < 1e-9 => "equal to".into(),
                _ => format!("{} {}", points(gap), if gap > 0.0 { "above" } else { "below" }),
            };
            format!(
                "Each fold's score is noisy. {} [CV score](reported), their mean, is {relation} its [{kind} score](truth).",
                if other.is_some() { "This cell's" } else { "The winner's" }
            )
        }
    };
    let mut true_tiles = map.tiles(Role::Truth, &truths, shades);
    let first = if step == 0 {
        map.figure("scores", Role::Reported, &format!("What you see: CV {score}")).marks([
            map.tiles(Role::Reported, &means, shades),
            map.outline(Role::Ink, "Winner", winner.as_slice()),
        ])
    } else {
        true_tiles = true_tiles.picks(Settings::cell, map.numbers());
        folds(chosen.map(|cell| (trials[cell], truths[cell])), settings.folds, table)
    };
    let best = better.map(|pair| pair.0).filter(|_| step == 0);
    let (aim, best_name) = match table {
        Some(_) => ("Rows set aside", "Best test score"),
        None => ("What you want", "Truly best"),
    };
    let truth = map.figure("truth", Role::Truth, &format!("{aim}: {kind} {score}")).marks([
        true_tiles,
        map.outline(Role::Ink, best_name, best.as_slice()).dashed(),
        map.outline(Role::Ink, "Winner", winner.as_slice()),
        map.outline(Role::Guess, "Chosen", other.as_slice()),
    ]);
    let figures = [
        first.place(FIRST[0], FIRST[1]),
        truth.place(SECOND[0], SECOND[1]).summary(lab::caption::plain(&caption)),
    ];
    let title = format!("CV scores and {kind} scores");
    let view = SceneView::new(caption, figures)
        .title(title)
        .steps(step, &["Show the folds"])
        .buttons("Data", [new_data(table, settings.seed)]);
    let Some(cell) = chosen else { return Ok(view) };
    let question = Question {
        prompt: format!(
            "These fold scores come from {} of a grid with {}. What is its {kind} {score}, on {fresh}?",
            if chosen == winner { "the winner" } else { "one cell" },
            text::plural(trials.len(), "cell")
        ),
        figure: "folds",
        at: vec![settings.folds as f64 + 1.0],
        answer: vec![truths[cell]],
        range: (
            table
                .map_or(0.4, |_| guess_floor(&[&trials[cell].folds[..], &[truths[cell]]].concat())),
            1.0,
        ),
    };
    Ok(view.question(question, &[]))
}

fn folds(cell: Option<(&Trial, f64)>, count: usize, table: Option<&OwnTable>) -> Figure {
    let slots =
        (1..=count).map(|fold| fold.to_string()).chain(["CV".into(), truth_name(table).into()]);
    let y = match table {
        Some(_) => Axis::linear(score_name(table)),
        None => Axis::linear("Accuracy").include(&[0.8, 1.0]),
    };
    let y = y.format(Format::Percent(1));
    let figure = Figure::new("folds", "One cell's folds", Axis::bands("Fold", slots), y);
    let Some((trial, truth)) = cell else { return figure };
    let dots = (0..).zip(&trial.folds).map(|(fold, &score)| [f64::from(fold), score]);
    let (mean, truly) = ([count as f64, trial.mean()], [count as f64 + 1.0, truth]);
    let dot =
        |role, [x, y]: [f64; 2]| Mark::new(role, Shape::Means(vec![[x, y, f64::NAN]])).strong();
    let (upper, lower) = (Anchor::Above, Anchor::Below);
    figure
        .heading(Role::Ink, trial.config.to_string())
        .marks([
            Mark::new(Role::Truth, Shape::Horizontal(truth)),
            Mark::new(Role::Reported, Shape::Dots(dots.collect()))
                .size(1.25)
                .named("Fold score")
                .given(),
            dot(Role::Reported, mean).named("Mean").given(),
            dot(Role::Truth, truly).named(if table.is_some() {
                "Test score"
            } else {
                "True score"
            }),
            Mark::label(
                Role::Reported,
                mean,
                if mean[1] >= truth { upper } else { lower },
                percent(mean[1]),
            )
            .strong()
            .given(),
            Mark::label(
                Role::Truth,
                truly,
                if mean[1] >= truth { lower } else { upper },
                percent(truth),
            )
            .strong(),
        ])
        .summary(format!("The folds of {} have a mean of {}.", trial.config, percent(mean[1])))
}
