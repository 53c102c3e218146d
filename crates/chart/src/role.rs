use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// What a mark means. Each meaning has one colour across the whole product.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// A score that is too high: the winner's own, or one that leaked. Also the rows that chose it.
    Reported,
    /// An estimate from untouched rows, such as nested CV. Also those rows.
    Honest,
    /// An estimate from a single hold-out, where it is set against nested CV.
    Holdout,
    /// The true score, or the score on plenty of fresh data.
    Truth,
    /// What a formula or a fitted model predicts.
    Theory,
    /// Training rows, losing candidates and baselines.
    Neutral,
    /// Winners and annotations, in the text colour.
    Ink,
    /// The reader's own guess or pick.
    Guess,
    Grid,
    Random,
    Sobol,
    Latin,
    Halving,
    Hyperband,
    Bayesian,
}
