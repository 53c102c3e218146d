//! The verdict, and a step away the learners, the errors and the test against chance.

use chart::Role;
use lab::tasks::Jobs;
use lab::{Action, Note, PanelNote, Question, Result, SCENE, SceneView, Stat, Step, caption};
use ml::learn::Metric;
use table::{Description, quoted};
use tuning::Verdict;

use super::{progress, running, with_notes, with_run};
use crate::workbench::analysis::Run;
use crate::workbench::checks::Check;
use crate::workbench::settings::{SearchSettings, Settings};
use crate::workbench::{answer, figures, findings};

const MAX_CHECKS: usize = 3;
const PERMUTATIONS: usize = 99;

pub fn verdict(settings: &Settings, _: Step, jobs: Jobs) -> Result<SceneView> {
    with_run(settings, jobs, &["scores"], &|_, table, run| {
        let (title, caption) = match run.verdict() {
            Some(verdict) => (answer::verdict_title(run, verdict), sentences(table, run, verdict)),
            None if jobs.awaits_run() && run.guessing.is_some() => (
                "Can a model beat guessing?",
                "[Guessing](neutral) ignores the features, so its F1 is the score to beat. Press Run to test a tuned model on the same rows.".into(),
            ),
            None if jobs.awaits_run() => (
                "Can a model beat the baseline?",
                format!(
                    "[The baseline](neutral) ignores the features, and its answer is {}. Press Run to test a tuned model on the same rows.",
                    answer::baseline_rule(run.plan.metric())
                ),
            ),
            None => (
                "Testing the model",
                "Each small dot is the score on [one fold of test rows](honest), which the search has not seen.".into(),
            ),
        };
        let mut view =
            SceneView::new(caption, figures::estimate(run, settings.predict)).title(title);
        if let Some(column) = suspect_column(table, run).filter(|_| run.is_finished()) {
            view = view.title(format!("Do not trust this yet: check {}", quoted(column)));
        }
        view.panel.findings.extend(open_checks(run));
        // The scores of such a check answer another question, which the reader may have meant.
        let others = run.checks().iter().filter(|check| check.kind == "groups" && !check.is_open);
        let notes = others.map(Check::note).chain(findings::about_estimate(table, run));
        let notes = notes.map(running).collect();
        SceneView { question: question(run), ..with_notes(view, notes) }
    })
}

/// The first few; the rest take their place as these are settled.
fn open_checks(run: &Run) -> Vec<PanelNote> {
    let open: Vec<&Check> = run.checks().iter().filter(|check| check.is_open).collect();
    let finding = |check: &&Check| {
        let stat = |role, label, value| {
            Stat::new(role, label, answer::score(run.plan.metric(), value), "")
        };
        PanelNote {
            title: check.title.clone(),
            stats: vec![
                stat(Role::Reported, check.score_label, check.score),
                stat(Role::Ink, check.other_label, check.other_score),
            ],
            note: running(Note { text: check.text.clone(), ..check.note() }),
        }
    };
    let mut findings: Vec<PanelNote> = open.iter().take(MAX_CHECKS).map(finding).collect();
    if open.len() > MAX_CHECKS {
        let text = format!("{} checks are open. The table \"Checks\" lists them all.", open.len());
        findings.push(Note::info(text).into());
    }
    findings
}

/// The score in the colour of its marks, what it means, and what follows from it.
fn sentences(table: &Description, run: &Run, verdict: Verdict) -> String {
    let (metric, mean) = (run.plan.metric(), run.estimate().mean);
    let role = if verdict == Verdict::Suspect { "reported" } else { "honest" };
    let share = text::percent(mean, 1);
    let meaning = match metric {
        _ if verdict == Verdict::Suspect => String::new(),
        Metric::Accuracy => format!(": the model is right for {share} of them"),
        Metric::BalancedAccuracy => format!(": on average, the model finds {share} of a class"),
        Metric::RocAuc => format!(
            ": given one row of each class, the model ranks the two correctly {share} of the time"
        ),
        Metric::F1 => ", where 1 means that no row is missed or wrongly found".into(),
        Metric::R2 if mean > 0.0 => format!(": the model explains {share} of the variation"),
        Metric::R2 => String::new(),
        Metric::Rmse => ", which is the size of a typical error".into(),
    };
    let target = table.target_name();
    format!(
        "For {} on new rows, [{} is {}]({role}) ({}){meaning}. {}",
        caption::literal(&quoted(target)),
        metric.label(),
        answer::score(metric, mean),
        answer::interval_words(run),
        answer::conclusion(run, verdict)
    )
}

