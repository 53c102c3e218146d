//! The sentences under the scenes, and the phrases that scenes share with them.

use lab::{Choice, Note};
use tuning::SearchFinding;

use super::searches::{self, SearchRun, SeedRuns};
use super::settings::{SearchKind, Settings};
use crate::experiments::parts::points;

/// A regret above zero, which must not be rounded to nothing.
pub fn shortfall(regret: f64) -> String {
    if regret < 0.0001 { "less than 0.01 points".into() } else { points(regret) }
}

/// One amount of work against random search's.
pub fn share_of_random(work: f64, random: f64) -> String {
    let share = match work / random {
        share if share < 0.01 => "less than 1%".into(),
        share => text::percent(share, 0),
    };
    format!("{share} of random search's work")
}

pub fn takeaway(seeds: &[SeedRuns], settings: &Settings) -> String {
    let count = |run: &SearchRun| {
        let regrets = searches::regrets(seeds, run.kind);
        let missed = regrets.iter().filter(|&&regret| regret > 0.0).count();
        (!regrets.is_empty()).then(|| {
            format!(
                "From {}, successive halving misses the best candidate in {missed} of {}.",
                text::plural(run.search.rounds.first().map_or(0, |round| round.rows), "row"),
                text::plural(regrets.len(), "dataset")
            )
        })
    };
    let seed = &seeds[0];
    let listed = settings.listed();
    let completed = || {
        let is_shown = |run: &&SearchRun| run.failure.is_none() && listed.contains(&run.kind);
        seed.runs.iter().filter(|_| seed.finished()).filter(is_shown)
    };
    let describe = |run| if settings.repetitions > 1 { count(run) } else { comparison(run, seed) };
    let sentences: Vec<String> =
        completed().filter(|run| run.kind.is_halving()).filter_map(describe).collect();
    if sentences.is_empty() { completed().map(cost).collect() } else { sentences }.join(" ")
}

fn comparison(run: &SearchRun, seed: &SeedRuns) -> Option<String> {
    let (start, rows) = (text::plural(run.search.rounds.first()?.rows, "row"), run.cost().1);
    let work = match seed.get(SearchKind::Random).filter(|random| random.failure.is_none()) {
        Some(random) => share_of_random(rows, random.cost().1),
        None => format!("{} training rows", text::whole(rows)),
    };
    let outcome = match seed.regret(run.kind) {
        Some(regret) if regret > 0.0 => {
            format!(", and on all rows its winner scores {} below the best", shortfall(regret))
        }
        Some(_) => ", and finds the best candidate".into(),
        None => String::new(),
    };
    Some(format!("From {start}, successive halving needs {work}{outcome}."))
}

fn cost(run: &SearchRun) -> String {
    let (fits, rows) = run.cost();
    format!(
        "{} makes {} fits, on {} training rows in all.",
        run.kind.label(),
        text::whole(fits),
        text::whole(rows)
    )
}

pub fn notes(runs: &[&SearchRun], repetitions: usize) -> Vec<Note> {
    let mut notes = Vec::new();
    for run in runs {
        let label = run.kind.label();
        let problems = run.findings.iter().filter(|finding| {
            matches!(finding, SearchFinding::Unreached { .. } | SearchFinding::Failed { .. })
        });
        let reasons =
            run.failure.iter().map(ToString::to_string).chain(problems.map(ToString::to_string));
        notes.extend(reasons.map(|reason| Note::warning(format!("{label}: {reason}"))));
        notes.extend(run.first_cut_tie().filter(|_| run.kind.is_halving()).map(|tied| {
            let first = &run.search.rounds[0];
            Note::info(format!(
                "{label}: On {} rows, {tied} of the {} candidates get the same score, so chance \
                 decides which of them are kept.",
                text::count(first.rows),
                text::count(first.trials.len())
            ))
        }));
    }
    if repetitions == 1 && runs.iter().any(|run| run.kind.is_halving()) {
        notes.push(
            Note::info("This is one dataset. Another can give a different result.")
                .action("Count over 12 datasets", &[(Settings::repetitions, "12")]),
        );
    }
    notes
}
