//! The columns' names, and how a name from elsewhere is matched to one.

use std::collections::HashSet;

use foldhash::fast::FixedState;

use crate::head::FileHead;
use crate::words::{Positions, fold_name, normalise, trim};

/// A distinct name for each column, and the positions of those that differ from the file's.
pub fn of(head: &FileHead) -> (Vec<String>, Vec<usize>) {
    let index = head.unnamed_index.then_some("");
    let mut written = index.into_iter().chain(head.header.iter().flatten());
    let (mut taken, mut renamed) = (HashSet::with_hasher(FixedState::default()), Vec::new());
    let names = (1..=head.width).map(|number| {
        let written = written.next().unwrap_or_default();
        // NumPy's `savetxt` writes its header as a comment.
        let bare = written.strip_prefix("# ").filter(|_| number == 1).unwrap_or(written);
        let mut name = normalise(trim(bare));
        if name.is_empty() {
            name = format!("column {number}");
        }
        while !taken.insert(name.clone()) {
            name = format!("{name} (column {number})");
        }
        renamed.extend((name != written).then_some(number - 1));
        name
    });
    (names.collect(), renamed)
}

/// The position of each wanted name, whatever its letter case, spaces and underscores.
pub fn find(names: &[String], wanted: &[String]) -> Vec<Option<usize>> {
    if wanted.is_empty() {
        return Vec::new();
    }
    let folded: Vec<String> = names.iter().map(|name| fold_name(name)).collect();
    let mut positions = Positions::default();
    // Exact names are inserted last, so that they replace names that only fold to the same key.
    for (position, name) in folded.iter().enumerate().rev().chain(names.iter().enumerate()) {
        positions.insert(name, position);
    }
    let find = |name: &String| {
        positions.get(name.as_str()).or_else(|| positions.get(fold_name(name).as_str()))
    };
    wanted.iter().map(|name| find(name).copied()).collect()
}
