//! The same uniform draws on a linear axis and on a log axis, and then log-uniform draws.

use lab::tasks::Jobs;
use lab::{Question, Result, SceneView, Step};

use super::picture::Picture;
use crate::experiments::log_scale::searches::Searches;
use crate::experiments::log_scale::settings::Settings;
use crate::experiments::parts::unbroken;

const NEXT: [&str; 2] = ["Switch to a log scale", "Draw on the log scale"];

pub fn view(settings: &Settings, step: Step, jobs: Jobs) -> Result<SceneView> {
    let (searches, step) = (Searches::new(settings, jobs)?, step.up_to(NEXT.len()));
    let sweep = searches.sweep()?;
    let (samplers, [_, geometric]) = (searches.samplers()?, searches.grids()?);
    let curve = Searches::curve(&sweep, &[&samplers[0], &samplers[1], &geometric]);
    let threshold = settings.threshold();
    let share = libm::log(threshold / settings.low) / libm::log(settings.high / settings.low);
    let caption = match step {
        0 => "C is a hyperparameter of logistic regression. [Uniform draws](random) give every part of this axis the same chance.".into(),
        1 => format!(
            "On a log scale, the values below C = {} fill {} of the axis. They get [{} of {}](random).",
            text::short(threshold),
            text::percent(share, 0),
            samplers[0].below(threshold),
            text::plural(settings.trials, "draw")
        ),
        _ => format!(
            "Below C = {}, there are [{} of {trials} uniform](random) draws, against [{} of {trials} log-uniform](grid). These give every factor of ten the same chance.",
            text::short(threshold),
            samplers[0].below(threshold),
            samplers[1].below(threshold),
            trials = settings.trials
        ),
    };
    let picture = Picture {
        settings,
        curve: &curve,
        runs: &samplers[..step.max(1)],
        is_log: step > 0,
        shows_winners: step == 2,
    };
    let figures = picture.figures("draws", &lab::caption::plain(&caption));
    let mut view = SceneView::new(unbroken(&caption), figures).steps(step, &NEXT);
    let asked: Vec<_> =
        geometric.points().into_iter().step_by(settings.grid_size.div_ceil(8)).collect();
    if !asked.is_empty() {
        let question = Question {
            prompt: "A small C keeps a logistic regression simple, and a large C lets it fit the rows closely. What is its CV accuracy at each C?".into(),
            figure: "curve",
            at: asked.iter().map(|at| at[0]).collect(),
            answer: asked.iter().map(|at| at[1]).collect(),
            range: (0.5, 1.0),
        };
        view = view.question(question, &[Settings::trials]);
    }
    Ok(view)
}
