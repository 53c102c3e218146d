//! A batch of forests on one fold: their seeds, their bootstraps and their averaged predictions.

use std::slice::ChunksMut;

use super::binary::{self, BinarySplitter};
use super::builder::{Tree, TreeBuilder};
use super::classes::MulticlassSplitter;
use super::columns::Columns;
use super::groups::{ForestGroup, groups};
use super::params::{Balance, ForestParams, TreeKind, TreeParams};
use super::regression::RegressionSplitter;
use super::splitter::NodeSplitter;
use super::weighted::WeightedSplitter;
use crate::data::Target;
use crate::learn::{Fold, Prediction, class_weight};
use crate::random::RandomState;
use crate::{Error, Result, stats};

/// Forests grow side by side, sharing each bootstrap, as long as their totals fit in this.
pub const SHARED_TOTALS_BYTES: usize = 1 << 20;
const SEED_LIMIT: u64 = i32::MAX as u64;

pub fn fit_predict(
    kind: TreeKind,
    fold: &Fold,
    forests: &[Result<ForestParams>],
) -> Vec<Result<Prediction>> {
    if let Err(error) = check_range(fold) {
        return vec![Err(error); forests.len()];
    }
    let classes = Classes::of(fold);
    let columns = Columns::new(fold, &forests.iter().flatten().copied().collect::<Vec<_>>());
    let unfilled =
        |forest: &Result<ForestParams>| forest.clone().map(|_| Prediction::Values(Vec::new()));
    let mut predictions: Vec<_> = forests.iter().map(unfilled).collect();

    let side_by_side = (SHARED_TOTALS_BYTES / size_of::<f64>() / classes.totals).max(1);
    let mut waiting = groups(forests);
    while let Some(&ForestGroup { params: TreeParams { bootstrap, balance, .. }, .. }) =
        waiting.first()
    {
        let samples_alike =
            |own: &ForestGroup| (own.params.bootstrap, own.params.balance) == (bootstrap, balance);
        let alike: Vec<_>;
        (alike, waiting) = waiting.into_iter().partition(samples_alike);
        let mut builder =
            TreeBuilder::new(&columns, splitter(fold, &classes, columns.ranked, balance));
        let cumulative = (balance == Balance::Draws).then(|| cumulative_shares(fold.target));
        for groups in alike.chunks(side_by_side) {
            let shares = cumulative.as_deref();
            grow_forests(kind, fold, &classes, shares, &mut builder, groups, &mut predictions);
        }
    }
    predictions
}

/// The groups sample their rows alike, by the `cumulative` shares if there are any.
#[inline(never)]
fn grow_forests(
    kind: TreeKind,
    fold: &Fold,
    classes: &Classes,
    cumulative: Option<&[f64]>,
    builder: &mut TreeBuilder,
    groups: &[ForestGroup],
    predictions: &mut [Result<Prediction>],
) {
    let (bootstrap, mut weights) = (groups[0].params.bootstrap, vec![1; fold.train.nrows()]);
    let mut totals = vec![0.0; classes.totals * groups.len()];
    let mut seeds = RandomState::new(fold.seed);
    for tree in 1..=groups.iter().map(ForestGroup::trees).max().unwrap_or(0) {
        let mut random = RandomState::new(match kind {
            TreeKind::Single => fold.seed,
            TreeKind::Forest => seeds.below(SEED_LIMIT) as u32,
        });
        let feature_seed = random.clone().below(SEED_LIMIT) as u32;
        match cumulative {
            Some(shares) => draw_weighted_bootstrap(&mut random, shares, &mut weights),
            None if bootstrap => draw_bootstrap(&mut random, fold.train.nrows(), &mut weights),
            None => {}
        }
        if bootstrap || tree == 1 {
            builder.set_weights(&weights);
        }
        add_trees(builder, groups, tree, feature_seed, totals.chunks_mut(classes.totals));
        for (group, totals) in groups.iter().zip(totals.chunks(classes.totals)) {
            for &(_, index) in group.stops.iter().filter(|(trees, _)| *trees == tree) {
                predictions[index] = Ok(classes.average(totals, tree));
            }
        }
    }
}

/// Adds the tree with this number to the totals of each forest that has so many.
fn add_trees(
    builder: &mut TreeBuilder,
    groups: &[ForestGroup],
    number: usize,
    feature_seed: u32,
    mut totals: ChunksMut<f64>,
) {
    for alike in groups.chunk_by(|one, next| one.params.differs_only_in_depth(&next.params)) {
        let mut trees = Vec::new();
        for (group, totals) in alike.iter().zip(&mut totals).filter(|own| number <= own.0.trees()) {
            trees.push(Tree { max_depth: group.params.max_depth, totals });
        }
        if !trees.is_empty() {
            builder.build(&alike[0].params, feature_seed, &mut trees);
        }
    }
}

