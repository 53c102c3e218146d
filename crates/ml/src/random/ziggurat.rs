//! Normal draws by Marsaglia and Tsang's ziggurat: layers of equal area stacked under the density.

use std::f64::consts::{FRAC_PI_2, SQRT_2};
use std::sync::LazyLock;

use rand::Rng;

use super::pcg::Pcg;

const LAYERS: usize = 256;
/// Where the base layer's rectangle ends and the tail begins.
const TAIL: f64 = 3.654_152_885_361_009;
/// How many positions a draw can take across its layer.
const POSITIONS: u64 = 1 << 52;

pub static ZIGGURAT: LazyLock<Ziggurat> = LazyLock::new(Ziggurat::new);

/// Layer 0 is the base; the others run from the top down.
pub struct Ziggurat {
    /// The distance between positions: one entry per layer, then the same negated.
    steps: [f64; 2 * LAYERS],
    /// Positions before this one lie wholly under the density.
    covered: [u64; LAYERS],
    /// The density's height at each layer's outer edge; entry 0 is its peak.
    heights: [f64; LAYERS],
}

impl Ziggurat {
    fn new() -> Self {
        let area = TAIL * density(TAIL) + FRAC_PI_2.sqrt() * libm::erfc(TAIL / SQRT_2);
        let mut edges = [TAIL; LAYERS];
        for layer in (1..LAYERS - 1).rev() {
            let below = edges[layer + 1];
            edges[layer] = (-2.0 * libm::log(area / below + density(below))).sqrt();
        }
        edges[0] = 0.0;
        let (mut steps, mut covered) = ([0.0; 2 * LAYERS], [0; LAYERS]);
        for layer in 0..LAYERS {
            let (inner, outer) = match layer {
                0 => (TAIL, area / density(TAIL)),
                _ => (edges[layer - 1], edges[layer]),
            };
            steps[layer] = outer / POSITIONS as f64;
            steps[layer + LAYERS] = -steps[layer];
            covered[layer] = (inner / outer * POSITIONS as f64) as u64;
        }
        Self { steps, covered, heights: edges.map(density) }
    }

    #[inline(always)]
    pub fn draw(&self, generator: &mut Pcg) -> f64 {
        loop {
            let word = generator.next_u64();
            let (layer, position) = (word as usize % LAYERS, (word >> 9) % POSITIONS);
            let x = position as i64 as f64 * self.steps[word as usize % (2 * LAYERS)];
            if position < self.covered[layer] {
                return x;
            }
            if let Some(x) = self.rejection_step(layer, position, x, generator) {
                return x;
            }
        }
    }

    /// Accepts or rejects the one draw in seventy that may lie outside the density.
    #[cold]
    fn rejection_step(
        &self,
        layer: usize,
        position: u64,
        x: f64,
        generator: &mut Pcg,
    ) -> Option<f64> {
        if layer == 0 {
            let distance = tail(generator);
            return Some(if position & 0x100 == 0 { distance } else { -distance });
        }
        let (top, bottom) = (self.heights[layer - 1], self.heights[layer]);
        ((top - bottom) * generator.uniform() + bottom < density(x)).then_some(x)
    }
}

fn density(x: f64) -> f64 {
    libm::exp(-0.5 * x * x)
}

fn tail(generator: &mut Pcg) -> f64 {
    loop {
        let beyond = -(1.0 / TAIL) * libm::log1p(-generator.uniform());
        if -2.0 * libm::log1p(-generator.uniform()) > beyond * beyond {
            return TAIL + beyond;
        }
    }
}
