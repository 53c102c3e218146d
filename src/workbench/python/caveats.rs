//! What a script must allow for: other versions of scikit-learn, expected warnings and open checks.

use ml::data::TaskType;
use ml::learn::{LearnerKind, Metric};
use ml::split::Splitter;
use table::{ColumnRole, Description};
use tuning::SearchResult;

use super::template::Variables;
use crate::python;
use crate::workbench::analysis::Run;
use crate::workbench::plan::TuningPlan;

/// Boosting bins a column with more distinct values than this.
const BINS: usize = 255;
/// Boosting chooses its bins from a sample of the rows when there are more than this.
const BINNED_ROWS: usize = 200_000;
/// With fewer values than this, a column may have none in an inner fold's training rows.
const FEW_VALUES: usize = 10;

pub fn set(values: &mut Variables, table: &Description, plan: &TuningPlan, run: Option<&Run>) {
    let has_failure = |search: &SearchResult| search.trials().any(|trial| trial.failure.is_some());
    let failures = run.is_some_and(|run| run.searches().any(has_failure));
    let folds = plan.outer_folds().max(plan.tuner().folds.count());
    let small_class = table.classes.iter().any(|class| class.rows <= 2 * folds);
    let has_every_class = matches!(plan.tuner().folds, Splitter::Stratified { .. })
        && !small_class
        && !plan.tuner().strategy.has_rungs();
    let absent_class = plan.metric() == Metric::BalancedAccuracy && !has_every_class;
    let sparse_column =
        quantities(table).any(|own| own.missing > 0 && own.missing + FEW_VALUES > table.rows);
    let combinations: f64 = table.features().map(|column| column.distinct as f64).product();
    let has_equal_rows = combinations < 10.0 * table.rows as f64 * table.rows as f64;
    values.flag("equal_rows", plan.metric() == Metric::RocAuc && has_equal_rows);
    let open = run.iter().flat_map(|run| run.checks()).filter(|check| check.is_open);
    let doubts: Vec<String> =
        open.map(|check| format!("    {},", python::string(&check.title))).collect();
    if !doubts.is_empty() {
        values.set("doubts", &doubts.join("\n"));
    }
    values.flag("failures", failures);
    values.flag("small_class", small_class);
    values.flag("absent_class", absent_class);
    values.flag("sparse_column", sparse_column);
    // scikit-learn 1.6 does not pass the filters of warnings on to other processes.
    let has_filters =
        failures || small_class || absent_class || sparse_column || values.has("keep");
    values.flag("parallel", !has_filters);
}

fn quantities(table: &Description) -> impl Iterator<Item = &table::Column> {
    table.columns.iter().filter(|column| column.role == ColumnRole::Quantity)
}

/// Whether scikit-learn 1.6 would cut some column into other bins for boosting.
pub fn has_binned_column(table: &Description) -> bool {
    // The mean that fills the gaps is one more value.
    quantities(table).any(|column| column.distinct + column.missing.min(1) > BINS)
}

/// Whether scikit-learn 1.6 can fit the learner differently, in a way that no script can prevent.
pub fn depends_on_version(table: &Description, learner: LearnerKind, is_weighted: bool) -> bool {
    match learner {
        LearnerKind::Tree | LearnerKind::Forest => {
            is_weighted || table.task_type() == TaskType::Regression
        }
        LearnerKind::Boosting => {
            has_binned_column(table) && (is_weighted || table.layout.rows > BINNED_ROWS)
        }
        _ => false,
    }
}
