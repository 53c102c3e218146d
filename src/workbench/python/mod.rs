//! The same run as a pandas and scikit-learn script. The user's text appears only in literals.

mod search;

use lab::tasks::Jobs;
use lab::{Error, Result};

use super::plan::{self, TuningPlan};
use crate::python_script::Script;
use crate::user_table::{self, LoadedTable};
use crate::workbench::settings::Settings;

pub fn script(settings: &Settings, jobs: Jobs) -> Result<String> {
    let loaded = LoadedTable::ask(
        &settings.table,
        plan::preferred_task(&settings.search),
        plan::in_time_order(&settings.search),
        jobs,
    )
    .ok_or_else(|| Error::Data("The table is still being read.".into()))?;
    let table = loaded.exportable()?;
    let plan = TuningPlan::new(table, &settings.search).map_err(|refusal| refusal.error)?;
    let mut script = Script::default();
    user_table::python::write(&mut script, &loaded, table, &settings.table);
    search::write(&mut script, table, &plan);
    Ok(script.finish())
}
