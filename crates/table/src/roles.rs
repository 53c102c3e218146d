//! Decides what each column is for: what the user asked, and otherwise what its values show.

use ml::data::pick;
use ml::stats;

use crate::column::ParsedColumn;
use crate::description::{Column, ColumnRole, ColumnType, ExclusionReason, FileLayout};
use crate::distribution::{are_whole, are_years};
use crate::levels::Levels;
use crate::options::ColumnOverride;
use crate::overrides::OverrideSet;
use crate::typed::codes;
use crate::words::{is_among, stem};

/// A column of words with more distinct ones than this is taken for free text.
const MAX_CATEGORIES: usize = 200;
/// The largest mean step between row numbers, some of whose rows have been removed.
const MAX_ROW_NUMBER_STEP: f64 = 5.0;

/// As a name these make a numbering likelier, and so do the first five as its last word.
const NUMBERING_WORDS: &[&str] =
    &["number", "no", "nr", "serial", "record", "n", "index", "idx", "row", "rownames"];

/// Whole numbers that look like a numbering, but that the target may show to be a measurement.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    /// They count from 0 or 1, as weeks do too.
    Count,
    /// They count on from 100 or more, or hardly repeat and are called a number.
    Serial,
    /// They are long, hardly repeat, and come first in a file that has no names.
    Code,
}

pub fn decide(
    parsed: &ParsedColumn,
    position: usize,
    layout: &FileLayout,
    overrides: OverrideSet,
) -> (ColumnRole, Option<Doubt>) {
    let role = match () {
        _ if overrides.has(ColumnOverride::Target) => ColumnRole::Target,
        _ if overrides.has(ColumnOverride::Groups) => ColumnRole::Groups,
        _ if overrides.has(ColumnOverride::Ignore) => {
            ColumnRole::Excluded(ExclusionReason::Ignored)
        }
        _ if parsed.column.distinct == 0 => ColumnRole::Excluded(ExclusionReason::Empty),
        _ if overrides.has(ColumnOverride::Categorical) => ColumnRole::Category,
        _ if overrides.has(ColumnOverride::Include) => parsed.column.role,
        _ => match exclusion(parsed, position, layout) {
            Some((reason, doubt)) => return (ColumnRole::Excluded(reason), doubt),
            // One number and gaps: whether it is there is all that it says.
            None if parsed.column.distinct == 1 => ColumnRole::Category,
            None => parsed.column.role,
        },
    };
    (role, None)
}

fn exclusion(
    parsed: &ParsedColumn,
    position: usize,
    layout: &FileLayout,
) -> Option<(ExclusionReason, Option<Doubt>)> {
    use ExclusionReason::{Constant, FreeText, Identifier, RowNumbers, SharedIdentifier};
    let ParsedColumn {
        column: Column { name, kind, distinct, missing, .. }, values, labels, ..
    } = parsed;
    let (distinct, present, is_text) =
        (*distinct, values.len() - missing, *kind == ColumnType::Text);
    if distinct == 1 {
        return (*missing == 0).then_some((Constant, None));
    }
    let hardly_repeats = 10 * distinct > 9 * present && present > 2;
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let before_id = name.strip_suffix("Id").or_else(|| name.strip_suffix("ID"));
    let is_id = words.iter().any(|word| is_among(word, &["id", "uuid", "guid", "identifier"]))
        || before_id.is_some_and(|start| start.ends_with(char::is_lowercase));
    let identifier = Some((if hardly_repeats { Identifier } else { SharedIdentifier }, None));
    if is_text {
        // Many labels such as "P01" and "P02", each in a few rows, name subjects.
        let are_many = distinct >= 20.max(present / 10);
        let is_serial = |label: &String| {
            label.ends_with(char::is_numeric) && stem(label, 1) == stem(&labels[0], 1)
        };
        let is_varied = distinct > MAX_CATEGORIES || (distinct > 20 && 2 * distinct > present);
        return match () {
            _ if is_id || (distinct == present && present > 5) => identifier,
            _ if is_varied => Some((FreeText, None)),
            _ => identifier.filter(|_| are_many && labels.iter().all(is_serial)),
        };
    }
    // pandas and R give their index no name.
    let is_unnamed =
        name.starts_with("Unnamed: 0") || (name == "column 1" && layout.header_line.is_some());
    let known = if words.len() > 1 { &NUMBERING_WORDS[..5] } else { NUMBERING_WORDS };
    let is_number = words.last().is_none_or(|word| is_among(word, known))
        || name.strip_suffix("id").is_some_and(|start| start.len() > 3 || start == "row");
    let is_candidate = hardly_repeats || is_id || is_unnamed || is_number;
    if !is_candidate || !matches!(kind, ColumnType::Number { .. }) || !are_whole(values) {
        return None;
    }
    let [low, high] = stats::range(values);
    let steps = || values.windows(2).map(|pair| pair[1] - pair[0]);
    let is_long = present >= 20;
    let is_monotonic = !steps().any(|step| step < 0.0) || !steps().any(|step| step > 0.0);
    let is_full = distinct == present && high - low < layout.rows as f64;
    let is_dense = is_long && high - low < MAX_ROW_NUMBER_STEP * layout.rows as f64;
    let counts =
        hardly_repeats && (is_full && (is_long || is_monotonic) || is_dense && is_monotonic);
    // Joining tables in pandas starts the index again.
    let restarts = 2 * steps().filter(|&step| step == 1.0).count() > values.len();
    let is_index = is_unnamed || (is_number && words.len() < 2);
    let is_code = position == 0 && layout.header_line.is_none() && high >= 1e6;
    match () {
        _ if is_id && counts => Some((RowNumbers, None)),
        _ if is_id => identifier,
        _ if are_years(values, 1.0) => None,
        _ if (is_index && (counts || restarts)) || (is_unnamed && hardly_repeats) => {
            Some((RowNumbers, None))
        }
        _ if counts && (0.0..=1.0).contains(&low) => Some((RowNumbers, Some(Doubt::Count))),
        _ if counts && distinct == present && low >= 100.0 => {
            Some((RowNumbers, Some(Doubt::Serial)))
        }
        _ if !hardly_repeats || !is_long => None,
        _ if is_number => Some((Identifier, Some(Doubt::Serial))),
        _ => is_code.then_some((Identifier, Some(Doubt::Code))),
    }
}

/// Whether the column is a measurement, or `None` if the user must say.
pub fn is_measurement(
    doubt: Doubt,
    values: &[f64],
    target: &[f64],
    has_classes: bool,
) -> Option<bool> {
    let (by, of) = if has_classes { (target, values) } else { (values, target) };
    // In a file that is sorted by class, row numbers predict it too.
    let ordered = pick(target, &stats::argsort(values));
    let changes = ordered.windows(2).filter(|pair| (pair[0] - pair[1]).abs() > 0.0).count();
    let is_sorted = has_classes && changes < codes(target).1.len();
    let explained = if is_sorted { 0.0 } else { Levels::of(by).explain(of).0 };
    match doubt {
        Doubt::Count => (explained < 0.1).then_some(false),
        Doubt::Serial => Some(explained > 0.02),
        Doubt::Code => (explained > 0.02).then_some(true),
    }
}
