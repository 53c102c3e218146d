//! A table of noise whose size, target and width follow from a seed, and ways to change it.

pub mod kinds;

use checks::{ColumnKind, Finding, Folds};
use ml::data::Target;
use ml::random::Generator;

use crate::common::{Made, noise, probes, quantity, run, target};

pub const SHARES: [&[f64]; 6] = [&[], &[0.5, 0.5], &[0.3, 0.3, 0.4], &[], &[0.88, 0.12], &[0.2; 5]];

pub struct Table {
    pub random: Generator,
    pub rows: usize,
    pub shares: &'static [f64],
    pub columns: Vec<Made>,
    /// The target, before it is cut into classes.
    pub values: Vec<f64>,
    /// The column that a finding must name.
    pub planted: Option<usize>,
}

impl Table {
    /// Noise in every column and in the target.
    pub fn new(seed: u64) -> Self {
        let mut random = Generator::new(seed);
        let rows = [120, 200, 300, 600][random.integer(4) as usize];
        let width = [2, 3, 5, 12][random.integer(4) as usize];
        let (columns, values) = (noise(&mut random, rows, width), random.normals(rows));
        Self { random, rows, shares: SHARES[seed as usize % 6], columns, values, planted: None }
    }

    pub fn among<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.integer(items.len() as u64) as usize]
    }

    pub fn each(&mut self, mut value: impl FnMut(usize, f64) -> f64) -> Vec<f64> {
        (0..self.rows).map(|row| value(row, self.random.normal())).collect()
    }

    pub fn plant(&mut self, column: Made) {
        let at = self.random.integer(self.columns.len() as u64 + 1) as usize;
        self.columns.insert(at, column);
        self.planted = Some(at);
    }

    pub fn add_signal(&mut self, values: &[f64], weight: f64) {
        self.values.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
    }

    pub fn use_first_column(&mut self, weights: &[f64]) {
        let weight = self.among(weights);
        self.add_signal(&self.columns[0].values.clone(), weight);
    }

    pub fn reorder(&mut self, order: &[usize]) {
        let columns = self.columns.iter_mut().map(|column| &mut column.values);
        for values in columns.chain([&mut self.values]) {
            *values = order.iter().map(|&row| values[row]).collect();
        }
    }

    pub fn maybe_shuffle(&mut self) {
        let order = self.random.permutation(self.rows);
        if self.among(&[false, true]) {
            self.reorder(&order);
        }
    }

    /// Gives each run of `size` rows one target and similar features, and returns their subjects.
    pub fn make_subjects(&mut self, size: usize) -> Vec<f64> {
        let spread = self.among(&[0.1, 0.2, 0.3]);
        self.columns.extend(noise(&mut self.random, self.rows, 2));
        for at in 0..self.columns.len() {
            let own = self.columns[at].values.clone();
            self.columns[at].values = self.each(|row, z| own[row / size * size] + spread * z);
        }
        self.values = (0..self.rows).map(|row| self.values[row / size * size]).collect();
        self.each(|row, _| (row / size) as f64)
    }

    pub fn levels(&mut self, count: usize) -> Vec<f64> {
        (0..self.rows).map(|_| self.random.integer(count as u64) as f64).collect()
    }

    pub fn walk(&mut self) -> Vec<f64> {
        let mut position = 0.0;
        self.each(|_, step| {
            position += step;
            position
        })
    }

    pub fn target(&self) -> Target {
        target(&self.values, self.shares)
    }

    pub fn findings(&self) -> Vec<Finding> {
        run(&self.columns, &self.target(), Folds::Shuffled, probes(&self.target()))
    }
}

pub fn left_out(column: Made) -> Made {
    Made { is_feature: false, ..column }
}

pub fn days(rows: usize) -> Made {
    Made { kind: ColumnKind::Date, ..quantity((0..rows).map(|row| row as f64).collect()) }
}
