//! Conversions between `f32` and `f64` lanes. `wide` has none, and for WebAssembly the compiler
//! would convert one value at a time.

pub use target::{narrow, widen};

#[cfg(target_arch = "wasm32")]
mod target {
    use std::arch::wasm32::{
        f32x4_demote_f64x2_zero, f64x2_promote_low_f32x4, u64x2, u64x2_shuffle,
    };

    use wide::bytemuck::cast;
    use wide::{f32x4, f64x2};

    #[inline(always)]
    pub fn widen(pair: [f32; 2]) -> f64x2 {
        f64x2_promote_low_f32x4(u64x2(cast(pair), 0)).into()
    }

    #[inline(always)]
    pub fn narrow(low: f64x2, high: f64x2) -> f32x4 {
        let [low, high] = [low, high].map(|pair| f32x4_demote_f64x2_zero(pair.into()));
        u64x2_shuffle::<0, 2>(low, high).into()
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod target {
    use wide::{f32x4, f64x2};

    #[inline(always)]
    pub fn widen([first, second]: [f32; 2]) -> f64x2 {
        f64x2::from_array([first.into(), second.into()])
    }

    #[inline(always)]
    pub fn narrow(low: f64x2, high: f64x2) -> f32x4 {
        let ([a, b], [c, d]) = (low.to_array(), high.to_array());
        f32x4::from_array([a as f32, b as f32, c as f32, d as f32])
    }
}
