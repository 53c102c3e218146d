//! The reader against Bayesian search: each is judged by the true score of their best trial.

use super::trace::TracedTrial;
use crate::experiments::parts::percent;

/// The best trial of each, after the same number of trials.
pub struct Standing {
    pub reader: TracedTrial,
    pub model: TracedTrial,
    pub is_over: bool,
}

impl Standing {
    /// Scores that read the same are a tie.
    pub fn verdict(&self) -> &'static str {
        match (self.reader.truth > self.model.truth, self.is_over) {
            _ if percent(self.reader.truth) == percent(self.model.truth) => "It is a tie",
            (true, true) => "You win",
            (true, false) => "You are ahead",
            (false, true) => "Bayesian search wins",
            (false, false) => "Bayesian search is ahead",
        }
    }

    pub fn caption(&self) -> String {
        format!(
            "{}. The [true score](truth) is {} at [your best trial](guess), and {} at \
             [Bayesian search's](ink).",
            self.verdict(),
            percent(self.reader.truth),
            percent(self.model.truth)
        )
    }
}
