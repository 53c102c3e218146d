//! Synthetic data, drawn as scikit-learn's `make_classification` and `make_moons` draw it.

use std::f64::consts::PI;

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::{Dataset, Target};
use crate::random::{Generator, RandomState};
use crate::{Error, Result};

const CLUSTERS_PER_CLASS: usize = 2;
/// The share of rows whose label is drawn afresh, by default.
const LABEL_NOISE: f64 = 0.01;
/// Only this many coordinates of the clusters' corners are drawn so as to differ.
const DISTINCT_BITS: usize = 30;
/// The most numbers in one draw, the clusters' mixing matrices included.
const MAX_CELLS: f64 = 5e7;

/// Normal clusters, two per class, at corners of a cube. `redundant` columns are combinations of
/// the `informative` ones, and the rest of the `features` are noise.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Classification {
    pub rows: usize,
    pub features: usize,
    pub informative: usize,
    pub redundant: usize,
    pub classes: usize,
    pub seed: u32,
}

/// The distribution from which rows are drawn, fixed by the seed.
struct Population {
    corners: Vec<Vec<f64>>,
    /// Per cluster, informative × informative.
    mixings: Vec<Vec<f64>>,
    /// Informative × redundant.
    combinations: Vec<f64>,
    column_order: Vec<usize>,
}

impl Classification {
    pub fn draw(&self) -> Result<Dataset> {
        self.draw_with_label_noise(LABEL_NOISE)
    }

    /// This share of the labels is drawn afresh: scikit-learn's `flip_y`.
    pub fn draw_with_label_noise(&self, share: f64) -> Result<Dataset> {
        self.check(0)?;
        Ok(self.sample(share, 0).0)
    }

    /// The dataset, and `rows` more from the same distribution on which to measure true scores.
    pub fn draw_with_fresh(&self, rows: usize) -> Result<(Dataset, Dataset)> {
        self.check(rows)?;
        let (data, population) = self.sample(LABEL_NOISE, rows);
        let mut generator = Generator::from_entropy(&[self.seed, 1]);
        let mut cells = Vec::with_capacity(rows * self.features);
        let mut labels = Vec::with_capacity(rows);
        for cluster in (0..self.clusters()).cycle().take(rows) {
            let normals = generator.normals(self.features - self.redundant);
            let (signal, noise) = normals.split_at(self.informative);
            population.push_row(cluster, signal, noise, &mut cells);
            labels.push(if generator.random() < LABEL_NOISE {
                generator.integer(self.classes as u64) as u32
            } else {
                (cluster % self.classes) as u32
            });
        }
        Ok((data, dataset(cells, self.features, labels, self.classes)))
    }

    fn clusters(&self) -> usize {
        self.classes.saturating_mul(CLUSTERS_PER_CLASS)
    }

    fn check(&self, fresh_rows: usize) -> Result<()> {
        let at_least = |name, value: usize, least: usize, reason: &str| {
            if value >= least {
                return Ok(());
            }
            Err(Error::argument(name, format!("must be at least {least}{reason}, not {value}")))
        };
        at_least("rows", self.rows, 1, "")?;
        at_least("classes", self.classes, 1, "")?;
        let bits = (self.clusters() - 1).ilog2() as usize + 1;
        at_least("informative", self.informative, bits, " to give each class two clusters")?;
        let useful = self.informative.saturating_add(self.redundant);
        at_least("features", self.features, useful, " to hold the informative and redundant ones")?;
        let mixing_rows = self.clusters() as f64 * self.informative as f64;
        let cells = (self.rows as f64 + fresh_rows as f64 + mixing_rows) * self.features as f64;
        if cells > MAX_CELLS {
            return Err(Error::Limit(format!(
                "Drawing this dataset takes {} numbers, and the limit is {}.",
                text::whole(cells),
                text::whole(MAX_CELLS)
            )));
        }
        Ok(())
    }

    /// The matrix has room for `spare_rows` more, so that they can be added without a copy.
    fn sample(&self, label_noise: f64, spare_rows: usize) -> (Dataset, Population) {
        let Self { rows, features, informative, redundant, classes, seed } = *self;
        let noise_width = features - informative - redundant;
        let random = &mut RandomState::new(seed);
        let corners = corners(self.clusters(), informative, random);
        let signal = normals(rows * informative, random);
        let mixings = corners.iter().map(|_| weights(informative * informative, random)).collect();
        let combinations = weights(informative * redundant, random);
        // The noise is drawn into the matrix itself, so that a large one is held only once.
        let mut cells = Vec::with_capacity((rows + spare_rows) * features);
        for _ in 0..rows {
            cells.extend((0..noise_width).map(|_| random.normal()));
            cells.resize(cells.len() + informative + redundant, 0.0);
        }

        let clusters = self.cluster_of_each_row();
        let mut labels: Vec<u32> = clusters.iter().map(|own| (own % classes) as u32).collect();
        let relabelled: Vec<usize> = (0..rows).filter(|_| random.uniform() < label_noise).collect();
        for row in relabelled {
            labels[row] = random.below(classes as u64) as u32;
        }

        let row_order = random.permutation(rows);
        let column_order = random.permutation(features);
        let population = Population { corners, mixings, combinations, column_order };
        let mut mixed = Vec::with_capacity(features);
        for (row, cells) in cells.chunks_exact_mut(features).enumerate() {
            let signal = &signal[row * informative..][..informative];
            mixed.clear();
            population.push_row(clusters[row], signal, &cells[..noise_width], &mut mixed);
            cells.copy_from_slice(&mixed);
        }
        reorder(&mut cells, features, row_order.clone());
        let labels = row_order.iter().map(|&row| labels[row]).collect();
        (dataset(cells, features, labels, classes), population)
    }

