//! Sums a Gram matrix's lower triangle, one row-major block of a matrix at a time.

use ndarray::Array2;

use crate::learn::sparse::Columns;
use crate::learn::{flat, linalg, prepare};

/// Adds B·Bᵀ.
pub fn add_of_rows(gram: &mut Array2<f64>, block: &[f64]) {
    let addend = flat::cells(linalg::lower_gram(flat::view(block, block.len() / gram.nrows())));
    flat::add_scaled(gram.as_slice_mut().unwrap_or_default(), 1.0, &addend);
}

/// Adds Bᵀ·B.
pub fn add_of_columns(gram: &mut Array2<f64>, block: &[f64]) {
    let (size, height) = (gram.nrows(), block.len() / gram.nrows());
    let gram = gram.as_slice_mut().unwrap_or_default();
    let Columns { dense, sparse } = Columns::of(block, size);

    let mut transposed = Vec::with_capacity(dense.len() * height);
    for &column in &dense {
        transposed.extend(block.chunks_exact(size).map(|row| row[column]));
    }
    let products = flat::cells(linalg::lower_gram(flat::view(&transposed, height)));
    for (at, &row) in dense.iter().enumerate() {
        for (&column, product) in dense[..=at].iter().zip(&products[at * dense.len()..]) {
            gram[row * size + column] += product;
        }
    }
    if sparse.is_empty() {
        return;
    }

    // A sparse column's products with all the columns take only the rows that it lists.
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
