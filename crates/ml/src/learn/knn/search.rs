//! Finds each test row's neighbours in whichever way is quickest for the data.

use super::kd_tree::KdTree;
use super::nearest::{KD_TREE_MAX_COLUMNS, Neighbour, NeighbourHeap, Norm};
use super::quantised::{GROUP, QuantisedSearch};
use crate::learn::linalg::Rows;

/// The plain search takes fewer queries at once where they would hold more neighbours than this.
pub const HELD_NEIGHBOURS: usize = 1 << 15;
/// With fewer test or training rows than these, preparing the training rows does not pay.
const FEW_TESTS: usize = 8;
const FEW_ROWS: usize = 24;
/// A row costs the tree about this many times what it costs the quantised search.
const TREE_COST: usize = 10;

enum Method<'a> {
    Plain,
    KdTree(KdTree),
    QuantisedSearch(QuantisedSearch<'a>),
}

/// Hands `visit` the `count` nearest training rows of each test row in turn, nearest first.
pub fn each_test_row(
    train: Rows,
    test: Rows,
    norm: Norm,
    count: usize,
    visit: &mut dyn FnMut(&[Neighbour]),
) {
    let quantised = || {
        (norm == Norm::Euclidean)
            .then(|| QuantisedSearch::new(train))
            .flatten()
            .map(Method::QuantisedSearch)
    };
    let mut method = if test.count() < FEW_TESTS || train.count() < FEW_ROWS {
        Method::Plain
    } else if train.columns() <= KD_TREE_MAX_COLUMNS {
        Method::KdTree(KdTree::new(train))
    } else {
        quantised().unwrap_or(Method::Plain)
    };
    for start in (0..test.count()).step_by(GROUP) {
        let queries: Vec<&[f64]> =
            (start..test.count().min(start + GROUP)).map(|row| test.get(row)).collect();
        match &mut method {
            Method::Plain => {
                for queries in queries.chunks(HELD_NEIGHBOURS.div_ceil(count)) {
                    measure_all(train, norm, queries, count, visit);
                }
            }
            Method::QuantisedSearch(quantised) => quantised.search(&queries, count, visit),
            Method::KdTree(kd_tree) => {
                let mut measured = 0;
                for query in &queries {
                    let mut list = NeighbourHeap::new(count);
                    measured += kd_tree.search(norm, query, &mut list);
                    visit(&list.into_sorted());
                }
                // How well a tree prunes depends on the data, so it is measured on the first group.
                if start == 0 && measured / queries.len() > train.count() / TREE_COST {
                    method = quantised().unwrap_or(method);
                }
            }
        }
    }
}

#[inline(never)]
fn measure_all(
    train: Rows,
    norm: Norm,
    queries: &[&[f64]],
    count: usize,
    visit: &mut dyn FnMut(&[Neighbour]),
) {
    let mut lists: Vec<NeighbourHeap> = queries.iter().map(|_| NeighbourHeap::new(count)).collect();
    for row in 0..train.count() {
        let values = train.get(row);
        for (query, list) in queries.iter().zip(lists.iter_mut()) {
            list.offer(Neighbour::new(norm.between(query, values), row));
        }
    }
    lists.into_iter().for_each(|list| visit(&list.into_sorted()));
}
