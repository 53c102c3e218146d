//! The rows under one cell's decision regions, or with its errors if no regions can be drawn.

use chart::{Figure, Role};
use ml::learn::Config;
use ml::split::Split;

use crate::experiments::grid_search::search::Search;
use crate::experiments::grid_search::settings::Settings;
use crate::experiments::grid_search::slice::{Slice, SliceRegions, SliceRows};
use crate::experiments::parts::boundaries::Boundary;
use crate::experiments::parts::rows::{regions, rows_figure};
use crate::experiments::parts::scenario::OwnTable;

/// The place of the figure that stands beside it.
pub const BESIDE: [[f64; 4]; 2] = [[0.5, 0.0, 1.0, 1.0], [0.0, 0.49, 1.0, 1.0]];
const PLACE: [[f64; 4]; 2] = [[0.0, 0.0, 0.47, 1.0], [0.0, 0.0, 1.0, 0.47]];
/// Regions are computed ahead while cells times rows is at most this.
const MAX_AHEAD: usize = 30_000;
const MAX_AHEAD_CELLS: usize = 100;

fn task(search: &Search, config: &Config) -> SliceRegions {
    let (source, model) = (search.scorer.source.clone(), search.scorer.model);
    SliceRegions { source, model, config: config.clone() }
}

/// Asks for the regions that the reader may move to next, so that each shows at once.
pub fn compute_ahead(search: &Search, configs: &[Config]) {
    if configs.len() <= MAX_AHEAD_CELLS && configs.len() * search.result.rows <= MAX_AHEAD {
        match search.table {
            Some(table) => {
                let splits = splits(search, table);
                configs.iter().for_each(|config| _ = fit(search, table, &splits, config));
            }
            None => {
                _ = search.scorer.jobs.gather(configs.iter().map(|config| task(search, config)))
            }
        }
    }
}

/// All rows at once for a boundary. Otherwise the folds, whose errors make up a CV score.
fn splits(search: &Search, table: &OwnTable) -> Vec<Split> {
    match table.rows.has_boundary() {
        true => vec![Split { train: (0..table.rows.points.len()).collect(), test: Vec::new() }],
        false => table.splits(search.tuner.folds).unwrap_or_default(),
    }
}

/// The rows that are predicted, and the answers. `None` while pending, or if the cell fails.
fn fit(
    search: &Search,
    table: &OwnTable,
    splits: &[Split],
    config: &Config,
) -> Option<(Vec<usize>, Boundary)> {
    let ask =
        |split| table.fits(search.scorer.model, vec![config.clone()], split, search.scorer.jobs);
    let (outcomes, mut fits): (Vec<_>, _) = (splits.iter().map(ask).collect(), Vec::new());
    for (split, outcome) in splits.iter().zip(&outcomes) {
        fits.push((split, outcome.as_deref()?.as_ref().ok()?.first()?));
    }
    let (rows, answers) = Boundary::joined(&fits);
    Some((rows, Boundary { field: fits.first()?.1.field.clone(), ..answers }))
}

fn table_figure(search: &Search, table: &OwnTable, config: Option<&Config>) -> Figure {
    let found = config.and_then(|config| fit(search, table, &splits(search, table), config));
    let (rows, plane) = (&table.rows, table.plane());
    let all: Vec<usize> = (0..rows.points.len()).collect();
    let errors = found.iter().map(|(own, answers)| {
        let [_, mut wrong] = rows.answers(Role::Reported, own, answers);
        wrong.staggered = false;
        wrong.size(0.7)
    });
    let mut figure = rows
        .figure("boundary", "The rows", rows.extent(), found.as_ref().map(|own| &own.1))
        .marks([rows.stones(&all).size(0.8)])
        .marks(errors);
    // The heading takes the key's place.
    figure.x.label.extend(plane.key().map(|key| format!("; {key}")));
    let name = config.map_or("The rows".into(), Config::to_string);
    figure.heading(Role::Ink, name).place(PLACE[0], PLACE[1]).summary(plane.summary())
}

/// What the figure shows of a cell, as the end of a sentence.
pub fn subject(search: &Search) -> String {
    match search.table.map(|table| &table.rows).filter(|rows| !rows.has_boundary()) {
        Some(rows) => format!("CV errors as {}", rows.error_marks()),
        None => "boundary".into(),
    }
}

pub fn figure(settings: &Settings, search: &Search, config: Option<&Config>) -> Figure {
    if let Some(table) = search.table {
        return table_figure(search, table, config);
    }
    let jobs = search.scorer.jobs;
    let slice = jobs.ask(&SliceRows(search.scorer.source.clone()));
    let found = config.and_then(|config| jobs.ask(&task(search, config)));
    let name = config.map_or("The rows".into(), Config::to_string);
    let frame = |extent| {
        let figure = rows_figure("boundary", "The decision boundary", extent);
        figure.heading(Role::Ink, &name).place(PLACE[0], PLACE[1])
    };
    let Some(Ok(Slice { columns, rows })) = slice.as_deref() else {
        return frame([0.0, 1.0, 0.0, 1.0]);
    };
    let (extent, all) = (rows.extent(), (0..rows.points.len()).collect::<Vec<_>>());
    let boundaries = found.as_deref().and_then(|found| found.as_ref().ok()).into_iter().flatten();
    let marks = boundaries.enumerate().map(|(index, own)| regions(own, extent).ids([index]));
    let mut figure = frame(extent).marks(marks).marks([rows.stones(&all).size(0.8)]);
    if let Some(header) = settings.dataset.bundled().and_then(|table| table.csv.lines().next()) {
        let [across, up] = columns.map(|column| header.split(',').nth(column).unwrap_or_default());
        figure.x.label = format!("{across} across, {up} up");
        figure.padding[3] = 0.4;
    }
    figure.summary(format!(
        "{} rows, and the region in which the model answers each class. {name}.",
        text::count(all.len())
    ))
}
