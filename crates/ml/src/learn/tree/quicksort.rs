//! A sort and partitions that leave rows in the order in which scikit-learn's do.
//!
//! That order sets the rounding of a regression tree's sums, and rounding picks among splits that
//! are equally good, which small nodes are full of.

use std::hint::select_unpredictable as select;

use super::column::FeatureColumn;
use super::sort::{Entry, Sorter, sort_few};

/// Pieces this short are sorted stably.
pub const STABLE_UP_TO: usize = 15;

pub fn has_ties(sorted: &[Entry]) -> bool {
    sorted.array_windows().any(|[one, next]| one.key() == next.key())
}

/// Sorts rows by their keys. `sorted` is either empty or the same rows sorted in some other way,
/// which saves going into the pieces that have no ties.
pub fn quicksort(rows: &mut [u32], column: &FeatureColumn, sorted: &[Entry], sorter: &mut Sorter) {
    let (keys, count) = (&column.keys[..], rows.len());
    let mut rounds = 2 * count.ilog2();
    let mut pieces = [0..count, count..count];
    if column.common.is_some() && count > STABLE_UP_TO && sorted.is_empty() {
        let (lower, higher) =
            split_around_common(rows, keys, pivot(count, |at| keys[rows[at] as usize]));
        (pieces, rounds) = ([0..lower, higher..count], rounds - 1);
    }
    for piece in pieces {
        let rows = &mut rows[piece];
        if rows.iter().any(|&row| keys[row as usize] != keys[rows[0] as usize]) {
            sorter.load(keys, rows);
            sort_within(&mut sorter.entries, sorted, column.bits, rounds);
            sorter.unload(rows);
        }
    }
}

fn pivot(count: usize, key_at: impl Fn(usize) -> u32) -> u32 {
    let [first, middle, last] = [0, count / 2, count - 1].map(key_at);
    middle.clamp(first.min(last), first.max(last))
}

fn sort_within(entries: &mut [Entry], sorted: &[Entry], bits: u32, rounds: u32) {
    let count = entries.len();
    if !sorted.is_empty() && !has_ties(sorted) {
        entries.copy_from_slice(sorted);
    } else if count <= STABLE_UP_TO {
        sort_few(entries, bits);
    } else if rounds == 0 {
        heapsort(entries);
    } else if entries.iter().any(|entry| entry.key() != entries[0].key()) {
        let (lower, higher) = split_around(entries, pivot(count, |at| entries[at].key()));
        for piece in [0..lower, higher..count] {
            let sorted = sorted.get(piece.clone()).unwrap_or_default();
            sort_within(&mut entries[piece], sorted, bits, rounds - 1);
        }
    }
}

/// Dijkstra's three-way partition, without branches. Returns where the keys that equal the pivot
/// start and end.
#[inline(never)]
fn split_around(entries: &mut [Entry], pivot: u32) -> (usize, usize) {
    let (mut lower, mut next, mut last) = (0, 0, entries.len() - 1);
    let mut held = entries[0];
    loop {
        let (below, above) = (held.key() < pivot, held.key() > pivot);
        let target = select(above, last, select(below, lower, next));
        lower += usize::from(below);
        if next >= last {
            entries[next] = entries[target];
            entries[target] = held;
            return (lower, next + usize::from(!above));
        }
        let following = select(above, entries[last], entries[next + 1]);
        entries[next] = entries[target];
        entries[target] = held;
        held = following;
        next += usize::from(!above);
        last -= usize::from(above);
    }
}

/// The same partition, quicker when most keys equal the pivot.
#[inline(never)]
fn split_around_common(rows: &mut [u32], keys: &[u32], pivot: u32) -> (usize, usize) {
    let (mut lower, mut next, mut higher) = (0, 0, rows.len());
    let differs = |&row: &u32| keys[row as usize] != pivot;
    loop {
        let groups = rows[next..higher].as_chunks::<4>().0.iter();
        let all_equal =
            |group: &&[u32; 4]| group.iter().fold(true, |equal, row| equal & !differs(row));
        next += 4 * groups.take_while(all_equal).count();
        let Some(run) = rows[next..higher].iter().position(differs) else { return (lower, higher) };
        next += run;
        if keys[rows[next] as usize] < pivot {
            rows.swap(next, lower);
            (lower, next) = (lower + 1, next + 1);
        } else {
            higher -= 1;
            rows.swap(next, higher);
        }
    }
}

/// Each row that goes right trades places with the last row not yet looked at. Returns how many
/// go left.
#[inline(never)]
pub fn exchange(rows: &mut [u32], keys: &[u32], highest_left: u32) -> usize {
    let (mut next, mut last) = (0, rows.len() - 1);
    let mut held = rows[0];
    while next < last {
        let left = keys[held as usize] <= highest_left;
        let following = select(left, rows[next + 1], rows[last]);
        rows[select(left, next, last)] = held;
        held = following;
        next += usize::from(left);
        last -= usize::from(!left);
    }
    rows[next] = held;
    next + usize::from(keys[held as usize] <= highest_left)
}

fn heapsort(entries: &mut [Entry]) {
    for top in (0..entries.len() / 2).rev() {
        sink(entries, top);
    }
    for end in (1..entries.len()).rev() {
        entries.swap(0, end);
        sink(&mut entries[..end], 0);
    }
}

fn sink(heap: &mut [Entry], mut parent: usize) {
    loop {
        let children = 2 * parent + 1..(2 * parent + 3).min(heap.len());
        let larger = |best: usize, child: usize| {
            if heap[child].key() > heap[best].key() { child } else { best }
        };
        let largest = children.fold(parent, larger);
        if largest == parent {
            return;
        }
        heap.swap(parent, largest);
        parent = largest;
    }
}
