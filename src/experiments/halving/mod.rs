//! Spend little on many, much on few: successive halving and Hyperband beside a random search.

mod figures;
mod searches;
mod settings;

use crate::python;
use chart::Format;
use lab::tasks::{Jobs, Runner};
use lab::{
    Choice, Experiment, Handlers, Hint, Note, Preset, Question, Result, Stat, Table, View, row,
};
use ml::stats::Estimate;
use tuning::Finding;

use self::searches::{SearchRun, SeedRuns};
use self::settings::{SearchKind, Settings};
use crate::scoring::{Fits, FoldSizes};

/// Seeds are started a few at a time, so that their results come in one by one.
const SEEDS_AT_ONCE: usize = 3;

pub static EXPERIMENT: Experiment = Experiment {
    name: "halving",
    title: "Spend little on many, much on few",
    presets: &[
        Preset {
            label: "Start at 264 rows",
            settings: &[(Settings::first_rung, "264"), (Settings::searches, "random,exhaust")],
        },
        Preset {
            label: "Halve, don't third",
            settings: &[(Settings::factor, "2"), (Settings::searches, "random,smallest,exhaust")],
        },
        Preset {
            label: "Twelve seeds",
            settings: &[
                (Settings::repetitions, "12"),
                (Settings::searches, "random,smallest,exhaust"),
            ],
        },
    ],
    tasks: &[Runner::of::<FoldSizes>(), Runner::of::<Fits>()],
    handlers: &Handlers::<Settings> {
        view,
        scenes: &[],
        python: |settings, _| Ok(python::script(include_str!("script.py"), settings, &[])),
    },
    reads_file: false,
};

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let repetitions = settings.repetitions;
    let mut all_seeds: Vec<SeedRuns> = Vec::new();
    for offset in 0..repetitions as u32 {
        if all_seeds.iter().filter(|seed_runs| !seed_runs.finished()).count() < SEEDS_AT_ONCE {
            all_seeds.push(SeedRuns::run(settings, jobs, offset)?);
        }
    }
    let seed_runs = &all_seeds[0];
    let runs: Vec<&SearchRun> = seed_runs.runs.iter().filter(|run| run.is_listed).collect();
    if let Some(error) = runs.iter().map(|run| run.failure.clone()).collect::<Option<Vec<_>>>() {
        return Err(error[0].clone().into());
    }

    let mut figures: Vec<_> = runs
        .iter()
        .filter(|run| run.is_halving())
        .map(|run| figures::rung_scores(run, seed_runs))
        .collect();
    figures.extend(figures::costs(&runs));
    figures.extend(
        runs.iter().find(|run| run.kind == SearchKind::Hyperband).map(|run| figures::brackets(run)),
    );
    let mut tables = tables(&runs);
    if repetitions > 1 {
        figures.insert(0, figures::regrets(&all_seeds));
        tables.push(dropped(&all_seeds));
    }
    let stat = |run: &&SearchRun| {
        let detail = format!("test; CV said {}", text::fixed(run.search.selected(), 3));
        Stat::new(run.role, run.kind.label(), text::fixed(run.test, 3), detail)
    };
    let question = Question {
        prompt: "Random search and halving start from the same candidates; Hyperband draws its \
                 own. How many models does each search fit?"
            .into(),
        figure: "fits",
        at: (0..runs.len()).map(|slot| slot as f64).collect(),
        answer: runs.iter().map(|run| run.cost().0).collect(),
        range: (0.0, 10.0 * (settings.trials * settings.folds) as f64),
    };
    Ok(View {
        stats: runs.iter().map(stat).collect(),
        takeaway: if repetitions > 1 {
            takeaway_over_seeds(&all_seeds)
        } else {
            takeaway(seed_runs)
        },
        figures,
        notes: notes(&runs, repetitions),
        tables,
        hints: vec![Hint {
            automatic: Some("none".into()),
            max: Some(0.75 * settings.rows as f64),
            ..Hint::on(Settings::first_rung)
        }],
        question: Some(question),
        progress: (repetitions > 1).then(|| {
            all_seeds.iter().filter(|seed_runs| seed_runs.finished()).count() as f64
                / repetitions as f64
        }),
        ..View::default()
    })
}

