//! Brute force for Euclidean distances, with a lower bound computed in 16-bit integers.
//!
//! Rows are centred, scaled, projected onto a ball if they lie outside it, and rounded. Projecting
//! never lengthens a distance and rounding adds at most √columns, so the rounded rows give a lower
//! bound, eight products to an instruction. Only rows that it cannot rule out are measured exactly.

use wide::bytemuck::{cast, cast_slice_mut};
use wide::{i16x8, i32x4};

use super::nearest::{Neighbour, NeighbourHeap, Norm};
use crate::learn::bits::set_bits;
use crate::learn::linalg::Rows;
use crate::random::Generator;
use crate::stats;

/// The ball's radius in rounded units. One and a half times its square fits 32 bits.
const RADIUS: f64 = 32_000.0;
/// Rows that the ball's size is judged from.
const SAMPLE: usize = 100;
/// A register tile is this many training rows by this many queries.
const PANEL: usize = 8;
const QUERIES: usize = 4;
/// Rows per neighbour that wait to be measured. Measuring the likeliest first tightens the bound
/// for the rest.
pub const PENDING_PER_NEIGHBOUR: usize = 12;

/// Two neighbouring columns of one rounded row.
type Pair = [i16; 2];

struct Quantiser {
    centre: Vec<f64>,
    scale: f64,
}

pub struct QuantisedSearch<'a> {
    train: Rows<'a>,
    quantiser: Quantiser,
    /// Shuffled, since in a sorted table each row could be nearer than all before it.
    order: Vec<usize>,
    /// The rounded rows in `order`, a panel at a time, pair by pair.
    panels: Vec<[Pair; PANEL]>,
    half_norms: Vec<[i32; PANEL]>,
}

struct Query<'a> {
    values: &'a [f64],
    /// Of the rounded row; `None` if it is too large to be quantised.
    norm: Option<i32>,
    nearest: &'a mut NeighbourHeap,
    /// Each row's negated score, and the row.
    pending: Vec<(i64, usize)>,
}

impl Quantiser {
    /// Medians and a quantile, so that a few outliers do not cost all other rows their precision.
    fn fit(train: Rows, shuffled: &[usize]) -> Self {
        let [a, b, c] = [0, 1, 2].map(|place| train.get(shuffled[place % shuffled.len()]));
        let median =
            |column: usize| c[column].clamp(a[column].min(b[column]), a[column].max(b[column]));
        let centre: Vec<f64> = (0..train.columns()).map(median).collect();
        let length = |&row: &usize| Norm::Euclidean.between(train.get(row), &centre).sqrt();
        let lengths: Vec<f64> = shuffled.iter().take(SAMPLE).map(length).collect();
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
        let order = Generator::new(0).permutation(train.count());
        let quantiser = Quantiser::fit(train, &order);
        let (count, pairs) = (order.len().div_ceil(PANEL), train.columns().div_ceil(2));
        let mut panels = vec![[[0; 2]; PANEL]; count * pairs];
        let mut half_norms = vec![[0; PANEL]; count];
        let mut rounded = vec![[0; 2]; pairs];
        for (position, &row) in order.iter().enumerate() {
            let (panel, lane) = (position / PANEL, position % PANEL);
            half_norms[panel][lane] = quantiser.apply(train.get(row), &mut rounded)? / 2;
            for (lanes, &pair) in panels[panel * pairs..].iter_mut().zip(&rounded) {
                lanes[lane] = pair;
            }
        }
        Some(Self { train, quantiser, order, panels, half_norms })
    }

    #[inline(never)]
    pub fn search(&self, rows: &[&[f64]], lists: &mut [NeighbourHeap]) {
        let (tiles, pairs) = (rows.len().div_ceil(QUERIES), self.train.columns().div_ceil(2));
        let mut packed = vec![[0; QUERIES]; tiles * pairs];
        let mut thresholds = vec![[i32::MAX; QUERIES]; tiles];
        let mut rounded = vec![[0; 2]; pairs];
        let mut queries = Vec::with_capacity(rows.len());
        for (index, (values, nearest)) in rows.iter().zip(lists).enumerate() {
            let norm = self.quantiser.apply(values, &mut rounded);
            queries.push(Query { values, norm, nearest, pending: Vec::new() });
            thresholds[index / QUERIES][index % QUERIES] = i32::MIN;
            for (lanes, &pair) in packed[index / QUERIES * pairs..].iter_mut().zip(&rounded) {
                lanes[index % QUERIES] = cast(pair);
            }
        }
        let mut scores = [0; QUERIES * PANEL];
        let panels = self.panels.chunks_exact(pairs).zip(&self.half_norms);
        for ((panel, half_norms), rows) in panels.zip(self.order.chunks(PANEL)) {
            for (tile, (packed, thresholds)) in
                packed.chunks_exact(pairs).zip(&mut thresholds).enumerate()
            {
                for bit in
                    set_bits(candidate_mask(panel, half_norms, packed, thresholds, &mut scores))
                {
                    let Some(&row) = rows.get(bit % PANEL) else { continue };
                    let query = &mut queries[tile * QUERIES + bit / PANEL];
                    query.pending.push((-i64::from(scores[bit]), row));
                    if query.pending.len() >= PENDING_PER_NEIGHBOUR * query.nearest.count() {
                        thresholds[bit / PANEL] = self.measure_pending(query);
                    }
                }
            }
        }
        for query in &mut queries {
            self.measure_pending(query);
        }
    }

    /// Returns the query's new threshold.
    #[inline(never)]
    fn measure_pending(&self, query: &mut Query) -> i32 {
        let Query { values, norm, nearest, pending } = query;
        let threshold = |nearest: &NeighbourHeap| {
            norm.map_or(i32::MIN, |norm| self.quantiser.threshold(norm, nearest.worst().reach()))
        };
        if pending.len() > nearest.count() {
            pending.select_nth_unstable(nearest.count());
        }
        let mut min_score = threshold(nearest);
        for (negated_score, row) in pending.drain(..) {
            if -negated_score > min_score.into() {
                let distance = Norm::Euclidean.between(values, self.train.get(row));
                nearest.offer(Neighbour::new(distance, row));
                min_score = threshold(nearest);
            }
        }
        min_score
    }
}

/// A bit for each query and row of a tile that the bound does not rule out. If there is any,
/// `scores` is written in the same order.
#[inline]
fn candidate_mask(
    panel: &[[Pair; PANEL]],
    half_norms: &[i32; PANEL],
    queries: &[[i32; QUERIES]],
    thresholds: &[i32; QUERIES],
    scores: &mut [i32; QUERIES * PANEL],
) -> u32 {
    let start = cast::<_, [i32x4; 2]>(*half_norms).map(|half| -half);
    let mut sums = [start; QUERIES];
    for (&rows, queries) in panel.iter().zip(queries) {
        let rows: [i16x8; 2] = cast(rows);
        for (sums, &query) in sums.iter_mut().zip(queries) {
            let query: i16x8 = cast(i32x4::splat(query));
            sums[0] += rows[0].dot(query);
            sums[1] += rows[1].dot(query);
        }
    }
    let above =
        |query: usize, half: usize| sums[query][half].simd_gt(i32x4::splat(thresholds[query]));
    if (0..QUERIES).fold(i32x4::ZERO, |any, query| any | above(query, 0) | above(query, 1)).none() {
        return 0;
    }
    *scores = cast(sums);
    (0..2 * QUERIES)
        .fold(0, |bits, part| bits | above(part / 2, part % 2).to_bitmask() << (4 * part))
}
