//! Matches the column names in the options to the table's columns.

use crate::diagnostic::Diagnostic;
use crate::options::{ColumnOverride, Decimal, ReadOptions};
use crate::text_column::TextColumn;
use crate::{names, number};

/// The overrides of one column.
#[derive(Debug, Clone, Copy, Default)]
pub struct OverrideSet([bool; ColumnOverride::ALL.len()]);

impl OverrideSet {
    pub fn has(self, kind: ColumnOverride) -> bool {
        self.0[kind as usize]
    }
}

/// A text to read as missing, in one column or in all.
pub type MissingText<'a> = (Option<usize>, &'a str);

pub struct Overrides<'a> {
    pub sets: Vec<OverrideSet>,
    pub missing: Vec<MissingText<'a>>,
    /// Why some cannot be applied.
    pub diagnostic: Option<Diagnostic>,
}

pub fn resolve<'a>(names: &[String], options: &'a ReadOptions) -> Overrides<'a> {
    let mut every = OverrideSet::default();
    every.0[ColumnOverride::ExactLabels as usize] = options.exact_labels;
    let (mut sets, mut missing, mut unknown) = (vec![every; names.len()], Vec::new(), None);
    for kind in ColumnOverride::ALL.into_iter().filter(|&kind| kind != ColumnOverride::Missing) {
        let wanted = options.columns_with(kind);
        for (name, position) in wanted.iter().zip(names::find(names, wanted)) {
            match position {
                Some(position) => sets[position].0[kind as usize] = true,
                None => unknown = unknown.or(Some((kind, name))),
            }
        }
    }
    for item in &options.missing {
        // A name may hold "=" too, and a bare text may be "<=5".
        let named = item.match_indices('=').find_map(|(at, _)| {
            Some((Some(names::find(names, &[item[..at].trim().into()])[0]?), item[at + 1..].trim()))
        });
        if named.is_none() && item.contains('=') && item.starts_with(char::is_alphabetic) {
            unknown = unknown.or(Some((ColumnOverride::Missing, item)));
        }
        missing.push(named.unwrap_or((None, item)));
    }
    let mut diagnostic = unknown.map(|(given_as, name)| Diagnostic::UnknownColumn {
        given_as,
        name: name.clone(),
        columns: names.to_vec(),
    });
    if sets.iter().any(|set| set.has(ColumnOverride::Target) && set.has(ColumnOverride::Groups)) {
        diagnostic = Some(Diagnostic::GroupsAreTarget);
    }
    Overrides { sets, missing, diagnostic }
}

/// Empties the cells that are to be read as missing, and gives them as replacements. A number
/// matches however it is written: 999 matches "999.0" and "999,0".
pub fn blank_missing(
    cells: &mut TextColumn,
    position: usize,
    missing: &[MissingText],
) -> Vec<(String, Option<String>)> {
    let mut replacements = Vec::new();
    for &(_, text) in missing.iter().filter(|(column, _)| column.is_none_or(|at| at == position)) {
        let value = number::plain(text);
        let equals =
            |cell: &str, decimal| number::parse(cell, decimal).map(|parsed| parsed.0) == value;
        let matches = |cell: &str| {
            cell == text
                || value.is_some() && (equals(cell, Decimal::Point) || equals(cell, Decimal::Comma))
        };
        replacements.extend(cells.blank(&matches).into_iter().map(|cell| (cell, None)));
    }
    replacements
}
