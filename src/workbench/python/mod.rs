//! The same run as a pandas and scikit-learn script. The user's text appears only in literals.

mod load;
mod script;
mod search;

use lab::tasks::Jobs;
use lab::{Error, Result};

use self::script::Script;
use super::loaded::LoadedTable;
use super::plan::TuningPlan;
use crate::workbench::settings::Settings;

pub fn script(settings: &Settings, jobs: Jobs) -> Result<String> {
    let loaded = LoadedTable::ask(settings, jobs)
        .ok_or_else(|| Error::Data("The table is still being read.".into()))?;
    let table = loaded.exportable()?;
    let plan = TuningPlan::new(table, settings).map_err(|refusal| refusal.error)?;
    let mut script = Script::default();
    load::write(&mut script, &loaded, table, settings);
    search::write(&mut script, table, &plan);
    Ok(script.finish())
}
