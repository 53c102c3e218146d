//! What happens to the columns before a learner sees them. Every step is fitted on the training
//! rows alone, and then applied to both sides.

mod imputer;
mod one_hot;
mod row_major;
mod scaler;
mod selection;

pub use imputer::Imputer;
pub use scaler::{StandardScaler, column_means};
pub use selection::{SelectKBest, f_scores};

use ndarray::{Array2, ArrayView2};
use serde::{Deserialize, Serialize};
use wide::f64x8;

use crate::data::{Dataset, Target};
use crate::split::Split;
use crate::{Error, Result};

/// The most cells that one-hot encoding may widen a split to.
const MAX_CELLS: f64 = 5e7;

/// Imputation and one-hot encoding, then the optional steps in this order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pipeline {
    pub scale: bool,
    /// How many columns to keep, by their F scores.
    pub keep: Option<usize>,
}

/// Both sides of a split, row-major and finite.
#[derive(Debug, Clone, PartialEq)]
pub struct Prepared {
    pub train: Array2<f64>,
    pub test: Array2<f64>,
    /// The training rows' targets.
    pub target: Target,
    /// The test rows' targets.
    pub truth: Target,
}

impl Pipeline {
    pub fn prepare(&self, data: &Dataset, split: &Split) -> Result<Prepared> {
        self.prepare_for(data, data, split)
    }

    /// The split's test rows are those of `tested`, which has the same columns as `data`.
    pub fn prepare_for(&self, data: &Dataset, tested: &Dataset, split: &Split) -> Result<Prepared> {
        if split.train.is_empty() {
            return Err(Error::Data("There are no rows to train on.".into()));
        }
        if self.keep == Some(0) {
            return Err(Error::argument("keep", "must leave at least 1 column, not 0"));
        }
        let imputer = Imputer::fit(data, &split.train);
        check_width(imputer.width(), data, split)?;
        let mut train = imputer.transform(data, &split.train);
        let mut test = imputer.transform(tested, &split.test);
        let target = data.y.select(&split.train);
        if self.scale {
            let scaler = StandardScaler::fit(train.view());
            (train, test) = (scaler.transform(train), scaler.transform(test));
        }
        if let Some(keep) = self.keep.filter(|&keep| keep < train.ncols()) {
            let selection = SelectKBest::fit(train.view(), &target, keep);
            (train, test) = (selection.transform(train), selection.transform(test));
        }
        if !(is_finite(train.view()) && is_finite(test.view())) {
            return Err(Error::Data("A column holds values too large to compute with.".into()));
        }
        Ok(Prepared { train, test, target, truth: tested.y.select(&split.test) })
    }
}

fn check_width(width: usize, data: &Dataset, split: &Split) -> Result<()> {
    if width == 0 {
        return Err(Error::Data(
            "No column is left to learn from: none has a value in the training rows.".into(),
        ));
    }
    let rows = split.train.len() + split.test.len();
    if width > data.x.ncols() && rows as f64 * width as f64 > MAX_CELLS {
        return Err(Error::Limit(format!(
            "With one column per category, {} have {}, which is over the limit of {} cells. Leave \
             out the text columns with the most categories.",
            text::plural(rows, "row"),
            text::plural(width, "column"),
            text::whole(MAX_CELLS),
        )));
    }
    Ok(())
}

fn is_finite(x: ArrayView2<f64>) -> bool {
    let (blocks, rest) = row_major::cells(x).as_chunks();
    // Zero times anything but a finite number is NaN.
    let zeros = blocks.iter().fold(f64x8::ZERO, |sum, &block| sum + f64x8::from(block) * 0.0);
    zeros.to_array().iter().chain(rest).all(|value| value.is_finite())
}
