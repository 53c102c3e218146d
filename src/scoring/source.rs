use std::sync::Arc;

use lab::tasks::WorkerCache;
use ml::data::{Bundled, Classification, Dataset, moons};
use ml::split::Splitter;
use ml::{Error, Result};
use serde::{Deserialize, Serialize};
use tuning::Sample;

use crate::user_table::UserTable;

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
    /// Built once for each worker.
    pub fn load(&self, cache: &WorkerCache) -> Result<Arc<Sample>> {
        Arc::unwrap_or_clone(cache.keep("sample", self, || self.build(cache).map(Arc::new)))
    }

    /// Caches a table that this worker has already read.
    pub fn preload(&self, cache: &WorkerCache, table: table::TypedTable) {
        cache.keep("sample", self, || {
            table.dataset().map_err(unusable).map(|data| Arc::new(Sample::from(data)))
        });
    }

    pub fn build(&self, cache: &WorkerCache) -> Result<Sample> {
        let (own, fresh) = match *self {
            Self::Table(ref table) => {
                let data = table.read(cache).and_then(|table| table.dataset());
                return data.map(Sample::from).map_err(unusable);
            }
            Self::SetAside { ref whole, holdout } => held_out(&whole.build(cache)?.data, holdout)?,
            Self::Classification { params, fresh } => params.draw_with_fresh(fresh)?,
            Self::Moons { rows, noise, seed, fresh } => {
                (moons(rows, noise, seed), moons(fresh, noise, seed + 1))
            }
            Self::Bundled { ref name, set_aside, seed } => {
                let table = Bundled::named(name)
                    .ok_or_else(|| Error::Data(format!("No table is called {name}.")));
                let holdout = Splitter::Holdout { test_share: set_aside, stratified: true, seed };
                held_out(&table?.dataset()?, holdout)?
            }
        };
        Ok(Sample::with_fresh(own, &fresh))
    }
}

fn held_out(data: &Dataset, holdout: Splitter) -> Result<(Dataset, Dataset)> {
    let split = &holdout.split(&data.y, data.groups.as_deref())?[0];
    Ok((data.select(&split.train), data.select(&split.test)))
}

fn unusable(diagnostic: table::Diagnostic) -> Error {
    Error::Data(format!("{diagnostic}."))
}
