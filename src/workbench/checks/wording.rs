//! What is said of each finding.

use checks::FindingKind;
use table::quoted;

use super::Context;
use crate::workbench::answer;

pub struct Wording {
    pub title: String,
    pub text: String,
    /// What each of the two scores was measured with.
    pub labels: [&'static str; 2],
}

const WITH_COLUMN: [&str; 2] = ["With the column", "Without the column"];
const TOGETHER: &str = "Each group in one fold";
const WHICH_QUESTION: &str = "Which do you want to predict: new groups (the usual aim if each is a person), or new rows of \
     these same groups?";

pub fn of(context: &Context, [name, stem]: &[String; 2]) -> Wording {
    let Context { finding, plan, .. } = *context;
    let (column, metric) = (quoted(context.column), plan.metric());
    let compare = |score: f64, first: &str, second: &str| {
        let [score, other] = [score, finding.other_score].map(|of| answer::score(metric, of));
        let sample = match finding.rows < context.table.rows {
            true => format!(" on {}", text::plural(finding.rows, "row")),
            false => String::new(),
        };
        format!(
            "In a quick test{sample}, {} is {score} {first} and {other} {second}.",
            metric.label()
        )
    };
    let scores = |first: &str, second: &str| compare(finding.score, first, second);
    let others = context.together.iter().filter(|(_, other)| *other != context.column);
    let others = text::list(&others.map(|(_, other)| quoted(other)).collect::<Vec<_>>(), "and");
    let and_others =
        |start: &str| if others.is_empty() { String::new() } else { format!(" {start} {others}") };
    let (as_run, folds) = match plan.splitter.uses_groups() {
        true => ("with the present groups", "The present groups"),
        false => ("with shuffled folds", "Shuffled folds"),
    };
    let (title, sentences, labels) = match &finding.kind {
        FindingKind::Leak { alone } => (
            format!("{column} alone predicts the target"),
            [
                compare(
                    *alone,
                    "with this column alone",
                    &format!("with all columns except it{}", and_others("and")),
                ),
                "If it comes from the target, or is known only after it, that is data leakage."
                    .into(),
                String::new(),
            ],
            WITH_COLUMN,
        ),
        FindingKind::Formula => (
            format!("{column} may be a part of the target"),
            [
                "The target is almost exactly a weighted sum of this column and others.".into(),
                scores("with it", "without it"),
                "If the target was computed from them, that is data leakage.".into(),
            ],
            WITH_COLUMN,
        ),
        &FindingKind::Subjects { stem: parts, count } => {
            let groups = text::plural(count, "group");
            let (title, source) = match parts {
                0 => (column.clone(), format!("This column divides the rows into {groups}.")),
                _ => (
                    format!("the start of {column}"),
                    format!("The start, such as {stem} in {name}, divides the rows into {groups}."),
                ),
            };
            (
                format!("Rows that share {title} are alike"),
                [
                    source,
                    scores(as_run, "when each group stays in one fold"),
                    WHICH_QUESTION.into(),
                ],
                [folds, TOGETHER],
            )
        }
        &FindingKind::Grouped { count } => (
            format!("New groups of {column} are harder to predict"),
            [
                format!("The folds keep each of its {} together.", text::plural(count, "group")),
                scores("for new groups", "for new rows of known groups"),
                WHICH_QUESTION.into(),
            ],
            [TOGETHER, "Shuffled folds"],
        ),
        &FindingKind::Repeats { count } => (
            "Some rows are copies of others".into(),
            [
                format!(
                    "{} repeat an earlier one in every column that is used.",
                    text::plural(count, "row")
                ),
                scores(as_run, "when copies stay in one fold"),
                "A model that is tested on a copy of a training row looks better than it is."
                    .into(),
            ],
            [folds, "Copies in one fold"],
        ),
        FindingKind::Order => {
            let (title, advice) = match finding.column {
                Some(_) => (format!("The order of {column} matters"), "To predict the future"),
                None => ("The order of the rows matters".into(), "If the file is in time order"),
            };
            let sentences = [
                "Rows that are close in this order are alike.".into(),
                scores(as_run, "when earlier rows predict later ones"),
                format!("{advice}, test on later rows."),
            ];
            (title, sentences, [folds, "Folds in time order"])
        }
        FindingKind::Cells { values, count, rows } => {
            let is_code = values.iter().all(|&value| checks::is_code_like(value));
            let values: Vec<String> = values.iter().map(|&value| cell(value)).collect();
            let mut rows: Vec<String> = rows.iter().map(|&row| text::count(row)).collect();
            rows.extend(
                (*count > rows.len()).then(|| format!("{} more", text::count(count - rows.len()))),
            );
            let (noun, cause) = match count {
                1 => ("row", "It may be a typing mistake."),
                _ if is_code => ("rows", "Such a number is often a code for \"missing\"."),
                _ if *count > values.len() => ("rows", "Check whether these cells are correct."),
                _ => ("rows", "They may be typing mistakes."),
            };
            let (values, rows) = (text::list(&values, "or"), text::list(&rows, "and"));
            (
                format!("{column} has {}", text::plural(*count, "unusual cell")),
                [
                    format!("It is {values} in data {noun} {rows}, far from its other values."),
                    scores(
                        "as it is",
                        &format!("with such cells missing{}", and_others("here and in")),
                    ),
                    cause.into(),
                ],
                ["Cells as they are", "Unusual cells missing"],
            )
        }
    };
    Wording { title, text: sentences.join(" ").trim_end().into(), labels }
}

/// A whole number in full, and any other to seven digits, which hides single precision's noise.
fn cell(value: f64) -> String {
    let rounded = format!("{value:.6e}").parse().ok().filter(|_| value.fract() != 0.0);
    rounded.unwrap_or(value).to_string()
}
