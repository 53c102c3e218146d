//! The course's tables against `references.json`, which the browser tests read too. Its numbers
//! were measured with NumPy and scikit-learn.

mod common;

use std::collections::BTreeMap;

use common::{column, run, table};
use lab::View;
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::Value as Json;
use testing::assert_close;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reference {
    experiment: String,
    settings: Json,
    checks: Vec<Check>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Check {
    table: String,
    /// Only the rows that have one of these values in each of these columns.
    #[serde(default, rename = "where")]
    only: BTreeMap<String, Vec<Json>>,
    /// How many were printed. With none, the numbers are exact.
    decimals: Option<i32>,
    columns: BTreeMap<String, Vec<f64>>,
}

impl Check {
    fn includes(&self, view: &View, row: usize) -> bool {
        self.only.iter().all(|(name, values)| {
            let cell = table(view, &self.table).column(name).unwrap()[row];
            values.iter().any(|value| match value {
                Json::String(text) => *text == cell.to_string(),
                number => number.as_f64() == cell.number(),
            })
        })
    }

    fn assert_holds(&self, view: &View, context: &str) {
        // Half of the last printed unit, and a little for a value that lies exactly between two.
        let tolerance = self.decimals.map_or(0.0, |decimals| 0.500_001 * 10f64.powi(-decimals));
        for (name, expected) in &self.columns {
            let rows = column(view, &self.table, name).into_iter().enumerate();
            let actual: Vec<f64> =
                rows.filter(|&(row, _)| self.includes(view, row)).map(|(_, cell)| cell).collect();
            assert_close(&actual, expected, tolerance, &format!("{context}: {name}"));
        }
    }
}

#[test]
fn each_experiment_gives_its_reference_tables() {
    let references: Vec<Reference> = serde_json::from_str(include_str!("references.json")).unwrap();
    references.par_iter().for_each(|Reference { experiment, settings, checks }| {
        let view = run(experiment, settings.clone());
        for check in checks {
            check.assert_holds(&view, &format!("{experiment} {settings}"));
        }
    });
}
