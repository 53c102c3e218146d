//! The limits on a run's fits and memory.

use lab::Error;
use ml::learn::{FitShape, Learner, LearnerKind};
use table::{Description, limits};

use super::plan::TuningPlan;
use super::settings::SearchSettings;
use crate::user_table::Refusal;

/// The page holds every fit's score. Those of permutations stay in the workers, and do not count.
const MAX_FITS: usize = 100_000;
/// For one worker, which leaves the page under 1 GB.
const MAX_WORKER_BYTES: f64 = 9e8;

pub fn check(table: &Description, plan: &TuningPlan) -> Result<(), Refusal> {
    let models = plan.workflows.iter().map(|workflow| &workflow.model).chain([&plan.linear]);
    for model in models {
        check_learner(table, model.learner, plan.shape)?;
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

fn check_learner(
    table: &Description,
    learner: &dyn Learner,
    shape: FitShape,
) -> Result<(), Refusal> {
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
    // The file, the table, one fold's copy of it, and what the learner adds.
    let table_bytes = 16.0 * table.rows as f64 * shape.columns as f64;
    let bytes = table.layout.bytes as f64 + table_bytes + learner.bytes(shape);
    if bytes > MAX_WORKER_BYTES {
        let (name, megabytes) = (learner.name(), text::whole(bytes / 1e6));
        let excess = format!(
            "On this table {name} needs about {megabytes} MB, which is more than a web page \
                 may use"
        );
        return Err(Refusal::too_large(&excess, limits::subsample_size(table.rows / 3)));
    }
    Ok(())
}
