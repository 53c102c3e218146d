//! Bayesian optimisation on the unit cube: a Gaussian process, the rules that turn its beliefs
//! into a choice, and the task that proposes the next points. Higher scores are better.

mod acquisition;
mod factor;
mod kernel;
mod likelihood;
mod process;
mod proposal;
mod unit_space;

pub use acquisition::Acquisition;
pub use kernel::Hyperparameters;
pub use likelihood::NoiseModel;
pub use process::{GaussianProcess, Observation, Posterior};
pub use proposal::{MAX_TRIALS, Optimiser};
pub use unit_space::{Dimension, UnitPoint, UnitSpace};
