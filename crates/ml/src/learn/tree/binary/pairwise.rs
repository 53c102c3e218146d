//! The search of a small node: compare every row with every other, four at a time.

use wide::{f32x4, i32x4};

use super::best_split::{BestSplit, PackedCounts, SplitCandidate, largest, reaching};
use super::node::Node;
use crate::learn::bits::set_bits;

const MAX_ROWS: usize = 32;
/// A count is repacked into 32 bits, with fields this wide.
const FIELD_BITS: i32 = 10;
const FIELD: i32 = (1 << FIELD_BITS) - 1;

#[derive(Default)]
pub struct Pairwise {
    row_counts: [i32x4; MAX_ROWS],
    ranks: [i32; MAX_ROWS],
    /// What goes left, and the score, if a row is the last to go left.
    lefts: [i32x4; MAX_ROWS / 4],
    scores: [f32x4; MAX_ROWS / 4],
}

impl Pairwise {
    pub fn suits(total: PackedCounts) -> bool {
        total.rows() <= MAX_ROWS as i32 && total.lower() + total.higher() <= FIELD
    }

    #[inline(never)]
    pub fn search(&mut self, node: &Node, best: &mut BestSplit) {
        let Node { rows, row_counts, drawn, .. } = *node;
        for (packed, &row) in self.row_counts.iter_mut().zip(rows) {
            let counts = row_counts[row as usize];
            let fields = counts.lower() | counts.higher() << FIELD_BITS | 1 << (2 * FIELD_BITS);
            *packed = i32x4::splat(fields);
        }
        // Spare lanes rank below every row, so nothing goes left of them.
        self.ranks = [-1; MAX_ROWS];
        for (feature, column) in drawn.iter().enumerate() {
            for (rank, &row) in self.ranks.iter_mut().zip(rows) {
                *rank = column.keys[row as usize] as i32;
            }
            let top = self.score(rows.len(), best);
            if top >= best.floor {
                best.raise_floor(top);
                self.offer(feature, rows.len(), best);
            }
        }
    }

    #[inline(never)]
    fn score(&mut self, count: usize, best: &BestSplit) -> f32 {
        let mut top = f32x4::ZERO;
        let groups = self.ranks.as_chunks::<4>().0;
        for pair in 0..count.div_ceil(8).min(MAX_ROWS / 8) {
            let own = [0, 1].map(|half| i32x4::from_array(groups[2 * pair + half]) + 1);
            let mut lefts = [i32x4::ZERO; 2];
            for (&rank, &counts) in self.ranks.iter().zip(&self.row_counts).take(count) {
                let rank = i32x4::splat(rank);
                lefts = [0, 1].map(|half| lefts[half] + (own[half].simd_gt(rank) & counts));
            }
            for (half, left) in lefts.into_iter().enumerate() {
                let [lower, higher] = [left, left >> FIELD_BITS]
                    .map(|fields| f32x4::from_i32x4(fields & i32x4::splat(FIELD)));
                let rows = left >> (2 * FIELD_BITS);
                let scores = best.scores(lower, higher) & best.allows(rows, rows);
                (self.lefts[2 * pair + half], self.scores[2 * pair + half]) = (left, scores);
                top = top.fast_max(scores);
            }
        }
        largest(top)
    }

    fn offer(&self, feature: usize, count: usize, best: &mut BestSplit) {
        let groups = self.scores[..count.div_ceil(4)].iter().rev();
        let rows = groups.fold(0, |rows, &scores| rows << 4 | reaching(scores, best.floor));
        for row in set_bits(rows) {
            let left = self.lefts[row / 4].as_array()[row % 4];
            best.offer(SplitCandidate {
                score: self.scores[row / 4].as_array()[row % 4],
                feature,
                threshold: self.ranks[row] as u32,
                left: PackedCounts::new(
                    left & FIELD,
                    left >> FIELD_BITS & FIELD,
                    left >> (2 * FIELD_BITS),
                ),
            });
        }
    }
}
