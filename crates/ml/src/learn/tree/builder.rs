//! Growing one tree depth first, and carrying the test rows down it.

use std::ops::Range;

use super::column::{FeatureColumn, Spread};
use super::columns::Columns;
use super::draw::FeatureDraw;
use super::params::TreeParams;
use super::rows::{NodeMembership, partition};
use super::splitter::{NodeSplit, NodeSplitter, NodeStats, SplitSearch};

struct Node {
    rows: Range<usize>,
    tests: Range<usize>,
    depth: usize,
    /// As the parent's split computed it. The root computes its own.
    impurity: Option<f64>,
    constant_features: usize,
}

pub struct TreeBuilder<'a, 'f> {
    columns: &'a Columns<'f>,
    splitter: Box<dyn NodeSplitter + 'a>,
    draw: FeatureDraw,
    drawn: Vec<&'a FeatureColumn>,
    /// The training rows that have weight, ascending.
    sample: Vec<u32>,
    total_weight: f64,
    /// Each node's rows lie together here, and so do its test rows.
    rows: Vec<u32>,
    tests: Vec<u32>,
    spare: Vec<u32>,
    membership: NodeMembership,
    pending: Vec<Node>,
}

impl<'a, 'f> TreeBuilder<'a, 'f> {
    pub fn new(columns: &'a Columns<'f>, splitter: Box<dyn NodeSplitter + 'a>) -> Self {
        let (rows, tests) = columns.rows();
        Self {
            columns,
            splitter,
            draw: FeatureDraw::default(),
            drawn: Vec::new(),
            sample: Vec::new(),
            total_weight: 0.0,
            rows: Vec::new(),
            tests: vec![0; tests],
            spare: vec![0; tests],
            membership: NodeMembership::new(rows),
            pending: Vec::new(),
        }
    }

    /// The weights add up to their number.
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

    /// Adds one tree's predictions to `totals`.
    pub fn build(&mut self, params: &TreeParams, feature_seed: u32, totals: &mut [f64]) {
        self.draw.restart(feature_seed, self.columns.count());
        self.rows.clone_from(&self.sample);
        self.tests.iter_mut().zip(0..).for_each(|(test, row)| *test = row);
        self.pending.clear();
        self.pending.push(Node {
            rows: 0..self.rows.len(),
            tests: 0..self.tests.len(),
            depth: 0,
            impurity: None,
            constant_features: 0,
        });
        // A branch without test rows must still be grown, for the draws that it uses up, unless
        // no test row is left at all.
        while let Some(node) = self.pending.pop().filter(|node| node.tests.start < self.tests.len())
        {
            self.visit(node, params, totals);
        }
    }

    fn visit(&mut self, mut node: Node, params: &TreeParams, totals: &mut [f64]) {
        let is_leaf = node.depth >= params.max_depth
            || node.rows.len() < params.min_split
            || node.impurity.is_some_and(is_pure);
        if is_leaf && node.tests.is_empty() {
            return;
        }
        let own = self.splitter.init_node(&self.rows[node.rows.clone()], params);
        let own = NodeStats { impurity: node.impurity.unwrap_or(own.impurity), ..own };
        let split =
            if is_leaf || is_pure(own.impurity) { None } else { self.split(&mut node, params) };
        match split.filter(|split| !self.worsens(own, split.sides)) {
            Some(split) => self.branch(&node, &split),
            None => self.splitter.add_prediction(&self.tests[node.tests], totals),
        }
    }

    fn split(&mut self, node: &mut Node, params: &TreeParams) -> Option<NodeSplit<'a>> {
        let rows = &mut self.rows[node.rows.clone()];
        self.membership.replace(rows);
        self.drawn.clear();
        node.constant_features =
            self.draw.draw(params.features, node.constant_features, |feature| {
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
        let tests = &mut self.tests[node.tests.clone()];
        let (left_tests, _) =
            partition(tests, &mut self.spare, &split.column.test, split.test_threshold);
        let (row_boundary, test_boundary) =
            (node.rows.start + split.left_rows, node.tests.start + left_tests);
        let child = |rows, tests, side: NodeStats| Node {
            rows,
            tests,
            depth: node.depth + 1,
            impurity: Some(side.impurity),
            constant_features: node.constant_features,
        };
        let [left, right] = split.sides;
        self.pending.push(child(row_boundary..node.rows.end, test_boundary..node.tests.end, right));
        self.pending.push(child(
            node.rows.start..row_boundary,
            node.tests.start..test_boundary,
            left,
        ));
    }
}

fn is_pure(impurity: f64) -> bool {
    impurity <= f64::EPSILON
}
