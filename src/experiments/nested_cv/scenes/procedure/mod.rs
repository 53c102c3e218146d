//! The whole procedure, replayed on the rows themselves.

mod events;
mod folds;
mod grid;
mod rows;
mod words;

use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};

use self::events::{Event, Timeline};
use self::rows::Fits;
use crate::experiments::nested_cv::settings::Settings;
use crate::experiments::nested_cv::task::Procedure;
use crate::experiments::parts::scenario::OwnTable;

pub fn view(
    settings: &Settings,
    table: Option<&OwnTable>,
    step: Step,
    jobs: Jobs,
) -> Result<SceneView> {
    let timeline = Timeline::new(Procedure::new(settings, table)?, step, settings.brief);
    let run = timeline.procedure.ask(jobs)?;
    let fits = Fits::ask(&timeline.procedure, run.as_ref(), jobs)?;
    let followed = settings.follow.map(|row| row.min(timeline.procedure.row_count()) - 1);
    let mut figures = vec![fits.figure(&timeline, run.as_ref(), followed)];
    let Some(run) = run else {
        figures.extend([fits.locked_box(&timeline, None), folds::figure(&timeline, &[])]);
        return Ok(SceneView::new("Running the searches.", figures).player(
            timeline.step,
            timeline.last_step,
            1.0,
        ));
    };
    figures.extend([
        match timeline.now() {
            Event::Average => grid::outer_scores(&timeline, &run),
            _ => grid::inner_scores(&timeline, &run),
        },
        fits.locked_box(&timeline, Some(&run)),
        folds::figure(&timeline, &run.outer),
    ]);
    let words = words::words(&timeline, &run, fits.test_rows(&timeline).len());
    Ok(SceneView::new(words.caption, figures).title(words.title).player(
        timeline.step,
        timeline.last_step,
        words.seconds,
    ))
}
