//! A finished run as one HTML file, to hand in. It names columns and classes, but holds no other
//! cell of the table and no point for a single row.

mod binned;
mod html;
mod methods;

use lab::tasks::Jobs;
use lab::{Choice, SettingValues, TypedSettings};
use table::{Description, quoted};
use tuning::{Interval, TestScores, Verdict};

use self::html::Html;
use super::analysis::{Analysis, Run};
use super::settings::Settings;
use super::{answer, figures, findings};
use crate::user_table::{TableSettings, overview};

/// A longer list would bury the rest of the report.
const MAX_COLUMNS: usize = 100;

/// `None` until the run has finished, with its permutations.
pub fn report(values: &SettingValues, jobs: Jobs) -> Option<String> {
    let settings = Settings::from_values(values);
    let analysis = Analysis::ask(&settings, jobs)?;
    let (table, run) = analysis.table_and_run()?;
    let verdict = run.verdict()?;
    if run.chance.as_ref().is_some_and(|test| !test.is_finished()) {
        return None;
    }
    let title = format!("Predicting {}", quoted(table.target_name()));
    let mut html = Html::new(&title);
    html.element("h1", &title);
    let sample = settings.table.sample.0;
    let source = match analysis.loaded.is_sample() {
        true => format!("{}. {}", sample.title, sample.credit),
        false => "It holds no row of the data.".into(),
    };
    let byline = format!("A report from the workbench of Overtune {}. {source}", methods::VERSION);
    html.element("p class=\"byline\"", &byline);

    result(&mut html, run, verdict);
    let notes = findings::about_plan(table, &run.plan, &settings.search);
    for note in notes.iter().chain(&findings::about_estimate(table, run)) {
        html.paragraph(&note.text);
    }
    checks(&mut html, table, run);
    learners(&mut html, run);
    errors(&mut html, table, run);
    if let Some(sentence) = run.chance.as_ref().and_then(answer::chance_sentence) {
        html.element("h2", "Test against chance");
        html.paragraph(&sentence);
        let caption = "Each dot is the score of the whole search on one shuffle of the target.";
        html.figure(&figures::chance(run), 240.0, caption);
    }
    final_model(&mut html, run);

    html.element("h2", "Methods");
    let paragraphs = methods::paragraphs(table, run);
    for paragraph in &paragraphs {
        html.paragraph(paragraph);
    }
    let references = methods::references(&paragraphs);
    if !references.is_empty() {
        html.element("h2", "References");
    }
    for reference in references {
        html.element("p class=\"reference\"", reference);
    }
    columns(&mut html, table);
    given_settings(&mut html, values, analysis.loaded.is_sample());
    Some(html.finish())
}

fn result(html: &mut Html, run: &Run, verdict: Verdict) {
    html.markup(match verdict {
        Verdict::Better => "<div class=\"verdict\">\n",
        _ => "<div class=\"verdict doubt\">\n",
    });
    html.element("h2", answer::verdict_title(run, verdict));
    html.paragraph(&answer::verdict_sentences(run, verdict));
    html.markup("</div>\n");
    let reference = if run.guessing.is_some() { "what guessing scores" } else { "the baseline" };
    let caption = format!(
        "The score on test rows, with its 95% interval. Each small dot is one set of test \
                   rows, and the dashed line is {reference}."
    );
    html.figure(&figures::estimate(run, false), 330.0, &caption);
}

/// A check's own text may quote cells, so only its title and its scores are given.
fn checks(html: &mut Html, table: &Description, run: &Run) {
    html.element("h2", "Checks");
    if table.rows < checks::MIN_ROWS {
        return html.paragraph("The table has too few rows to be checked.");
    }
    let outcome = match run.checks() {
        [] => "They found nothing, which does not prove that nothing is wrong.",
        _ => "Their scores come from two fixed models, so they can differ from the estimate.",
    };
    html.paragraph(&format!(
        "Automatic checks looked for a column that gives the target away, for rows that belong \
         together or repeat, for an effect of order or time, and for unusual cells. {outcome}"
    ));
    let mut rows = Vec::new();
    for check in run.checks() {
        let scored = |label, score| format!("{label}: {}", answer::score(run.plan.metric(), score));
        rows.push(vec![
            check.title.clone(),
            if check.is_accepted { "accepted by the analyst" } else { check.status() }.into(),
            scored(check.score_label, check.score),
            scored(check.other_label, check.other_score),
        ]);
    }
    if !rows.is_empty() {
        html.table(&["Finding", "Status", "As it was run", "The other way"], &rows);
    }
}

