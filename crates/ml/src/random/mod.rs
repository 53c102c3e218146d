//! NumPy's two generators, draw for draw.

mod binomial;
mod bounded;
pub mod design;
mod generator;
mod pcg;
mod random_state;
mod seeding;
mod ziggurat;

pub use binomial::Binomial;
pub use generator::Generator;
pub use random_state::RandomState;
