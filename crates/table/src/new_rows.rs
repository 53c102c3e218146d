//! Reads a second file, of rows to predict, as the table's own columns were read.

use crate::description::{ColumnRole, ColumnType, Description};
use crate::diagnostic::Diagnostic;
use crate::options::{ColumnOverride, ReadOptions};
use crate::overrides::Overrides;
use crate::raw::RawTable;
use crate::typed::{NewRows, TypedTable};
use crate::{column, convention, labels, limits, names, overrides};

impl TypedTable {
    /// Columns match by name, in any order. Only the features are needed.
    pub fn read_new_rows(&self, file: &[u8]) -> Result<NewRows, Diagnostic> {
        self.describe_new_rows(file).map(|(rows, _)| rows)
    }

    /// Also gives the file's layout, and how its columns were read: the features under the table's
    /// names, and the rest as left out.
    pub fn describe_new_rows(&self, file: &[u8]) -> Result<(NewRows, Description), Diagnostic> {
        let (own, has_header) = (&self.description, self.description.layout.header_line.is_some());
        let options = ReadOptions {
            header_row: if has_header {
                self.options.header_row.filter(|&row| row == 1)
            } else {
                Some(0)
            },
            ragged: self.options.ragged,
            every_row: self.options.every_row,
            ..ReadOptions::default()
        };
        let max_cells = limits::MAX_CELLS.min(limits::MAX_CELLS_WITH_NEW_ROWS - own.cells());
        let RawTable { mut layout, mut names, columns: mut cells, numbers, offsets, .. } =
            RawTable::split(file, &options, own.features().count().min(2), max_cells)
                .map_err(without_subsample)?;
        if !has_header && names.len() + 1 == own.columns.len() {
            let others = own.columns.iter().filter(|column| column.role != ColumnRole::Target);
            names = others.map(|column| column.name.clone()).collect();
        }
        let own_names: Vec<String> = own.columns.iter().map(|column| column.name.clone()).collect();
        let Overrides { sets, missing, .. } = overrides::resolve(&own_names, &self.options);
        let places = names::find(&names, &own_names);
        // "x" and "X" are two columns, and one of the new file's cannot stand for both.
        let is_own = |(place, name): (Option<usize>, &String)| {
            place.filter(|&place| names[place] == *name || !own_names.contains(&names[place]))
        };
        let places: Vec<_> = places.into_iter().zip(&own_names).map(is_own).collect();
        let absent = own.columns.iter().zip(&places).filter(|(_, place)| place.is_none());
        let absent = absent.filter(|(column, _)| column.is_feature());
        let absent: Vec<String> = absent.map(|(column, _)| column.name.clone()).collect();
        if !absent.is_empty() {
            return Err(Diagnostic::MissingColumns { names: absent });
        }
        let mut columns: Vec<_> = names.into_iter().map(column::left_out).collect();
        let mut values = vec![Vec::new(); own.columns.len()];
        for (position, like) in own.columns.iter().enumerate() {
            let Some(place) = places[position].filter(|_| like.is_feature()) else { continue };
            let (overrides, cells) = (sets[position], &mut cells[place]);
            let blanked = overrides::blank_missing(cells, position, &missing);
            let mut parsed = if like.kind == ColumnType::Text {
                labels::parse_like(cells, like, &self.labels[position], overrides)
            } else {
                let convention = convention::like(cells, like, layout.separator, &own.layout);
                column::parse_like(cells, like, &convention, overrides.has(ColumnOverride::Numeric))
            };
            if let Some((problem, row)) = parsed.problem {
                return Err(offsets.diagnostic(problem, row, &like.name, cells));
            }
            parsed.column.role = like.role;
            parsed.column.replacements.extend(blanked);
            if columns[place].name != like.name && !layout.renamed.contains(&place) {
                layout.renamed.push(place);
            }
            (columns[place], values[position]) = (parsed.column, parsed.values);
        }
        let rows: Vec<usize> = (0..numbers.len()).collect();
        let (x, unseen) = self.encode(&values, &rows);
        let description = Description { layout, columns, rows: rows.len(), ..Default::default() };
        Ok((NewRows { x, numbers, unseen }, description))
    }
}

/// Every new row is to be predicted, so a subsample is no remedy.
fn without_subsample(diagnostic: Diagnostic) -> Diagnostic {
    match diagnostic {
        Diagnostic::TooLarge { excess, .. } => Diagnostic::TooLarge { excess, subsample: None },
        other => other,
    }
}
