//! NumPy's `SeedSequence`, which spreads a short seed over a generator's whole state.

use rand_pcg::Pcg64;

const POOL: usize = 4;

pub fn pcg(entropy: &[u32]) -> Pcg64 {
    let pool = pool(entropy);
    let mut hash = hasher(0x8b51_f9dd, 0x58f3_8ded);
    let mut spread = || {
        let [a, b, c, d] = pool.map(|word| u128::from(hash(word)));
        (b << 96) | (a << 64) | (d << 32) | c
    };
    Pcg64::new(spread(), spread())
}

fn pool(entropy: &[u32]) -> [u32; POOL] {
    let mut hash = hasher(0x43b0_d7e5, 0x931e_8875);
    let mut pool = std::array::from_fn(|slot| hash(entropy.get(slot).copied().unwrap_or(0)));
    for source in 0..POOL {
        for slot in (0..POOL).filter(|&slot| slot != source) {
            pool[slot] = mix(pool[slot], hash(pool[source]));
        }
    }
    for &word in entropy.iter().skip(POOL) {
        pool = pool.map(|own| mix(own, hash(word)));
    }
    pool
}

/// A hash whose key moves on with every word.
fn hasher(mut key: u32, multiplier: u32) -> impl FnMut(u32) -> u32 {
    move |word| {
        let keyed = word ^ key;
        key = key.wrapping_mul(multiplier);
        fold(keyed.wrapping_mul(key))
    }
}

fn mix(own: u32, other: u32) -> u32 {
    fold(own.wrapping_mul(0xca01_f9dd).wrapping_sub(other.wrapping_mul(0x4973_f715)))
}

fn fold(word: u32) -> u32 {
    word ^ (word >> 16)
}
