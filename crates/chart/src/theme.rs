//! The host page's look, and the colour that each role takes on it.

use serde::Deserialize;
use tsify::Tsify;

use super::{Colour, Role};

/// WCAG's least contrast for graphics, and for text.
const MARK_CONTRAST: f64 = 3.0;
const TEXT_CONTRAST: f64 = 4.5;

#[derive(Debug, Clone, PartialEq, Deserialize, Tsify)]
pub struct Theme {
    pub dark: bool,
    /// The colour of text.
    pub ink: [u8; 3],
    /// The colour behind the chart.
    pub paper: [u8; 3],
    /// A CSS `font-family`.
    pub font: String,
    /// The host's font size in CSS pixels. Text and marks are scaled by its ratio to 16.
    pub size: f64,
    /// Colours that replace the palette's, each with its role's [`Role::name`].
    #[serde(default)]
    pub colours: Vec<(String, [u8; 3])>,
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            dark: false,
            ink: [28, 32, 38],
            paper: [255; 3],
            font: "system-ui, sans-serif".into(),
            size: 16.0,
            colours: Vec::new(),
        }
    }
}

impl Theme {
    /// What one pixel of the design measures at the host's font size.
    pub(super) fn unit(&self) -> f64 {
        if self.size.is_nan() { 1.0 } else { (self.size / 16.0).clamp(0.75, 4.0) }
    }

    /// This share of the way from the paper to the ink.
    pub(super) fn shade(&self, share: f64) -> Colour {
        Colour(self.paper).mix(Colour(self.ink), share)
    }

    /// For text that supports the data, such as ticks.
    pub(super) fn muted(&self) -> Colour {
        self.shade(0.7).legible_on(Colour(self.paper), TEXT_CONTRAST)
    }
}

impl Role {
    /// As in CSS properties, such as `reported`.
    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().into()
    }

    /// For marks: at least 3:1 against the paper, unless the host has chosen the colour.
    pub fn colour(self, theme: &Theme) -> Colour {
        // On a light page and on a dark one.
        let variants = match self {
            Self::Reported => [0xd9560b, 0xff8a47],
            Self::Honest => [0x0b6fc2, 0x5aaeff],
            Self::Holdout => [0x4c1d95, 0xf0d4ff],
            Self::Truth => [0x00805e, 0x4fd6b0],
            Self::Theory => [0x5b34b8, 0xdcbeff],
            Self::Neutral => [0x8a9099, 0x858c96],
            Self::Ink => [theme.ink; 2].map(|[r, g, b]| u32::from_be_bytes([0, r, g, b])),
            Self::Guess => [0xaa0a73, 0xf55ac8],
            Self::Grid => [0x3d34b0, 0x8a8cff],
            Self::Random => [0xe0357a, 0xff7fae],
            Self::Sobol => [0x0f9bc4, 0x9be8ff],
            Self::Latin => [0xa30d1d, 0xff5a4d],
            Self::Halving => [0x6d28d9, 0xa78bfa],
            Self::Hyperband => [0x0f9bc4, 0x9be8ff],
            Self::Bayesian => [0x1e293b, 0xfde68a],
        };
        let own = Colour::hex(variants[usize::from(theme.dark)]);
        let chosen = theme.colours.iter().find(|(name, _)| *name == self.name());
        chosen.map_or_else(|| own.legible_on(Colour(theme.paper), MARK_CONTRAST), |c| Colour(c.1))
    }

    /// For words and numbers: at least 4.5:1 against the paper.
    pub fn text_colour(self, theme: &Theme) -> Colour {
        self.colour(theme).legible_on(Colour(theme.paper), TEXT_CONTRAST)
    }
}
