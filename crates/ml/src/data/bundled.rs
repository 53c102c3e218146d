//! Small real tables that are compiled into the crate.

use ndarray::Array2;

use super::{Dataset, Target};
use crate::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bundled {
    /// A short identifier.
    pub name: &'static str,
    pub title: &'static str,
    pub credit: &'static str,
    /// Comma-separated, with a header row and no quotes. The last column is the target.
    pub csv: &'static str,
}

pub const BUNDLED: &[Bundled] = &[
    Bundled {
        name: "iris",
        title: "Iris flowers",
        credit: "Measured by Edgar Anderson and published by R. A. Fisher (1936); scikit-learn's copy.",
        csv: include_str!("bundled/iris.csv"),
    },
    Bundled {
        name: "wine",
        title: "Italian wines",
        credit: "M. Forina and colleagues, from the UCI Machine Learning Repository; \
                 scikit-learn's copy.",
        csv: include_str!("bundled/wine.csv"),
    },
    Bundled {
        name: "diabetes",
        title: "Diabetes progression",
        credit: "Efron, Hastie, Johnstone and Tibshirani (2004); scikit-learn's unscaled copy.",
        csv: include_str!("bundled/diabetes.csv"),
    },
    Bundled {
        name: "penguins",
        title: "Palmer penguins",
        credit: "Collected by Kristen Gorman and the Palmer Station LTER; packaged by Horst, Hill \
                 and Gorman (2020), CC0.",
        csv: include_str!("bundled/penguins.csv"),
    },
];

impl Bundled {
    pub fn named(name: &str) -> Option<&'static Self> {
        BUNDLED.iter().find(|table| table.name == name)
    }

    /// The named table as a file; empty if there is no such table.
    pub fn bytes<'a>(name: &str) -> &'a [u8] {
        Self::named(name).map_or(&[], |table| table.csv.as_bytes())
    }

    /// The rows of a table whose features are all numbers. A target of words gives classes.
    pub fn dataset(&self) -> Result<Dataset> {
        let (mut cells, mut targets) = (Vec::new(), Vec::new());
        for (features, target) in self.csv.lines().skip(1).filter_map(|line| line.rsplit_once(','))
        {
            for feature in features.split(',') {
                cells.push(feature.parse::<f64>().map_err(|_| {
                    Error::Data(format!("The {} table has text columns.", self.name))
                })?);
            }
            targets.push(target);
        }
        let shape = (targets.len(), cells.len() / targets.len());
        let x = Array2::from_shape_vec(shape, cells).expect("rows of equal length");
        let values: Option<Vec<f64>> =
            targets.iter().map(|target| target.parse::<f64>().ok()).collect();
        Ok(Dataset::new(x, values.map_or_else(|| classes(&targets), Target::Values)))
    }
}

/// The tables list their rows class by class, in sorted order.
fn classes(targets: &[&str]) -> Target {
    let (mut labels, mut names) = (Vec::new(), Vec::new());
    for rows in targets.chunk_by(|one, next| one == next) {
        labels.resize(labels.len() + rows.len(), names.len() as u32);
        names.push(rows[0].to_string());
    }
    Target::Classes { labels, names }
}
