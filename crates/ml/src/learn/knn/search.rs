//! Finds each test row's neighbours in whichever way is quickest for the data.

use super::nearest::{NARROW, Nearest, Neighbour, Norm};
use super::screen::Screen;
use super::tree::Tree;
use crate::learn::linalg::Rows;

/// Test rows that share one pass over the training rows.
const GROUP: usize = 64;
/// Groups are smaller where they would hold more neighbours than this.
pub const HELD_NEIGHBOURS: usize = 1 << 15;
/// With fewer test or training rows than these, preparing the training rows does not pay.
const FEW_TESTS: usize = 8;
const FEW_ROWS: usize = 24;
/// A row costs the tree about this many times what it costs the screen.
const TREE_COST: usize = 10;
/// What the screen spends on exact checks for each neighbour, in rows of the tree.
const SCREEN_CHECKS: usize = 100;

enum Method<'a> {
    Plain,
    Tree(Tree),
    Screen(Screen<'a>),
}

/// Hands `visit` the `count` nearest training rows of each test row in turn, nearest first.
pub fn each_test_row(
    train: Rows,
    test: Rows,
    norm: Norm,
    count: usize,
    visit: &mut dyn FnMut(&[Neighbour]),
) {
    let screen =
        || (norm == Norm::Euclidean).then(|| Screen::new(train)).flatten().map(Method::Screen);
    let mut method = if test.count() < FEW_TESTS || train.count() < FEW_ROWS {
        Method::Plain
    } else if train.columns() <= NARROW {
        Method::Tree(Tree::new(train))
    } else {
        screen().unwrap_or(Method::Plain)
    };
    let group = (HELD_NEIGHBOURS / count).clamp(1, GROUP);
    for start in (0..test.count()).step_by(group) {
        let queries: Vec<&[f64]> =
            (start..test.count().min(start + group)).map(|row| test.get(row)).collect();
        let mut lists: Vec<Nearest> = queries.iter().map(|_| Nearest::new(count)).collect();
        match &method {
            Method::Plain => measure_all(train, norm, &queries, &mut lists),
            Method::Screen(screen) => screen.search(&queries, &mut lists),
            Method::Tree(tree) => {
                let searches = queries.iter().zip(&mut lists);
                let measured: usize =
                    searches.map(|(query, list)| tree.search(norm, query, list)).sum();
                // How well a tree prunes depends on the data, so the first group is its trial.
                let screened = train.count() / TREE_COST + SCREEN_CHECKS * count;
                if start == 0 && measured / queries.len() > screened {
                    method = screen().unwrap_or(method);
                }
            }
        }
        lists.into_iter().for_each(|list| visit(&list.into_sorted()));
    }
}

#[inline(never)]
fn measure_all(train: Rows, norm: Norm, queries: &[&[f64]], lists: &mut [Nearest]) {
    for row in 0..train.count() {
        let values = train.get(row);
        for (query, list) in queries.iter().zip(lists.iter_mut()) {
            list.offer(Neighbour::new(norm.between(query, values), row));
        }
    }
}
