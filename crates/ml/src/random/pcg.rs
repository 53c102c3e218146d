//! `Pcg64`'s step in 64-bit halves. WebAssembly has no 128-bit product, and the library call that
//! stands in for one costs more than the rest of a draw.

use std::convert::Infallible;

use rand::rand_core::utils;
use rand::{Rng, TryRng};
use rand_pcg::Pcg64;

use super::bounded::UNIFORM_STEP;

const MULTIPLIER: Halves = Halves::of(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645);

#[derive(Clone, Copy)]
struct Halves {
    high: u64,
    low: u64,
}

impl Halves {
    const fn of(whole: u128) -> Self {
        Self { high: (whole >> 64) as u64, low: whole as u64 }
    }
}

/// Continues the stream of the generator that it is made from.
#[derive(Clone)]
pub struct Pcg {
    state: Halves,
    increment: Halves,
}

impl Pcg {
    /// Uniform on [0, 1), from the top 53 bits of a word.
    #[inline]
    pub fn uniform(&mut self) -> f64 {
        (self.next_u64() >> 11) as i64 as f64 * UNIFORM_STEP
    }
}

impl From<Pcg64> for Pcg {
    fn from(seeded: Pcg64) -> Self {
        Self {
            state: Halves::of(seeded.state()),
            increment: Halves::of((seeded.stream() << 1) | 1),
        }
    }
}

impl TryRng for Pcg {
    type Error = Infallible;

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        let Self { state, increment } = *self;
        let (low, carry) = state.low.wrapping_mul(MULTIPLIER.low).overflowing_add(increment.low);
        let high = overflow_of_product(state.low, MULTIPLIER.low)
            .wrapping_add(state.low.wrapping_mul(MULTIPLIER.high))
            .wrapping_add(increment.high)
            .wrapping_add(carry.into())
            .wrapping_add(state.high.wrapping_mul(MULTIPLIER.low));
        self.state = Halves { high, low };
        Ok((high ^ low).rotate_right((high >> 58) as u32))
    }

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.try_next_u64().map(|word| word as u32)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}

/// The high half of a 128-bit product.
#[inline]
fn overflow_of_product(a: u64, b: u64) -> u64 {
    let split = |word: u64| (word >> 32, word & 0xffff_ffff);
    let ((a_high, a_low), (b_high, b_low)) = (split(a), split(b));
    let (carried, middle) = split(a_high * b_low + ((a_low * b_low) >> 32));
    a_high * b_high + carried + ((a_low * b_high + middle) >> 32)
}
