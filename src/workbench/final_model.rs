//! The search on all rows, whose winner is the model to use, and that model's predictions.

use std::rc::Rc;

use lab::tasks::{Jobs, Task, WorkerCache};
use lab::{Error, Result};
use ml::data::Dataset;
use ml::learn::{Config, FitShape, Prediction};
use ml::split::Split;
use serde::{Deserialize, Serialize};
use table::NewRows;
use tuning::{Model, SearchResult, Trial};

use super::limits;
use super::plan::TuningPlan;
use crate::scoring::{FitCost, PooledScorer, Source, memory};
use crate::user_table::{LoadedTable, UserTable};

pub struct FinalModel {
    /// One for each learner.
    pub searches: Vec<SearchResult>,
    /// `None` until every search is over.
    pub chosen: Option<usize>,
    /// For the rows with a blank target and for the new rows, if there are any. `None` while pending.
    pub predictions: Option<Rc<Vec<NewPredictions>>>,
    /// Why there are no predictions, if there is no room for them. The rest of the run stands.
    pub refusal: Option<Error>,
}

#[derive(Serialize, Deserialize)]
pub struct NewPredictions {
    /// Whether the rows are the second file's, and not the table's own.
    pub are_new_rows: bool,
    /// Each row's number in its file.
    pub numbers: Vec<usize>,
    pub prediction: Prediction,
    /// Each column with categories that the model never saw, and how many cells hold them.
    pub unseen: Vec<(String, usize)>,
}

impl FinalModel {
    pub fn ask(loaded: &LoadedTable, plan: &TuningPlan, jobs: Jobs) -> Result<Self> {
        let mut searches = Vec::new();
        for workflow in &plan.workflows {
            let (source, model) = (loaded.source.clone(), workflow.model);
            let scorer = PooledScorer { source, model, jobs: jobs.on_demand() };
            searches.push(workflow.tuner.search(&scorer, &[])?);
        }
        let mut own = Self {
            chosen: tuning::best_search(&searches),
            searches,
            predictions: None,
            refusal: None,
        };
        if let Some((chosen, winner)) = own.chosen.zip(own.winner()) {
            let (model, config) = (plan.workflows[chosen].model, winner.config.clone());
            own.predict(loaded, plan, model, config, jobs)?;
        }
        Ok(own)
    }

    /// New rows are predicted as soon as they are dropped in, without another press of Run.
    fn predict(
        &mut self,
        loaded: &LoadedTable,
        plan: &TuningPlan,
        model: Model,
        config: Config,
        jobs: Jobs,
    ) -> Result<()> {
        let Some((table, new)) = loaded.table().zip(loaded.new_rows_size()) else { return Ok(()) };
        let shape = FitShape { train: plan.rows, test: table.unlabelled + new.rows, ..plan.shape };
        let (mut cost, size) =
            (FitCost::of_prediction(&model, &config, shape), loaded.user_table.size);
        // The rows to predict are made among the typed columns, whose memory a fold then cannot use.
        let reading = new.reading + if size.is_large { size.columns } else { 0.0 };
        cost.bytes += reading + memory::dataset(table.unlabelled, size.features);
        let excess =
            limits::excess(loaded, &model, cost.bytes, shape, jobs).filter(|_| shape.test > 0);
        self.refusal = excess.map(|excess| {
            Error::Limit(format!(
                "Predicting {} {excess}. Predict fewer rows, or run the Python export.",
                text::plural(shape.test, "row")
            ))
        });
        self.predictions = if shape.test == 0 || self.refusal.is_some() {
            Some(Rc::default())
        } else {
            let task = PredictNewTask { table: loaded.user_table.clone(), model, config, cost };
            jobs.ask(&task).as_deref().cloned().transpose()?
        };
        Ok(())
    }

    /// The chosen learner's search.
    pub fn search(&self) -> Option<&SearchResult> {
        self.chosen.map(|chosen| &self.searches[chosen])
    }

    pub fn winner(&self) -> Option<&Trial> {
        self.search()?.winner()
    }

    /// The winner's own cross-validated score; NaN until the searches are over.
    pub fn selected(&self) -> f64 {
        self.winner().map_or(f64::NAN, Trial::mean)
    }
}

#[derive(Serialize, Deserialize)]
pub struct PredictNewTask {
    table: UserTable,
    model: Model,
    config: Config,
    #[serde(skip)]
    cost: FitCost,
}

impl PredictNewTask {
    fn predict(
        &self,
        known: &Dataset,
        rows: NewRows,
        are_new_rows: bool,
    ) -> ml::Result<NewPredictions> {
        // The targets of the rows to predict are never read.
        let (count, categorical) = (rows.numbers.len(), known.categorical.clone());
        let unknown =
            Dataset { categorical, ..Dataset::new(rows.x, known.y.select(&vec![0; count])) };
        let split = Split { train: (0..known.rows()).collect(), test: (0..count).collect() };
        let prepared = self.model.pipeline.prepare_for(known, &unknown, &split)?;
        let prediction = self.model.predict_probabilities(&prepared, &self.config)?;
        Ok(NewPredictions { are_new_rows, numbers: rows.numbers, prediction, unseen: rows.unseen })
    }
}

impl Task for PredictNewTask {
    const KIND: &'static str = "predict-new";
    const READS_NEW_ROWS: bool = true;
    type Outcome = ml::Result<Rc<Vec<NewPredictions>>>;

    fn run(&self, cache: &WorkerCache) -> Self::Outcome {
        let known = &Source::Table(self.table.clone()).load(cache)?.data;
        let table = self.table.read(cache).expect("a table that was searched can be read");
        // `Analysis` reports a file that cannot be read.
        let new_rows = self.table.read_new_rows(&table, cache).and_then(|rows| rows.ok());
        let sets = [(Some(table.unlabelled_rows()), false), (new_rows, true)].into_iter();
        drop(table);
        let sets = sets.filter_map(|(rows, are_new)| {
            Some(self.predict(known, rows.filter(|rows| !rows.numbers.is_empty())?, are_new))
        });
        sets.collect::<ml::Result<_>>().map(Rc::new)
    }

    fn seconds(&self) -> f64 {
        self.cost.seconds
    }

    fn bytes(&self) -> f64 {
        Source::Table(self.table.clone()).bytes(self.cost.bytes)
    }

    fn shared_bytes(&self) -> f64 {
        self.table.size.held
    }
}
