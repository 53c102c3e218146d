//! Pipelines and splitters, with the classes that make them the same in every version of
//! scikit-learn. A lesson on the user's table takes them from here too.

use ml::data::TaskType;
use ml::learn::LearnerKind;
use ml::split::Splitter;
use table::{ColumnRole, Description};
use tuning::Model;

use super::caveats;
use super::template::Variables;
use crate::learners::LearnerChoice;
use crate::python;
use crate::python_script::Script;

pub const SELECTION: &str = "sklearn.model_selection";

/// Defines `pipeline`, whose last step is "model", and each splitter under its name.
pub fn pipeline_and_splitters(
    script: &mut Script,
    table: &Description,
    model: &Model,
    splitters: &[(&str, Splitter)],
) {
    let mut values = values(table, model);
    let mut lines = format!("pipeline = {}", call(script, &mut values, table, model, false));
    for &(name, own) in splitters {
        lines += &format!("\n{name} = {}", splitter(script, &mut values, own));
    }
    define(script, &values);
    script.gap();
    script.line(&lines);
}

/// What the steps before the learner depend on.
pub fn values(table: &Description, model: &Model) -> Variables {
    let (mut values, is_regression) =
        (Variables::default(), table.task_type() == TaskType::Regression);
    values.flag("classes", !is_regression);
    values.set("kind", if is_regression { "Regressor" } else { "Classifier" });
    values.flag("quantities", table.position(ColumnRole::Quantity).is_some());
    values.flag("categories", table.position(ColumnRole::Category).is_some());
    values.flag("scale", model.pipeline.scale);
    if let Some(keep) = model.pipeline.keep {
        values.set("keep", &keep.to_string());
        values.set("f_test", if is_regression { "f_regression" } else { "f_classif" });
    }
    values
}

/// Defines what the results of [`call`] and [`splitter`] refer to.
pub fn define(script: &mut Script, values: &Variables) {
    for template in [
        include_str!("neighbours.py"),
        include_str!("bins.py"),
        include_str!("folds.py"),
        include_str!("pipeline.py"),
    ] {
        script.gap();
        values.write(script, template);
    }
}

/// The model's pipeline, with default parameters. `is_weighted` if `class_weight` will be set.
pub fn call(
    script: &mut Script,
    values: &mut Variables,
    table: &Description,
    model: &Model,
    is_weighted: bool,
) -> String {
    let kind = LearnerKind::from_name(model.learner.name()).expect("a learner of the list");
    if kind == LearnerKind::Knn {
        values.flag("neighbours", true);
        // Only a search through a tree goes by way of `kneighbors`, and measures exactly.
        return "pipeline_for(NearestNeighbours(algorithm=\"kd_tree\"))".into();
    }
    let needs_bins = kind == LearnerKind::Boosting
        && caveats::has_binned_column(table)
        && !caveats::depends_on_version(table, kind, is_weighted);
    values.flag("bins", needs_bins);
    values.flag("boosting", needs_bins || (values.has("scale") && !model.pipeline.scale));
    let estimator = LearnerChoice(kind).estimator(table.task_type(), model.seed);
    let estimator = estimator.expect("the learner supports the task");
    let call = script.import(estimator.module, &estimator.call);
    format!("pipeline_for({call})")
}

/// Where versions of scikit-learn differ, this is one of the classes in `folds.py`.
pub fn splitter(script: &mut Script, values: &mut Variables, splitter: Splitter) -> String {
    let call = python::splitter(splitter);
    let own_class = match splitter {
        Splitter::Group { shuffle: None, .. } => "even_groups",
        Splitter::StratifiedGroup { shuffle: Some(_), .. } => "stratified_groups",
        Splitter::TimeHoldout { test_share } => {
            script.import(SELECTION, "PredefinedSplit");
            return format!(
                "PredefinedSplit(np.where(np.arange(len(y)) < int({} * len(y)), -1, 0))",
                1.0 - test_share
            );
        }
        _ => return script.import(SELECTION, &call).into(),
    };
    values.flag(own_class, true);
    call.replace("KFold", "Folds")
}
