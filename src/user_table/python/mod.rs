//! The pandas lines that read a table as we do.

mod load;

pub use load::{has_fractional_classes, write};
