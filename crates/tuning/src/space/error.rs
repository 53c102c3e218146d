//! Why a text is not a search space.

/// Each message continues a sentence whose subject is the space, which the caller names.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum SpaceError {
    #[error("is not valid JSON: {0}")]
    Syntax(String),
    #[error("must be an object such as {{\"C\": [1, 10]}}, or a list of such objects")]
    NotAnObject,
    #[error("must have from 1 to {max} sub-grids, not {count}")]
    SubSpaceCount { count: usize, max: usize },
    #[error("must have at most {} cells", text::short(*.max))]
    TooManyCells { max: f64 },
    #[error("names \"{name}\", but {learner} has only {}", text::list(.known, "and"))]
    UnknownParameter { name: String, learner: &'static str, known: Vec<&'static str> },
    #[error(
        "names \"{one}\" and \"{other}\", which are in different steps of a pipeline. Only the \
         learner's step can be tuned"
    )]
    SeveralSteps { one: String, other: String },
    #[error(
        "must give {name} a list of values, or a range such as {{\"loguniform\": [low, high]}} \
         (uniform, loguniform or randint) with low below high"
    )]
    MalformedAxis { name: &'static str },
    #[error("draws {name} from {distribution}, but it is a whole number: use randint")]
    NeedsRandInt { name: &'static str, distribution: String },
    #[error("must start the loguniform range of {name} above 0")]
    LogRangeNotPositive { name: &'static str },
    #[error(
        "must give the {} of {name} as [low, high, count], with low {}below high and from 2 to \
         {max} values",
        if *.is_log { "geomspace" } else { "linspace" },
        if *.is_log { "above 0 and " } else { "" }
    )]
    MalformedSpacing { name: &'static str, is_log: bool, max: u64 },
    #[error("gives {name} the value {value}, but it must be {allowed}")]
    InvalidValue { name: &'static str, value: String, allowed: String },
}