fn takeaway(seed_runs: &SeedRuns) -> String {
    let rows = |run: &SearchRun| run.cost().1;
    let comparison = |run: &SearchRun| {
        let start = text::plural(run.search.rounds.first()?.rows, "row");
        let work = seed_runs.random().map_or(
            format!("{} training rows", text::whole(rows(run))),
            |random| {
                format!("{} of random search's work", text::percent(rows(run) / rows(random), 0))
            },
        );
        let outcome = match seed_runs.regret(run) {
            Some(regret) if regret > 0.0 => {
                format!(
                    ", and its pick's CV score on all rows is {} below the best",
                    text::fixed(regret, 3)
                )
            }
            Some(_) => ", and finds the best candidate".into(),
            None => String::new(),
        };
        Some(format!("From {start}, halving needs {work}{outcome}."))
    };
    let cost_text = |run: &SearchRun| {
        let (fits, rows) = run.cost();
        format!(
            "{} makes {} fits, on {} training rows in all.",
            run.kind.label(),
            text::whole(fits),
            text::whole(rows)
        )
    };
    let completed =
        || seed_runs.runs.iter().filter(|run| seed_runs.finished() && run.failure.is_none());
    let comparisons: Vec<String> =
        completed().filter(|run| run.is_halving()).filter_map(comparison).collect();
    if comparisons.is_empty() { completed().map(cost_text).collect() } else { comparisons }
        .join(" ")
}

fn takeaway_over_seeds(all_seeds: &[SeedRuns]) -> String {
    let count = |run: &SearchRun| {
        let regrets = searches::regrets(all_seeds, run.kind);
        let lost = regrets.iter().filter(|&&regret| regret > 0.0).count();
        let seeds = text::plural(regrets.len(), "seed");
        (!regrets.is_empty())
            .then(|| format!("{lost} of {seeds} with {}", run.kind.label().to_ascii_lowercase()))
    };
    let counts: Vec<String> =
        all_seeds[0].runs.iter().filter(|run| run.is_halving()).filter_map(count).collect();
    if counts.is_empty() {
        String::new()
    } else {
        format!("The best candidate is dropped in {}.", text::list(&counts, "and"))
    }
}

fn notes(runs: &[&SearchRun], repetitions: usize) -> Vec<Note> {
    let mut notes = Vec::new();
    for run in runs {
        let short = run.findings.iter().filter(|finding| {
            matches!(finding, Finding::Unreached { .. } | Finding::Failed { .. })
        });
        let reasons =
            run.failure.iter().map(ToString::to_string).chain(short.map(ToString::to_string));
        notes
            .extend(reasons.map(|reason| Note::warning(format!("{}: {reason}", run.kind.label()))));
        notes.extend(tie_note(run));
    }
    if repetitions == 1 && runs.iter().any(|run| run.is_halving()) {
        notes.push(
            Note::info("One seed is an anecdote.")
                .action("Count over 12 seeds", &[(Settings::repetitions, "12")]),
        );
    }
    notes
}

/// A note if the first rung keeps only some of many tied candidates.
fn tie_note(run: &SearchRun) -> Option<Note> {
    let [first, second, ..] = run.search.rounds.as_slice() else { return None };
    // The next rung lists the kept candidates from worst to best.
    let last_kept = first.trials.iter().find(|trial| trial.config == second.trials[0].config)?;
    let tied =
        first.trials.iter().filter(|trial| trial.signed_score == last_kept.signed_score).count();
    (run.is_halving() && tied > second.trials.len().max(2)).then(|| {
        Note::info(format!(
            "{}: At {} rows, {tied} of the {} candidates get the same score, so the first cut is \
             a lottery.",
            run.kind.label(),
            first.rows,
            first.trials.len()
        ))
    })
}

fn tables(runs: &[&SearchRun]) -> Vec<Table> {
    let columns = ["search", "cv", "test", "fits", "training-rows"];
    let mut summary = Table::new("summary", "Each search", &columns)
        .format("fits", Format::Whole)
        .format("training-rows", Format::Whole);
    let mut rungs = Table::new(
        "rungs",
        "Each rung",
        &["search", "bracket", "rung", "rows", "candidates", "best"],
    );
    for run in runs {
        let (fits, rows) = run.cost();
        summary.push(row![run.kind.word(), run.search.selected(), run.test, fits, rows]);
        for bracket in run.search.rounds.chunk_by(|one, next| one.bracket == next.bracket) {
            for (rung, round) in bracket.iter().enumerate() {
                let best = round.best().map(|trial| trial.mean());
                rungs.push(row![
                    run.kind.word(),
                    round.bracket + 1,
                    rung + 1,
                    round.rows,
                    round.trials.len(),
                    best
                ]);
            }
        }
    }
    vec![summary, rungs]
}

fn dropped(all_seeds: &[SeedRuns]) -> Table {
    let columns = ["search", "seeds", "dropped", "dropped-se", "regret", "regret-se"];
    let mut table = Table::new("dropped", "How often the best candidate is dropped", &columns);
    for run in all_seeds[0].runs.iter().filter(|run| run.is_halving()) {
        let regrets = searches::regrets(all_seeds, run.kind);
        let lost = Estimate::of(
            &regrets.iter().map(|&regret| f64::from(regret > 0.0)).collect::<Vec<_>>(),
        );
        let regret = Estimate::of(&regrets);
        table.push(row![
            run.kind.word(),
            regrets.len(),
            lost.mean,
            lost.se,
            regret.mean,
            regret.se
        ]);
    }
    table
}
