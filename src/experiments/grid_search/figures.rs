use chart::{Axis, Cells, Figure, Format, Mark, Ramp, Role, Shape};
use lab::{Question, Result};
use ml::learn::{Learner, Metric};
use ml::stats;
use tuning::{Selection, Trial};

use super::boundary::{DecisionRegions, MESH};
use super::settings::Settings;
use crate::experiments::parts::surface::{self, Layout};

/// The latest grid, with each cell's true score.
pub struct ScoredGrid<'a> {
    pub trials: Vec<&'a Trial>,
    pub truths: Vec<f64>,
    pub winner: Option<usize>,
    pub chosen: Option<usize>,
}

pub fn all(
    grid: &ScoredGrid,
    learner: &dyn Learner,
    regions: Option<&Result<DecisionRegions>>,
    settings: &Settings,
) -> Vec<Figure> {
    let [scores, truths] = maps(grid, learner);
    let names: Vec<&str> = settings
        .dataset
        .bundled()
        .and_then(|table| table.csv.lines().next())
        .map_or_else(|| vec!["x₀", "x₁"], |header| header.split(',').collect());
    vec![
        scores,
        truths,
        folds(grid),
        boundary(grid, regions.and_then(|regions| regions.as_ref().ok()), &names),
    ]
}

fn maps(grid: &ScoredGrid, learner: &dyn Learner) -> [Figure; 2] {
    let layout =
        Layout::new(&grid.trials.iter().map(|trial| &trial.config).collect::<Vec<_>>(), learner);
    let scores: Vec<f64> = grid.trials.iter().map(|trial| trial.mean_so_far()).collect();
    // The scale is clipped, or the worst cells would leave the good ones all the same colour.
    let ramp = match surface::ramp(&[scores.as_slice(), &grid.truths].concat(), Metric::Accuracy) {
        Ramp::Scores { worst, best } => Ramp::Scores { worst: worst.max(best - 0.2), best },
        other => other,
    };
    let picks = layout.arrange((1..=scores.len()).map(|cell| cell.to_string()), String::new());
    let chosen: Vec<usize> =
        grid.chosen.into_iter().filter(|&cell| Some(cell) != grid.winner).collect();
    let map =
        |id, title: &str, role, values: &[f64], tips: Vec<String>, outlines: Vec<Mark>| {
            let cells = Mark::new(role, layout.cells(values, ramp)).named(title).unlisted();
            let best = stats::argmax(values.iter().copied());
            let summary = best.map(|cell| {
                format!(
                    "The best cell is {}, with {}.",
                    grid.trials[cell].config,
                    text::fixed(values[cell], 3)
                )
            });
            Figure::new(id, title, layout.x.clone(), layout.y.clone())
                .half()
                .height((110 + 32 * layout.rows() as u32).clamp(170, 460))
                .marks([
                    layout.blanks(values),
                    cells
                        .tips(layout.arrange(tips, String::new()))
                        .picks(Settings::cell, picks.clone()),
                ])
                .marks(outlines)
                .marks([Mark::new(Role::Ink, layout.outline(grid.winner.as_slice()))
                    .named("Winner")
                    .strong()])
                .marks((!chosen.is_empty()).then(|| {
                    Mark::new(Role::Guess, layout.outline(&chosen)).named("Chosen").strong()
                }))
                .summary(summary.unwrap_or_default())
        };
    let close = Selection::within_one_se(&grid.trials);
    let plateau =
        Mark::new(Role::Ink, layout.outline(&close)).named("Within 1 SE of the best").dashed();
    let score_tips: Vec<_> = grid.trials.iter().map(|trial| surface::tip(trial)).collect();
    let truth_tips = grid
        .trials
        .iter()
        .zip(&grid.truths)
        .map(|(trial, &truth)| format!("{}: {}", trial.config, text::fixed(truth, 4)));
    [
        map(
            "scores",
            "What you see: CV accuracy",
            Role::Reported,
            &scores,
            score_tips,
            vec![plateau],
        ),
        map(
            "truth",
            "What you want: true accuracy",
            Role::Truth,
            &grid.truths,
            truth_tips.collect(),
            Vec::new(),
        ),
    ]
}

