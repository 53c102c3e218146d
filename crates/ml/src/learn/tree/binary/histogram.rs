//! The search of a large node: count its rows into bins of neighbouring ranks, and look inside
//! only the few bins that could hold the winner.

use std::hint::select_unpredictable as select;

use wide::{f32x4, i32x4};

use super::Node;
use super::contest::{Candidate, Contest, Tally, reaching};
use super::profile::{Bins, Profile};
use crate::learn::bits::set_bits;
use crate::learn::tree::column::{Column, FEW_RANK_BITS};
use crate::learn::tree::rows::{each, pick};
use crate::learn::tree::sort::Sorter;

/// How many features are counted in one pass over the rows.
const AT_ONCE: usize = 4;
/// How many promising features are held back, in the hope that a later one rules them out.
const MOST_WAITING: usize = 12;

pub struct Histograms {
    bins: Box<[Bins; AT_ONCE]>,
    profiles: Vec<Profile>,
    contenders: Vec<usize>,
    picked: Vec<u32>,
    sorter: Sorter,
}

impl Histograms {
    pub fn new(rows: usize) -> Self {
        Self {
            bins: Box::new([[Tally::default(); _]; _]),
            profiles: (0..MOST_WAITING).map(|_| Profile::EMPTY).collect(),
            contenders: Vec::new(),
            picked: vec![0; rows],
            sorter: Sorter::default(),
        }
    }

    #[inline(never)]
    pub fn search(&mut self, node: &Node, contest: &mut Contest) {
        // More bins take longer to bound and fewer to look inside: some 5√rows is the balance.
        let bin_bits =
            (((node.rows.len() as u64).pow(2).ilog2() + 11) / 4).clamp(FEW_RANK_BITS, u8::BITS);
        let mask = u8::MAX << (u8::BITS - bin_bits);
        let (mut waiting, mut feature) = (0, 0);
        for columns in node.drawn.chunks(AT_ONCE) {
            match *columns {
                [a, b, c, d] => count(node, [a, b, c, d], mask, &mut self.bins),
                [a, b, c] => count(node, [a, b, c], mask, &mut self.bins),
                [a, b] => count(node, [a, b], mask, &mut self.bins),
                _ => count(node, [columns[0]], mask, &mut self.bins),
            }
            for (column, bins) in columns.iter().zip(self.bins.iter_mut()) {
                let profile = &mut self.profiles[waiting];
                profile.feature = feature;
                profile.fill(column, bin_bits, bins);
                profile.bound(contest);
                waiting += usize::from(profile.top_bound >= contest.floor);
                feature += 1;
            }
            if waiting + AT_ONCE > MOST_WAITING || feature == node.drawn.len() {
                while let Some(next) = self.most_promising(waiting, contest.floor) {
                    self.look_inside(next, node, contest);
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

    /// Finds the node's rows in the contending bins by the shorter way: among all rows of those
    /// bins, which are already in order, or among all rows of the node.
    #[inline(never)]
    fn look_inside(&mut self, place: usize, node: &Node, contest: &mut Contest) {
        let profile = &self.profiles[place];
        profile.contenders(contest.floor, &mut self.contenders);
        if profile.shift == 0 {
            return self.contenders.iter().for_each(|&bin| contest.offer(profile.edge(bin)));
        }
        let (column, shift) = (node.drawn[profile.feature], profile.coarse_shift);
        let in_bin = |&bin: &usize| column.rows_between(bin << shift, (bin + 1) << shift);
        let in_bins: usize = self.contenders.iter().map(|bin| in_bin(bin).len()).sum();
        let mut count = 0;
        if in_bins < 2 * node.rows.len() + 100 {
            for rows in self.contenders.iter().map(in_bin) {
                count += node.members.pick(rows, &mut self.picked[count..]);
            }
        } else {
            let (bounds, floor) = (profile.bounds.as_flattened(), contest.floor.to_bits());
            let coarse = &column.coarse[..];
            let contends =
                |row: usize| bounds[usize::from(coarse[row]) >> shift].to_bits() >= floor;
            count = pick(node.rows, &mut self.picked, contends);
            self.sorter.load(&column.keys, &self.picked[..count]);
            self.sorter.sort(column.bits);
            self.sorter.unload(&mut self.picked);
        }
        sweep(&self.picked[..count], profile, node, contest);
    }
}

#[inline(never)]
fn count<const N: usize>(node: &Node, columns: [&Column; N], mask: u8, bins: &mut [Bins; AT_ONCE]) {
    let tallies = node.tallies;
    let coarse = columns.map(|column| &column.coarse[..tallies.len()]);
    each(node.rows, |row| {
        let tally = tallies[row as usize];
        let places = coarse.map(|coarse| usize::from(coarse[row as usize] & mask));
        for (bins, place) in bins.iter_mut().zip(places) {
            bins[place] = bins[place] + tally;
        }
    });
}

/// Scores the threshold after each of these rows, which are in order and make up whole bins.
#[inline(never)]
fn sweep(rows: &[u32], profile: &Profile, node: &Node, contest: &mut Contest) {
    let ranks = &node.drawn[profile.feature].keys[..];
    let (mut left, mut last_bin) = (Tally::default(), usize::MAX);
    for (group, members) in rows.chunks(4).enumerate() {
        let mut lefts = [Tally::default(); 4];
        for (slot, &row) in lefts.iter_mut().zip(members) {
            let bin = (ranks[row as usize] >> profile.shift) as usize;
            left = select(bin == last_bin, left, profile.before(bin)) + node.tallies[row as usize];
            (*slot, last_bin) = (left, bin);
        }
        let field = |read: fn(Tally) -> i32| i32x4::from_array(lefts.map(read));
        let [lower, higher] = [field(Tally::lower), field(Tally::higher)].map(f32x4::from_i32x4);
        let sizes = field(Tally::rows);
        let scores = contest.scores(lower, higher) & contest.allows(sizes, sizes);
        for lane in set_bits(reaching(scores, contest.floor)) {
            let (score, cut) = (scores.as_array()[lane], ranks[members[lane] as usize]);
            if rows.get(4 * group + lane + 1).is_none_or(|&next| ranks[next as usize] != cut) {
                contest.offer(Candidate {
                    score,
                    feature: profile.feature,
                    cut,
                    left: lefts[lane],
                });
            }
        }
    }
}
