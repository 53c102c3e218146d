//! A sort that leaves equal keys in the order in which scikit-learn's does.
//!
//! That order sets the rounding of a regression tree's sums, and rounding picks among splits that
//! are equally good, which small nodes are full of.

use std::hint::select_unpredictable as select;

use super::sort::{Entry, sort_few};

/// Pieces this short are sorted stably.
pub const STABLE_UP_TO: usize = 15;

/// Sorts entries whose keys have at most `bits` bits.
pub fn quicksort(entries: &mut [Entry], bits: u32) {
    sort_within(entries, bits, 2 * entries.len().max(1).ilog2());
}

fn sort_within(entries: &mut [Entry], bits: u32, rounds: u32) {
    let count = entries.len();
    if count <= STABLE_UP_TO {
        sort_few(entries, bits);
    } else if rounds == 0 {
        heapsort(entries);
    } else {
        let [first, middle, last] = [0, count / 2, count - 1].map(|place| entries[place].key());
        let median = middle.clamp(first.min(last), first.max(last));
        let (lower, higher) = split_around(entries, median);
        sort_within(&mut entries[..lower], bits, rounds - 1);
        sort_within(&mut entries[higher..], bits, rounds - 1);
    }
}

/// Dijkstra's three-way partition, without branches. Returns where the keys that equal the pivot
/// start and end.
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
