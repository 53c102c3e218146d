//! The verdict, and a step away the learners, the errors and the test against chance.

use chart::Role;
use lab::tasks::Jobs;
use lab::{Action, Finding, Note, Question, Result, SceneView, Stat, Step};
use ml::learn::Metric;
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
            Some(verdict) => (answer::verdict_title(verdict), coloured(run, verdict)),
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
        view.panel.findings.extend(open_checks(run));
        // The scores of such a check answer another question, which the reader may have meant.
        let others = run.checks().iter().filter(|check| check.kind == "groups" && !check.is_open);
        let notes = others.map(Check::note).chain(findings::about_estimate(table, run));
        let notes = notes.map(running).collect();
        SceneView { question: question(run), ..with_notes(view, notes) }
    })
}

/// The first few; the rest take their place as these are settled.
fn open_checks(run: &Run) -> Vec<Finding> {
    let open: Vec<&Check> = run.checks().iter().filter(|check| check.is_open).collect();
    let finding = |check: &&Check| {
        let stat = |role, label, value| {
            Stat::new(role, label, answer::score(run.plan.metric(), value), "")
        };
        Finding {
            title: check.title.clone(),
            stats: vec![
                stat(Role::Reported, check.score_label, check.score),
                stat(Role::Ink, check.other_label, check.other_score),
            ],
            note: running(Note { text: check.text.clone(), ..check.note() }),
        }
    };
    let mut findings: Vec<Finding> = open.iter().take(MAX_CHECKS).map(finding).collect();
    if open.len() > MAX_CHECKS {
        let text = format!("{} checks are open. The table \"Checks\" lists them all.", open.len());
        findings.push(Note::info(text).into());
    }
    findings
}

/// The verdict's sentences, with the score and the interval in the colour of their marks.
fn coloured(run: &Run, verdict: Verdict) -> String {
    let role = if verdict == Verdict::Suspect { "reported" } else { "honest" };
    let (metric, estimate) = (run.plan.metric(), run.estimate());
    let score = format!("{} is {}", metric.label(), answer::score(metric, estimate.mean));
    answer::verdict_sentences(run, verdict).replacen(&score, &format!("[{score}]({role})"), 1)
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
        view.title("Which learner is best?")
    })
}

pub fn errors(settings: &Settings, _: Step, jobs: Jobs) -> Result<SceneView> {
    with_run(settings, jobs, &["confusion", "roc", "predicted"], &|_, table, run| {
        let reading = match table.classes.len() {
            0 => "The nearer [a row](honest) is to the dashed line, the smaller its error.",
            _ => "The tiles count [right answers](honest) and [mistakes](reported).",
        };
        let caption = match run.out_of_fold {
            Some(_) => format!("Each row was predicted by a model that had not seen it. {reading}"),
            None => progress(run, jobs),
        };
        SceneView::new(caption, figures::errors(table, run)).title("Where is the model wrong?")
    })
}

pub fn chance(settings: &Settings, _: Step, jobs: Jobs) -> Result<SceneView> {
    with_run(settings, jobs, &["permutations"], &|_, _, run| {
        let title = "Could chance give this score?";
        if !run.evaluation.is_finished {
            return SceneView::new(progress(run, jobs), []).title(title);
        }
        let idea = "A permutation shuffles the targets, so that there is nothing to learn, and runs the whole search again.";
        let view = |caption| SceneView::new(caption, figures::chance(run)).title(title);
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
