//! Finds the columns in which most rows have the same value. One-hot columns do, though after
//! scaling that value is not zero.

/// At most one row in this many may differ, or plain SIMD products are as fast.
const RARITY: usize = 5;
/// The usual value is looked for in this many rows.
const VOTERS: usize = 16;
/// The most that a category's indicators take in one row, if the dense ones are copied: at most
/// seven of them are common in the rows or among the voters.
pub const CATEGORY_BYTES: usize = 80;
/// The most that a column takes in the two lists, which grow by doubling.
pub const COLUMN_BYTES: usize = 3 * size_of::<SparseColumn>();

pub struct SparseColumn {
    pub column: usize,
    pub usual: f64,
    /// Each row with another value, and by how much that exceeds the usual one.
    pub others: Vec<(usize, f64)>,
}

/// Every column is on one of the two lists, in order.
pub struct Columns {
    pub dense: Vec<usize>,
    pub sparse: Vec<SparseColumn>,
}

impl Columns {
    /// Of a row-major block that is small enough to stay in the cache.
    pub fn of(block: &[f64], columns: usize) -> Self {
        let (mut dense, mut sparse, rows) = (Vec::new(), Vec::new(), block.len() / columns);
        let mut others = vec![(0, 0.0); rows];
        for column in 0..columns {
            let value = |row: usize| block[row * columns + column];
            let Some(usual) = majority((0..VOTERS).map(|voter| value(voter * rows / VOTERS)))
            else {
                dense.push(column);
                continue;
            };
            // Every row is written and only some are kept, which takes no branch.
            let mut count = 0;
            for row in 0..rows {
                others[count] = (row, value(row) - usual);
                count += usize::from(value(row).to_bits() != usual.to_bits());
            }
            if count * RARITY <= rows {
                sparse.push(SparseColumn { column, usual, others: others[..count].to_vec() });
            } else {
                dense.push(column);
            }
        }
        Self { dense, sparse }
    }
}

/// Boyer and Moore's vote, if it ends with a lead.
fn majority(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (mut leader, mut lead) = (0, 0);
    for bits in values.map(f64::to_bits) {
        leader = if lead == 0 { bits } else { leader };
        lead += if bits == leader { 1 } else { -1 };
    }
    (lead > 2).then_some(f64::from_bits(leader))
}
