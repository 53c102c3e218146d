//! What is said at each step, and for how long.

use super::events::{Event, Timeline};
use crate::experiments::nested_cv::task::NestedRun;
use crate::experiments::parts::scenario::OwnTable;

pub struct Words {
    pub title: String,
    pub caption: String,
    /// Long enough to read what is new.
    pub seconds: f64,
}

pub fn words(timeline: &Timeline, run: &NestedRun, test_rows: usize) -> Words {
    let procedure = &timeline.procedure;
    let (last, folds) = (procedure.outer_folds(), procedure.inner_folds());
    let (tuned, table) = (procedure.grid.subject(), procedure.table);
    let is_quantity = table.is_some_and(OwnTable::is_quantity);
    let unseen = table.filter(|table| !table.rows.has_boundary());
    let errors = table.map_or("crosses", |table| table.rows.error_marks());
    let percent = |score: f64| text::percent(score, 0);
    let winner = |search: usize| procedure.grid.describe(run.searches[search].winner);
    let wins = |search: usize| {
        if run.searches[search].is_tied() {
            "ties for the best mean, and comes first"
        } else {
            "has the best mean"
        }
    };
    let result = |fold: usize, which: &str| match is_quantity {
        true => format!(
            "has an R² of {} on {which} {test_rows} [test rows](honest)",
            percent(run.outer[fold])
        ),
        false => {
            let right = (run.outer[fold] * test_rows as f64).round();
            format!("gets {right} of {which} {test_rows} [test rows](honest) right")
        }
    };
    let parts = if table.is_some() { "parts" } else { "groups" };
    let nested = percent(run.nested().mean);
    let outer = |fold: usize| format!("Outer fold {} of {last}", fold + 1);
    let (title, caption, seconds): (String, String, f64) = match timeline.now() {
        Event::Start => (
            "Nested cross-validation".into(),
            match unseen.map(|table| table.description().features().count()) {
                Some(columns) => format!("Each dot is one row, and a model must predict its target from {}. Which {tuned} will do that best, and how well?", text::plural(columns, "column")),
                None => format!("Each dot is one row of data, and a boundary must separate dark from light. Which {tuned} draws it best, and how well will it do?"),
            },
            4.0,
        ),
        Event::Lock(0) => (
            "Lock the test rows away".into(),
            format!("First, {test_rows} [test rows](honest) go into a locked box. The search for {tuned} will never see them."),
            5.0,
        ),
        Event::InnerFold(0) => (
            "The inner loop chooses".into(),
            format!("The other rows form {folds} {parts}, called folds. A model learns from all but one, and is scored on these [validation rows](reported)."),
            6.0,
        ),
        Event::InnerFold(fold) => (
            "The inner loop chooses".into(),
            "Each fold takes a turn as the [validation rows](reported). The [test rows](honest) stay locked, and play no part.".into(),
            if fold == 1 { 2.2 } else { 1.5 },
        ),
        Event::Candidate(_) => (
            "The inner loop chooses".into(),
            format!("The next {tuned} is scored on the same [validation rows](reported).{}", match unseen {
                Some(_) => format!(" The {errors} mark its errors."),
                None if tuned == "gamma" => " A larger gamma lets the boundary bend more.".into(),
                None => String::new(),
            }),
            2.2,
        ),
        Event::Winner(0) => (
            "The inner loop chooses".into(),
            format!("[The winner](reported), {}, {}. We picked it for that score, so the score is not a fair test.", winner(0), wins(0)),
            5.5,
        ),
        Event::Refit => (
            "Train the winner again".into(),
            "[The winner](reported) is trained once more, on all the rows outside the box.".into(),
            3.5,
        ),
        Event::Test(0) => (
            "The outer loop tests".into(),
            format!("The box opens: the winner {}. This score is fair, but a small test can be lucky or unlucky.", result(0, "the")),
            6.0,
        ),
        Event::Lock(search) if search == last => (
            "Now make the final model".into(),
            "So far we have a score, but no model to use. Run the same search once more, on all the rows.".into(),
            5.0,
        ),
        Event::Winner(search) if search == last => (
            "Now make the final model".into(),
            format!("[The winner](reported) is {}. Its mean only serves to choose it: do not report that number.", winner(last)),
            5.0,
        ),
        Event::Lock(fold) | Event::Winner(fold) | Event::Test(fold) if fold > 1 => {
            let has_changed = timeline.has_reached(Event::Winner(fold)) && run.searches[fold].winner != run.searches[fold - 1].winner;
            let caption = match has_changed {
                true => format!("This time {} wins. That is fine: the [test rows](honest) judge the search, not one winner.", winner(fold)),
                false => "Again: lock the [test rows](honest) away, choose [a winner](reported) without them, and test it once.".into(),
            };
            (outer(fold), caption, if has_changed || timeline.is_brief { 2.4 } else { 1.2 })
        }
        Event::Lock(fold) => (outer(fold), "So we repeat it all. Forget that winner, and lock other [test rows](honest) away.".into(), 4.5),
        Event::Winner(fold) => (outer(fold), format!("The whole inner loop runs again. [The winner](reported) is {}.", winner(fold)), 3.0),
        Event::Test(fold) => (outer(fold), format!("It {}.", result(fold, "these")), 2.5),
        Event::Average => (
            "Average the test scores".into(),
            format!("Every row has been a [test row](honest) once, and {errors} mark the errors. The {last} test scores average [{nested}](honest)."),
            6.0,
        ),
        Event::FinalModel => (
            "One model, one number".into(),
            format!("Use the final model, with {}: the outer folds do not vote. Report [{nested}](honest), the score of the whole search.", winner(last)),
            6.0,
        ),
    };
    Words { title, caption, seconds }
}
