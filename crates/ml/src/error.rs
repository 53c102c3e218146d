//! The error type of this crate. Each message is a sentence that names the cause.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub enum Error {
    /// A caller passed a value outside its range. `name` is that of the field or parameter, and
    /// `problem` continues the sentence that it starts: "must be at least 2, not 1".
    #[error("`{name}` {problem}.")]
    Argument { name: String, problem: String },
    /// The rows cannot support what was asked of them.
    #[error("{0}")]
    Data(String),
    /// One candidate could not be fitted or scored. A search goes on without it.
    #[error("{0}")]
    Fit(String),
    /// The job is larger than a stated limit.
    #[error("{0}")]
    Limit(String),
}

impl Error {
    pub fn argument(name: &str, problem: impl Into<String>) -> Self {
        Self::Argument { name: name.into(), problem: problem.into() }
    }
}

pub type Result<T> = std::result::Result<T, Error>;
