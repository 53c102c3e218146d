//! A table that a lesson can use: its rows as they are drawn, and its folds and models.

use std::rc::Rc;

use lab::tasks::Jobs;
use lab::{Action, Error, Note};
use ml::data::TaskType;
use ml::learn::{FitShape, LearnerKind, Metric, Pipeline};
use ml::split::{Split, Splitter};
use table::{ColumnRole, Description, quoted};
use tuning::Model;

use super::Request;
use super::plane::{DrawRows, Plane};
use crate::experiments::parts::new_seed;
use crate::experiments::parts::rows::Rows;
use crate::learners::LearnerChoice;
use crate::scoring::Source;
use crate::user_table::overview::{column_notes, file_notes, target_notes};
use crate::user_table::{LoadedTable, Refusal, TableSettings};

/// The share of the rows that stands in for fresh ones, where a lesson needs a true score.
pub const SET_ASIDE: f64 = 0.4;
/// Every row is drawn, and every scene fits its models at once.
const MAX_ROWS: usize = 10_000;
const OFFERED_ROWS: usize = 1000;
/// Past this a kernel method is too slow to be the default.
const MAX_DEFAULT_SVC_ROWS: usize = 2000;
/// With fewer rows in a class, a stratified split may be impossible.
const MIN_STRATIFIED_ROWS: usize = 5;

pub struct OwnTable {
    /// Without the rows that the lesson sets aside, as are `rows`.
    pub source: Source,
    pub rows: Rows,
    pub(super) loaded: LoadedTable,
    pub(super) settings: TableSettings,
}

pub fn preferred_task(learner: Option<LearnerChoice>) -> Option<TaskType> {
    learner.filter(|own| !own.learner().supports(TaskType::Regression))?;
    Some(TaskType::Classification)
}

/// What a lesson's scores measure, in a sentence.
pub fn score_name(table: Option<&OwnTable>) -> &'static str {
    if table.is_some_and(OwnTable::is_quantity) { "R²" } else { "accuracy" }
}

pub fn default_learner(table: Option<&OwnTable>) -> LearnerChoice {
    LearnerChoice(match table {
        Some(table) if table.is_quantity() => LearnerKind::Ridge,
        Some(table) if table.description().rows > MAX_DEFAULT_SVC_ROWS => LearnerKind::Logistic,
        _ => LearnerKind::Svc,
    })
}

/// The button that moves on to the next seed.
pub fn new_data(table: Option<&OwnTable>, seed: u32) -> Action {
    new_seed(if table.is_some() { "New split" } else { "New data" }, seed)
}

/// What the score on fresh rows is called: a table has only test rows to stand in for them.
pub fn truth_name(table: Option<&OwnTable>) -> &'static str {
    if table.is_some() { "test" } else { "true" }
}

/// The lowest score to offer for a guess: 0, unless an R² is below it.
pub fn guess_floor(scores: &[f64]) -> f64 {
    (2.0 * scores.iter().copied().fold(0.0, f64::min)).floor() / 2.0
}

/// Simulated rows are used as they are, and a table's columns as in the workbench.
pub fn model(table: Option<&OwnTable>, learner: LearnerChoice, seed: u32) -> Model {
    let is_quantity = table.is_some_and(OwnTable::is_quantity);
    Model {
        pipeline: Pipeline { scale: table.is_some() && learner.is_standardised(), keep: None },
        metric: if is_quantity { Metric::R2 } else { Metric::Accuracy },
        ..Model::classifier(learner.0, seed)
    }
}

impl OwnTable {
    /// `None` while its rows are pending.
    pub(super) fn ask(
        loaded: LoadedTable,
        request: &Request,
        jobs: Jobs,
    ) -> Result<Option<Self>, Refusal> {
        let settings = request.table.clone();
        check(loaded.usable().map_err(|why| Refusal::of(why, &settings))?, request.learner)?;
        let mut own =
            Self { source: loaded.source.clone(), rows: Rows::default(), loaded, settings };
        if let Some(seed) = request.set_aside_seed {
            own.source = own.set_aside(seed);
        }
        let Some(rows) = jobs.ask(&DrawRows(own.source.clone())) else { return Ok(None) };
        let mut rows = Rc::unwrap_or_clone(rows)?;
        rows.plane.iter_mut().for_each(|plane| plane.name_axes(own.description()));
        Ok(Some(Self { rows, ..own }))
    }

