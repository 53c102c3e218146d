//! One random search over decision trees, scored on one validation set.

use std::ops::Range;

use lab::Result;
use lab::tasks::{Task, WorkerCache};
use ml::data::{Classification, Dataset};
use ml::learn::{Config, FitShape, Fold, LearnerKind, Prediction};
use ml::stats::sd;
use ndarray::s;
use serde::{Deserialize, Serialize};
use tuning::{Space, SubSpace, Values};

use super::settings::Settings;
use crate::scoring::memory;

const TRAINING_ROWS: usize = 100;
const FEATURES: usize = 20;
const TRUTH_ROWS: usize = 2000;
/// Searches are run to a multiple of this many trials, so that a slider seldom needs new work.
const TRIALS_AT_ONCE: usize = 100;

pub fn space() -> Space {
    SubSpace::new([
        ("max_depth", Values::RandInt(1, 12)),
        ("max_features", Values::Uniform(0.1, 1.0)),
        ("min_samples_leaf", Values::RandInt(1, 20)),
    ])
    .into()
}

#[derive(Serialize, Deserialize)]
pub struct Search {
    trials: usize,
    validation_rows: usize,
    label_noise: f64,
    seed: u32,
}

/// A trial whose validation score is above all those before it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Leader {
    /// Counted from 1.
    pub trial: usize,
    pub reported: f64,
    pub truth: f64,
}

#[derive(Serialize, Deserialize)]
pub struct History {
    /// Each trial's validation score.
    pub scores: Vec<f64>,
    leaders: Vec<Leader>,
    /// The SD of the part of a score's noise that it does not share with the other trials.
    pub own_noise: f64,
}

impl History {
    /// Those of the first so many trials.
    pub fn leaders(&self, trials: usize) -> &[Leader] {
        &self.leaders[..self.leaders.partition_point(|leader| leader.trial <= trials)]
    }

    pub fn winner(&self, trials: usize) -> Leader {
        *self.leaders(trials).last().expect("the first trial leads")
    }

    /// The earlier leader with the highest true score, if that is above the winner's.
    pub fn better_leader(&self, trials: usize) -> Option<Leader> {
        let best =
            self.leaders(trials).iter().max_by(|one, other| one.truth.total_cmp(&other.truth));
        best.copied().filter(|best| best.truth > self.winner(trials).truth)
    }

    /// The winner's true score minus the best of the earlier leaders', or zero if there are none.
    pub fn change(&self, trials: usize) -> f64 {
        let earlier = self.leaders(trials).iter().rev().skip(1).map(|leader| leader.truth);
        earlier.reduce(f64::max).map_or(0.0, |best| self.winner(trials).truth - best)
    }

    /// The noise that is left to raise the winner's score once real differences take their share:
    /// s²/√(s² + τ²), where the scores' own variance estimates s² + τ².
    pub fn effective_noise(&self) -> f64 {
        let spread = sd(&self.scores);
        self.own_noise * if spread > self.own_noise { self.own_noise / spread } else { 1.0 }
    }
}

impl Search {
    pub fn new(settings: &Settings, repetition: usize) -> Self {
        let Settings { validation_rows, label_noise, .. } = *settings;
        let trials = settings.trials.next_multiple_of(TRIALS_AT_ONCE);
        Self { trials, validation_rows, label_noise, seed: settings.seed + repetition as u32 }
    }

    fn validation(&self) -> Range<usize> {
        TRAINING_ROWS..TRAINING_ROWS + self.validation_rows
    }

    fn draw(&self) -> Result<Dataset> {
        let (rows, seed) = (self.validation().end + TRUTH_ROWS, self.seed);
        let data = Classification {
            rows,
            features: FEATURES,
            informative: 5,
            redundant: 2,
            classes: 2,
            seed,
        };
        Ok(data.draw_with_label_noise(self.label_noise)?)
    }

    /// The dataset as it is drawn, and each tree's prediction and verdict for so many rows.
    fn bytes_for(&self, trees: usize, rows: usize) -> f64 {
        let shape =
            FitShape { train: TRAINING_ROWS, test: rows, columns: FEATURES, classes: 2, zeros: 0 };
        let fits = memory::fits(LearnerKind::Tree.learner(), trees, shape);
        2.0 * memory::dataset(self.validation().end + TRUTH_ROWS, FEATURES)
            + fits
            + (trees * rows) as f64
    }

