use std::fmt;
use std::sync::LazyLock;

/// An sRGB colour. It prints as CSS.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub(super) const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue])
    }

    /// This share of the way to the other colour.
    pub(super) fn mix(self, other: Self, share: f64) -> Self {
        // Most marks move without changing colour.
        if self == other {
            return self;
        }
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f64::from(self.0[channel]), f64::from(other.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }

    /// WCAG's contrast ratio, from 1 to 21.
    pub fn contrast(self, other: Self) -> f64 {
        let (own, other) = (self.luminance() + 0.05, other.luminance() + 0.05);
        own.max(other) / own.min(other)
    }

    /// Black or white, whichever reads better on this colour. One of them always reaches 4.5:1.
    pub(super) fn opposite(self) -> Self {
        let (black, white) = (Self([0; 3]), Self([255; 3]));
        if self.contrast(black) > self.contrast(white) { black } else { white }
    }

    /// Darkened or lightened just enough to have this contrast with the background.
    pub(super) fn legible_on(self, background: Self, contrast: f64) -> Self {
        let limit = background.opposite();
        (0..25)
            .map(|step| self.mix(limit, f64::from(step) / 25.0))
            .find(|colour| colour.contrast(background) >= contrast)
            .unwrap_or(limit)
    }

    fn luminance(self) -> f64 {
        // A layout asks for every element's contrast, and a power is slow.
        static LINEAR: LazyLock<[f64; 256]> = LazyLock::new(|| {
            std::array::from_fn(|channel| match channel as f64 / 255.0 {
                dim if dim <= 0.04045 => dim / 12.92,
                level => libm::pow((level + 0.055) / 1.055, 2.4),
            })
        });
        let [red, green, blue] = self.0.map(|channel| LINEAR[usize::from(channel)]);
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(out, "#{red:02x}{green:02x}{blue:02x}")
    }
}
