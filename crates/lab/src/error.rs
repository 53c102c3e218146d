//! Why an experiment cannot run. Every message is a sentence that a student can act on.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub enum Error {
    /// `problem` continues the sentence that the name starts: "must be from 1 to 9, not 12".
    #[error("\"{name}\" {problem}.")]
    Setting { name: String, problem: String },
    /// The data cannot support what the settings ask for.
    #[error("{0}")]
    Data(String),
    /// The job is larger than a stated limit.
    #[error("{0}")]
    Limit(String),
}

impl Error {
    pub fn setting(name: &str, problem: impl Into<String>) -> Self {
        Self::Setting { name: name.into(), problem: problem.into() }
    }
}

impl From<ml::Error> for Error {
    fn from(error: ml::Error) -> Self {
        match error {
            ml::Error::Limit(message) => Self::Limit(message),
            ml::Error::Argument { .. } | ml::Error::Data(_) | ml::Error::Fit(_) => {
                Self::Data(error.to_string())
            }
        }
    }
}

pub type Result<T> = std::result::Result<T, Error>;
