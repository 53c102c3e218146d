use ndarray::Array2;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum TaskType {
    Classification,
    Regression,
}

/// What is to be predicted, one entry per row.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Target {
    /// Labels index `names`, which are in sorted order. A subset of rows may lack some classes.
    Classes {
        labels: Vec<u32>,
        names: Vec<String>,
    },
    Values(Vec<f64>),
}

impl Target {
    /// Classes named 0, 1, … up to `count`.
    pub fn numbered(labels: Vec<u32>, count: usize) -> Self {
        Self::Classes { labels, names: (0..count).map(|class| class.to_string()).collect() }
    }

    pub fn rows(&self) -> usize {
        match self {
            Self::Classes { labels, .. } => labels.len(),
            Self::Values(values) => values.len(),
        }
    }

    pub fn task_type(&self) -> TaskType {
        match self {
            Self::Classes { .. } => TaskType::Classification,
            Self::Values(_) => TaskType::Regression,
        }
    }

    /// The class of each row; empty for regression.
    pub fn labels(&self) -> &[u32] {
        match self {
            Self::Classes { labels, .. } => labels,
            Self::Values(_) => &[],
        }
    }

    /// The name of each class; empty for regression.
    pub fn class_names(&self) -> &[String] {
        match self {
            Self::Classes { names, .. } => names,
            Self::Values(_) => &[],
        }
    }

    /// Rows per class, zero for a class that these rows lack.
    pub fn class_counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.class_names().len()];
        for &label in self.labels() {
            counts[label as usize] += 1;
        }
        counts
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        match self {
            Self::Classes { labels, names } => {
                Self::Classes { labels: pick(labels, rows), names: names.clone() }
            }
            Self::Values(values) => Self::Values(pick(values, rows)),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Dataset {
    /// Row-major features. NaN is a missing value.
    pub x: Array2<f64>,
    pub y: Target,
    /// Each row's group, numbered in the sorted order of the groups' names.
    pub groups: Option<Vec<u32>>,
    /// Ascending columns of `x` that hold category codes, numbered in the sorted order of their
    /// names.
    pub categorical: Vec<usize>,
}

impl Dataset {
    pub fn new(x: Array2<f64>, y: Target) -> Self {
        Self { x, y, groups: None, categorical: Vec::new() }
    }

    pub fn rows(&self) -> usize {
        self.x.nrows()
    }

    /// The given rows, in the given order.
    pub fn select(&self, rows: &[usize]) -> Self {
        let x = self.x.as_standard_layout();
        let (all, width) = (x.as_slice().unwrap_or_default(), x.ncols());
        let mut cells = Vec::with_capacity(rows.len() * width);
        rows.iter().for_each(|&row| cells.extend_from_slice(&all[row * width..][..width]));
        Self {
            x: Array2::from_shape_vec((rows.len(), width), cells).expect("rows of equal length"),
            y: self.y.select(rows),
            groups: self.groups_of(rows),
            categorical: self.categorical.clone(),
        }
    }

    pub fn groups_of(&self, rows: &[usize]) -> Option<Vec<u32>> {
        self.groups.as_ref().map(|groups| pick(groups, rows))
    }
}

/// The items at these positions, in their order.
pub fn pick<T: Copy>(items: &[T], rows: &[usize]) -> Vec<T> {
    rows.iter().map(|&row| items[row]).collect()
}
