//! The same run as a pandas and scikit-learn script. The user's text appears only in literals.

mod search;

use lab::tasks::Jobs;
use lab::{Error, Result};

use super::plan::TuningPlan;
use super::rehearsal;
use crate::python_script::Script;
use crate::user_table;
use crate::workbench::settings::Settings;

pub fn script(settings: &Settings, jobs: Jobs) -> Result<String> {
    let loaded =
        settings.load(jobs).ok_or_else(|| Error::Data("The table is still being read.".into()))?;
    let table = loaded.exportable()?;
    // A table that cannot be run here has no rehearsal, and takes five folds.
    let rehearsed = loaded
        .usable()
        .ok()
        .and_then(|table| rehearsal::plan(&loaded, table, &settings.search, jobs).ok()?);
    let plan =
        rehearsed.map_or_else(|| TuningPlan::new(table, &settings.search), |own| Ok(own.plan));
    let plan = plan.map_err(|refusal| refusal.error)?;
    let mut script = Script::default();
    user_table::python::write(&mut script, &loaded, table, &settings.table);
    search::write(&mut script, table, &plan);
    Ok(script.finish())
}
