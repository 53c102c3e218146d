//! The kernel matrix of one pair of classes, stored as `f32`.
//!
//! Rows are computed on demand, since an easy problem needs few of them. Once it proves to need
//! many, and if memory allows, the whole matrix is filled, which by symmetry takes half the work.
//! Both ways give the same digits.

use wide::bytemuck::cast_slice;
use wide::f32x4;

use super::basis::{Basis, Panel, Points, Strip, WIDTH, ZEROS, panel_ranges};
use super::cache::RowCache;
use super::kernel::Kernel;
use crate::learn::lanes::narrow;

/// For the kernel's rows and the triangle of its basis together.
const MATRIX_BYTES: usize = 168_000_000;
/// The most rows for which there is room for all of both.
pub const MAX_HELD: usize = (MATRIX_BYTES / size_of::<f64>()).isqrt();
/// A larger matrix is cached in this many parts. WebAssembly's memory grows by the
/// whole of any request that no free stretch can hold, so one large request could double it.
const SHARDS: usize = 8;
/// Up to this size, rows on demand save too little to be worth trying.
const SMALL: usize = 320;
/// The matrix is filled once one row in this many has been asked for.
const FILL_RATIO: usize = 10;

pub struct KernelMatrix<'a> {
    points: &'a Points<'a>,
    /// The points that the matrix is of.
    rows: &'a [usize],
    panels: Vec<Panel>,
    kernel: Kernel,
    /// In full precision.
    diagonal: Vec<Strip>,
    /// Row r is held in shard r mod `SHARDS`. A matrix that fits uses only the first.
    shards: [RowCache; SHARDS],
    /// For each panel, its basis with the rows up to its last. Empty until the matrix is first
    /// filled, and `None` if no second kernel will need it.
    triangle: Option<Vec<Vec<Strip>>>,
    /// Scratch buffers.
    basis: Vec<Strip>,
    values: Vec<Strip>,
}

impl<'a> KernelMatrix<'a> {
    /// Call [`Self::set_kernel`] next, with this many kernels of one basis in turn.
    pub fn new(points: &'a Points, rows: &'a [usize], kernels: usize) -> Self {
        let size = rows.len();
        let count = if size <= MAX_HELD { 1 } else { SHARDS };
        let shards = std::array::from_fn(|shard| {
            if shard < count {
                RowCache::new(size, MATRIX_BYTES / count)
            } else {
                RowCache::default()
            }
        });
        let panels: Vec<Panel> = rows.chunks(WIDTH).map(|rows| points.panel(rows)).collect();
        Self {
            points,
            rows,
            kernel: Kernel::Linear,
            diagonal: vec![ZEROS; panels.len()],
            panels,
            shards,
            triangle: (kernels > 1).then(Vec::new),
            basis: vec![ZEROS; size],
            values: vec![ZEROS; size.next_multiple_of(WIDTH)],
        }
    }

    /// The most that a matrix of this size allocates.
    pub fn bytes(size: usize, columns: usize) -> f64 {
        let padded = (size + WIDTH) as f64;
        let cells = (8.0 * padded * padded).min(1.01 * MATRIX_BYTES as f64);
        cells + padded * (8.0 * columns as f64 + 450.0)
    }

    pub fn set_kernel(&mut self, kernel: Kernel) {
        self.kernel = kernel;
        for (basis, panel) in self.basis.iter_mut().zip(&self.panels) {
            *basis = if kernel.basis() == Basis::Products { panel.norms } else { ZEROS };
        }
        kernel.apply(&self.basis, &mut self.diagonal);
        self.shards.iter_mut().for_each(|shard| shard.reset(self.rows.len()));
        if self.size() <= SMALL || self.triangle.as_ref().is_some_and(|kept| !kept.is_empty()) {
            self.fill();
        }
    }

    pub fn size(&self) -> usize {
        self.rows.len()
    }

    pub fn basis(&self) -> Basis {
        self.kernel.basis()
    }

    pub fn diagonal(&self) -> &[f64] {
        &cast_slice(&self.diagonal)[..self.size()]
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

    #[inline(never)]
    fn compute(&mut self, row: usize) {
        if self.fits() && self.shards[0].rows_held() >= self.size() / FILL_RATIO {
            return self.fill();
        }
        for (panel, out) in self.panels.iter().zip(self.basis.chunks_mut(1)) {
            self.kernel.basis().between(self.points, &self.rows[row..=row], panel, out);
        }
        self.kernel.apply(&self.basis[..self.panels.len()], &mut self.values);
        let shard = self.shard(row);
        let cells = self.shards[shard].insert(row).as_chunks_mut().0;
        for (cells, pairs) in cells.iter_mut().zip(self.values.as_flattened().as_chunks::<2>().0) {
            *cells = narrow(pairs[0], pairs[1]).to_array();
        }
    }

    fn fill(&mut self) {
        let cells = self.shards[0].insert_all().as_chunks_mut().0;
        let stride = self.panels.len() * WIDTH / 4;
        for (index, range) in panel_ranges(self.rows.len()).enumerate() {
            let basis = &mut self.basis[..range.end];
            if let Some(kept) = self.triangle.as_ref().and_then(|kept| kept.get(index)) {
                self.kernel.apply(kept, &mut self.values);
            } else {
                self.kernel.basis().between(self.points, self.rows, &self.panels[index], basis);
                self.kernel.apply(basis, &mut self.values);
                if let Some(kept) = &mut self.triangle {
                    kept.push(basis.to_vec());
                }
            }
            store_both_ways(&self.values[..range.end.next_multiple_of(4)], index, cells, stride);
        }
    }
}

/// Stores a panel's values as its columns of the matrix and as its rows, in squares of four by four.
#[inline(never)]
fn store_both_ways(values: &[Strip], panel: usize, cells: &mut [[f32; 4]], stride: usize) {
    for (down, strips) in values.as_chunks::<4>().0.iter().enumerate() {
        for part in 0..WIDTH / 4 {
            let across = panel * WIDTH / 4 + part;
            let line = |row: usize| narrow(strips[row][2 * part], strips[row][2 * part + 1]);
            let square = [line(0), line(1), line(2), line(3)];
            let transposed = f32x4::transpose(square);
            for row in 0..4 {
                cells[(4 * down + row) * stride + across] = square[row].to_array();
                cells[(4 * across + row) * stride + down] = transposed[row].to_array();
            }
        }
    }
}
