//! The procedure that the settings ask for, with a default for whatever they leave open.

use lab::Error;
use ml::learn::{FitShape, Learner, Metric, Pipeline};
use ml::split::Splitter;
use table::Description;
use tuning::{Model, Tuner, Workflow};

use super::choices::{EstimateName, MetricName, SplitterName};
use super::settings::SearchSettings;
use super::{defaults, spaces, suitability};
use crate::learners::LearnerChoice;
use crate::scoring::{memory, search_seconds};
use crate::user_table::Refusal;

const HOLDOUT_SHARE: f64 = 0.25;

pub struct TuningPlan {
    pub learners: Vec<LearnerChoice>,
    /// One for each learner. They differ only in the learner and its space.
    pub workflows: Vec<Workflow>,
    /// The linear model that is fitted with its default parameters, for comparison.
    pub linear_learner: LearnerChoice,
    pub linear: Model,
    pub splitter: SplitterName,
    /// One for each repeat.
    pub outer: Vec<Splitter>,
    pub permutations: usize,
    /// The fits of every outer search and the final one, with their refits.
    pub fits: usize,
    pub rows: usize,
    /// The size of an inner fit of the final search.
    pub shape: FitShape,
    /// The number of groups, if the folds keep them together.
    pub groups: Option<usize>,
}

impl TuningPlan {
    /// Fold counts that are not given are five; [`super::rehearsal::plan`] finds what fits.
    pub fn new(table: &Description, settings: &SearchSettings) -> Result<Self, Refusal> {
        let (seed, learners) = (settings.seed, spaces::learners(table, settings));
        let metric = settings.metric.map_or(defaults::metric(table), MetricName::value);
        let splitter = settings.splitter.unwrap_or(defaults::splitter(table));
        suitability::check(table, &learners, metric, splitter)?;
        let positive = suitability::positive(table, metric, settings.positive.as_deref())?;
        let model = |choice: LearnerChoice| Model {
            learner: choice.learner(),
            pipeline: Pipeline {
                scale: settings.scale && choice.is_standardised(),
                keep: settings.keep_features,
            },
            metric,
            positive,
            seed,
        };
        let inner = folds(splitter, settings.folds, seed, false);
        let workflow = |(&choice, space)| {
            let strategy =
                settings.strategy.build(settings.trials, settings.first_rung, table.rows);
            let selection = settings.selection.value();
            let tuner = Tuner { space, strategy, folds: inner, selection, seed };
            Workflow { model: model(choice), tuner }
        };
        let spaces = spaces::spaces(&learners, metric, settings).map_err(|error| {
            Refusal::from(error).action("Use the default search space", SearchSettings::space, "")
        })?;
        let workflows: Vec<Workflow> = learners.iter().zip(spaces).map(workflow).collect();

        let outer_at = |repeat: usize, is_repeated| match settings.estimate {
            EstimateName::Holdout => holdout(splitter, seed + 1),
            EstimateName::Nested => {
                folds(splitter, settings.outer_folds, seed + 1 + repeat as u32, is_repeated)
            }
        };
        let classes = table.classes.len();
        let search_fits = |rows| {
            let each = workflows.iter().map(|workflow| workflow.tuner.fits(rows, classes));
            each.sum::<ml::Result<usize>>().map_err(Error::from)
        };
        let first = outer_at(0, false);
        let repeat_fits = first.count() * search_fits(first.sizes(table.rows).0)?;
        let groups = splitter.uses_groups().then_some(table.groups);
        let repeats = match (settings.estimate, splitter) {
            // There is only one way to cut rows in time order.
            (EstimateName::Holdout, _) | (_, SplitterName::Time) => 1,
            _ => settings.repeats.unwrap_or(defaults::repeats(table, repeat_fits, groups)),
        };
        let (train, test) = inner.sizes(table.rows);
        let linear_learner = defaults::linear_learner(table);
        Ok(Self {
            fits: repeats * repeat_fits + search_fits(table.rows)?,
            outer: (0..repeats).map(|repeat| outer_at(repeat, repeats > 1)).collect(),
            shape: FitShape {
                train,
                test,
                columns: table.width(),
                zeros: table.one_hot_zeros(),
                classes,
            },
            rows: table.rows,
            linear: model(linear_learner),
            permutations: settings.permutations,
            learners,
            workflows,
            linear_learner,
            splitter,
            groups,
        })
    }

