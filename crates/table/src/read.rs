//! Runs the stages of reading, and gives the result as a dataset.

use ml::data::{Dataset, Target};
use ndarray::Array2;

use crate::description::{ClassCount, ColumnRole, ColumnType, Description, ExclusionReason};
use crate::diagnostic::Diagnostic;
use crate::options::{ColumnOverride, ReadOptions};
use crate::raw::RawTable;
use crate::text_column::BLOCK_ROWS;
use crate::{column, convention, labels, limits, overrides, roles, target};

pub struct TypedTable {
    pub description: Description,
    /// Each column's numbers, or its labels' positions in sorted order; NaN where there is none.
    values: Vec<Vec<f64>>,
    /// The rows that have a target, and a group if there are groups.
    rows: Vec<usize>,
    target: Option<Target>,
}

/// Fails only if the text cannot be split into rows and columns. Any later diagnostic is part of
/// the description, so that it can be shown beside what was understood.
pub fn read(file: &[u8], options: &ReadOptions) -> Result<TypedTable, Diagnostic> {
    let RawTable { layout, names, columns: cells, offsets } = RawTable::split(file, options)?;
    let (override_sets, diagnostic) = overrides::resolve(&names, options);
    let conventions = convention::infer(&cells, layout.separator, options);
    let mut description = Description { layout, diagnostic, ..Description::default() };
    let (mut values, mut labels, mut problems) = (Vec::new(), Vec::new(), Vec::new());
    for (position, (name, cells)) in names.into_iter().zip(cells).enumerate() {
        let overrides = override_sets[position];
        let mut parsed = column::parse(name, &cells, &conventions[position], overrides, options);
        parsed.column.role = roles::decide(&parsed, position, description.layout.rows, overrides);
        problems
            .push(parsed.problem.map(|(problem, row)| (problem, row, cells.get(row).to_string())));
        values.push(parsed.values);
        labels.push(parsed.labels);
        description.columns.push(parsed.column);
    }
    let chosen = target::choose(&mut description.columns);
    for ((column, values), labels) in description.columns.iter_mut().zip(&mut values).zip(&labels) {
        // A preview stands for rows that it has not seen, in which the column may vary.
        if options.preview && column.role == ColumnRole::Excluded(ExclusionReason::Constant) {
            column.role = if column.kind == ColumnType::Text {
                ColumnRole::Category
            } else {
                ColumnRole::Quantity
            };
        }
        if column.role == ColumnRole::Category && !options.exact_labels {
            labels::blank_placeholder(column, values, labels);
        }
    }
    let problem = description.columns.iter().zip(problems).find_map(|(column, problem)| {
        let (problem, row, cell) = problem.filter(|_| column.is_used())?;
        Some(Diagnostic::Cell {
            line: offsets.line(row),
            column: column.name.clone(),
            cell,
            problem,
        })
    });
    let mut table = TypedTable { description, values, rows: Vec::new(), target: None };
    let checked = chosen.and_then(|position| {
        table.set_target(
            position,
            &labels[position],
            override_sets[position].has(ColumnOverride::Categorical),
            options,
        )
    });
    let description = &mut table.description;
    description.diagnostic = description.diagnostic.take().or(problem).or(checked.err());
    Ok(table)
}

impl TypedTable {
    /// Fixes the rows and the target, and checks that something can be learned from them.
    fn set_target(
        &mut self,
        position: usize,
        labels: &[String],
        categorical: bool,
        options: &ReadOptions,
    ) -> Result<(), Diagnostic> {
        let description = &mut self.description;
        let values = &self.values[position];
        let groups =
            description.position(ColumnRole::Groups).map_or(values, |groups| &self.values[groups]);
        self.rows =
            (0..values.len()).filter(|&row| !(values[row] + groups[row]).is_nan()).collect();
        (description.rows, description.dropped) = (self.rows.len(), values.len() - self.rows.len());
        let column = &description.columns[position];
        let target =
            target::build(column, &select_rows(values, &self.rows), labels, categorical, options)?;
        let classes = target.class_names().iter().zip(target.class_counts());
        description.classes =
            classes.map(|(name, rows)| ClassCount { name: name.clone(), rows }).collect();
        self.target = Some(target);
        description.duplicate_rows = count_duplicates(description, &self.values, &self.rows);
        roles::check_features(description)?;
        limits::check_cells(description)
    }

    pub fn into_dataset(self) -> Result<Dataset, Diagnostic> {
        let Self { description, values, rows, target } = self;
        if let Some(diagnostic) = description.diagnostic {
            return Err(diagnostic);
        }
        let (mut features, mut categorical, mut groups) = (Vec::new(), Vec::new(), None);
        for (column, values) in description.columns.iter().zip(values) {
            match column.role {
                ColumnRole::Quantity => features.push(values),
                ColumnRole::Category => {
                    categorical.push(features.len());
                    let is_coded = column.kind == ColumnType::Text;
                    features.push(if is_coded { values } else { labels::rank(&values).0 });
                }
                ColumnRole::Groups => groups = Some(labels::codes(&select_rows(&values, &rows)).0),
                ColumnRole::Target | ColumnRole::Excluded(_) => {}
            }
        }
        let x = to_row_major(&features, &rows);
        Ok(Dataset {
            x,
            y: target.expect("a table without a diagnostic has a target"),
            groups,
            categorical,
        })
    }
}

/// The rows that repeat an earlier one, or 0 if chance explains them. Rows are compared by hash.
fn count_duplicates(description: &Description, values: &[Vec<f64>], rows: &[usize]) -> usize {
    let mut hashes = vec![0_u64; rows.len()];
    for (_, values) in description.columns.iter().zip(values).filter(|(column, _)| column.is_used())
    {
        for (hash, &row) in hashes.iter_mut().zip(rows) {
            let mixed = (*hash ^ values[row].to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            *hash = mixed ^ (mixed >> 32);
        }
    }
    let keys: Vec<f64> = hashes.into_iter().map(|hash| hash as f64).collect();
    let duplicate_rows = rows.len() - labels::rank(&keys).1.len();
    // If every possible row were as likely, each pair would coincide once in that many.
    let possible: f64 = description.features().map(|column| column.distinct as f64).product();
    let by_chance = (rows.len() as f64).powi(2) / 2.0 / possible;
    if duplicate_rows as f64 > 10.0 * by_chance { duplicate_rows } else { 0 }
}

fn to_row_major(columns: &[Vec<f64>], rows: &[usize]) -> Array2<f64> {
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

fn select_rows(values: &[f64], rows: &[usize]) -> Vec<f64> {
    rows.iter().map(|&row| values[row]).collect()
}
