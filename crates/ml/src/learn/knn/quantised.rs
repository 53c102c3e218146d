//! Brute force for Euclidean distances, with a lower bound computed in 16-bit integers.
//!
//! Rows are centred, scaled, projected onto a ball if they lie outside it, and rounded. Projecting
//! never lengthens a distance and rounding adds at most √columns, so the rounded rows give a lower
//! bound, eight products to an instruction. The rows that it ranks first are measured exactly,
//! and then any others that it cannot rule out.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use wide::bytemuck::{cast, cast_slice, cast_slice_mut};
use wide::{i16x8, i32x4, i32x8};

use super::nearest::{Neighbour, Norm};
use crate::learn::bits::set_bits;
use crate::learn::linalg::Rows;
use crate::stats;

/// The ball's radius in rounded units. One and a half times its square fits 32 bits.
const RADIUS: f64 = 32_000.0;
/// Rows that the ball's size is judged from.
const SAMPLE: usize = 100;
/// A register tile is this many training rows by this many queries.
const PANEL: usize = 8;
const QUERIES: usize = 4;
/// The queries that share one pass over the training rows.
pub const GROUP: usize = 4 * QUERIES;

/// Two neighbouring columns of one rounded row.
type Pair = [i16; 2];

struct Quantiser {
    centre: Vec<f64>,
    scale: f64,
}

pub struct QuantisedSearch<'a> {
    train: Rows<'a>,
    quantiser: Quantiser,
    /// The rounded rows, a panel at a time, pair by pair.
    panels: Vec<[Pair; PANEL]>,
    /// Each row's score before any product is added. The last panel's padding has the lowest.
    starts: Vec<[i32; PANEL]>,
    /// For each query in hand, each row's score.
    scores: Vec<i32x8>,
}

impl Quantiser {
    /// Medians and a quantile, so that a few outliers do not cost all other rows their precision.
    fn fit(train: Rows) -> Self {
        let [a, b, c] = [1, 2, 3].map(|quarter| train.get(quarter * train.count() / 4));
        let median =
            |column: usize| c[column].clamp(a[column].min(b[column]), a[column].max(b[column]));
        let centre: Vec<f64> = (0..train.columns()).map(median).collect();
        let length = |row| Norm::Euclidean.between(train.get(row), &centre).sqrt();
        let lengths: Vec<f64> =
            (0..train.count()).step_by(train.count().div_ceil(SAMPLE)).map(length).collect();
        let radius = 1.5 * stats::quantile(&lengths, 0.97);
        Self {
            centre,
            scale: if (1e-100..1e100).contains(&radius) { RADIUS / radius } else { 1.0 },
        }
    }

    /// Writes the rounded row and returns its squared norm; `None` if its own is not finite.
    #[inline(never)]
    fn apply(&self, row: &[f64], out: &mut [Pair]) -> Option<i32> {
        // Adding this leaves the nearest whole number in the lowest bits.
        const ROUNDER: f64 = (3_u64 << 51) as f64;
        let length = Norm::Euclidean.between(row, &self.centre).sqrt();
        let scale = self.scale.min(RADIUS / length);
        let out: &mut [i16] = cast_slice_mut(out);
        for ((cell, value), centre) in out.iter_mut().zip(row).zip(&self.centre) {
            *cell = ((value - centre) * scale + ROUNDER).to_bits() as i16;
        }
        length.is_finite().then(|| out.iter().map(|&cell| i32::from(cell).pow(2)).sum())
    }

    /// A row's score is its rounded dot product with the query, less half of its squared norm. It
    /// can be within the squared `distance` only if its score is above this.
    fn threshold(&self, query_norm: i32, distance: f64) -> i32 {
        let length = distance.sqrt() * self.scale + (self.centre.len() as f64).sqrt() + 1.0;
        ((f64::from(query_norm) - length * length) / 2.0 - 2.0) as i32
    }
}

impl<'a> QuantisedSearch<'a> {
    /// `None` if the values are too large to be quantised.
    pub fn new(train: Rows<'a>) -> Option<Self> {
        let quantiser = Quantiser::fit(train);
        let (count, pairs) = (train.count().div_ceil(PANEL), train.columns().div_ceil(2));
        let mut panels = vec![[[0; 2]; PANEL]; count * pairs];
        let mut starts = vec![[i32::MIN; PANEL]; count];
        let mut rounded = vec![[0; 2]; pairs];
        for row in 0..train.count() {
            let (panel, lane) = (row / PANEL, row % PANEL);
            starts[panel][lane] = -quantiser.apply(train.get(row), &mut rounded)? / 2;
            for (lanes, &pair) in panels[panel * pairs..].iter_mut().zip(&rounded) {
                lanes[lane] = pair;
            }
        }
        Some(Self { train, quantiser, panels, starts, scores: vec![i32x8::ZERO; GROUP * count] })
    }

