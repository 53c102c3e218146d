//! Finds each test row's neighbours in whichever way is quickest for the data.

use super::kd_tree::KdTree;
use super::nearest::{KD_TREE_MAX_COLUMNS, Neighbour, NeighbourHeap, Norm};
use super::quantised::QuantisedSearch;
use crate::learn::linalg::Rows;

/// Test rows that share one pass over the training rows.
const GROUP: usize = 64;
/// Groups are smaller where they would hold more neighbours than this.
pub const HELD_NEIGHBOURS: usize = 1 << 15;
/// With fewer test or training rows than these, preparing the training rows does not pay.
const FEW_TESTS: usize = 8;
const FEW_ROWS: usize = 24;
/// A row costs the tree about this many times what it costs the quantised search.
const TREE_COST: usize = 10;
/// What the quantised search spends on exact checks for each neighbour, in rows of the tree.
const EXACT_CHECKS: usize = 100;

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
    let group = (HELD_NEIGHBOURS / count).clamp(1, GROUP);
    for start in (0..test.count()).step_by(group) {
        let queries: Vec<&[f64]> =
            (start..test.count().min(start + group)).map(|row| test.get(row)).collect();
        let mut lists: Vec<NeighbourHeap> =
            queries.iter().map(|_| NeighbourHeap::new(count)).collect();
        match &method {
            Method::Plain => measure_all(train, norm, &queries, &mut lists),
            Method::QuantisedSearch(quantised) => quantised.search(&queries, &mut lists),
            Method::KdTree(kd_tree) => {
                let searches = queries.iter().zip(&mut lists);
                let measured: usize =
                    searches.map(|(query, list)| kd_tree.search(norm, query, list)).sum();
                // How well a tree prunes depends on the data, so it is measured on the first group.
                let quantised_cost = train.count() / TREE_COST + EXACT_CHECKS * count;
                if start == 0 && measured / queries.len() > quantised_cost {
                    method = quantised().unwrap_or(method);
                }
            }
        }
        lists.into_iter().for_each(|list| visit(&list.into_sorted()));
    }
}

#[inline(never)]
fn measure_all(train: Rows, norm: Norm, queries: &[&[f64]], lists: &mut [NeighbourHeap]) {
    for row in 0..train.count() {
        let values = train.get(row);
        for (query, list) in queries.iter().zip(lists.iter_mut()) {
            list.offer(Neighbour::new(norm.between(query, values), row));
        }
    }
}