    fn cluster_of_each_row(&self) -> Vec<usize> {
        let count = self.clusters();
        // Rounding can put this one below the exact quotient, and does so in scikit-learn too.
        let even = (self.rows as f64 * (1.0 / self.classes as f64)) as usize / CLUSTERS_PER_CLASS;
        let leftover = self.rows - even * count;
        let size = |cluster| even + leftover / count + usize::from(cluster < leftover % count);
        (0..count).flat_map(|cluster| std::iter::repeat_n(cluster, size(cluster))).collect()
    }
}

impl Population {
    /// Turns standard normal draws into a row of the given cluster.
    fn push_row(&self, cluster: usize, signal: &[f64], noise: &[f64], cells: &mut Vec<f64>) {
        let mut row = product(signal, &self.mixings[cluster]);
        row.iter_mut().zip(&self.corners[cluster]).for_each(|(value, shift)| *value += shift);
        row.extend(product(&row, &self.combinations));
        row.extend(noise);
        cells.extend(self.column_order.iter().map(|&column| row[column]));
    }
}

/// Two interleaved half circles, blurred by normal noise with SD `noise`.
pub fn moons(rows: usize, noise: f64, seed: u32) -> Dataset {
    let upper = rows / 2;
    let mut random = RandomState::new(seed);
    let order = random.permutation(rows);
    let mut cells = Vec::with_capacity(2 * rows);
    for &row in &order {
        let (step, count) = if row < upper { (row, upper) } else { (row - upper, rows - upper) };
        let (y, x) = libm::sincos(step as f64 * (PI / (count - 1).max(1) as f64));
        let point = if row < upper { [x, y] } else { [1.0 - x, 1.0 - y - 0.5] };
        cells.extend(point.map(|value| value + noise * random.normal()));
    }
    dataset(cells, 2, order.iter().map(|&row| u32::from(row >= upper)).collect(), 2)
}

fn corners(count: usize, dimensions: usize, random: &mut RandomState) -> Vec<Vec<f64>> {
    let side = |bit: u64| 2.0 * bit as f64 - 1.0;
    let bits = dimensions.min(DISTINCT_BITS);
    let mut corners: Vec<Vec<f64>> =
        (0..count).map(|_| (bits..dimensions).map(|_| side(random.below(2))).collect()).collect();
    let codes = random.sample_without_replacement(1 << bits, count);
    for (corner, code) in corners.iter_mut().zip(codes) {
        corner.extend((0..bits).rev().map(|bit| side((code >> bit) & 1)));
    }
    corners
}

/// Moves row `order[at]` to `at`, in place, by following each cycle of the permutation.
fn reorder(cells: &mut [f64], width: usize, mut order: Vec<usize>) {
    let mut first = vec![0.0; width];
    for start in 0..order.len() {
        first.copy_from_slice(&cells[start * width..][..width]);
        let mut at = start;
        while order[at] != start {
            let from = std::mem::replace(&mut order[at], at);
            cells.copy_within(from * width..(from + 1) * width, at * width);
            at = from;
        }
        order[at] = at;
        cells[at * width..][..width].copy_from_slice(&first);
    }
}

fn normals(count: usize, random: &mut RandomState) -> Vec<f64> {
    (0..count).map(|_| random.normal()).collect()
}

/// Uniform on (−1, 1).
fn weights(count: usize, random: &mut RandomState) -> Vec<f64> {
    (0..count).map(|_| 2.0 * random.uniform() - 1.0).collect()
}

/// A row vector times a row-major matrix.
fn product(vector: &[f64], matrix: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; matrix.len() / vector.len()];
    for (value, row) in vector.iter().zip(matrix.chunks(sums.len().max(1))) {
        sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += value * weight);
    }
    sums
}

fn dataset(cells: Vec<f64>, columns: usize, labels: Vec<u32>, classes: usize) -> Dataset {
    let x = Array2::from_shape_vec((labels.len(), columns), cells).expect("one row per label");
    Dataset::new(x, Target::numbered(labels, classes))
}
