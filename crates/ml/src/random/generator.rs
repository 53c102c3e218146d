use ndarray::Array2;
use rand::Rng;

use super::bounded::shuffle;
use super::pcg::Pcg;
use super::seeding;
use super::ziggurat::{ZIGGURAT, Ziggurat};

/// `numpy.random.default_rng`.
#[derive(Clone)]
pub struct Generator {
    words: Pcg,
    /// The high half of the last word, if only its low half was used.
    spare_half: Option<u32>,
    ziggurat: &'static Ziggurat,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self::from_entropy(&[seed as u32, (seed >> 32) as u32])
    }

    /// `default_rng([a, b, …])`. Short lists are padded with zeros, so `[seed, 0]` is the stream of
    /// `seed` itself: number separate streams from 1.
    pub fn from_entropy(entropy: &[u32]) -> Self {
        Self { words: seeding::pcg(entropy).into(), spare_half: None, ziggurat: &ZIGGURAT }
    }

    /// Uniform on [0, 1).
    #[inline]
    pub fn random(&mut self) -> f64 {
        self.words.uniform()
    }

    #[inline(always)]
    pub fn normal(&mut self) -> f64 {
        self.ziggurat.draw(&mut self.words)
    }

    pub fn normals(&mut self, count: usize) -> Vec<f64> {
        (0..count).map(|_| self.normal()).collect()
    }

    pub fn normal_matrix(&mut self, rows: usize, columns: usize) -> Array2<f64> {
        Array2::from_shape_simple_fn((rows, columns), || self.normal())
    }

    /// `integers(0, below)`, by Lemire's multiplication; zero when there is nothing to choose.
    pub fn integer(&mut self, below: u64) -> u64 {
        if below <= 1 {
            return 0;
        }
        let bits = if below <= 1 << 32 { 32 } else { 64 };
        let mask = u64::MAX >> (64 - bits);
        loop {
            let word = if bits == 32 { self.half_word().into() } else { self.word() };
            let product = u128::from(word) * u128::from(below);
            let fraction = product as u64 & mask;
            if fraction >= below || fraction >= (mask - (below - 1)) % below {
                return (product >> bits) as u64;
            }
        }
    }

    pub fn permutation(&mut self, count: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..count).collect();
        shuffle(&mut order, || self.half_word());
        order
    }

    #[inline]
    fn word(&mut self) -> u64 {
        self.words.next_u64()
    }

    fn half_word(&mut self) -> u32 {
        self.spare_half.take().unwrap_or_else(|| {
            let word = self.word();
            self.spare_half = Some((word >> 32) as u32);
            word as u32
        })
    }
}
