//! Figures as data, and the one renderer that draws them.
//!
//! A [`Figure`] is laid out as a [`Plot`]: `frame` fits the axes, `painter`, `cells` and `labels`
//! turn the marks into a `scene`, and the scene draws itself on any plotters backend.
//!
//! Builders are never inlined: each copy would spell out a whole struct, field by field.

mod axis;
mod cells;
mod colour;
mod data_table;
mod figure;
mod frame;
mod geometry;
mod item;
mod labels;
mod legend;
mod lettering;
mod mark;
mod painter;
mod plot;
mod probe;
mod role;
mod ruler;
mod scene;
mod svg;
mod symbol;
mod theme;
mod ticks;

pub use axis::{Axis, Format, Scale};
pub use colour::Colour;
pub use data_table::DataTable;
pub use figure::{Figure, Input, Width};
pub use legend::LegendEntry;
pub use mark::{Anchor, Cells, Mark, Ramp, Shape, Weight};
pub use plot::Plot;
pub use probe::Probe;
pub use role::Role;
pub use scene::OVERSAMPLE;
pub use symbol::Symbol;
pub use theme::Theme;
