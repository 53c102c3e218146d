//! The final search's scores over its parameters.

use std::collections::HashSet;

use chart::Figure;
use tuning::{Strategy, Trial};

use crate::experiments::parts::surface;
use crate::workbench::analysis::Run;

/// Of the chosen learner; empty until it has been chosen, or if there was one candidate.
pub fn surface(run: &Run) -> Vec<Figure> {
    let Some(chosen) = run.final_model.chosen else { return Vec::new() };
    let (search, workflow) = (&run.final_model.searches[chosen], &run.plan.workflows[chosen]);
    let mut trials: Vec<&Trial> = search.trials().collect();
    // Each candidate is drawn once, with its score on the most rows that it was given.
    if workflow.tuner.strategy != Strategy::Grid {
        let mut seen = HashSet::new();
        trials.reverse();
        trials.retain(|trial| seen.insert(trial.config.key()));
        trials.reverse();
    }
    let model = workflow.model;
    let mut figures = surface::figures(&trials, search.winner(), model.learner, model.metric);
    let is_one_of_several = figures.len() > 1;
    for (at, figure) in figures.iter_mut().enumerate().filter(|_| is_one_of_several) {
        let [left, top] = [at % 2, at / 2].map(|slot| slot as f64);
        figure.place = [[left, top, left + 0.95, top + 0.97]; 2];
        figure.y.label = if at == 0 { "Own score" } else { " " }.into();
    }
    figures
}