/// The column that the first open check is about, if it is about one.
fn suspect_column<'a>(table: &Description, run: &'a Run) -> Option<&'a str> {
    let check = run.checks().first().filter(|check| check.is_open)?;
    table.columns.iter().any(|column| column.name == check.column).then_some(&check.column)
}

/// For the scenes that show scores but not the checks.
fn with_warning(view: SceneView, run: &Run) -> SceneView {
    let warning = Note::warning("A check is open, so do not trust these scores yet.")
        .action("Show the check", &[(SCENE, "answer")]);
    with_notes(view, run.is_suspect().then_some(warning).into_iter().collect())
}

fn question(run: &Run) -> Option<Question> {
    let (metric, baseline) = (run.plan.metric(), run.evaluation.baseline.mean());
    let range = match metric {
        Metric::Rmse => (0.0, 1.5 * baseline),
        Metric::R2 => ((baseline - 0.2).clamp(-2.0, 0.0), 1.0),
        _ => (0.0, 1.0),
    };
    (range.0 < range.1).then(|| Question {
        prompt: format!(
            "What {} will the tuned model reach on rows that it has never seen?",
            metric.label()
        ),
        figure: "scores",
        at: vec![figures::GUESS_AT],
        answer: vec![run.estimate().mean],
        range,
    })
}

pub fn learners(settings: &Settings, _: Step, jobs: Jobs) -> Result<SceneView> {
    with_run(settings, jobs, &["learner-scores", "learner-leads"], &|_, _, run| {
        let sentences = [answer::learners_sentence(run), answer::tuning_sentence(run)];
        let caption = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let view = match run.evaluation.is_finished {
            true => SceneView::new(caption, figures::learners(run)),
            false => SceneView::new(progress(run, jobs), []),
        };
        with_warning(view.title("Which learner is best?"), run)
    })
}

pub fn errors(settings: &Settings, _: Step, jobs: Jobs) -> Result<SceneView> {
    with_run(settings, jobs, &["confusion", "roc", "predicted"], &|_, table, run| {
        let reading = match table.classes.len() {
            0 => "The nearer [a row](honest) is to the dashed line, the smaller its error.",
            _ => "The tiles count [right answers](honest) and [mistakes](reported).",
        };
        let caption = match run.out_of_fold {
            Some(_) => {
                let repeat = match run.plan.repeats() {
                    1 => String::new(),
                    repeats => format!(", in one of the {repeats} repeats"),
                };
                format!("Each row was predicted by a model that had not seen it{repeat}. {reading}")
            }
            None => progress(run, jobs),
        };
        let counts = run.out_of_fold.as_ref().map_or(Vec::new(), |rows| rows.confusion());
        let tested: usize = counts.iter().flatten().sum();
        let wrong = tested - counts.iter().enumerate().map(|(at, row)| row[at]).sum::<usize>();
        let title = match tested {
            0 => "Where is the model wrong?".into(),
            _ => format!("Wrong for {} of {}", text::count(wrong), text::plural(tested, "row")),
        };
        with_warning(SceneView::new(caption, figures::errors(table, run)).title(title), run)
    })
}

pub fn chance(settings: &Settings, _: Step, jobs: Jobs) -> Result<SceneView> {
    with_run(settings, jobs, &["permutations"], &|_, _, run| {
        let title = "Could chance give this score?";
        if !run.evaluation.is_finished {
            return SceneView::new(progress(run, jobs), []).title(title);
        }
        let idea = "A permutation shuffles the targets, so that there is nothing to learn, and runs the whole search again.";
        let view =
            |caption| with_warning(SceneView::new(caption, figures::chance(run)).title(title), run);
        match &run.chance {
            Some(test) => view(answer::chance_sentence(test).unwrap_or_else(|| idea.into())),
            None => {
                let times = text::whole((PERMUTATIONS as f64 / run.plan.repeats() as f64).round());
                let patch = [(SearchSettings::permutations, &*PERMUTATIONS.to_string())];
                view(format!(
                    "{idea} {PERMUTATIONS} of them take about {times} times as long as this run."
                ))
                .primary(Action::new(format!("Run {PERMUTATIONS} permutations"), &patch).runs())
            }
        }
    })
}
