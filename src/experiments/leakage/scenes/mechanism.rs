//! One dataset, step by step: the rows, the mistake, its score, and the correction.

use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};

use super::stage::{Picture, Stage};
use super::{gauge, groups, rare_class, scaling, selection, time};
use crate::experiments::leakage::first_dataset::FirstDatasetTask;
use crate::experiments::leakage::pitfall::Pitfall;
use crate::experiments::leakage::settings::Settings;
use crate::experiments::leakage::task::LeakageTask;

pub fn view(settings: &Settings, step: Step, jobs: Jobs) -> Result<SceneView> {
    let info = settings.pitfall.info();
    let step = step.up_to(info.steps.len());
    let Some(outcome) = jobs.ask(&FirstDatasetTask(LeakageTask::new(settings, 0))) else {
        return Ok(SceneView::new(info.situation, []).steps(step, &info.steps));
    };
    let (data, stage) = ((*outcome).as_ref().map_err(Clone::clone)?, Stage::ALL[step]);
    let Picture { title, caption, figure } = match settings.pitfall {
        Pitfall::Selection => selection::picture(settings, data, stage),
        Pitfall::Groups => groups::picture(data, stage),
        Pitfall::Time => time::picture(data, stage),
        Pitfall::RareClass => rare_class::picture(data, stage),
        Pitfall::Scaling => scaling::picture(settings, data, stage),
    };
    let figure = figure
        .place([0.0, 0.0, 0.69, 1.0], [0.0, 0.0, 1.0, 0.69])
        .summary(lab::caption::plain(&caption));
    let gauge = (stage >= Stage::Scored).then(|| {
        gauge::figure(info, data, stage).place([0.72, 0.0, 1.0, 1.0], [0.0, 0.71, 1.0, 1.0])
    });
    let view = SceneView::new(caption, [figure].into_iter().chain(gauge));
    Ok(view.title(title).steps(step, &info.steps))
}
