//! The few kinds of thing that a figure is made of. Coordinates are in data units, and an item
//! with a coordinate that is not finite is left out.

#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    /// `[x, y]`, joined in order.
    Line(Vec<[f64; 2]>),
    /// `[x, low, high]`, filled.
    Band(Vec<[f64; 3]>),
    /// `[x, y]`.
    Dots(Vec<[f64; 2]>),
    /// `[x, y, class]`: rows of data, light for class 0, dark for class 1 and grey for any other.
    /// They have no hue, so that colour always means a role.
    Stones(Vec<[f64; 3]>),
    /// `[x, y]`, circled: a winner, a choice, or a row that has this role.
    Rings(Vec<[f64; 2]>),
    /// `[x, mean, half width]`: a large dot with an error bar, which may be NaN.
    Means(Vec<[f64; 3]>),
    Swarm(Swarm),
    /// `[x, y]`.
    Icons(Icon, Vec<[f64; 2]>),
    /// `[x, y]`: a small icon on a disc, at the shoulder of a stone that lies there.
    Badges(Icon, Vec<[f64; 2]>),
    /// `[left, right, bottom, top]`, filled: bars, histogram bins and strips of rows.
    Boxes(Vec<[f64; 4]>),
    /// `[left, right, bottom, top]`, outlined; boxes that touch share one outline.
    Outlines(Vec<[f64; 4]>),
    Tiles(Vec<Tile>),
    /// `[x0, y0, x1, y1]`.
    Segments(Vec<[f64; 4]>),
    /// `[x0, y0, x1, y1]`, with a head at the second point.
    Arrows(Vec<[f64; 4]>),
    /// A rule across the plot at this x.
    Vertical(f64),
    /// A rule across the plot at this y.
    Horizontal(f64),
    /// Faint filled contours for other marks to sit on, stronger where the values are higher.
    Backdrop(Field),
    /// A model's two regions, and the smooth boundary between them. The field is positive where
    /// the model answers class 1.
    Regions(Field),
    /// Text beside a point. It is moved to stay inside the figure and clear of other marks.
    Label {
        at: [f64; 2],
        text: String,
        anchor: Anchor,
    },
}

/// The side of its point on which a label sits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Above,
    Below,
    Left,
    Right,
    /// On the point, whatever lies beneath.
    Centre,
    /// Like `Centre`, but the text starts at the point.
    Start,
    /// Like `Centre`, but the text ends at the point.
    End,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Icon {
    Right,
    Wrong,
    Locked,
    Unlocked,
}

/// A beeswarm: a dot for each value, moved sideways just enough to clear the dots before it.
#[derive(Debug, Clone, PartialEq)]
pub struct Swarm {
    pub values: Vec<f64>,
    /// Whether the values run along the x axis rather than up the y axis.
    pub horizontal: bool,
    /// On the other axis: where the first dot goes, and the two limits of the rest. If the first
    /// is at a limit, the dots pile up from it as in a histogram.
    pub centre: f64,
    pub limits: [f64; 2],
}

impl Swarm {
    /// Values on the y axis, spread about x.
    pub fn vertical(values: Vec<f64>, x: f64, width: f64) -> Self {
        Self { values, horizontal: false, centre: x, limits: [x - width / 2.0, x + width / 2.0] }
    }

    /// Values on the x axis, spread about y.
    pub fn horizontal(values: Vec<f64>, y: f64, height: f64) -> Self {
        Self { horizontal: true, ..Self::vertical(values, y, height) }
    }

    /// Values on the x axis, piled up from one height towards another.
    pub fn piled(values: Vec<f64>, floor: f64, ceiling: f64) -> Self {
        Self { values, horizontal: true, centre: floor, limits: [floor, ceiling] }
    }
}

/// A rounded box with a gap around it: a fit, a fold or a cell of a grid.
#[derive(Debug, Clone, PartialEq)]
pub struct Tile {
    /// `[left, right, bottom, top]`.
    pub edges: [f64; 4],
    /// From 0, a pale tint of the role's colour, to 1, the colour itself. NaN is an empty outline.
    pub fill: f64,
    /// Printed where it fits.
    pub text: String,
}

impl Tile {
    /// The tile one unit square that is centred on this point, as in a slot of two band axes.
    pub fn at(x: f64, y: f64, fill: f64) -> Self {
        Self { edges: [x - 0.5, x + 0.5, y - 0.5, y + 0.5], fill, text: String::new() }
    }

    pub fn text(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }
}

/// Values on a mesh.
#[derive(Debug, Clone, PartialEq)]
pub struct Field {
    pub columns: usize,
    /// Row by row from the lowest y, x changing fastest. The outer points lie on the extent's edge.
    pub values: Vec<f64>,
    /// `[left, right, bottom, top]`.
    pub extent: [f64; 4],
}
