//! The arithmetic: cells, fits, time, and the chance that random draws reach the top share.

use lab::{Error, Result};
use tuning::{Budget, FirstRung, halving_schedule};

use super::settings::Settings;

const MAX_CELLS: f64 = 2e9;

pub struct Cost {
    pub name: &'static str,
    pub fits: f64,
    pub seconds: f64,
}

pub fn cells(settings: &Settings) -> Result<f64> {
    let cells = libm::pow(settings.values_per_axis as f64, settings.axes as f64);
    if cells > MAX_CELLS {
        return Err(Error::Limit(format!(
            "\"{}\" to the power of \"{}\" must be at most {}, not {}.",
            Settings::values_per_axis,
            Settings::axes,
            text::whole(MAX_CELLS),
            text::short(cells)
        )));
    }
    Ok(cells)
}

/// A grid, a hold-out around it, nested CV, nested CV with the final search, and halving.
pub fn costs(settings: &Settings) -> Result<[Cost; 5]> {
    let (cells, folds, rows) = (cells(settings)?, settings.folds, settings.rows);
    let search = cells * folds as f64 + 1.0;
    let nested = settings.outer_folds as f64 * search;
    let budget = Budget { rows, folds, classes: 2 };
    let rungs = halving_schedule(cells as usize, settings.factor, FirstRung::Exhaust, budget)?;
    let halving = |weight: &dyn Fn(usize) -> f64| {
        rungs
            .iter()
            .map(|rung| rung.candidates as f64 * folds as f64 * weight(rung.rows))
            .sum::<f64>()
            + 1.0
    };
    let cost = |name, fits| Cost { name, fits, seconds: fits * settings.seconds_per_fit };
    Ok([
        cost("grid", search),
        cost("holdout", search),
        cost("nested", nested),
        cost("nested-and-final", nested + search),
        Cost {
            fits: halving(&|_| 1.0),
            ..cost("halving", halving(&|rung_rows| rung_rows as f64 / rows as f64))
        },
    ])
}

/// That at least one of the draws lands in the top share of the space.
pub fn chance(top: f64, draws: usize) -> f64 {
    1.0 - libm::pow(1.0 - top, draws as f64)
}

/// A percentage with three significant digits.
pub fn share(share: f64) -> String {
    format!("{}%", text::short(100.0 * share))
}
