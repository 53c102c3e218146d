//! True and false as spreadsheets write them in their languages, and ticks.

use crate::number;
use crate::text_column::TextColumn;
use crate::words::fold;

const FALSE: &str =
    "false falsch faux falso onwaar fałsz falskt falsk usann epätosi hamis nepravda ложь";
const TRUE: &str =
    "true wahr vrai verdadero verdadeiro vero waar prawda sant sand sann tosi igaz pravda истина";

fn is_in(words: &str, cell: &str) -> bool {
    let folded = fold(cell);
    words.split(' ').any(|word| word == folded)
}

/// "false" or "true".
pub fn word(cell: &str) -> Option<&'static str> {
    [FALSE, TRUE].into_iter().find(|words| is_in(words, cell))?.split(' ').next()
}

/// 1 for any way of saying yes, and 0 for no.
pub fn tick(cell: &str) -> Option<f64> {
    if is_in(TRUE, cell) || is_in("yes y x ✓ ✔ checked", cell) {
        Some(1.0)
    } else if is_in(FALSE, cell) || is_in("no n", cell) {
        Some(0.0)
    } else {
        number::plain(&cell.replace(',', ".")).filter(|&value| value == 0.0 || value == 1.0)
    }
}

/// Each way in which the cells say yes or no, with "true" or "false".
pub fn spellings(cells: &TextColumn) -> Vec<(String, Option<String>)> {
    let spelling =
        |&(cell, _): &(&str, usize)| Some((cell.into(), Some((tick(cell)? == 1.0).to_string())));
    crate::labels::tally(cells).1.iter().filter_map(spelling).collect()
}
