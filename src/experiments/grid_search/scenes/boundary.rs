//! The rows under one cell's decision regions.

use chart::{Figure, Role};
use ml::learn::Config;

use crate::experiments::grid_search::search::Search;
use crate::experiments::grid_search::settings::Settings;
use crate::experiments::grid_search::slice::{Slice, SliceRegions, SliceRows};
use crate::experiments::parts::rows::{regions, rows_figure};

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
        search.scorer.jobs.gather(configs.iter().map(|config| task(search, config)));
    }
}

pub fn figure(settings: &Settings, search: &Search, config: Option<&Config>) -> Figure {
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