    /// For each tree, whether it gets each of these rows right.
    fn hits(
        &self,
        data: &Dataset,
        configs: &[Config],
        rows: Range<usize>,
    ) -> Result<Vec<Vec<bool>>> {
        let fold = Fold {
            train: data.x.slice(s![..TRAINING_ROWS, ..]),
            target: &data.y.select(&(0..TRAINING_ROWS).collect::<Vec<_>>()),
            test: data.x.slice(s![rows.clone(), ..]),
            seed: self.seed,
            probabilities: false,
        };
        let truth = &data.y.labels()[rows];
        let compare = |prediction: ml::Result<Prediction>| match prediction? {
            Prediction::Classes { labels, .. } => {
                Ok(labels.iter().zip(truth).map(|(own, label)| own == label).collect())
            }
            Prediction::Values(_) => unreachable!("the target has classes"),
        };
        LearnerKind::Tree.learner().fit_predict(&fold, configs).into_iter().map(compare).collect()
    }
}

impl Task for Search {
    const KIND: &'static str = "overtuning";
    type Outcome = Result<History>;

    fn run(&self, _: &WorkerCache) -> Result<History> {
        let (data, configs) = (self.draw()?, space().sample(self.trials, self.seed));
        let hits = self.hits(&data, &configs, self.validation())?;
        let scores: Vec<f64> = hits.iter().map(|own| share(own.iter().copied())).collect();
        let mut records = vec![0];
        for (index, &score) in scores.iter().enumerate() {
            if score > scores[records[records.len() - 1]] {
                records.push(index);
            }
        }
        let leading: Vec<Config> = records.iter().map(|&index| configs[index].clone()).collect();
        let fresh = self.hits(&data, &leading, self.validation().end..data.rows())?;
        let leader = |(&index, hits): (&usize, Vec<bool>)| Leader {
            trial: index + 1,
            reported: scores[index],
            truth: share(hits.into_iter()),
        };
        let leaders = records.iter().zip(fresh).map(leader).collect();
        Ok(History { own_noise: own_noise(&hits, &scores), scores, leaders })
    }

    fn seconds(&self) -> f64 {
        let (trials, rows) = (self.trials as f64, self.validation_rows as f64);
        (rows + TRUTH_ROWS as f64) * 1e-6 + trials * (3e-5 + rows * 2e-8)
    }

    fn bytes(&self) -> f64 {
        self.bytes_for(self.trials, self.validation_rows)
    }
}

/// Which of the first validation rows the first trees of a search get right.
#[derive(Serialize, Deserialize)]
pub struct Answers {
    pub search: Search,
    pub trees: usize,
    pub rows: usize,
}

impl Task for Answers {
    const KIND: &'static str = "overtuning-answers";
    type Outcome = Result<Vec<Vec<bool>>>;

    fn run(&self, _: &WorkerCache) -> Self::Outcome {
        let configs = space().sample(self.trees, self.search.seed);
        self.search.hits(&self.search.draw()?, &configs, TRAINING_ROWS..TRAINING_ROWS + self.rows)
    }

    fn seconds(&self) -> f64 {
        3e-3
    }

    fn bytes(&self) -> f64 {
        self.search.bytes_for(self.trees, self.rows)
    }
}

fn share(hits: impl ExactSizeIterator<Item = bool>) -> f64 {
    let count = hits.len();
    hits.filter(|&hit| hit).count() as f64 / count as f64
}

/// From the residual of a two-way analysis of variance: what neither the tree nor the row explains.
fn own_noise(hits: &[Vec<bool>], scores: &[f64]) -> f64 {
    let (trees, rows, overall) = (hits.len(), hits[0].len(), ml::stats::mean(scores));
    let easiness: Vec<f64> = (0..rows).map(|row| share(hits.iter().map(|own| own[row]))).collect();
    let mut squares = 0.0;
    for (own, score) in hits.iter().zip(scores) {
        for (&hit, easy) in own.iter().zip(&easiness) {
            let residual = f64::from(u8::from(hit)) - score - easy + overall;
            squares += residual * residual;
        }
    }
    (squares / ((trees - 1) * (rows - 1)) as f64 / rows as f64).sqrt()
}