#[inline(never)]
fn check_range(fold: &Fold) -> Result<()> {
    let overflows = |found: bool, value: &f64| found | (*value as f32).is_infinite();
    if [fold.train.view(), fold.test.view()].iter().any(|rows| rows.fold(false, overflows)) {
        return Err(Error::Fit(
            "A feature has a value beyond ±3.4e38, which is the most that trees can hold. Rescale \
             that column."
                .into(),
        ));
    }
    Ok(())
}

#[inline(never)]
fn splitter<'a>(
    fold: &'a Fold,
    classes: &'a Classes,
    ranked: bool,
    balance: Balance,
) -> Box<dyn NodeSplitter + 'a> {
    let count = classes.present.len();
    match fold.target {
        Target::Values(values) => Box::new(RegressionSplitter::new(values)),
        _ if balance == Balance::Weights => Box::new(WeightedSplitter::new(&classes.labels, count)),
        _ if count == 2 && ranked && classes.labels.len() <= binary::MAX_ROWS => {
            Box::new(BinarySplitter::new(&classes.labels))
        }
        _ => Box::new(MulticlassSplitter::new(&classes.labels, count)),
    }
}

/// Counts how often each row comes up in `rows` draws. NumPy draws below a power of two and
/// rejects what is too large; counting the rejects too, past the end, saves a branch.
#[inline(never)]
fn draw_bootstrap(random: &mut RandomState, rows: usize, weights: &mut Vec<u32>) {
    let range = rows.next_power_of_two();
    weights.clear();
    weights.resize(range, 0);
    let mut accepted = 0;
    while accepted < rows {
        let row = random.below(1 << 32) as usize & (range - 1);
        weights[row] += 1;
        accepted += usize::from(row < rows);
    }
    weights.truncate(rows);
}

/// The running total of the rows' balanced weights, from above 0 up to 1.
fn cumulative_shares(target: &Target) -> Vec<f64> {
    let mut shares = class_weight::balanced_rows(target);
    let (total, mut running) = (stats::sum(&shares), 0.0);
    for share in &mut shares {
        running += *share / total;
        *share = running;
    }
    shares.iter_mut().for_each(|share| *share /= running);
    shares
}

/// Counts how often each row comes up in NumPy's `choice` with probabilities.
#[inline(never)]
fn draw_weighted_bootstrap(random: &mut RandomState, cumulative: &[f64], weights: &mut Vec<u32>) {
    *weights = vec![0; cumulative.len()];
    for _ in cumulative {
        let draw = random.uniform();
        weights[cumulative.partition_point(|&share| share <= draw)] += 1;
    }
}

/// The classes that the training rows hold; none for regression.
struct Classes {
    present: Vec<u32>,
    /// Each training row's index in `present`.
    labels: Vec<u32>,
    /// How many classes the target names, present or not.
    named: usize,
    wants_probabilities: bool,
    /// How many totals a forest has: one for each test row and class.
    totals: usize,
}

impl Classes {
    #[inline(never)]
    fn of(fold: &Fold) -> Self {
        let counts = fold.target.class_counts();
        let present: Vec<u32> = (0..).zip(&counts).filter(|c| *c.1 > 0).map(|c| c.0).collect();
        let index = |label: &u32| present.partition_point(|class| class < label) as u32;
        let labels = fold.target.labels().iter().map(index).collect();
        let totals = fold.test.nrows() * present.len().max(1);
        Self {
            present,
            labels,
            named: counts.len(),
            wants_probabilities: fold.probabilities,
            totals,
        }
    }

    #[inline(never)]
    fn average(&self, totals: &[f64], trees: usize) -> Prediction {
        let mean = |total: &f64| total / trees as f64;
        if self.present.is_empty() {
            return Prediction::Values(totals.iter().map(mean).collect());
        }
        let rows = totals.chunks(self.present.len());
        let label = |row: &[f64]| self.present[stats::argmax(row.iter().map(mean)).unwrap_or(0)];
        let higher = rows.clone().filter(|_| self.named == 2).filter_map(<[f64]>::last);
        let mut probabilities = Vec::new();
        for row in rows.clone().filter(|_| self.wants_probabilities) {
            let start = probabilities.len();
            probabilities.resize(start + self.named, 0.0);
            for (&class, total) in self.present.iter().zip(row) {
                probabilities[start + class as usize] = mean(total);
            }
        }
        Prediction::Classes {
            scores: higher.map(mean).collect(),
            labels: rows.map(label).collect(),
            probabilities,
        }
    }
}
