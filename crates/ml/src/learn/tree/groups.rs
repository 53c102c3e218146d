//! Which configurations of a batch share their trees.

use super::params::{ForestParams, TreeParams};
use crate::Result;

/// The configurations that differ only in how many trees they take.
pub struct ForestGroup {
    pub params: TreeParams,
    /// Each one's number of trees and its index in the batch.
    pub stops: Vec<(usize, usize)>,
}

impl ForestGroup {
    pub fn trees(&self) -> usize {
        self.stops.iter().map(|&(trees, _)| trees).max().unwrap_or(0)
    }
}

/// Groups that differ only in depth are neighbours, the shallowest first.
#[inline(never)]
pub fn groups(forests: &[Result<ForestParams>]) -> Vec<ForestGroup> {
    let mut all: Vec<ForestGroup> = Vec::new();
    for (index, forest) in forests.iter().enumerate() {
        let Ok(ForestParams { params, trees }) = *forest else { continue };
        if let Some(group) = all.iter_mut().find(|group| group.params == params) {
            group.stops.push((trees, index));
        } else {
            let is_alike = |own: &ForestGroup| own.params.differs_only_in_depth(&params);
            let first = all.iter().position(is_alike).unwrap_or(all.len());
            let is_before =
                |own: &&ForestGroup| is_alike(own) && own.params.max_depth < params.max_depth;
            let place = first + all[first..].iter().take_while(is_before).count();
            all.insert(place, ForestGroup { params, stops: vec![(trees, index)] });
        }
    }
    all
}
