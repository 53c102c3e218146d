//! Searches whose scores come from a formula, with no model to fit: the inner loops of `optimism`
//! and `grid-vs-random`.

mod landscape;
mod noise;
mod winners;

pub use landscape::{Design, Landscape, Trail};
pub use noise::{Contest, Noise, Theory};
pub use winners::{Records, Searches, Summary};
