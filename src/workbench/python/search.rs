//! The searches and their folds, as scikit-learn's calls.

use lab::Choice;
use ml::learn::class_weight;
use table::Description;
use tuning::{Selection, Space, Workflow};

use super::caveats;
use super::pipeline::{self, SELECTION, splitter};
use super::template::Variables;
use crate::python;
use crate::python_script::Script;
use crate::strategies::SearchCv;
use crate::workbench::plan::TuningPlan;

const PREFIX: &str = "model__";

/// Sets `searches`, the entries of a dict, and how they differ from ours.
pub fn searches(
    script: &mut Script,
    values: &mut Variables,
    plan: &TuningPlan,
    table: &Description,
) {
    let SearchCv { class, substitution, .. } = SearchCv::of(plan.tuner());
    let (halves, is_one_se) =
        (class.starts_with("Halving"), plan.tuner().selection == Selection::OneSe);
    script.import(SELECTION, class);
    values.flag("halving", halves);
    values.flag("one_se", is_one_se && !halves);
    values.flag("one_se_unused", is_one_se && halves);
    if let Some((ours, theirs)) = substitution {
        values.set("our_strategy", ours);
        values.set("their_strategy", theirs);
    }
    let (mut entries, mut version_dependent) = (Vec::new(), Vec::new());
    for (&learner, Workflow { model, tuner }) in plan.learners.iter().zip(&plan.workflows) {
        if tuner.space.size().is_none() {
            script.import("scipy", "stats");
        }
        let mut arguments = SearchCv::of(tuner).arguments;
        if is_one_se && !halves {
            arguments
                .push(format!("refit={}", python::simplest(model.learner, &tuner.space, PREFIX)));
        }
        arguments.push("**options".into());
        let is_weighted = tuner.space.names().contains(&class_weight::PARAMETER.name);
        if caveats::depends_on_version(table, learner.0, is_weighted) {
            version_dependent.push(learner.word().to_string());
        }
        entries.push(format!(
            "    \"{}\": {class}(\n        {},\n        {},\n        {},\n    ),",
            learner.word(),
            pipeline::call(script, values, table, model, is_weighted),
            space(&tuner.space),
            arguments.join(", "),
        ));
    }
    if !version_dependent.is_empty() {
        values.set("version_dependent", &text::list(&version_dependent, "and"));
    }
    values.set("searches", &entries.join("\n"));
}

/// A long space has a line for each parameter.
fn space(space: &Space) -> String {
    let text = python::space(space, PREFIX);
    if text.len() <= 90 { text } else { text.replace(", \"model__", ",\n         \"model__") }
}

/// Sets `inner`, a splitter, and `outer`, a list of one for each repeat.
pub fn folds(script: &mut Script, values: &mut Variables, plan: &TuningPlan) {
    let inner = splitter(script, values, plan.tuner().folds);
    values.set("inner", &inner);
    let first = splitter(script, values, plan.outer[0]);
    let outer = match first.rsplit_once('=').filter(|_| plan.repeats() > 1) {
        Some((call, _)) => {
            let seed = plan.linear.seed as usize + 1;
            format!("[{call}=seed) for seed in range({seed}, {})]", seed + plan.repeats())
        }
        None => format!("[{first}]"),
    };
    values.set("outer", &outer);
}
