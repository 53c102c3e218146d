//! Decides what each column is for: what the user asked, and otherwise what is safe.

use ml::Error;

use super::column::Parsed;
use super::labels::Positions;
use super::spelling::{fold_name, is_among, quoted};
use super::{Description, Kind, Obstacle, Options, Reason, Use};

/// A column of words with more distinct ones than this is taken for free text.
const MOST_CATEGORIES: usize = 200;
const IDENTIFIER_WORDS: &[&str] = &["id", "uuid", "guid", "identifier"];
const INDEX_NAMES: &[&str] =
    &["column 1", "index", "idx", "row", "rowid", "rownames", "row.names", "no", "no.", "#"];
/// As the last word of a name, these mark an identifier if few values repeat.
const SERIAL_WORDS: &[&str] = &["number", "no", "nr", "serial", "record"];
/// Row numbers may span this many times the rows that are left of them.
const SPARSEST: f64 = 5.0;
const SUBJECT_NAMES: &[&str] = &["subject", "patient", "participant", "user", "customer", "person"];

/// What the user said about one column.
#[derive(Debug, Clone, Copy, Default)]
pub struct Wish {
    target: bool,
    groups: bool,
    ignore: bool,
    include: bool,
    pub numeric: bool,
    pub categorical: bool,
}

/// A wish for each column, and the first name that matches none.
pub fn wishes(names: &[String], options: &Options) -> (Vec<Wish>, Option<Obstacle>) {
    let folded: Vec<String> = names.iter().map(|name| fold_name(name)).collect();
    let mut positions = Positions::default();
    // An exact name goes before one that is only spelled alike.
    for (position, name) in folded.iter().enumerate().rev().chain(names.iter().enumerate()) {
        positions.insert(name, position);
    }
    let (mut wishes, mut problem) = (vec![Wish::default(); names.len()], None);
    let mut grant = |setting: &str, given: &[String], set: fn(&mut Wish)| {
        for name in given {
            match positions.get(name.as_str()).or_else(|| positions.get(fold_name(name).as_str())) {
                Some(&position) => set(&mut wishes[position]),
                None => _ = problem.get_or_insert_with(|| unknown(setting, name, names)),
            }
        }
    };
    grant("target", options.target.as_slice(), |wish| wish.target = true);
    grant("groups", options.groups.as_slice(), |wish| wish.groups = true);
    grant("ignore", &options.ignore, |wish| wish.ignore = true);
    grant("include", &options.include, |wish| wish.include = true);
    grant("numeric", &options.numeric, |wish| wish.numeric = true);
    grant("categorical", &options.categorical, |wish| wish.categorical = true);
    if wishes.iter().any(|wish| wish.target && wish.groups) {
        problem = Some(Error::setting("groups", "must not be the target's column").into());
    }
    (wishes, problem)
}

fn unknown(setting: &str, name: &str, names: &[String]) -> Obstacle {
    let mut known: Vec<String> = names.iter().take(12).map(|name| quoted(name)).collect();
    if names.len() > known.len() {
        known.push(text::plural(names.len() - known.len(), "other"));
    }
    let (name, known) = (quoted(name), text::list(&known, "and"));
    let problem = format!("names {name}, which is not a column. The table has {known}");
    Obstacle::from(Error::setting(setting, problem)).remedy("Forget that setting", setting, "")
}

/// `rows` counts those of the whole file, of which the column may hold a subsample.
pub fn decide(parsed: &Parsed, position: usize, rows: usize, wish: Wish) -> Use {
    let feature = if wish.categorical { Use::Category } else { parsed.column.used };
    match wish {
        Wish { target: true, .. } => Use::Target,
        Wish { groups: true, .. } => Use::Groups,
        Wish { ignore: true, .. } => Use::LeftOut(Reason::Ignored),
        _ if parsed.column.distinct == 0 => Use::LeftOut(Reason::Empty),
        Wish { include: true, .. } | Wish { categorical: true, .. } => feature,
        _ => objection(parsed, position, rows).map_or(feature, Use::LeftOut),
    }
}

/// Why a learner should not see this column.
fn objection(
    Parsed { column, values, .. }: &Parsed,
    position: usize,
    rows: usize,
) -> Option<Reason> {
    let (distinct, present) = (column.distinct, values.len() - column.missing);
    let is_text = column.kind == Kind::Text;
    // Among words, "missing" is a category of its own.
    if distinct == 1 && !(is_text && column.missing > 0) {
        return Some(Reason::Constant);
    }
    let is_number = matches!(column.kind, Kind::Number { .. });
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
        || (is_mostly_unique && present >= 20 && follow_the_rows(values, rows));
    let is_serial = words(name).last().is_some_and(|word| is_among(word, SERIAL_WORDS));
    if is_whole && (counts_rows || is_numbering) {
        Some(Reason::RowNumbers)
    } else if names_identifier(name) || (distinct >= 10 && is_among(name, SUBJECT_NAMES)) {
        Some(if is_mostly_unique { Reason::Identifier } else { Reason::SharedIdentifier })
    } else if (is_text && is_unique && present > 5)
        || (is_serial && is_mostly_unique && present >= 20)
    {
        Some(Reason::Identifier)
    } else {
        let is_varied = distinct > MOST_CATEGORIES || (distinct > 20 && 2 * distinct > present);
        (is_text && is_varied).then_some(Reason::FreeText)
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
fn follow_the_rows(values: &[f64], rows: usize) -> bool {
    let steps = || values.windows(2).map(|pair| pair[1] - pair[0]).filter(|step| !step.is_nan());
    let (net, travel) =
        steps().fold((0.0, 0.0), |(net, travel), step| (net + step, travel + step.abs()));
    travel > 0.0 && f64::abs(net) == travel && travel < SPARSEST * rows as f64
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

pub fn check_features(description: &Description, options: &Options) -> Result<(), Obstacle> {
    if description.features().next().is_some() {
        return Ok(());
    }
    let is_spare = |used| !matches!(used, Use::LeftOut(Reason::Ignored | Reason::Empty));
    let spare = description.columns.iter().find(|own| !own.is_used() && is_spare(own.used));
    let Some(column) = spare else {
        return Err(Obstacle::new("No column is left to learn from."));
    };
    let name = quoted(&column.name);
    Err(Obstacle::new(format!(
        "No column is left to learn from: row numbers, identifiers, free text and constants, such \
         as {name}, are left out unless they are listed under \"include\"."
    ))
    .listing(&format!("Use {name}"), "include", &options.include, &column.name))
}
