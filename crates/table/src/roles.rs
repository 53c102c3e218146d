//! Decides what each column is for: what the user asked, and otherwise what is safe.

use crate::description::{ColumnRole, ColumnType, Description, ExclusionReason};
use crate::diagnostic::Diagnostic;
use crate::options::ColumnOverride;
use crate::overrides::OverrideSet;
use crate::parsed::ParsedColumn;
use crate::words::is_among;

/// A column of words with more distinct ones than this is taken for free text.
const MAX_CATEGORIES: usize = 200;
const IDENTIFIER_WORDS: &[&str] = &["id", "uuid", "guid", "identifier"];
const INDEX_NAMES: &[&str] =
    &["column 1", "index", "idx", "row", "rowid", "rownames", "row.names", "no", "no.", "#"];
/// As the last word of a name, these mark an identifier if few values repeat.
const SERIAL_WORDS: &[&str] = &["number", "no", "nr", "serial", "record"];
/// The largest mean step between row numbers, some of whose rows have been removed.
const MAX_ROW_NUMBER_STEP: f64 = 5.0;
const SUBJECT_NAMES: &[&str] = &["subject", "patient", "participant", "user", "customer", "person"];

/// `rows` counts those of the whole file, of which the column may hold a subsample.
pub fn decide(
    parsed: &ParsedColumn,
    position: usize,
    rows: usize,
    overrides: OverrideSet,
) -> ColumnRole {
    if overrides.has(ColumnOverride::Target) {
        ColumnRole::Target
    } else if overrides.has(ColumnOverride::Groups) {
        ColumnRole::Groups
    } else if overrides.has(ColumnOverride::Ignore) {
        ColumnRole::Excluded(ExclusionReason::Ignored)
    } else if parsed.column.distinct == 0 {
        ColumnRole::Excluded(ExclusionReason::Empty)
    } else if overrides.has(ColumnOverride::Categorical) {
        ColumnRole::Category
    } else if overrides.has(ColumnOverride::Include) {
        parsed.column.role
    } else {
        exclusion_reason(parsed, position, rows).map_or(parsed.column.role, ColumnRole::Excluded)
    }
}

/// Why a learner should not see this column.
fn exclusion_reason(
    ParsedColumn { column, values, .. }: &ParsedColumn,
    position: usize,
    rows: usize,
) -> Option<ExclusionReason> {
    let (distinct, present) = (column.distinct, values.len() - column.missing);
    let is_text = column.kind == ColumnType::Text;
    // Among words, "missing" is a category of its own.
    if distinct == 1 && !(is_text && column.missing > 0) {
        return Some(ExclusionReason::Constant);
    }
    let is_number = matches!(column.kind, ColumnType::Number { .. });
    let is_whole = is_number && values.iter().all(|value| value.is_nan() || value.fract() == 0.0);
    if !is_text && !is_whole {
        return None;
    }
    let (name, is_unique) = (column.name.as_str(), distinct == present && present > 2);
    let is_mostly_unique = 10 * distinct > 9 * present;
    let is_index = name.starts_with("Unnamed: 0") || is_among(name, INDEX_NAMES);
    let steps = || values.windows(2).map(|pair| pair[1] - pair[0]);
    // Joining tables in pandas starts the index again.
    let counts_rows = is_index && 2 * steps().filter(|&step| step == 1.0).count() > values.len();
    let is_numbering = (is_unique && (is_index || are_row_numbers(values, position, rows)))
        || (is_mostly_unique && present >= 20 && are_monotonic_row_numbers(values, rows));
    let is_serial = words(name).last().is_some_and(|word| is_among(word, SERIAL_WORDS));
    if is_whole && (counts_rows || is_numbering) {
        Some(ExclusionReason::RowNumbers)
    } else if names_identifier(name) || (distinct >= 10 && is_among(name, SUBJECT_NAMES)) {
        Some(if is_mostly_unique {
            ExclusionReason::Identifier
        } else {
            ExclusionReason::SharedIdentifier
        })
    } else if (is_text && is_unique && present > 5)
        || (is_serial && is_mostly_unique && present >= 20)
    {
        Some(ExclusionReason::Identifier)
    } else {
        let is_varied = distinct > MAX_CATEGORIES || (distinct > 20 && 2 * distinct > present);
        (is_text && is_varied).then_some(ExclusionReason::FreeText)
    }
}

/// Distinct whole numbers that leave no gap, in any order; or that only rise, in the first column.
fn are_row_numbers(values: &[f64], position: usize, rows: usize) -> bool {
    let low = values.iter().copied().fold(f64::INFINITY, f64::min);
    let is_full = values.iter().all(|value| value - low < rows as f64);
    let rises = values.windows(2).all(|pair| pair[0] < pair[1]);
    let is_long = values.len() >= 20;
    (is_full && (rises || (is_long && values.len() == rows))) || (rises && position == 0 && is_long)
}

/// Whether they rise or fall in small steps, as row numbers do once some rows have been removed.
fn are_monotonic_row_numbers(values: &[f64], rows: usize) -> bool {
    let steps = || values.windows(2).map(|pair| pair[1] - pair[0]).filter(|step| !step.is_nan());
    let (net, total) =
        steps().fold((0.0, 0.0), |(net, total), step| (net + step, total + step.abs()));
    total > 0.0 && f64::abs(net) == total && total < MAX_ROW_NUMBER_STEP * rows as f64
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// "id", "patient_id", "PassengerId", "userid" or "ID number", but not "humid".
fn names_identifier(name: &str) -> bool {
    let stem = name.strip_suffix("Id").or_else(|| name.strip_suffix("ID"));
    words(name).any(|word| is_among(word, IDENTIFIER_WORDS))
        || name.strip_suffix("id").is_some_and(|stem| is_among(stem, SUBJECT_NAMES))
        || stem.is_some_and(|stem| stem.ends_with(|c: char| c.is_ascii_lowercase()))
}

pub fn check_features(description: &Description) -> Result<(), Diagnostic> {
    if description.features().next().is_some() {
        return Ok(());
    }
    let could_be_included = |role| match role {
        ColumnRole::Excluded(reason) => {
            !matches!(reason, ExclusionReason::Ignored | ExclusionReason::Empty)
        }
        _ => false,
    };
    let column = description.columns.iter().find(|column| could_be_included(column.role));
    Err(Diagnostic::NoFeatures { excluded: column.map(|column| column.name.clone()) })
}
