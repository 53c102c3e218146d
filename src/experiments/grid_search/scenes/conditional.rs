//! An SVM's three kernels: a plain product repeats the models whose kernel ignores an axis.

use chart::{Anchor, Axis, Figure, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Hint, Result, SceneView, Step};
use ml::learn::{Config, Learner, LearnerKind};

use super::tiles::{self, tips};
use crate::experiments::grid_search::search::Search;
use crate::experiments::grid_search::settings::{Settings, THREE_KERNELS};
use crate::experiments::parts::scenario::OwnTable;
use crate::learners::LearnerChoice;

/// Each kernel, and what it makes of gamma and degree.
const KERNELS: [(&str, &str); 3] =
    [("linear", "uses neither"), ("rbf", "uses gamma"), ("poly", "uses both")];
/// The room between two kernels' blocks, in cells.
const GAP: usize = 1;
/// A polynomial kernel can take minutes on more. A larger table gives way to simulated rows, as
/// does one with no classes.
const MAX_TABLE_ROWS: usize = 1000;

/// The configuration without the hyperparameters that have no effect in it.
fn effective(config: &Config, learner: &dyn Learner) -> Config {
    let has_effect = |name: &str| {
        let condition = learner.parameter(name).and_then(|parameter| parameter.only_with);
        condition.is_none_or(|(other, words)| {
            config.text(other).is_some_and(|word| words.contains(&word))
        })
    };
    let kept = config.iter().filter(|(name, _)| has_effect(name));
    kept.fold(Config::default(), |own, (name, value)| own.with(name, value.clone()))
}

pub fn view(
    settings: &Settings,
    table: Option<&OwnTable>,
    step: Step,
    jobs: Jobs,
) -> Result<SceneView> {
    let step = step.up_to(1);
    let space = Some(THREE_KERNELS.into());
    let learner = Some(LearnerChoice(LearnerKind::Svc));
    let has_table = table.is_some();
    let table = table.filter(|own| !own.is_quantity() && own.rows.points.len() <= MAX_TABLE_ROWS);
    let heading = match has_table && table.is_none() {
        true => "CV accuracy on simulated rows, %",
        false => "CV accuracy, %",
    };
    let parts =
        Search::new(&Settings { learner, space, refinements: 0, ..settings.clone() }, table, jobs)?;
    let poly = parts.tuner.space.parts.last().expect("the space has three parts");
    let [degrees, gammas] = ["degree", "gamma"]
        .map(|name| poly.axis(name).and_then(|axis| axis.list()).unwrap_or_default());
    let stride = degrees.len() + GAP;

    // Each cell of the product, with its edges. In the second step, equal models share one tile.
    let mut cells: Vec<(usize, Config, [f64; 4])> = Vec::new();
    let mut count = 0;
    for (block, (kernel, _)) in KERNELS.into_iter().enumerate() {
        for (row, gamma) in gammas.iter().rev().enumerate() {
            for (column, degree) in degrees.iter().enumerate() {
                let full = Config::default()
                    .with("kernel", kernel)
                    .with("gamma", gamma.clone())
                    .with("degree", degree.clone());
                let config = if step == 0 { full } else { effective(&full, parts.learner()) };
                let [x, y] = [block * stride + column, row].map(|slot| slot as f64);
                match cells.iter_mut().find(|cell| cell.1 == config) {
                    Some((_, _, edges)) => (edges[1], edges[3]) = (x + 0.5, y + 0.5),
                    None => cells.push((count, config, [x - 0.5, x + 0.5, y - 0.5, y + 0.5])),
                }
                count += 1;
            }
        }
    }
    let configs: Vec<Config> = cells.iter().map(|cell| cell.1.clone()).collect();
    let scores = parts.cross_validate(&configs)?;
    let shades = tiles::shades(&scores);
    let tiles = cells.iter().zip(&scores).map(|(cell, &score)| tiles::tile(shades, cell.2, score));

    let names = KERNELS.into_iter().enumerate().map(|(block, (kernel, uses))| {
        let x = (block * stride) as f64 + (degrees.len() - 1) as f64 / 2.0;
        let own = configs.iter().filter(|config| config.text("kernel") == Some(kernel)).count();
        let words = if step == 0 { uses.into() } else { text::plural(own, "cell") };
        Mark::label(Role::Ink, [x, -0.88], Anchor::Centre, format!("{kernel}\n{words}"))
            .strong()
            .size(1.3)
    });
    let caption = if step == 0 {
        format!(
            "Not every SVM kernel uses gamma and degree. So a full grid, with {count} cells, trains the same model many times."
        )
    } else {
        format!(
            "A conditional space tries a hyperparameter only where it has an effect: {} cells in place of {count}, with no model lost.",
            cells.len()
        )
    };
    let slots = (0..KERNELS.len() * stride - GAP)
        .map(|slot| degrees.get(slot % stride).map(ToString::to_string).unwrap_or_default());
    let y = Axis::bands("gamma", gammas.iter().rev().map(ToString::to_string))
        .range(-1.3, gammas.len() as f64 - 0.5);
    let figure = Figure::new(
        "scores",
        "CV accuracy of each kernel",
        Axis::bands("degree across, gamma up", slots),
        y,
    )
    .heading(Role::Reported, heading)
    .marks([Mark::new(Role::Reported, Shape::Tiles(tiles.collect()))
        .named("CV accuracy")
        .key("kernels")
        .ids(cells.iter().map(|cell| cell.0))
        .tips(tips(&configs, &scores))])
    .marks(names)
    .summary(&caption);
    let fixed = |setting| Hint { hidden: true, ..Hint::on(setting) };
    Ok(SceneView::new(caption, [figure])
        .steps(step, &["Remove the repeats"])
        .hint(fixed(Settings::learner))
        .hint(fixed(Settings::space)))
}
