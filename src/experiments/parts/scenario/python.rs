//! A lesson's script for a table: the workbench's reader and pipeline, and then the lesson's lines.

use ml::split::Splitter;
use tuning::Model;

use super::OwnTable;
use crate::python_script::Script;
use crate::{user_table, workbench};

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
        workbench::pipeline_and_splitters(&mut script, self.description(), model, splitters);
        for (module, name) in imports {
            script.import(module, name);
        }
        script.body += body;
        script.finish()
    }
}
