//! Simulated players, who make random changes and keep those that score no worse.

use lab::tasks::{Jobs, Task, WorkerCache};
use ml::random::Generator;
use serde::{Deserialize, Serialize};

use super::attempt::{Attempt, MEASUREMENTS, NEIGHBOURS};
use super::patients::{Set, Study, TEST_ROWS, accuracy, seconds};
use super::settings::Settings;

/// Each switch has one chance to be changed, so one change in five is to k.
const CHANCES_OF_K: usize = 3;

#[derive(Serialize, Deserialize)]
pub struct Rival {
    study: Study,
    /// From 1.
    number: u32,
    changes: usize,
}

/// The scores of a player's final model.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Entry {
    pub validation: f64,
    pub test: f64,
}

impl Task for Rival {
    const KIND: &'static str = "by-hand rival";
    type Outcome = Entry;

    fn run(&self, cache: &WorkerCache) -> Entry {
        let patients = self.study.patients(cache);
        let score = |attempt, set| accuracy(&patients.check(attempt, set));
        let mut random = Generator::from_entropy(&[self.study.seed, self.number]);
        let mut below = |count: usize| random.integer(count as u64) as usize;
        let (mut kept, mut validation) = (Attempt::START, score(Attempt::START, Set::Validation));
        for _ in 0..self.changes {
            let attempt = match below(MEASUREMENTS.len() + CHANCES_OF_K) {
                column if column < MEASUREMENTS.len() => kept.switched(column),
                _ => Attempt { neighbours: NEIGHBOURS[below(NEIGHBOURS.len())], ..kept },
            };
            let own = score(attempt, Set::Validation);
            if own >= validation {
                (kept, validation) = (attempt, own);
            }
        }
        Entry { validation, test: score(kept, Set::Test) }
    }

    fn seconds(&self) -> f64 {
        (self.changes + 1) as f64 * seconds(self.study.validation_rows) + seconds(TEST_ROWS)
    }

    fn bytes(&self) -> f64 {
        self.study.bytes()
    }
}

/// `None` until every rival has finished.
pub fn gather(settings: &Settings, study: Study, jobs: Jobs) -> Option<Vec<Entry>> {
    let rival = |number| Rival { study, number, changes: settings.changes };
    let entries = jobs.gather((1..=settings.rivals as u32).map(rival));
    (entries.len() == settings.rivals).then(|| entries.iter().map(|entry| **entry).collect())
}
