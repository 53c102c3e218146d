//! Growing one tree depth first, and carrying the test rows down it.

use std::ops::Range;

use super::column::{FeatureColumn, Spread};
use super::columns::Columns;
use super::draw::FeatureDraw;
use super::params::TreeParams;
use super::rows::{NodeMembership, partition};
use super::splitter::{NodeSplit, NodeSplitter, NodeStats, SplitSearch};

/// One of several trees that differ only in their limit on depth.
pub struct Tree<'t> {
    pub max_depth: usize,
    /// Its predictions are added to these.
    pub totals: &'t mut [f64],
}

#[derive(Clone)]
struct Node {
    rows: Range<usize>,
    tests: Range<usize>,
    depth: usize,
    /// As the parent's split computed them. The root computes its own.
    stats: Option<NodeStats>,
    constant_features: usize,
}

/// All that decides how a partly grown tree goes on.
#[derive(Clone, Default)]
struct Growth {
    draw: FeatureDraw,
    /// Each node's rows lie together here, and so do its test rows.
    rows: Vec<u32>,
    tests: Vec<u32>,
    pending: Vec<Node>,
}

pub struct TreeBuilder<'a, 'f> {
    columns: &'a Columns<'f>,
    splitter: Box<dyn NodeSplitter + 'a>,
    drawn: Vec<&'a FeatureColumn>,
    /// The training rows that have weight, ascending.
    sample: Vec<u32>,
    total_weight: f64,
    growth: Growth,
    spare: Vec<u32>,
    membership: NodeMembership,
}

impl<'a, 'f> TreeBuilder<'a, 'f> {
    pub fn new(columns: &'a Columns<'f>, splitter: Box<dyn NodeSplitter + 'a>) -> Self {
        let (rows, tests) = columns.rows();
        Self {
            columns,
            splitter,
            drawn: Vec::new(),
            sample: Vec::new(),
            total_weight: 0.0,
            growth: Growth { tests: vec![0; tests], ..Growth::default() },
            spare: vec![0; tests],
            membership: NodeMembership::new(rows),
        }
    }

    /// The weights add up to their number.
    #[inline(never)]
    pub fn set_weights(&mut self, weights: &[u32]) {
        self.splitter.set_weights(weights);
        self.total_weight = weights.len() as f64;
        self.sample.resize(weights.len(), 0);
        let mut count = 0;
        for (row, &weight) in weights.iter().enumerate() {
            self.sample[count] = row as u32;
            count += usize::from(weight > 0);
        }
        self.sample.truncate(count);
    }

    /// The trees come in ascending order of `max_depth`, which replaces that of `params`.
    pub fn build(&mut self, params: &TreeParams, feature_seed: u32, trees: &mut [Tree]) {
        let Growth { draw, rows, tests, pending } = &mut self.growth;
        draw.restart(feature_seed, self.columns.count());
        rows.clone_from(&self.sample);
        tests.iter_mut().zip(0..).for_each(|(test, row)| *test = row);
        let (rows, tests) = (0..rows.len(), 0..tests.len());
        pending.clear();
        pending.push(Node { rows, tests, depth: 0, stats: None, constant_features: 0 });
        self.grow(params, trees);
    }

    /// The trees are the same until a node is too deep for the first, which then goes on alone.
    fn grow(&mut self, params: &TreeParams, mut trees: &mut [Tree]) {
        // A branch without test rows must still be grown, for the draws that it uses up, unless
        // no test row is left at all.
        let tests = self.growth.tests.len();
        while let Some(node) = self.growth.pending.pop().filter(|node| node.tests.start < tests) {
            let is_leaf = node.rows.len() < params.min_split || node.stats.is_some_and(is_pure);
            let is_too_deep = node.depth >= trees[0].max_depth;
            if is_too_deep && !is_leaf && trees.len() > 1 {
                self.growth.pending.push(node);
                let (shared, (first, deeper)) = (self.growth.clone(), trees.split_at_mut(1));
                self.grow(params, first);
                (self.growth, trees) = (shared, deeper);
            } else {
                self.visit(node, is_leaf || is_too_deep, params, trees);
            }
        }
    }

    fn visit(&mut self, mut node: Node, is_leaf: bool, params: &TreeParams, trees: &mut [Tree]) {
        if is_leaf && node.tests.is_empty() {
            return;
        }
        let rows = &self.growth.rows[node.rows.clone()];
        let own = self.splitter.init_node(rows, node.stats, params);
        let own = NodeStats { impurity: node.stats.unwrap_or(own).impurity, ..own };
        let split = if is_leaf || is_pure(own) { None } else { self.split(&mut node, params) };
        match split.filter(|split| !self.worsens(own, split.sides)) {
            Some(split) => self.branch(&node, &split),
            None => {
                let tests = &self.growth.tests[node.tests];
                trees.iter_mut().for_each(|tree| self.splitter.add_prediction(tests, tree.totals));
            }
        }
    }

    fn split(&mut self, node: &mut Node, params: &TreeParams) -> Option<NodeSplit<'a>> {
        let rows = &mut self.growth.rows[node.rows.clone()];
        self.membership.replace(rows);
        self.drawn.clear();
        node.constant_features =
            self.growth.draw.draw(params.features, node.constant_features, |feature| {
                let column = self.columns.get(feature);
                let spread = column.spread(rows, &self.membership);
                // Too small a spread offers no split, but sorting by it still reorders the rows.
                if spread != Spread::None {
                    self.drawn.push(column);
                }
                spread == Spread::Enough
            });
        self.splitter
            .split(rows, SplitSearch { drawn: &self.drawn, membership: &self.membership, params })
    }

    /// Only rounding can make a split look worse than none.
    fn worsens(&self, parent: NodeStats, [left, right]: [NodeStats; 2]) -> bool {
        let part = |side: NodeStats| side.weight / parent.weight * side.impurity;
        let gain = parent.impurity - part(right) - part(left);
        gain < 0.0 && parent.weight / self.total_weight * gain + f64::EPSILON < 0.0
    }

    fn branch(&mut self, node: &Node, split: &NodeSplit) {
        let tests = &mut self.growth.tests[node.tests.clone()];
        let (left_tests, _) =
            partition(tests, &mut self.spare, &split.column.test, split.test_threshold);
        let (row_boundary, test_boundary) =
            (node.rows.start + split.left_rows, node.tests.start + left_tests);
        let child = |rows, tests, side: NodeStats| Node {
            rows,
            tests,
            depth: node.depth + 1,
            stats: Some(side),
            constant_features: node.constant_features,
        };
        let ([left, right], pending) = (split.sides, &mut self.growth.pending);
        pending.push(child(row_boundary..node.rows.end, test_boundary..node.tests.end, right));
        pending.push(child(node.rows.start..row_boundary, node.tests.start..test_boundary, left));
    }
}

fn is_pure(stats: NodeStats) -> bool {
    stats.impurity <= f64::EPSILON
}
