/// How a number is written.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Format {
    /// Three significant digits.
    #[default]
    Short,
    Whole,
    /// This many decimals; ticks drop the ones that they do not need.
    Fixed(usize),
    Percent(usize),
    /// A difference between two shares, in percentage points and with its sign.
    Points(usize),
}

impl Format {
    pub fn apply(self, value: f64) -> String {
        match self {
            Self::Short => text::short(value),
            Self::Whole => text::whole(value),
            Self::Fixed(decimals) => text::fixed(value, decimals),
            Self::Points(decimals) => text::signed(100.0 * value, decimals),
            Self::Percent(decimals) => text::percent(value, decimals),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Scale {
    #[default]
    Linear,
    Log,
    /// Named slots: slot `i` is centred on `i` and one unit wide. On a y axis the first is on top.
    Bands(Vec<String>),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Axis {
    pub label: String,
    pub scale: Scale,
    pub format: Format,
    /// Exactly this range, with marks clipped to it. Otherwise it fits the marks.
    pub range: Option<(f64, f64)>,
    /// Values that a fitted range covers even if no mark does.
    pub include: Vec<f64>,
    /// No ticks and no grid lines.
    pub bare: bool,
    /// An x axis is drawn at this height, rather than under the plot.
    pub baseline: Option<f64>,
    /// Follows the last tick of a wide x axis, in place of a title.
    pub unit: &'static str,
}

impl Axis {
    pub fn linear(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    pub fn log(label: impl Into<String>) -> Self {
        Self { scale: Scale::Log, ..Self::linear(label) }
    }

    pub fn bands(
        label: impl Into<String>,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self {
            scale: Scale::Bands(names.into_iter().map(Into::into).collect::<Vec<_>>()),
            ..Self::linear(label)
        }
    }

    pub fn format(mut self, format: Format) -> Self {
        self.format = format;
        self
    }

    pub fn range(mut self, low: f64, high: f64) -> Self {
        self.range = Some((low, high));
        self
    }

    pub fn include(mut self, values: &[f64]) -> Self {
        self.include.extend(values);
        self
    }

    pub fn baseline(mut self, y: f64) -> Self {
        self.baseline = Some(y);
        self
    }

    pub fn unit(mut self, unit: &'static str) -> Self {
        self.unit = unit;
        self
    }

    pub fn bare(mut self) -> Self {
        self.bare = true;
        self
    }
}
