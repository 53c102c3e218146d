use std::sync::Arc;

use lab::tasks::WorkerCache;
use ml::data::{Bundled, Classification, Dataset, moons};
use ml::learn::{FitShape, Learner, Prepared};
use ml::split::{Split, Splitter};
use ml::{Error, Result};
use serde::{Deserialize, Serialize};
use tuning::{Model, Sample, SplitPath};

use super::memory;
use crate::user_table::UserTable;

const SAMPLE: &str = "sample";
const FOLD: &str = "fold";
/// A larger generated dataset is drawn again for each fold, which leaves its room to the learner.
const MAX_KEPT_BYTES: f64 = 2e8;
/// No bundled table has more rows, or more columns.
const LARGEST_BUNDLED: (usize, usize) = (450, 15);

/// Where a worker gets its rows. Tasks carry this rather than the rows themselves.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Source {
    Classification {
        params: Classification,
        fresh: usize,
    },
    /// The fresh rows are drawn with the next seed.
    Moons {
        rows: usize,
        noise: f64,
        seed: u32,
        fresh: usize,
    },
    /// Real data has no fresh rows, so a stratified share is set aside to serve as them.
    Bundled {
        name: String,
        set_aside: f64,
        seed: u32,
    },
    /// The test rows of a hold-out serve as fresh ones.
    SetAside {
        whole: Box<Source>,
        holdout: Splitter,
    },
    /// The user's file, or the bundled table called `sample` if there is none. It has no fresh
    /// rows.
    Table(UserTable),
}

impl Source {
    /// Built once for each worker. The cached fold is dropped, to make room for the caller's own.
    pub fn load(&self, cache: &WorkerCache) -> Result<Arc<Sample>> {
        cache.own.remove(FOLD);
        self.sample(cache)
    }

    /// Like [`Self::load`], for a task that does not copy the columns.
    pub fn sample(&self, cache: &WorkerCache) -> Result<Arc<Sample>> {
        match self {
            Self::Table(_) => self.build(cache),
            _ => Arc::unwrap_or_clone(cache.keep(SAMPLE, self, || self.build(cache))),
        }
    }

    /// One split's transformed rows, which are kept for the next task.
    pub fn prepare(
        &self,
        cache: &WorkerCache,
        model: &Model,
        path: &SplitPath,
    ) -> Arc<Result<Prepared>> {
        let kept = (!self.is_redrawn()).then(|| self.sample(cache));
        let take = || self.sample(cache).inspect(|_| cache.own.remove(SAMPLE));
        let prepare = || model.prepare(&*kept.unwrap_or_else(take)?, path);
        cache.keep(FOLD, &(self, model.pipeline, path), prepare)
    }

    /// Only the user's table is kept for later tasks.
    pub fn build(&self, cache: &WorkerCache) -> Result<Arc<Sample>> {
        Ok(Arc::new(match *self {
            Self::Table(ref table) => return table.sample(cache),
            Self::SetAside { ref whole, holdout } => held_out(&whole.load(cache)?.data, holdout)?,
            Self::Classification { params, fresh } => {
                let (own, fresh) = params.draw_with_fresh(fresh)?;
                Sample::with_fresh(own, &fresh)
            }
            Self::Moons { rows, noise, seed, fresh } => {
                Sample::with_fresh(moons(rows, noise, seed), &moons(fresh, noise, seed + 1))
            }
            Self::Bundled { ref name, set_aside, seed } => {
                let table = Bundled::named(name)
                    .ok_or_else(|| Error::Data(format!("No table is called {name}.")));
                let holdout = Splitter::Holdout { test_share: set_aside, stratified: true, seed };
                held_out(&table?.dataset()?, holdout)?
            }
        }))
    }

    /// Rows, the fresh ones included, and columns before one-hot encoding.
    pub fn size(&self) -> (usize, usize) {
        match *self {
            Self::Table(ref table) => (table.size.rows, table.size.features),
            Self::SetAside { ref whole, .. } => whole.size(),
            Self::Classification { params, fresh } => (params.rows + fresh, params.features),
            Self::Moons { rows, fresh, .. } => (rows + fresh, 2),
            Self::Bundled { .. } => LARGEST_BUNDLED,
        }
    }

    /// One copy of the rows.
    pub fn dataset_bytes(&self) -> f64 {
        let (rows, columns) = self.size();
        memory::dataset(rows, columns)
    }

    /// The peak of a worker that builds these rows, splits them, and then allocates `work` bytes.
    pub fn bytes(&self, work: f64) -> f64 {
        let (rows, columns) = self.size();
        let (own, splits) = (self.dataset_bytes(), memory::splits(rows));
        match *self {
            Self::Table(ref table) => table.size.reading.max(table.size.held + work.max(splits)),
            Self::SetAside { ref whole, .. } => whole.bytes(own + work.max(splits)),
            Self::Classification { params, fresh } => {
                let drawing = memory::dataset(rows, params.informative + 6);
                own + work.max(splits) + drawing + memory::dataset(fresh, columns)
            }
            Self::Moons { .. } | Self::Bundled { .. } => own + work.max(splits),
        }
    }

    /// The peak of a worker that fits so many configurations on a split from [`Self::prepare`].
    pub fn fitting_bytes(&self, learner: &dyn Learner, configs: usize, shape: FitShape) -> f64 {
        let work = memory::fits(learner, configs, shape);
        let later = if self.is_redrawn() { learner.bytes(shape) } else { 0.0 };
        self.bytes(work - later).max(work)
    }

    /// The part of [`Self::bytes`] that threads hold once.
    pub fn shared_bytes(&self) -> f64 {
        match self {
            Self::Table(table) => table.size.held,
            Self::SetAside { whole, .. } => whole.shared_bytes(),
            _ => 0.0,
        }
    }

    fn is_redrawn(&self) -> bool {
        matches!(self, Self::Classification { .. }) && self.dataset_bytes() > MAX_KEPT_BYTES
    }
}

fn held_out(data: &Dataset, holdout: Splitter) -> Result<Sample> {
    let Split { train, test } = holdout.split(&data.y, data.groups.as_deref())?.swap_remove(0);
    let (rows, groups) = (train.len(), data.groups_of(&train));
    // Fresh rows are never split, so they need no groups.
    Ok(Sample { data: Dataset { groups, ..data.select(&[train, test].concat()) }, rows })
}
