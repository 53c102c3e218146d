//! The search of a large node: count its rows into bins of neighbouring ranks, and look inside
//! only the bins that could hold the winner.
//!
//! No threshold inside a bin scores more than sending all of the bin's one class left and all of
//! its other class right. Few bins can match the best edge between bins even so.

use wide::{f32x4, i32x4};

use super::contest::{Candidate, Contest, Tally, largest, mask, reaching};
use crate::learn::tree::column::Column;
use crate::learn::tree::sort::Sorter;

const MOST_BINS: usize = 256;
/// How many promising features are held back, in the hope that a later one rules them out.
const MOST_WAITING: usize = 8;

/// One feature's histogram.
struct Profile {
    feature: usize,
    /// A rank's bin is what is left of it after this shift.
    shift: u32,
    groups: usize,
    /// The fields of the tally of all bins before each one.
    lower: [i32; MOST_BINS + 1],
    higher: [i32; MOST_BINS + 1],
    rows: [i32; MOST_BINS + 1],
    /// The most that a threshold inside or just after each bin could score.
    bounds: [[f32; 4]; MOST_BINS / 4],
    top_bound: f32,
}

impl Profile {
    const EMPTY: Self = Self {
        feature: 0,
        shift: 0,
        groups: 0,
        lower: [0; _],
        higher: [0; _],
        rows: [0; _],
        bounds: [[0.0; 4]; _],
        top_bound: 0.0,
    };

    fn before(&self, bin: usize) -> Tally {
        Tally::new(self.lower[bin], self.higher[bin], self.rows[bin])
    }

    /// Leaves `bins` empty.
    fn accumulate(&mut self, bins: &mut [Tally; MOST_BINS]) {
        let mut sum = Tally::default();
        for (group, tallies) in bins.as_chunks_mut::<4>().0.iter_mut().enumerate().take(self.groups)
        {
            for (lane, tally) in tallies.iter_mut().enumerate() {
                let bin = 4 * group + lane;
                sum = sum + std::mem::take(tally);
                self.lower[bin + 1] = sum.lower();
                self.higher[bin + 1] = sum.higher();
                self.rows[bin + 1] = sum.rows();
            }
        }
    }

    fn bound(&mut self, contest: &mut Contest) {
        let (mut top_edge, mut top_bound) = (f32x4::ZERO, f32x4::ZERO);
        for group in 0..self.groups.min(MOST_BINS / 4) {
            let ends = |field: &[i32; MOST_BINS + 1]| {
                [0, 1].map(|end| {
                    i32x4::from_array(std::array::from_fn(|i| field[4 * group + end + i]))
                })
            };
            let [lower, higher] =
                [&self.lower, &self.higher].map(|field| ends(field).map(f32x4::from_i32x4));
            let [before, after] = ends(&self.rows);
            let edges = contest.scores(lower[1], higher[1]) & contest.allows(after, after);
            let bounds = if self.shift == 0 {
                edges
            } else {
                let corners = [0, 1].map(|end| contest.scores(lower[end], higher[1 - end]));
                corners[0].fast_max(corners[1]) & contest.allows(before + 1, after)
            };
            let bounds = bounds & mask(after.simd_gt(before));
            self.bounds[group] = bounds.to_array();
            (top_edge, top_bound) = (top_edge.fast_max(edges), top_bound.fast_max(bounds));
        }
        contest.raise_floor(largest(top_edge));
        self.top_bound = largest(top_bound);
    }

    /// With one rank to a bin, the bounds are the scores themselves.
    fn offer_edges(&self, contest: &mut Contest) {
        for (group, scores) in self.bounds.iter().enumerate().take(self.groups) {
            for lane in reaching(f32x4::from_array(*scores), contest.floor) {
                let bin = 4 * group + lane;
                let (cut, left) = (bin as u32, self.before(bin + 1));
                contest.offer(Candidate { score: scores[lane], feature: self.feature, cut, left });
            }
        }
    }
}

pub struct Histograms {
    bins: Box<[Tally; MOST_BINS]>,
    profiles: Vec<Profile>,
    picked: Vec<u32>,
    sorter: Sorter,
}

impl Histograms {
    pub fn new(rows: usize) -> Self {
        Self {
            bins: Box::new([Tally::default(); _]),
            profiles: (0..MOST_WAITING).map(|_| Profile::EMPTY).collect(),
            picked: vec![0; rows],
            sorter: Sorter::default(),
        }
    }