    pub fn metric(&self) -> Metric {
        self.linear.metric
    }

    /// The first workflow's, for what they all share: the strategy, the inner folds and the rule.
    pub fn tuner(&self) -> &Tuner {
        &self.workflows[0].tuner
    }

    pub fn repeats(&self) -> usize {
        self.outer.len()
    }

    /// In one repeat.
    pub fn outer_folds(&self) -> usize {
        self.outer[0].count()
    }

    /// On one core, every learner's search and refit on one outer training set.
    pub fn fold_seconds(&self) -> f64 {
        let (train, test) = self.outer[0].sizes(self.rows);
        self.search_seconds(FitShape { train, test, ..self.shape })
    }

    /// The same for the whole run. A permutation is as much work as a repeat.
    pub fn seconds(&self) -> f64 {
        let folds = (self.repeats() + self.permutations) * self.outer_folds();
        let all_rows = FitShape { train: self.rows, ..self.shape };
        folds as f64 * self.fold_seconds() + self.search_seconds(all_rows)
    }

    fn search_seconds(&self, shape: FitShape) -> f64 {
        let each = |Workflow { model, tuner }: &Workflow| search_seconds(*model, tuner, shape);
        self.workflows.iter().map(each).sum()
    }

    /// The most that a learner's search allocates on one training set, besides the table.
    pub fn search_bytes(&self, learner: &dyn Learner) -> f64 {
        let own = self.workflows.iter().find(|own| own.model.learner.name() == learner.name());
        let folds = self.tuner().folds.count();
        let fits = own.and_then(|own| own.tuner.fits(self.rows, self.shape.classes).ok());
        let trials = fits.map_or(1, |fits| fits / folds);
        let fits = |shape| memory::fits(learner, trials, shape);
        fits(self.shape).max(fits(self.outer_shape())) + memory::trials(trials, folds)
    }

    /// The size of a fit on the training rows of an outer fold.
    pub fn outer_shape(&self) -> FitShape {
        let (train, test) = self.outer[0].sizes(self.rows);
        FitShape { train: train.max(self.rows - test), test, ..self.shape }
    }

    pub fn is_holdout(&self) -> bool {
        self.outer_folds() == 1
    }
}

/// Plain group folds are even in size only when they are not shuffled, so only repeats shuffle them.
fn folds(splitter: SplitterName, count: Option<usize>, seed: u32, is_repeated: bool) -> Splitter {
    let (folds, shuffle) = (count.unwrap_or(defaults::FOLDS), Some(seed));
    match splitter {
        SplitterName::Stratified => Splitter::Stratified { folds, shuffle },
        SplitterName::StratifiedGroup => Splitter::StratifiedGroup { folds, shuffle },
        SplitterName::Group => Splitter::Group { folds, shuffle: shuffle.filter(|_| is_repeated) },
        SplitterName::Time => Splitter::Time { folds },
        SplitterName::Plain => Splitter::Plain { folds, shuffle },
    }
}

fn holdout(splitter: SplitterName, seed: u32) -> Splitter {
    let test_share = HOLDOUT_SHARE;
    match splitter {
        SplitterName::Group | SplitterName::StratifiedGroup => {
            Splitter::GroupHoldout { test_share, seed }
        }
        SplitterName::Time => Splitter::TimeHoldout { test_share },
        SplitterName::Stratified | SplitterName::Plain => {
            Splitter::Holdout { test_share, stratified: splitter.is_stratified(), seed }
        }
    }
}
