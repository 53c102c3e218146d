//! The one error type. Every message is a sentence that a student can act on.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub enum Error {
    /// `problem` continues the sentence that the name starts: "must be from 1 to 9, not 12".
    #[error("\"{name}\" {problem}.")]
    Setting { name: String, problem: String },
    /// The rows cannot support what was asked of them.
    #[error("{0}")]
    Data(String),
    /// One candidate could not be fitted or scored.
    #[error("{0}")]
    Fit(String),
    /// The job is larger than a stated limit.
    #[error("{0}")]
    Limit(String),
}

impl Error {
    pub fn setting(name: &str, problem: impl Into<String>) -> Self {
        Self::Setting { name: name.into(), problem: problem.into() }
    }
}

pub type Result<T> = std::result::Result<T, Error>;
