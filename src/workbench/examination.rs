//! What the shell must know of a file before it lets that file replace the one on show.

use lab::tasks::Jobs;
use lab::{SettingValues, TypedSettings};
use serde::Serialize;
use serde_json::Value as Json;
use table::{Diagnostic, fold_name};
use tsify::Tsify;

use super::settings::Settings;
use crate::user_table::{Refusal, TableSettings};

#[derive(Debug, Serialize, Tsify)]
pub struct Examination {
    /// Unknown while the file cannot be split into columns.
    pub columns: Option<Vec<String>>,
    /// Why no answer of the reader's could make this file a table.
    pub refusal: Option<String>,
    pub unfit: Vec<UnfitSetting>,
}

/// A setting that does not suit the file.
#[derive(Debug, Serialize, Tsify)]
pub struct UnfitSetting {
    pub setting: &'static str,
    /// What is left of its value.
    pub text: String,
    /// The columns that it names in vain.
    pub columns: Vec<String>,
}

/// `None` until the file has been read.
pub fn examine(values: &SettingValues, jobs: Jobs) -> Option<Examination> {
    let settings = Settings::from_values(values);
    let loaded = settings.load(jobs)?;
    // The same table, saved again as UTF-8 or as a workbook, would be misread with these.
    let needless = [
        (TableSettings::encoding, loaded.is_utf8()),
        (TableSettings::decimal, loaded.sheet().is_some()),
    ];
    let mut unfit = Vec::new();
    for (setting, is_needless) in needless {
        if is_needless && !values.words(setting).is_empty() {
            unfit.push(UnfitSetting { setting, text: String::new(), columns: Vec::new() });
        }
    }
    let Some(table) = loaded.table() else {
        // A table that is too large is kept, for its subsample or its Python.
        let is_final = |diagnostic: &&Diagnostic| {
            diagnostic.fixes().is_empty() && !matches!(diagnostic, Diagnostic::TooLarge { .. })
        };
        let refusal = loaded.usable().err().filter(is_final);
        let refusal = refusal.map(|own| Refusal::of(own, &settings.table).error.to_string());
        return Some(Examination { columns: None, refusal, unfit });
    };
    let columns: Vec<String> = table.columns.iter().map(|column| column.name.clone()).collect();
    let folded: Vec<String> = columns.iter().map(|name| fold_name(name)).collect();
    for setting in Settings::declarations() {
        let names = values.words(setting.name).iter().filter(|_| setting.names_columns).cloned();
        let (kept, columns): (Vec<_>, Vec<_>) =
            names.partition(|name| TableSettings::fits(setting.name, name, &folded));
        if !columns.is_empty() {
            let text = if kept.is_empty() { String::new() } else { Json::from(kept).to_string() };
            unfit.push(UnfitSetting { setting: setting.name, text, columns });
        }
    }
    Some(Examination { columns: Some(columns), refusal: None, unfit })
}