    pub fn description(&self) -> &Description {
        self.loaded.table().expect("a table is made only of a usable one")
    }

    pub fn is_quantity(&self) -> bool {
        self.description().task_type() == TaskType::Regression
    }

    pub fn has_groups(&self) -> bool {
        self.description().position(ColumnRole::Groups).is_some()
    }

    /// The folds that a worker would make of [`Self::rows`].
    pub fn splits(&self, splitter: Splitter) -> lab::Result<Vec<Split>> {
        let plane = self.plane();
        Ok(splitter.split(&plane.target, plane.groups.as_deref())?)
    }

    pub fn plane(&self) -> &Plane {
        self.rows.plane.as_ref().expect("the rows are a table's")
    }

    /// How many rows the lesson has set aside.
    pub fn test_rows(&self) -> usize {
        self.description().rows - self.rows.points.len()
    }

    /// Of a fit that trains and tests on all of the rows.
    pub fn shape(&self) -> FitShape {
        let (table, rows) = (self.description(), self.rows.points.len());
        FitShape {
            train: rows,
            test: rows,
            columns: table.width(),
            zeros: table.one_hot_zeros(),
            classes: table.classes.len(),
        }
    }

    pub fn folds(&self, folds: usize, seed: u32) -> Splitter {
        let shuffle = Some(seed);
        match (self.has_groups(), self.is_quantity()) {
            (true, true) => Splitter::Group { folds, shuffle },
            (true, false) => Splitter::StratifiedGroup { folds, shuffle },
            (false, true) => Splitter::Plain { folds, shuffle },
            (false, false) => Splitter::Stratified { folds, shuffle },
        }
    }

    pub fn holdout(&self, seed: u32) -> Splitter {
        if self.has_groups() {
            return Splitter::GroupHoldout { test_share: SET_ASIDE, seed };
        }
        let fewest = self.description().classes.iter().map(|class| class.rows).min();
        let stratified = fewest.is_some_and(|rows| rows >= MIN_STRATIFIED_ROWS);
        Splitter::Holdout { test_share: SET_ASIDE, stratified, seed }
    }

    /// The whole table, with the test rows of [`Self::holdout`] as its fresh rows.
    pub fn set_aside(&self, seed: u32) -> Source {
        Source::SetAside { whole: self.loaded.source.clone().into(), holdout: self.holdout(seed) }
    }

    /// What is predicted from what, and how that is drawn.
    pub(super) fn notes(&self) -> Vec<Note> {
        let table = self.description();
        let name = |role| table.column(role).map(|column| quoted(&column.name));
        let mut text = format!(
            "The model predicts {} from {}, and the score is {}. Inside each fold, missing \
             numbers get the mean, and categories are one-hot encoded.",
            name(ColumnRole::Target).unwrap_or_default(),
            text::plural(table.features().count(), "column"),
            score_name(Some(self)),
        );
        if let Some(most) = table.classes.iter().map(|class| class.rows).max() {
            let share = text::percent(most as f64 / table.rows as f64, 0);
            text += &format!(
                " Always answering the most common class is right for {share} of the rows."
            );
        }
        if let Some(groups) = name(ColumnRole::Groups) {
            text += &format!(" Rows with the same {groups} stay together.");
        }
        let (loaded, settings) = (&self.loaded, &self.settings);
        let own = vec![Note::info(text), Note::info(self.plane().explanation())];
        let read = [target_notes, column_notes, file_notes].map(|notes| notes(loaded, settings));
        [own, read.concat()].concat()
    }
}

fn check(table: &Description, learner: Option<LearnerChoice>) -> Result<(), Refusal> {
    if table.rows > MAX_ROWS {
        let error = Error::Limit(format!(
            "The table has {} rows, and a lesson draws at most {}. Set \"{}\" to use fewer, or \
             use the workbench.",
            text::count(table.rows),
            text::count(MAX_ROWS),
            TableSettings::subsample
        ));
        let label = format!("Use {} random rows", text::count(OFFERED_ROWS));
        let rows = OFFERED_ROWS.to_string();
        return Err(Refusal::from(error).action(label, TableSettings::subsample, &rows));
    }
    let Some(learner) = learner.filter(|own| !own.learner().supports(table.task_type())) else {
        return Ok(());
    };
    let problem =
        format!("is {}, which needs classes, but the target is a quantity", learner.0.name());
    let refusal = Refusal::from(Error::setting("learner", problem));
    Err(refusal.action("Use the default learner", "learner", ""))
}
