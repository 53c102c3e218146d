//! scikit-learn's splitters of rows into training and test sets.

mod folds;
mod holdout;
mod rows;
mod splitter;
mod stratified_groups;

pub use rows::Split;
pub use splitter::Splitter;