    /// Hands `visit` the nearest rows of each of up to [`GROUP`] queries.
    pub fn search(
        &mut self,
        queries: &[&[f64]],
        count: usize,
        visit: &mut dyn FnMut(&[Neighbour]),
    ) {
        let norms = self.score(queries);
        let mut nearest = Vec::with_capacity(2 * count);
        for ((query, norm), scores) in
            queries.iter().zip(norms).zip(self.scores.chunks(self.starts.len()))
        {
            let cut = if norm.is_some() { leading_score(scores, count) } else { i32::MIN };
            nearest.clear();
            self.measure(query, scores, cut..=i32::MAX, count, &mut nearest);
            let threshold = |norm| self.quantiser.threshold(norm, nearest[count - 1].reach());
            if let Some(threshold) = norm.map(threshold).filter(|&threshold| threshold < cut) {
                self.measure(query, scores, threshold..=cut - 1, count, &mut nearest);
            }
            visit(&nearest);
        }
    }

    /// Writes the queries' scores, and returns their rounded norms.
    #[inline(never)]
    fn score(&mut self, queries: &[&[f64]]) -> Vec<Option<i32>> {
        let (panels, pairs) = (self.starts.len(), self.train.columns().div_ceil(2));
        let mut tiles = vec![[0; QUERIES]; queries.len().div_ceil(QUERIES) * pairs];
        let (mut rounded, mut norms) = (vec![[0; 2]; pairs], Vec::with_capacity(GROUP));
        for (index, query) in queries.iter().enumerate() {
            norms.push(self.quantiser.apply(query, &mut rounded));
            for (lanes, &pair) in tiles[index / QUERIES * pairs..].iter_mut().zip(&rounded) {
                lanes[index % QUERIES] = cast(pair);
            }
        }
        for (index, (panel, &start)) in self.panels.chunks(pairs).zip(&self.starts).enumerate() {
            for (tile, scores) in tiles.chunks(pairs).zip(self.scores.chunks_mut(QUERIES * panels))
            {
                let sums = products(panel, tile, cast(start));
                for query in 0..QUERIES {
                    scores[query * panels + index] = cast(sums[query]);
                }
            }
        }
        norms
    }

    /// Adds the rows whose scores are in the range, and keeps the `count` nearest, in order.
    #[inline(never)]
    fn measure(
        &self,
        query: &[f64],
        scores: &[i32x8],
        range: RangeInclusive<i32>,
        count: usize,
        nearest: &mut Vec<Neighbour>,
    ) {
        let (low, high) = (i32x8::splat(*range.start()), i32x8::splat(*range.end()));
        // One bit for each of 64 rows, so that there are few branches.
        for (word, scores) in scores.chunks(64 / PANEL).enumerate() {
            let bits = scores.iter().rev().fold(0, |bits: u64, &scores| {
                let outside = scores.simd_lt(low) | scores.simd_gt(high);
                bits << PANEL | u64::from(!outside.to_bitmask() as u8)
            });
            for row in set_bits(bits).map(|bit| 64 * word + bit) {
                if row < self.train.count() {
                    let distance = Norm::Euclidean.between(query, self.train.get(row));
                    nearest.push(Neighbour::new(distance, row));
                }
            }
        }
        nearest.sort_unstable();
        nearest.truncate(count);
    }
}

/// Adds each query's dot product with each of the panel's rows to that row's start.
#[inline(always)]
fn products(
    panel: &[[Pair; PANEL]],
    queries: &[[i32; QUERIES]],
    start: [i32x4; 2],
) -> [[i32x4; 2]; QUERIES] {
    let mut sums = [start; QUERIES];
    for (&rows, queries) in panel.iter().zip(queries) {
        let rows: [i16x8; 2] = cast(rows);
        for (sums, &query) in sums.iter_mut().zip(queries) {
            let query: i16x8 = cast(i32x4::splat(query));
            sums[0] += rows[0].dot(query);
            sums[1] += rows[1].dot(query);
        }
    }
    sums
}

/// A score that at least `count` rows reach, and seldom many more.
///
/// The rows are dealt into four groups for each neighbour, and the score is found by bisection
/// among the groups' maxima.
#[inline(never)]
fn leading_score(scores: &[i32x8], count: usize) -> i32 {
    let mut rounds = scores.chunks((4 * count).div_ceil(PANEL));
    let mut maxima = rounds.next().unwrap_or_default().to_vec();
    for round in rounds {
        maxima.iter_mut().zip(round).for_each(|(most, &scores)| *most = (*most).max(scores));
    }
    let first: &[i32] = &cast_slice(&maxima)[..count];
    let mut low = first.iter().copied().min().unwrap_or(i32::MIN);
    let mut high = maxima.iter().fold(i32x8::splat(low), |most, &own| most.max(own)).reduce_max();
    while low < high {
        let middle = low + (high.abs_diff(low) / 2) as i32;
        let above =
            maxima.iter().fold(i32x8::ZERO, |sum, own| sum - own.simd_gt(i32x8::splat(middle)));
        match (above.reduce_add() as usize).cmp(&count) {
            Ordering::Less => high = middle,
            Ordering::Equal => return middle + 1,
            Ordering::Greater => low = middle + 1,
        }
    }
    low
}
