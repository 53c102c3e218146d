//! Bayesian optimisation on the unit cube: a Gaussian process, the rules that turn its beliefs
//! into a choice, and the task that proposes the next points. Higher scores are better.

mod acquisition;
mod cube;
mod factor;
mod kernel;
mod likelihood;
mod process;
mod proposal;

pub use acquisition::Acquisition;
pub use cube::{Cube, Point, Side};
pub use kernel::Hyperparameters;
pub use likelihood::Noise;
pub use process::{Belief, Observation, Process};
pub use proposal::{MOST_TRIALS, Optimiser};
