//! Ranks the columns that could be predicted, and chooses one if it has no real rival.

use crate::description::{Column, ColumnRole, ColumnType, Description, ExclusionReason};
use crate::diagnostic::Diagnostic;
use crate::distribution::{are_whole, are_years};
use crate::levels::Levels;
use crate::words::{is_among, stem};

/// Names that mark a target wherever it stands. The last two have other meanings too.
const NAMES: [&str; 7] = ["target", "label", "outcome", "survived", "diagnosis", "class", "y"];
const MAX_LISTED: usize = 6;

/// Lists the likely targets, and gives the target's position. Unless the user named it, it is
/// marked here.
pub fn choose(table: &mut Description, values: &[Vec<f64>]) -> Result<usize, Diagnostic> {
    let (columns, given) = (&table.columns, table.position(ColumnRole::Target));
    let is_usable = |&at: &usize| {
        let is_time = matches!(columns[at].kind, ColumnType::Date { .. } | ColumnType::Time);
        (columns[at].is_feature() && columns[at].distinct > 1 && !is_time) || Some(at) == given
    };
    let usable: Vec<usize> = (0..columns.len()).filter(is_usable).collect();
    let has_x = columns.iter().any(|column| is_among(&column.name, &["x"]));
    // A column so named is the target even if it is constant, which is then reported.
    let is_named = |column: &Column, names: &[&str]| {
        !matches!(column.role, ColumnRole::Groups | ColumnRole::Excluded(ExclusionReason::Ignored))
            && is_among(&column.name, names)
    };
    let names = NAMES[..NAMES.len() - usize::from(has_x)].iter();
    let named: Vec<usize> = names
        .filter_map(|&name| columns.iter().rposition(|column| is_named(column, &[name])))
        .collect();
    let (choice, rival) = match (usable.last(), &named[..]) {
        (Some(&last), _) if is_named(&columns[last], &NAMES) => (last, None),
        (_, &[best, ref others @ ..]) => {
            (best, others.first().copied().filter(|&other| is_named(&columns[other], &NAMES[..5])))
        }
        (Some(&last), _) => (last, is_first_a_rival(table, values, &usable).then_some(usable[0])),
        (None, _) => return Err(Diagnostic::NoTarget),
    };
    // Targets stand near either end, and seldom in a series.
    let others: Vec<usize> =
        usable.iter().copied().filter(|&at| !is_in_series(table, at)).collect();
    let ends = others.iter().rev().zip(&others).flat_map(|(&late, &early)| [late, early]);
    let mut ranked = Vec::new();
    for at in
        [choice].into_iter().chain(rival).chain(named).chain(ends).chain(usable.into_iter().rev())
    {
        ranked.extend((ranked.len() < MAX_LISTED && !ranked.contains(&at)).then_some(at));
    }
    ranked.extend(given.filter(|given| !ranked.contains(given)));
    table.targets = ranked;
    if let Some(rival) = rival.filter(|_| given.is_none()) {
        return Err(Diagnostic::AmbiguousTarget {
            columns: [choice, rival].map(|at| table.columns[at].name.clone()),
        });
    }
    table.columns[given.unwrap_or(choice)].role = ColumnRole::Target;
    Ok(given.unwrap_or(choice))
}

/// Whether its name and a neighbour's are like "q1" and "q2", or "y" and "z".
fn is_in_series(table: &Description, at: usize) -> bool {
    let follows = |pair: &[Column]| match (pair[0].name.as_bytes(), pair[1].name.as_bytes()) {
        ([one], [next]) => one + 1 == *next,
        ([.., b'0'..=b'9'], [.., b'0'..=b'9']) => stem(&pair[0].name, 1) == stem(&pair[1].name, 1),
        _ => false,
    };
    let mut near = table.columns[at.saturating_sub(1)..].windows(2).take(at.min(1) + 1);
    table.layout.header_line.is_some() && near.any(follows)
}

/// The first column rivals the last if the last is a year or one of a series, or if the first says
/// more about the other columns. It needs less of a lead if only it holds classes.
fn is_first_a_rival(table: &Description, values: &[Vec<f64>], usable: &[usize]) -> bool {
    let &[first, ref between @ .., last] = usable else { return false };
    let (columns, has_names) = (&table.columns, table.layout.header_line.is_some());
    let is_text = |at: usize| columns[at].kind == ColumnType::Text;
    let has_classes = |at: usize| {
        let most = if is_text(at) { 30 } else { 10 };
        columns[at].distinct <= most.min(values[at].len() / 5) && are_whole(&values[at])
    };
    let others: Vec<&[f64]> = between.iter().map(|&at| &values[at][..]).collect();
    let [own, lasts] = [first, last].map(|at| {
        let (sum, _, count) = Levels::of(&values[at]).explain_all(&others);
        sum / count.max(1.0)
    });
    let (leads, is_last_binary) = (own > 1.5 * lasts, columns[last].distinct == 2);
    let is_rival = match (has_classes(first), has_classes(last)) {
        (true, false) => own >= lasts && (!has_names || (own > 0.1 && others.len() > 1)),
        (true, true) if others.len() >= if has_names { 8 } else { 3 } => {
            (leads && own > 0.1)
                || (columns[first].distinct == 2 && is_text(last) && !is_last_binary)
        }
        _ => leads && own > 0.35 && others.len() > 3 && !is_last_binary,
    };
    let ends_series = is_in_series(table, last) && !is_in_series(table, first);
    is_rival || are_years(&values[last], 1.0) || (ends_series && others.len() > 1)
}
