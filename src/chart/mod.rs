//! Figures as data, and the one renderer that draws them.

mod axis;
mod figure;
mod mark;
mod role;

pub use axis::{Axis, Format, Scale};
pub use figure::{Figure, Input, Width};
pub use mark::{Anchor, Cells, Mark, Ramp, Shape, Weight};
pub use role::Role;
