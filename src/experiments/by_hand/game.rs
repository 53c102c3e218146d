//! A game as it stands: the attempts with their scores, and the changes that play it on.

use std::rc::Rc;

use lab::tasks::{Jobs, Task, WorkerCache};
use lab::{Action, Error, Result};

use super::attempt::{Attempt, NEIGHBOURS};
use super::patients::{Check, Set, Study, accuracy};
use super::settings::Settings;

/// Besides the start. It bounds the length of a link, and the work of opening one.
pub const MAX_ATTEMPTS: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Round {
    First,
    Second,
}

impl Round {
    /// The names of the settings that hold its attempts, and whether it is locked in.
    pub fn settings(self) -> (&'static str, &'static str) {
        match self {
            Self::First => (Settings::attempts, Settings::locked),
            Self::Second => (Settings::second_attempts, Settings::second_locked),
        }
    }
}

pub struct Game {
    pub round: Round,
    pub study: Study,
    /// From the start, in the order in which they were first made, with no repeats.
    pub attempts: Vec<Attempt>,
    /// The position of the attempt on show.
    pub current: usize,
    pub locked: bool,
    /// For each attempt, whether it is right about each validation patient.
    pub verdicts: Vec<Rc<Vec<bool>>>,
    pub validation: Vec<f64>,
}

impl Game {
    pub fn new(settings: &Settings, round: Round, jobs: Jobs) -> Result<Self> {
        let (words, validation_rows, locked) = match round {
            Round::First => (&settings.attempts, settings.validation_rows, settings.locked),
            Round::Second => {
                (&settings.second_attempts, settings.second_validation_rows, settings.second_locked)
            }
        };
        let refuse = |problem: String| Error::setting(round.settings().0, problem);
        let (mut attempts, mut current) = (vec![Attempt::START], 0);
        for word in words {
            let attempt = Attempt::parse(word).ok_or_else(|| {
                let counts = text::list(&NEIGHBOURS.map(text::count), "or");
                refuse(format!("must list attempts as k ({counts}) and letters from a to l, such as 5abdl, not \"{word}\""))
            })?;
            current = attempts.iter().position(|own| *own == attempt).unwrap_or(attempts.len());
            attempts.extend((current == attempts.len()).then_some(attempt));
            if attempts.len() > MAX_ATTEMPTS + 1 {
                return Err(refuse(format!("must list at most {MAX_ATTEMPTS} different attempts")));
            }
        }
        // The next tap builds on this view, so a new attempt cannot wait for a worker. It takes
        // a few milliseconds at most, and later views have the worker's outcome.
        let (study, cache) =
            (Study { seed: settings.seed, validation_rows }, WorkerCache::default());
        let check = |&attempt: &Attempt| {
            let task = Check { study, attempt, set: Set::Validation };
            jobs.ask(&task).unwrap_or_else(|| Rc::new(task.run(&cache)))
        };
        let verdicts: Vec<_> = attempts.iter().map(check).collect();
        let validation = verdicts.iter().map(|own| accuracy(own)).collect();
        Ok(Self { round, study, attempts, current, locked, verdicts, validation })
    }

    /// The best attempt so far, after each attempt. Among equals it is the latest, and in the end
    /// the one on show.
    pub fn leaders(&self) -> Vec<usize> {
        let follow = |leader: &mut usize, at: usize| {
            if self.validation[at] >= self.validation[*leader] {
                *leader = at;
            }
            Some(*leader)
        };
        let last = self.attempts.len() - 1;
        let mut leaders: Vec<usize> = (0..=last).scan(0, follow).collect();
        if self.validation[self.current] == self.validation[leaders[last]] {
            leaders[last] = self.current;
        }
        leaders
    }

    /// The attempt that is locked in.
    pub fn best(&self) -> usize {
        self.leaders()[self.attempts.len() - 1]
    }

    /// Each attempt's test score. `None` until the game is locked in and all have arrived.
    pub fn test(&self, jobs: Jobs) -> Option<Vec<f64>> {
        let attempts = self.attempts.iter().filter(|_| self.locked);
        let verdicts = jobs.gather(attempts.map(|&attempt| Check {
            study: self.study,
            attempt,
            set: Set::Test,
        }));
        (verdicts.len() == self.attempts.len())
            .then(|| verdicts.iter().map(|own| accuracy(own)).collect())
    }

    /// A button that makes this attempt, or goes back to it.
    pub fn making(&self, label: &str, attempt: Attempt) -> Action {
        let words: Vec<String> =
            self.attempts[1..].iter().chain([&attempt]).map(Attempt::to_string).collect();
        Action::new(label, &[(self.round.settings().0, &words.join(","))])
    }
}
