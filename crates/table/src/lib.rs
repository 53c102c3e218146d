//! Reads a table as people and spreadsheets save it.
//!
//! The text is cut into cells (`layout`, `sheet`), each column is given a type (`column`) and then
//! a use (`roles`). Whatever could be meant in two ways becomes an [`Obstacle`], never a guess.
//!
//! It is a crate of its own so that it can be compiled for size, though not so hard as to slow it.

mod cells;
mod column;
mod convention;
mod date;
mod description;
mod labels;
mod layout;
pub mod limits;
mod number;
mod obstacle;
mod options;
mod records;
mod roles;
mod sheet;
mod spelling;
mod target;

pub use description::{Class, Column, Description, Kind, Layout, Reason, Skip, Skipped, Use};
pub use obstacle::{Obstacle, Remedy};
pub use options::{DateOrder, Decimal, Options, Ragged};
pub use spelling::{fold, is_missing, is_placeholder, quoted};

use ml::Result;
use ml::data::{Dataset, Target};
use ndarray::Array2;

use self::cells::BLOCK_ROWS;
use self::sheet::Sheet;

pub struct Table {
    pub description: Description,
    /// Each column's numbers, or its labels' positions in sorted order; NaN where there is none.
    values: Vec<Vec<f64>>,
    /// The rows that have a target, and a group if there are groups.
    rows: Vec<usize>,
    target: Option<Target>,
}

/// Fails only if the text cannot be cut into rows and columns. Any later obstacle is part of the
/// description, so that it can be shown beside what was understood.
pub fn read(file: &[u8], options: &Options) -> std::result::Result<Table, Obstacle> {
    let Sheet { layout, names, columns: cells, places } = Sheet::cut(file, options)?;
    let (wishes, obstacle) = roles::wishes(&names, options);
    let conventions = convention::survey(&cells, layout.separator, options);
    let mut description = Description { layout, obstacle, ..Description::default() };
    let (mut values, mut labels, mut doubts) = (Vec::new(), Vec::new(), Vec::new());
    for (position, (name, cells)) in names.into_iter().zip(cells).enumerate() {
        let wish = wishes[position];
        let mut parsed = column::parse(name, &cells, &conventions[position], wish, options);
        parsed.column.used = roles::decide(&parsed, position, description.layout.rows, wish);
        doubts.push(parsed.doubt.map(|(doubt, row)| (doubt, row, cells.get(row).to_string())));
        values.push(parsed.values);
        labels.push(parsed.labels);
        description.columns.push(parsed.column);
    }
    let chosen = target::choose(&mut description.columns);
    for ((column, values), labels) in description.columns.iter_mut().zip(&mut values).zip(&labels) {
        // A preview stands for rows that it has not seen, in which the column may vary.
        if options.preview && column.used == Use::LeftOut(Reason::Constant) {
            column.used = if column.kind == Kind::Text { Use::Category } else { Use::Quantity };
        }
        if column.used == Use::Category && !options.exact_labels {
            labels::blank_placeholder(column, values, labels);
        }
    }
    let doubt = description.columns.iter().zip(doubts).find_map(|(column, doubt)| {
        let (doubt, row, cell) = doubt.filter(|_| column.is_used())?;
        Some(doubt.obstacle(places.line(row), column, &cell, options))
    });
    let mut table = Table { description, values, rows: Vec::new(), target: None };
    let settled = chosen.and_then(|position| {
        table.settle(position, &labels[position], wishes[position].categorical, options)
    });
    let description = &mut table.description;
    description.obstacle = description.obstacle.take().or(doubt).or(settled.err());
    Ok(table)
}

impl Table {
    /// Fixes the rows and the target, and checks that something can be learned from them.
    fn settle(
        &mut self,
        position: usize,
        labels: &[String],
        categorical: bool,
        options: &Options,
    ) -> std::result::Result<(), Obstacle> {
        let description = &mut self.description;
        let values = &self.values[position];
        let groups = description.position(Use::Groups).map_or(values, |own| &self.values[own]);
        self.rows =
            (0..values.len()).filter(|&row| !(values[row] + groups[row]).is_nan()).collect();
        (description.rows, description.dropped) = (self.rows.len(), values.len() - self.rows.len());
        let column = &description.columns[position];
        let target =
            target::build(column, &pick(values, &self.rows), labels, categorical, options)?;
        let classes = target.class_names().iter().zip(target.class_counts());
        description.classes =
            classes.map(|(name, rows)| Class { name: name.clone(), rows }).collect::<Vec<_>>();
        self.target = Some(target);
        description.copies = copies(description, &self.values, &self.rows);
        roles::check_features(description, options)?;
        limits::check_cells(description)
    }

    pub fn into_dataset(self) -> Result<Dataset> {
        let Self { description, values, rows, target } = self;
        if let Some(obstacle) = description.obstacle {
            return Err(obstacle.error);
        }
        let (mut features, mut categorical, mut groups) = (Vec::new(), Vec::new(), None);
        for (column, values) in description.columns.iter().zip(values) {
            match column.used {
                Use::Quantity => features.push(values),
                Use::Category => {
                    categorical.push(features.len());
                    let is_coded = column.kind == Kind::Text;
                    features.push(if is_coded { values } else { labels::rank(&values).0 });
                }
                Use::Groups => groups = Some(labels::codes(&pick(&values, &rows)).0),
                Use::Target | Use::LeftOut(_) => {}
            }
        }
        let x = by_row(&features, &rows);
        Ok(Dataset { x, y: target.expect("no obstacle, so a target"), groups, categorical })
    }
}

fn copies(description: &Description, values: &[Vec<f64>], rows: &[usize]) -> usize {
    let mut hashes = vec![0_u64; rows.len()];
    for (_, values) in description.columns.iter().zip(values).filter(|own| own.0.is_used()) {
        for (hash, &row) in hashes.iter_mut().zip(rows) {
            let mixed = (*hash ^ values[row].to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            *hash = mixed ^ (mixed >> 32);
        }
    }
    let keys: Vec<f64> = hashes.into_iter().map(|hash| hash as f64).collect();
    let copies = rows.len() - labels::rank(&keys).1.len();
    // If every possible row were as likely, each pair would coincide once in that many.
    let possible: f64 = description.features().map(|column| column.distinct as f64).product();
    let by_chance = (rows.len() as f64).powi(2) / 2.0 / possible;
    if copies as f64 > 10.0 * by_chance { copies } else { 0 }
}

fn by_row(columns: &[Vec<f64>], rows: &[usize]) -> Array2<f64> {
    let width = columns.len();
    let mut cells = vec![0.0; rows.len() * width];
    for (block, rows) in cells.chunks_mut(BLOCK_ROWS * width).zip(rows.chunks(BLOCK_ROWS)) {
        for (position, column) in columns.iter().enumerate() {
            for (place, &row) in rows.iter().enumerate() {
                block[place * width + position] = column[row];
            }
        }
    }
    Array2::from_shape_vec((rows.len(), width), cells).expect("rows of equal length")
}

fn pick(values: &[f64], rows: &[usize]) -> Vec<f64> {
    rows.iter().map(|&row| values[row]).collect()
}
