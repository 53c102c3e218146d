//! The kernel matrix of one pair of classes, stored as `f32`.
//!
//! Rows are computed on demand, since an easy problem needs few of them. Once it proves to need
//! many, and if memory allows, the whole matrix is filled: that is symmetric, works in blocks and
//! keeps the basis for the next kernel. Both ways give the same digits.

use super::cache::RowCache;
use super::kernel::{BLOCK, Basis, Kernel, Points};

/// For the kernel's rows and the triangle of its basis together.
pub const MATRIX_BYTES: usize = 168_000_000;
/// The most rows for which there is room for all of both.
const MAX_HELD: usize = (MATRIX_BYTES / size_of::<f64>()).isqrt();
/// A larger matrix is cached in this many parts. WebAssembly's memory grows by the
/// whole of any request that no free stretch can hold, so one large request could double it.
const SHARDS: usize = 8;
/// Rows of the basis that are computed at once.
const STRIP: usize = 16;
/// Up to this size, rows on demand save too little to be worth trying.
const SMALL: usize = 320;
/// The matrix is filled once one row in this many has been asked for.
const FILL_RATIO: usize = 10;

pub struct KernelMatrix<'a> {
    points: Points<'a>,
    kernel: Kernel,
    /// In full precision, padded to whole blocks.
    diagonal: Vec<f64>,
    /// Row r is held in shard r mod `SHARDS`. A matrix that fits uses only the first.
    shards: [RowCache; SHARDS],
    /// Strips of the basis' lower triangle; empty until the matrix is first filled.
    triangle: Vec<Vec<f64>>,
}

impl<'a> KernelMatrix<'a> {
    /// Call [`Self::set_kernel`] next, always with kernels of one basis.
    pub fn new(points: Points<'a>) -> Self {
        let size = points.norms.len();
        let count = if size <= MAX_HELD { 1 } else { SHARDS };
        let shards = std::array::from_fn(|shard| {
            if shard < count {
                RowCache::new(size, MATRIX_BYTES / count)
            } else {
                RowCache::default()
            }
        });
        Self { points, kernel: Kernel::Linear, diagonal: Vec::new(), shards, triangle: Vec::new() }
    }

    pub fn set_kernel(&mut self, kernel: Kernel) {
        self.kernel = kernel;
        self.diagonal.clear();
        if kernel.basis() == Basis::Products {
            self.diagonal.extend(self.points.norms);
        }
        self.diagonal.resize(self.size().next_multiple_of(BLOCK), 0.0);
        kernel.apply(&mut self.diagonal);
        self.shards.iter_mut().for_each(|shard| shard.reset(self.points.norms.len()));
        if self.size() <= SMALL || !self.triangle.is_empty() {
            self.fill();
        }
    }

    pub fn size(&self) -> usize {
        self.points.norms.len()
    }

    pub fn basis(&self) -> Basis {
        self.kernel.basis()
    }

    pub fn diagonal(&self) -> &[f64] {
        &self.diagonal
    }

    /// Whether there is room for all of the matrix and the triangle.
    pub fn fits(&self) -> bool {
        self.size() <= MAX_HELD
    }

    /// Makes a row available to [`Self::row`]. The last two that were loaded always are.
    #[inline]
    pub fn load(&mut self, row: usize) {
        let shard = self.shard(row);
        if !self.shards[shard].touch(row) {
            self.compute(row);
        }
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[f32] {
        self.shards[self.shard(row)].get(row)
    }

    #[inline]
    fn shard(&self, row: usize) -> usize {
        if self.fits() { 0 } else { row % SHARDS }
    }

    #[cold]
    fn compute(&mut self, row: usize) {
        if self.fits() && self.shards[0].rows_held() >= self.size() / FILL_RATIO {
            return self.fill();
        }
        let mut values = self.basis().between(self.points.range(row, row + 1), self.points);
        self.store(row, &mut values);
    }

    fn fill(&mut self) {
        let size = self.size();
        let mut values = Vec::with_capacity(size);
        self.shards[0].reset(size);
        for start in (0..size).step_by(STRIP) {
            let end = size.min(start + STRIP);
            if self.triangle.len() == start / STRIP {
                let (strip, earlier) = (self.points.range(start, end), self.points.range(0, end));
                self.triangle.push(self.basis().between(strip, earlier));
            }
            for row in start..end {
                let length = end.min((row + 1).next_multiple_of(BLOCK));
                values.clear();
                values.extend(&self.triangle[start / STRIP][(row - start) * end..][..length]);
                self.store(row, &mut values);
            }
        }
        self.shards[0].mirror();
    }

    #[inline(never)]
    fn store(&mut self, row: usize, basis: &mut [f64]) {
        self.kernel.apply(basis);
        let shard = self.shard(row);
        for (cell, value) in self.shards[shard].insert(row).iter_mut().zip(basis) {
            *cell = *value as f32;
        }
    }
}