    pub fn search(
        &mut self,
        rows: &[u32],
        tallies: &[Tally],
        drawn: &[&Column],
        contest: &mut Contest,
    ) {
        let bin_bits = (rows.len().ilog2() * 3 / 4 + 1).min(MOST_BINS.ilog2());
        let mut waiting = 0;
        for (feature, column) in drawn.iter().enumerate() {
            let profile = &mut self.profiles[waiting];
            profile.feature = feature;
            profile.shift = column.bits.saturating_sub(bin_bits);
            profile.groups = ((column.levels.len() - 1) >> profile.shift) / 4 + 1;
            let shift = profile.shift - column.coarse_shift();
            count(rows, tallies, &column.coarse, shift, &mut self.bins);
            profile.accumulate(&mut self.bins);
            profile.bound(contest);
            waiting += usize::from(profile.top_bound >= contest.floor);
            if waiting == MOST_WAITING || feature + 1 == drawn.len() {
                while let Some(next) = self.most_promising(waiting, contest.floor) {
                    self.look_inside(next, rows, tallies, drawn, contest);
                    self.profiles[next].top_bound = 0.0;
                }
                waiting = 0;
            }
        }
    }

    fn most_promising(&self, waiting: usize, floor: f32) -> Option<usize> {
        let bound = |place: usize| self.profiles[place].top_bound;
        (0..waiting).max_by_key(|&place| bound(place).to_bits()).filter(|&top| bound(top) >= floor)
    }

    fn look_inside(
        &mut self,
        place: usize,
        rows: &[u32],
        tallies: &[Tally],
        drawn: &[&Column],
        contest: &mut Contest,
    ) {
        let profile = &self.profiles[place];
        if profile.shift == 0 {
            return profile.offer_edges(contest);
        }
        let column = drawn[profile.feature];
        let (bounds, shift) =
            (profile.bounds.as_flattened(), profile.shift - column.coarse_shift());
        let (coarse, picked, floor) = (&column.coarse[..], &mut self.picked[..], contest.floor);
        let mut count = 0;
        for &row in rows {
            picked[count] = row;
            let bound = bounds[usize::from(coarse[row as usize]) >> shift];
            count += usize::from(bound.to_bits() >= floor.to_bits());
        }
        self.sorter.load(&column.keys, &picked[..count]);
        self.sorter.sort(column.bits);

        let entries = &self.sorter.entries[..];
        let (mut left, mut last_bin) = (Tally::default(), usize::MAX);
        for (group, members) in entries.chunks(4).enumerate() {
            let mut lefts = [Tally::default(); 4];
            for (slot, entry) in lefts.iter_mut().zip(members) {
                let bin = (entry.key() >> profile.shift) as usize;
                let start =
                    std::hint::select_unpredictable(bin == last_bin, left, profile.before(bin));
                (left, last_bin) = (start + tallies[entry.row()], bin);
                *slot = left;
            }
            let field = |read: fn(Tally) -> i32| i32x4::from_array(lefts.map(read));
            let [lower, higher] =
                [field(Tally::lower), field(Tally::higher)].map(f32x4::from_i32x4);
            let rows = field(Tally::rows);
            let scores = contest.scores(lower, higher) & contest.allows(rows, rows);
            for lane in reaching(scores, contest.floor) {
                let (score, cut) = (scores.as_array()[lane], members[lane].key());
                if entries.get(4 * group + lane + 1).is_none_or(|next| next.key() != cut) {
                    let feature = profile.feature;
                    contest.offer(Candidate { score, feature, cut, left: lefts[lane] });
                }
            }
        }
    }
}

#[inline(never)]
fn count(
    rows: &[u32],
    tallies: &[Tally],
    coarse: &[u8],
    shift: u32,
    bins: &mut [Tally; MOST_BINS],
) {
    let coarse = &coarse[..tallies.len()];
    let mut add = |&row: &u32| {
        let bin = &mut bins[usize::from(coarse[row as usize]) >> shift];
        *bin = *bin + tallies[row as usize];
    };
    let (groups, rest) = rows.as_chunks::<4>();
    groups.iter().for_each(|group| group.iter().for_each(&mut add));
    rest.iter().for_each(add);
}
