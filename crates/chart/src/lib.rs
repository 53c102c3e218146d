//! Figures as data, and the one renderer that lays them out, moves them and draws them.
//!
//! A [`Plot`] lays [`Figure`]s out at one size: `panel` fits the axes, and `painter` and `labels`
//! turn the marks into a [`Drawing`], a list of keyed elements. An [`Animation`] moves from one
//! drawing to the next by matching keys, and a drawing paints itself on any plotters backend.

mod animation;
mod axis;
mod colour;
mod contours;
mod data_table;
mod drawing;
mod figure;
mod geometry;
mod hit;
mod input;
mod item;
mod labels;
mod mark;
mod painter;
mod panel;
mod plot;
mod render;
mod role;
mod scale;
mod shape;
mod svg;
mod swarm;
mod text_fit;
mod theme;
mod ticks;

pub use animation::Animation;
pub use axis::{Axis, Format, Scale};
pub use colour::Colour;
pub use data_table::DataTable;
pub use drawing::Drawing;
pub use figure::{Alignment, Figure, FigureProperties};
pub use hit::Hit;
pub use input::{Edit, Input};
pub use mark::{Mark, MarkProperties, Orientation, Weight};
pub use plot::Plot;
pub use render::OVERSAMPLE;
pub use role::Role;
pub use shape::{Anchor, Field, Icon, Shape, Swarm, Tile};
pub use svg::{Heading, escaped};
pub use theme::Theme;
