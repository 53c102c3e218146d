//! Sums a Gram matrix's lower triangle, one row-major block of a matrix at a time.

use std::array::from_fn;

use ndarray::Array2;
use wide::f64x2;

use crate::learn::sparse::Columns;
use crate::learn::{flat, prepare};

/// The products of this many vectors with as many others stay in registers.
const TILE: usize = 4;
/// This many panels stay in the cache while the others pass by.
const CACHED_PANELS: usize = 16;

/// Adds B·Bᵀ.
pub fn add_of_rows(gram: &mut Array2<f64>, block: &[f64]) {
    let (rows, width) = (Vec::from_iter(0..gram.nrows()), block.len() / gram.nrows());
    add_dense(gram, &rows, block, [width, 1]);
}

/// Adds Bᵀ·B.
pub fn add_of_columns(gram: &mut Array2<f64>, block: &[f64]) {
    let (size, height) = (gram.nrows(), block.len() / gram.nrows());
    let Columns { dense, sparse } = Columns::of(block, size);
    add_dense(gram, &dense, block, [1, size]);
    if sparse.is_empty() {
        return;
    }

    // A sparse column's products with all the columns take only the rows that it lists.
    let gram = gram.as_slice_mut().unwrap_or_default();
    let means = prepare::column_means(flat::view(block, size));
    for own in sparse {
        let mut products = vec![0.0; size];
        flat::add_scaled(&mut products, own.usual * height as f64, &means);
        for (row, excess) in own.others {
            flat::add_scaled(&mut products, excess, &block[row * size..]);
        }
        flat::add_scaled(&mut gram[own.column * size..][..=own.column], 1.0, &products);
        for &row in dense.iter().filter(|&&row| row > own.column) {
            gram[row * size + own.column] += products[row];
        }
    }
}

/// Adds the products of some of the block's vectors with each other. The vectors start `apart` cells
/// apart, and each one's entries are `step` cells apart.
fn add_dense(gram: &mut Array2<f64>, vectors: &[usize], block: &[f64], [apart, step]: [usize; 2]) {
    let (size, length) = (gram.nrows(), block.len() / gram.nrows());
    let (gram, count) = (gram.as_slice_mut().unwrap_or_default(), vectors.len().div_ceil(TILE));
    // A panel interleaves a tile's vectors. The last is filled up with repeats.
    let mut panels: Vec<[f64; TILE]> = Vec::with_capacity(count * length);
    for own in vectors.chunks(TILE) {
        let starts: [usize; TILE] = from_fn(|at| own[at % own.len()] * apart);
        panels.extend((0..length).map(|entry| from_fn(|at| block[starts[at] + entry * step])));
    }
    let panel = |at: usize| &panels[at * length..][..length];
    let members = |at: usize| vectors[at * TILE..].iter();
    for first in (0..count).step_by(CACHED_PANELS) {
        for left in first..count {
            for right in first..(first + CACHED_PANELS).min(left + 1) {
                for (row, sums) in members(left).zip(tile(panel(left), panel(right))) {
                    for (column, sum) in members(right).zip(sums) {
                        gram[row * size + column] += sum;
                    }
                }
            }
        }
    }
}

/// The dot product of each vector of one panel with each of another.
#[inline(never)]
fn tile(left: &[[f64; TILE]], right: &[[f64; TILE]]) -> [[f64; TILE]; TILE] {
    let mut sums = [[f64x2::ZERO; TILE / 2]; TILE];
    for (left, right) in left.iter().zip(right) {
        let pairs = right.as_chunks::<2>().0;
        sums = from_fn(|row| from_fn(|at| sums[row][at] + f64x2::from(pairs[at]) * left[row]));
    }
    from_fn(|row| from_fn(|column| sums[row][column / 2].to_array()[column % 2]))
}
