//! The repetitions that have finished at each dataset size.

use std::rc::Rc;

use lab::Result;
use lab::tasks::Jobs;
use ml::stats::Estimate;

use super::repetition::{Repetition, Scores};
use super::settings::Settings;

pub struct Size {
    pub rows: usize,
    pub scores: Vec<Scores>,
}

impl Size {
    pub fn gather(settings: &Settings, rows: &[usize], jobs: Jobs) -> Result<Vec<Self>> {
        let mut sizes: Vec<Self> =
            rows.iter().map(|&rows| Self { rows, scores: Vec::new() }).collect();
        // Repetition by repetition, so that every size fills in at once.
        for repetition in 0..settings.repetitions as u32 {
            for size in &mut sizes {
                let outcome = jobs.ask(&Repetition::new(settings, size.rows, repetition));
                size.scores.extend(outcome.map(Rc::unwrap_or_clone).transpose()?);
            }
        }
        Ok(sizes)
    }

    pub fn values(&self, pick: fn(&Scores) -> f64) -> Vec<f64> {
        self.scores.iter().map(pick).collect()
    }

    /// The winner's own score, the nested estimate, the test score and the majority's score.
    pub fn estimates(&self) -> [Estimate; 4] {
        [
            |own: &Scores| own.selected,
            |own: &Scores| own.nested,
            |own: &Scores| own.test,
            |own: &Scores| own.majority,
        ]
        .map(|pick| Estimate::of(&self.values(pick)))
    }
}
