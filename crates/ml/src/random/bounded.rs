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

/// Fisher–Yates from the last position down, as both generators shuffle. Each draw is [`masked`],
/// but a word that is too large swaps an item with itself, since a branch could not be predicted.
pub fn shuffle<T>(items: &mut [T], mut word: impl FnMut() -> u32) {
    let mut last = items.len().saturating_sub(1);
    while last > 0 {
        let mask = usize::MAX >> last.leading_zeros();
        while last > mask / 2 {
            let draw = word() as usize & mask;
            items.swap(last, draw.min(last));
            last -= usize::from(draw <= last);
        }
    }
}
