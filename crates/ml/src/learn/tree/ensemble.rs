//! A batch of forests on one fold: their seeds, their bootstraps and their averaged predictions.

use std::slice::ChunksMut;

use super::binary::{self, BinarySplitter};
use super::builder::{Tree, TreeBuilder};
use super::classes::MulticlassSplitter;
use super::columns::Columns;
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

/// The configurations that differ only in how many trees they take.
struct ForestGroup {
    params: TreeParams,
    /// Each one's number of trees and its index in the batch.
    stops: Vec<(usize, usize)>,
}

impl ForestGroup {
    fn trees(&self) -> usize {
        self.stops.iter().map(|&(trees, _)| trees).max().unwrap_or(0)
    }
}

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

    let cells = fold.test.nrows() * classes.present.len().max(1);
    let side_by_side = (SHARED_TOTALS_BYTES / size_of::<f64>() / cells).max(1);
    let mut weights = Vec::new();
    let mut waiting = series(forests);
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
        for group in alike.chunks(side_by_side) {
            let mut totals = vec![0.0; cells * group.len()];
            let mut seeds = RandomState::new(fold.seed);
            for tree in 1..=group.iter().map(ForestGroup::trees).max().unwrap_or(0) {
                let mut random = RandomState::new(match kind {
                    TreeKind::Single => fold.seed,
                    TreeKind::Forest => seeds.below(SEED_LIMIT) as u32,
                });
                let feature_seed = random.clone().below(SEED_LIMIT) as u32;
                if bootstrap {
                    match &cumulative {
                        Some(shares) => draw_weighted_bootstrap(&mut random, shares, &mut weights),
                        None => draw_bootstrap(&mut random, fold.train.nrows(), &mut weights),
                    }
                    builder.set_weights(&weights);
                } else if tree == 1 {
                    builder.set_weights(&vec![1; fold.train.nrows()]);
                }
                add_trees(&mut builder, group, tree, feature_seed, totals.chunks_mut(cells));
                for (series, totals) in group.iter().zip(totals.chunks(cells)) {
                    for &(_, index) in series.stops.iter().filter(|(trees, _)| *trees == tree) {
                        predictions[index] = Ok(classes.average(totals, tree));
                    }
                }
            }
        }
    }
    predictions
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

/// Groups that differ only in depth are neighbours, the shallowest first.
fn series(forests: &[Result<ForestParams>]) -> Vec<ForestGroup> {
    let mut all: Vec<ForestGroup> = Vec::new();
    for (index, forest) in forests.iter().enumerate() {
        let Ok(ForestParams { params, trees }) = *forest else { continue };
        if let Some(series) = all.iter_mut().find(|series| series.params == params) {
            series.stops.push((trees, index));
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
}

impl Classes {
    fn of(fold: &Fold) -> Self {
        let counts = fold.target.class_counts();
        let present: Vec<u32> = (0..).zip(&counts).filter(|c| *c.1 > 0).map(|c| c.0).collect();
        let index = |label: &u32| present.partition_point(|class| class < label) as u32;
        let labels = fold.target.labels().iter().map(index).collect();
        Self { present, labels, named: counts.len(), wants_probabilities: fold.probabilities }
    }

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
