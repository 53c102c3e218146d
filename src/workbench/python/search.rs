//! The lines that build the pipeline, search and print the tables.

use ml::data::TaskType;
use ml::learn::Metric;
use ml::split::Splitter;
use table::{ColumnRole, ColumnType, Description};
use tuning::Selection;

use crate::python;
use crate::python_script::Script;
use crate::strategies::SearchCv;
use crate::user_table::python::has_fractional_classes;
use crate::workbench::plan::TuningPlan;

const SELECTION: &str = "sklearn.model_selection";
const PREFIX: &str = "model__";

pub fn write(script: &mut Script, table: &Description, plan: &TuningPlan) {
    pipeline(script, table, plan);
    let (inner, outer) = (plan.tuner().folds, plan.outer[0]);
    for name in [python::splitter_import(inner), python::splitter_import(outer), "cross_validate"] {
        script.import(SELECTION, name);
    }
    if plan.tuner().space.size().is_none() {
        script.import("scipy", "stats");
    }
    script.line(&format!("space = {}", python::space(&plan.tuner().space, PREFIX)));
    script.line(&format!("folds = {}", inner.count()));
    script.line(&format!(
        "inner_folds = {}",
        python::splitter(inner).replacen(&inner.count().to_string(), "folds", 1)
    ));
    script.line(&format!("outer_folds = {}", python::splitter(outer)));
    search(script, table, plan);
    let grouped = |text| if matches!(inner, Splitter::Group { .. }) { text } else { "" };
    script.line("");
    script.body += &include_str!("run.py")
        .replace(
            "{groups}",
            grouped(",\n                       groups=groups, params={\"groups\": groups}"),
        )
        .replace("{fit_groups}", grouped(", groups=groups"))
        .replace("{sign}", if plan.workflows[0].model.metric.is_error() { "-" } else { "" });
}

fn pipeline(script: &mut Script, table: &Description, plan: &TuningPlan) {
    let (model, task_type) = (&plan.workflows[0].model, table.task_type());
    script.import("sklearn.compose", "make_column_transformer");
    script.import("sklearn.impute", "SimpleImputer");
    script.import("sklearn.pipeline", "Pipeline");
    script.import("sklearn.preprocessing", "OneHotEncoder");
    script.line(
        "\n# Every step is fitted inside each fold.\none_hot = \
         OneHotEncoder(handle_unknown=\"ignore\", sparse_output=False)\npipeline = Pipeline([\n    \
         (\"fill\", make_column_transformer((SimpleImputer(), quantities), (one_hot, \
         categories))),",
    );
    let step = |script: &mut Script, name: &str, module: &str, call: &str| {
        script.import(module, call);
        script.line(&format!("    (\"{name}\", {call}),"));
    };
    if model.pipeline.scale {
        step(script, "scale", "sklearn.preprocessing", "StandardScaler()");
    }
    if let Some(keep) = model.pipeline.keep {
        let test = if task_type == TaskType::Regression { "f_regression" } else { "f_classif" };
        script.import("sklearn.feature_selection", test);
        step(
            script,
            "select",
            "sklearn.feature_selection",
            &format!("SelectKBest({test}, k={keep})"),
        );
    }
    let estimator = plan.learners[0].estimator(task_type, model.seed).expect("the plan checked it");
    step(script, "model", estimator.module, &estimator.call);
    script.line("])");
}

fn search(script: &mut Script, table: &Description, plan: &TuningPlan) {
    let SearchCv { class, arguments: class_arguments, substitution } =
        SearchCv::of(plan.tuner().strategy, plan.tuner().seed);
    let mut arguments = ["pipeline", "space", "cv=inner_folds"].map(String::from).to_vec();
    arguments.push(format!("scoring={}", scoring(script, table, plan)));
    arguments.extend(class_arguments);
    let halves = class.starts_with("Halving");
    if plan.tuner().selection == Selection::OneSe && !halves {
        script.body += &python::one_standard_error(
            plan.workflows[0].model.learner,
            &plan.tuner().space,
            PREFIX,
        );
        arguments.push("refit=simplest".into());
    }
    if let Some((ours, theirs)) = substitution {
        script.line(&format!(
            "# {ours} has no identical counterpart in scikit-learn.\n# This runs {theirs}, so its \
             numbers will differ."
        ));
    }
    if halves {
        script.import("sklearn.experimental", "enable_halving_search_cv");
        script.line(
            "# Ties in a rung have no identical counterpart: scikit-learn sorts them unstably.",
        );
        if plan.tuner().selection == Selection::OneSe {
            script.line(
                "# The one-standard-error rule has no identical counterpart in halving: this \
                 takes the best.",
            );
        }
    }
    arguments.push("n_jobs=-1".into());
    script.import(SELECTION, class);
    script.wrapped(&format!("search = {class}("), &arguments, ")");
}

fn scoring(script: &mut Script, table: &Description, plan: &TuningPlan) -> String {
    let (metric, positive) = (plan.workflows[0].model.metric, plan.workflows[0].model.positive);
    if metric != Metric::F1 || table.classes.len() != 2 {
        return python::string(python::scoring(metric, table.classes.len()));
    }
    let name = &table.classes[positive as usize].name;
    let label = match table.column(ColumnRole::Target).map(|column| &column.kind) {
        Some(ColumnType::Text) => python::string(name),
        Some(ColumnType::Boolean) => positive.to_string(),
        _ if has_fractional_classes(table) => positive.to_string(),
        _ => name.clone(),
    };
    script.import("sklearn.metrics", "f1_score");
    script.import("sklearn.metrics", "make_scorer");
    format!("make_scorer(f1_score, pos_label={label})")
}