fn chosen_name(grid: &ScoredGrid) -> String {
    grid.chosen.map_or_else(|| "the winner".into(), |cell| grid.trials[cell].config.to_string())
}

fn folds(grid: &ScoredGrid) -> Figure {
    let count = grid.trials.first().map_or(0, |trial| trial.folds.len());
    let slots = (1..=count).map(|fold| fold.to_string()).chain(["Mean".into(), "True".into()]);
    let y = Axis::linear("Accuracy").format(Format::Fixed(3)).include(&[0.7, 1.0]);
    let figure = Figure::new(
        "folds",
        format!("Folds of {}", chosen_name(grid)),
        Axis::bands("Fold", slots),
        y,
    )
    .half();
    let Some(cell) = grid.chosen else { return figure };
    let (trial, truth) = (grid.trials[cell], grid.truths[cell]);
    let dots = trial.folds.iter().enumerate().map(|(fold, &score)| [fold as f64, score]);
    figure
        .marks([
            Mark::new(Role::Truth, Shape::Horizontal(truth)).dashed(),
            Mark::new(Role::Reported, Shape::Dots(dots.collect()))
                .named("Fold score")
                .unlisted()
                .given(),
            Mark::new(Role::Reported, Shape::Means(vec![[count as f64, trial.mean(), trial.se()]]))
                .named("Mean ± 1 SE")
                .given(),
            Mark::new(Role::Truth, Shape::Means(vec![[count as f64 + 1.0, truth, f64::NAN]]))
                .named("True score"),
        ])
        .summary(format!("{}. Its true score is {}.", surface::tip(trial), text::fixed(truth, 3)))
}

pub fn question(grid: &ScoredGrid) -> Option<Question> {
    let cell = grid.chosen?;
    let is_winner = grid.winner == Some(cell);
    Some(Question {
        prompt: format!(
            "These fold scores come from {} of {} cells. How accurate is it on fresh data?",
            if is_winner { "the winner" } else { "one" },
            grid.trials.len()
        ),
        figure: "folds",
        at: vec![grid.trials[cell].folds.len() as f64 + 1.0],
        answer: vec![grid.truths[cell]],
        range: (0.4, 1.0),
    })
}

fn boundary(grid: &ScoredGrid, regions: Option<&DecisionRegions>, names: &[&str]) -> Figure {
    let title = "Its decision boundary";
    let Some(DecisionRegions { columns, extent, classes, points, target }) = regions else {
        return Figure::new("boundary", title, Axis::default().bare(), Axis::default().bare())
            .half();
    };
    let values: Vec<_> = classes.iter().map(|&class| f64::from(class)).collect();
    let cells = Mark::new(
        Role::Neutral,
        Shape::Cells(Cells { columns: MESH, values, extent: *extent, ramp: Ramp::Classes }),
    );
    let dots = (0..).zip(target.class_names()).map(|(class, name)| {
        let members = points
            .iter()
            .zip(target.labels())
            .filter(|(_, label)| **label == class)
            .map(|(point, _)| *point);
        let name = if name.parse::<u32>().is_ok() { format!("Class {name}") } else { name.clone() };
        Mark::new(Role::Class(class), Shape::Dots(members.collect())).named(name)
    });
    let axis = |side: usize| {
        Axis::linear(names[columns[side]]).range(extent[2 * side], extent[2 * side + 1]).bare()
    };
    let slice = if names.len() > 2 { ", other columns at their means" } else { "" };
    Figure::new("boundary", format!("{title}{slice}"), axis(0), axis(1))
        .half()
        .marks([cells].into_iter().chain(dots))
        .summary(format!(
            "The regions that {} assigns to each class, under the {} training rows.",
            chosen_name(grid),
            points.len()
        ))
}
