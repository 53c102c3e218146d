//! Matches the column names in the options to the table's columns.

use crate::diagnostic::Diagnostic;
use crate::options::{ColumnOverride, ReadOptions};
use crate::words::{Positions, fold_name};

/// The overrides of one column.
#[derive(Debug, Clone, Copy, Default)]
pub struct OverrideSet([bool; ColumnOverride::ALL.len()]);

impl OverrideSet {
    pub fn has(self, kind: ColumnOverride) -> bool {
        self.0[kind as usize]
    }
}

/// Each column's overrides, and a diagnostic if some cannot be applied.
pub fn resolve(names: &[String], options: &ReadOptions) -> (Vec<OverrideSet>, Option<Diagnostic>) {
    let folded: Vec<String> = names.iter().map(|name| fold_name(name)).collect();
    let mut positions = Positions::default();
    // Exact names are inserted last, so that they replace names that only fold to the same key.
    for (position, name) in folded.iter().enumerate().rev().chain(names.iter().enumerate()) {
        positions.insert(name, position);
    }
    let (mut sets, mut diagnostic) = (vec![OverrideSet::default(); names.len()], None);
    for kind in ColumnOverride::ALL {
        for name in options.columns_with(kind) {
            match positions.get(name.as_str()).or_else(|| positions.get(fold_name(name).as_str())) {
                Some(&position) => sets[position].0[kind as usize] = true,
                None if diagnostic.is_some() => {}
                None => {
                    let (name, columns) = (name.clone(), names.to_vec());
                    diagnostic = Some(Diagnostic::UnknownColumn { given_as: kind, name, columns });
                }
            }
        }
    }
    if sets.iter().any(|set| set.has(ColumnOverride::Target) && set.has(ColumnOverride::Groups)) {
        diagnostic = Some(Diagnostic::GroupsAreTarget);
    }
    (sets, diagnostic)
}
