//! Bayesian optimisation on the unit cube: a Gaussian process, acquisition functions, and the
//! optimiser that proposes the next points. Higher scores are better.

mod acquisition;
mod inverse_cholesky;
mod kernel;
mod likelihood;
mod observation;
mod process;
mod proposal;
mod unit_space;

pub use acquisition::Acquisition;
pub use kernel::Hyperparameters;
pub use likelihood::ObservationNoise;
pub use observation::Observation;
pub use process::{GaussianProcess, Posterior};
pub use proposal::{MAX_TRIALS, Optimiser};
pub use unit_space::{Dimension, UnitPoint, UnitSpace};
