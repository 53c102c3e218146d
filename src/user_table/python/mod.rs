//! The pandas lines that read a table as we do.

mod load;
mod open;
mod repair;

pub use load::{has_fractional_classes, write};
