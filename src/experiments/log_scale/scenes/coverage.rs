//! A linear grid and a geometric one: each looks even on its own scale.

use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};

use super::picture::{Picture, comparison};
use crate::experiments::log_scale::searches::Searches;
use crate::experiments::log_scale::settings::Settings;

pub fn view(settings: &Settings, step: Step, jobs: Jobs) -> Result<SceneView> {
    let (searches, step) = (Searches::new(settings, jobs)?, step.up_to(1));
    let (sweep, grids) = (searches.sweep()?, searches.grids()?);
    let curve = Searches::curve(&sweep, &grids.each_ref());
    let gaps = (settings.grid_size - 1) as f64;
    let caption = if step == 0 {
        format!(
            "[A linear grid](random) adds {} to get each next value. [A geometric grid](grid) multiplies by {}.",
            text::short((settings.high - settings.low) / gaps),
            text::short(libm::pow(settings.high / settings.low, 1.0 / gaps))
        )
    } else {
        let result = comparison(&grids).map(|result| format!(" Here its best score is {result}."));
        format!(
            "On a log scale, [the geometric grid](grid) is evenly spaced.{}",
            result.unwrap_or_default()
        )
    };
    let is_log = step == 1;
    let picture = Picture { settings, curve: &curve, runs: &grids, is_log, shows_winners: is_log };
    let figures = picture.figures("coverage", &lab::caption::plain(&caption));
    Ok(SceneView::new(caption, figures).steps(step, &["Switch to a log scale"]))
}