fn learners(html: &mut Html, run: &Run) {
    let (plan, evaluation, metric) = (&run.plan, &run.evaluation, run.plan.metric());
    html.element("h2", "Learners");
    let sentences = [answer::learners_sentence(run), answer::tuning_sentence(run)];
    html.paragraph(&sentences.into_iter().flatten().collect::<Vec<_>>().join(" "));
    let written = |interval: Interval| {
        let range = answer::range(metric, interval).replace(' ', "\u{a0}");
        format!("{} ({range})", answer::score(metric, interval.mean))
    };
    let mut rows = Vec::new();
    let mut push = |name: &str, scores: &TestScores, chosen: String| {
        let lead = |other: &TestScores| match std::ptr::eq(scores, other)
            || std::ptr::eq(scores, &evaluation.baseline)
        {
            true => String::new(),
            false => written(run.gain(scores, other)),
        };
        let leads = [lead(&evaluation.baseline), lead(&evaluation.linear)];
        rows.push([&[name.into(), written(run.interval(scores))], &leads[..], &[chosen]].concat());
    };
    if plan.learners.len() > 1 {
        push("Whole search", &evaluation.model, String::new());
    }
    for (at, scores) in evaluation.learners.iter().enumerate() {
        let chosen = format!("{} of {}", evaluation.times_chosen(at), evaluation.folds.len());
        push(plan.learners[at].label(), scores, chosen);
    }
    push("Untuned linear", &evaluation.linear, String::new());
    push("Baseline", &evaluation.baseline, String::new());
    let score = format!("Test {}", metric.label());
    html.table(
        &["Model", &score, "Lead over the baseline", "Lead over untuned linear", "Chosen"],
        &rows,
    );
    let caption = "Each learner on the same test rows. A lead is a paired difference. Here and in \
                   the table, each range is a 95% interval.";
    html.figure(&figures::learners(run), 90.0 + 32.0 * rows.len() as f64, caption);
}

fn errors(html: &mut Html, table: &Description, run: &Run) {
    let Some(rows) = &run.out_of_fold else { return };
    let (figures, reading) = match table.classes.len() {
        0 => (
            vec![binned::binned(&rows.pairs())],
            "Each tile counts rows. On the dashed line, a prediction is exactly right.",
        ),
        _ => (figures::errors(table, run), "Each tile counts rows, by actual and predicted class."),
    };
    html.element("h2", "Errors");
    let repeat = if run.plan.repeats() > 1 { ", in the first repeat" } else { "" };
    let caption = format!("Predictions by models that had not seen the rows{repeat}. {reading}");
    html.figure(&figures, 330.0, &caption);
}

fn final_model(html: &mut Html, run: &Run) {
    let model = &run.final_model;
    let Some((chosen, winner)) = model.chosen.zip(model.winner()) else { return };
    let parameters = Some(winner.config.to_string()).filter(|_| winner.config.iter().count() > 0);
    html.element("h2", "Final model");
    html.paragraph(&format!(
        "The search on all rows chose {}, with {}. Its own score in that search was {}. The same \
         folds chose it, so that score is not an estimate for new rows.",
        run.plan.learners[chosen].noun(),
        parameters.as_deref().unwrap_or("default parameters"),
        answer::score(run.plan.metric(), model.selected()),
    ));
    let caption = "The score of each of that learner's candidates in the search on all rows.";
    html.figure(&figures::surface(run), 280.0, caption);
}

fn columns(html: &mut Html, table: &Description) {
    html.element("h2", "Columns");
    let mut rows = Vec::new();
    for column in table.columns.iter().take(MAX_COLUMNS) {
        let (kind, role) = (overview::type_name(column).into(), overview::role_name(column));
        let [missing, distinct] = [column.missing, column.distinct].map(text::count);
        rows.push(vec![column.name.clone(), kind, role, missing, distinct]);
    }
    html.table(&["Column", "Type", "Use", "Missing", "Distinct"], &rows);
    if table.columns.len() > MAX_COLUMNS {
        let all = text::count(table.columns.len());
        html.paragraph(&format!("These are the first {MAX_COLUMNS} of {all} columns."));
    }
}

fn given_settings(html: &mut Html, values: &SettingValues, is_sample: bool) {
    html.element("h2", "Settings");
    html.paragraph("Any setting that is not listed was off, or automatic as the methods describe.");
    let mut rows = Vec::new();
    for (setting, (name, text)) in Settings::declarations().iter().zip(values.texts()) {
        let applies = setting.only_with.as_ref().is_none_or(|(other, words)| {
            values.words(other).iter().any(|word| words.contains(&word.as_str()))
        });
        let is_unset = text.is_empty() || (text == "false" && setting.default == text);
        if is_unset || !applies || (setting.chooses_table && !is_sample) {
            continue;
        }
        let value = match name {
            TableSettings::missing => format!(
                "{}, not shown because they are cells of the table",
                text::plural(values.words(name).len(), "value")
            ),
            _ => text,
        };
        rows.push(vec![setting.label.into(), name.into(), value]);
    }
    html.table(&["Setting", "Name", "Value"], &rows);
}
