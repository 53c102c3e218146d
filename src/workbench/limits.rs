//! The limits on a run's fits and memory.

use lab::Error;
use lab::tasks::{BASE_BYTES, Jobs, memory_excess};
use ml::learn::{Config, FitShape, Learner, LearnerKind};
use table::{Description, limits};
use tuning::Model;

use super::plan::TuningPlan;
use super::settings::SearchSettings;
use crate::scoring::{FitCost, memory};
use crate::user_table::{LoadedTable, Refusal};

/// The page holds every fit's score. Those of permutations stay in the workers, and do not count.
const MAX_FITS: usize = 100_000;
/// How many times over the page holds a prediction: as it came, and in a table or a download.
const PAGE_COPIES: f64 = 4.0;

pub fn check(
    loaded: &LoadedTable,
    table: &Description,
    plan: &TuningPlan,
    jobs: Jobs,
) -> Result<(), Refusal> {
    let models = plan.workflows.iter().map(|workflow| &workflow.model).chain([&plan.linear]);
    for model in models {
        check_rows(table, model.learner)?;
        let shape = plan.outer_shape();
        let prediction = FitCost::of_prediction(model, &Config::default(), shape).bytes;
        let shuffled = if plan.permutations > 0 { loaded.source.dataset_bytes() } else { 0.0 };
        let work = prediction.max(plan.search_bytes(model.learner) + shuffled);
        let tested = FitShape { test: plan.outer_folds() * shape.test, ..shape };
        if let Some(excess) = excess(loaded, model, work, tested, jobs) {
            let with = if plan.permutations > 0 { " with permutations" } else { "" };
            let excess = format!("On this table {}{with} {excess}", model.learner.name());
            return Err(Refusal::too_large(&excess, limits::subsample_size(table.rows / 3)));
        }
    }
    if plan.fits > MAX_FITS {
        return Err(Error::Limit(format!(
            "This would take {}, and the limit is {}. Use fewer candidates, folds or repeats, or \
             run the Python export, which has no such limit.",
            text::plural(plan.fits, "fit"),
            text::count(MAX_FITS)
        ))
        .into());
    }
    Ok(())
}

/// Says why, if a worker's `work` on the table and the page's predictions do not fit together.
pub fn excess(
    loaded: &LoadedTable,
    model: &Model,
    work: f64,
    predicted: FitShape,
    jobs: Jobs,
) -> Option<String> {
    let page = PAGE_COPIES * memory::probabilities(model.learner, predicted);
    memory_excess(BASE_BYTES + jobs.files().total() + loaded.source.bytes(work) + page)
}

fn check_rows(table: &Description, learner: &dyn Learner) -> Result<(), Refusal> {
    if let Some(limit) = learner.row_limit().filter(|&limit| table.rows > limit) {
        let (rows, name, limit_text) =
            (text::count(table.rows), learner.name(), text::count(limit));
        let excess = format!("The table has {rows} rows, and the limit for {name} is {limit_text}");
        return Err(Refusal::too_large(&excess, limits::subsample_size(limit)).action(
            "Use a forest",
            SearchSettings::learner,
            LearnerKind::Forest.name(),
        ));
    }
    Ok(())
}
