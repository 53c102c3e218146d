//! How both generators turn random words into draws from a range.

/// The gap between neighbouring uniform draws, which have 53 bits.
pub const UNIFORM_STEP: f64 = 1.0 / (1u64 << 53) as f64;

/// A draw from 0 to `highest`: the low bits of the first word that is small enough. With nothing
/// to choose, no word is taken.
#[inline]
pub fn masked(highest: u64, mut word: impl FnMut() -> u64) -> u64 {
    if highest == 0 {
        return 0;
    }
    let mask = u64::MAX >> highest.leading_zeros();
    loop {
        let draw = word() & mask;
        if draw <= highest {
            return draw;
        }
    }
}

/// Fisher–Yates from the last position down, as both generators shuffle.
pub fn shuffle<T>(items: &mut [T], mut word: impl FnMut() -> u32) {
    for last in (1..items.len()).rev() {
        items.swap(last, masked(last as u64, || word().into()) as usize);
    }
}
