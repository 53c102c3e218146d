//! The same run as a pandas and scikit-learn script, filled in from the templates beside this file.
//! The user's text appears only in literals.

mod caveats;
mod pipeline;
mod search;
mod template;

use lab::tasks::Jobs;
use lab::{Error, Result};
use ml::learn::Metric;
use table::{ColumnRole, ColumnType, Description};

pub use self::pipeline::pipeline_and_splitters;
use self::template::Variables;
use super::analysis::Analysis;
use super::plan::TuningPlan;
use super::settings::Settings;
use crate::python;
use crate::python_script::{Script, strings};
use crate::user_table;
use crate::user_table::python::has_fractional_classes;

pub fn script(settings: &Settings, jobs: Jobs) -> Result<String> {
    let analysis = Analysis::ask(settings, jobs)
        .ok_or_else(|| Error::Data("The table is still being read.".into()))?;
    let (loaded, run) = (&analysis.loaded, analysis.run.as_ref());
    let table = loaded.exportable()?;
    // A table that cannot be run here has no rehearsal, and takes five folds.
    let unrehearsed;
    let plan = match run {
        Some(run) => &run.plan,
        None => {
            unrehearsed = TuningPlan::new(table, &settings.search).map_err(|own| own.error)?;
            &unrehearsed
        }
    };
    let (mut script, mut values) = (Script::default(), pipeline::values(table, &plan.linear));
    caveats::set(&mut values, table, plan, run);
    search::searches(&mut script, &mut values, plan, table);
    search::folds(&mut script, &mut values, plan);
    scoring(&mut values, table, plan);
    let linear = pipeline::call(&mut script, &mut values, table, &plan.linear, false);
    values.set("linear", &linear);
    if let Some(guessing) = run.and_then(|run| run.guessing) {
        values.set("guessing", &guessing.to_string());
    }
    values.set("units", &run.map_or(table.rows, |run| run.units).to_string());
    values.flag("unlabelled", table.unlabelled > 0);
    values.flag("new_rows", loaded.has_new_rows());
    values.flag("predicts", loaded.has_new_rows() || table.unlabelled > 0);

    values.write(&mut script, include_str!("preamble.py"));
    script.gap();
    script.line("# 1. Read the table. X holds the features, and y the target.\n");
    user_table::python::write(&mut script, loaded, table, &settings.table);
    // scikit-learn's own tables number their classes.
    let is_numbered = loaded.is_sample() && settings.table.sample.0.name != "penguins";
    class_names(&mut script, &mut values, table, is_numbered);
    script.gap();
    script.line("# 2. Describe the search: what it fits, what it tries, and how it scores.");
    pipeline::define(&mut script, &values);
    for template in [
        if values.has("one_se") { python::SIMPLEST } else { "" },
        include_str!("search.py"),
        include_str!("estimate.py"),
        if plan.permutations > 0 { include_str!("chance.py") } else { "" },
        include_str!("final.py"),
    ] {
        script.gap();
        values.write(&mut script, template);
    }
    Ok(script.finish())
}

/// Where `y` holds numbers that stand for the classes, predictions are given our names for them.
fn class_names(
    script: &mut Script,
    values: &mut Variables,
    table: &Description,
    is_numbered: bool,
) {
    let names = table.classes.iter().map(|class| &class.name);
    if table.classes.is_empty() || (table.has_text_target() && !is_numbered) {
        return;
    }
    if names.clone().all(|name| name.parse::<i64>().is_ok()) {
        return script.line("y = y.astype(int)");
    }
    values.flag("class_names", true);
    script.wrapped("class_names = dict(zip(np.unique(y), [", &strings(names), "]))");
}

fn scoring(values: &mut Variables, table: &Description, plan: &TuningPlan) {
    let (metric, positive) = (plan.metric(), plan.linear.positive);
    values.set("scoring", python::scoring(metric, table.classes.len()));
    values.flag("error", metric.is_error());
    values.flag("r2", metric == Metric::R2);
    values.flag("accuracy", metric == Metric::Accuracy);
    values.flag("holdout", plan.is_holdout());
    values.set("fold_count", &plan.outer_folds().to_string());
    values.flag("groups", plan.groups.is_some());
    values.flag("has_groups", table.position(ColumnRole::Groups).is_some());
    if plan.permutations > 0 {
        values.set("permutations", &plan.permutations.to_string());
        values.set("seed", &plan.linear.seed.to_string());
    }
    if metric == Metric::F1 && table.classes.len() == 2 {
        let name = &table.classes[positive as usize].name;
        let label = match table.column(ColumnRole::Target).map(|column| &column.kind) {
            Some(ColumnType::Text) => python::string(name),
            _ if name.parse::<i64>().is_ok() && !has_fractional_classes(table) => name.clone(),
            _ => format!("np.unique(y)[{positive}]"),
        };
        values.set("positive", &label);
    }
}
