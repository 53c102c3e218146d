//! The search of a small node: compare every row with every other, four at a time.

use wide::{f32x4, i32x4};

use super::Node;
use super::contest::{Candidate, Contest, Tally, largest, reaching};
use crate::learn::bits::set_bits;

const MOST_ROWS: usize = 32;
/// A tally is repacked into 32 bits, with fields this wide.
const FIELD_BITS: i32 = 10;
const FIELD: i32 = (1 << FIELD_BITS) - 1;

#[derive(Default)]
pub struct Pairwise {
    tallies: [i32x4; MOST_ROWS],
    ranks: [i32; MOST_ROWS],
    /// What goes left, and the score, if a row is the last to go left.
    lefts: [i32x4; MOST_ROWS / 4],
    scores: [f32x4; MOST_ROWS / 4],
}

impl Pairwise {
    pub fn suits(total: Tally) -> bool {
        total.rows() <= MOST_ROWS as i32 && total.lower() + total.higher() <= FIELD
    }

    #[inline(never)]
    pub fn search(&mut self, node: &Node, contest: &mut Contest) {
        let Node { rows, tallies, drawn, .. } = *node;
        for (packed, &row) in self.tallies.iter_mut().zip(rows) {
            let tally = tallies[row as usize];
            let fields = tally.lower() | tally.higher() << FIELD_BITS | 1 << (2 * FIELD_BITS);
            *packed = i32x4::splat(fields);
        }
        // Spare lanes rank below every row, so nothing goes left of them.
        self.ranks = [-1; MOST_ROWS];
        for (feature, column) in drawn.iter().enumerate() {
            for (rank, &row) in self.ranks.iter_mut().zip(rows) {
                *rank = column.keys[row as usize] as i32;
            }
            let top = self.score(rows.len(), contest);
            if top >= contest.floor {
                contest.raise_floor(top);
                self.offer(feature, rows.len(), contest);
            }
        }
    }

    #[inline(never)]
    fn score(&mut self, count: usize, contest: &Contest) -> f32 {
        let mut top = f32x4::ZERO;
        let groups = self.ranks.as_chunks::<4>().0;
        for pair in 0..count.div_ceil(8).min(MOST_ROWS / 8) {
            let own = [0, 1].map(|half| i32x4::from_array(groups[2 * pair + half]) + 1);
            let mut lefts = [i32x4::ZERO; 2];
            for (&rank, &tally) in self.ranks.iter().zip(&self.tallies).take(count) {
                let rank = i32x4::splat(rank);
                lefts = [0, 1].map(|half| lefts[half] + (own[half].simd_gt(rank) & tally));
            }
            for (half, left) in lefts.into_iter().enumerate() {
                let [lower, higher] = [left, left >> FIELD_BITS]
                    .map(|fields| f32x4::from_i32x4(fields & i32x4::splat(FIELD)));
                let rows = left >> (2 * FIELD_BITS);
                let scores = contest.scores(lower, higher) & contest.allows(rows, rows);
                (self.lefts[2 * pair + half], self.scores[2 * pair + half]) = (left, scores);
                top = top.fast_max(scores);
            }
        }
        largest(top)
    }

    fn offer(&self, feature: usize, count: usize, contest: &mut Contest) {
        let groups = self.scores[..count.div_ceil(4)].iter().rev();
        let rows = groups.fold(0, |rows, &scores| rows << 4 | reaching(scores, contest.floor));
        for row in set_bits(rows) {
            let left = self.lefts[row / 4].as_array()[row % 4];
            contest.offer(Candidate {
                score: self.scores[row / 4].as_array()[row % 4],
                feature,
                cut: self.ranks[row] as u32,
                left: Tally::new(
                    left & FIELD,
                    left >> FIELD_BITS & FIELD,
                    left >> (2 * FIELD_BITS),
                ),
            });
        }
    }
}
