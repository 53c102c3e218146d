//! A lesson's script for a table: the workbench's reader and pipeline, and then the lesson's lines.

use ml::split::Splitter;
use tuning::Model;

use super::OwnTable;
use crate::learners::LearnerChoice;
use crate::python_script::Script;
use crate::{python, user_table};
use ml::data::TaskType;
use ml::learn::LearnerKind;

pub const MODEL_SELECTION: &str = "sklearn.model_selection";

impl OwnTable {
    /// `body` may use `X`, `y`, `groups`, `pipeline`, each of `splitters` by its name, and
    /// `imports`, which are modules with a name from each.
    pub fn script(
        &self,
        model: &Model,
        splitters: &[(&str, Splitter)],
        imports: &[(&str, &str)],
        body: &str,
    ) -> String {
        let mut script = Script::default();
        user_table::python::write(&mut script, &self.loaded, self.description(), &self.settings);
        if !self.has_groups() {
            script.line("groups = None");
        }
        pipeline(&mut script, model, self.description().task_type());
        for (module, name) in imports {
            script.import(module, name);
        }
        for &(name, splitter) in splitters {
            script.import(MODEL_SELECTION, python::splitter_import(splitter));
            script.line(&format!("{name} = {}", python::splitter(splitter)));
        }
        script.body += body;
        script.finish()
    }
}

fn pipeline(script: &mut Script, model: &Model, task_type: TaskType) {
    let learner = LearnerKind::from_name(model.learner.name()).map(LearnerChoice);
    let estimator = learner.and_then(|own| own.estimator(task_type, model.seed));
    let estimator = estimator.expect("the learner was checked");
    script.import("sklearn.compose", "make_column_transformer");
    script.import("sklearn.impute", "SimpleImputer");
    script.import("sklearn.pipeline", "Pipeline");
    script.import("sklearn.preprocessing", "OneHotEncoder");
    script.import("sklearn.preprocessing", "StandardScaler");
    let call = script.import(estimator.module, &estimator.call);
    script.line(&format!(
        "\n# Every step is fitted inside each fold.\none_hot = \
         OneHotEncoder(handle_unknown=\"ignore\", sparse_output=False)\npipeline = Pipeline([\n    \
         (\"fill\", make_column_transformer((SimpleImputer(), quantities), (one_hot, \
         categories))),\n    (\"scale\", StandardScaler()),\n    (\"model\", {call}),\n])"
    ));
}
