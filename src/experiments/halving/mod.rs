//! Spend little on many, much on few: successive halving and Hyperband beside a random search.

mod figures;
mod race;

use crate::python;
use chart::Format;
use lab::tasks::{Jobs, Runner};
use lab::{
    Experiment, Hint, Note, Preset, Question, Range, Setting, SettingValues, Stat, Table, View, row,
};
use ml::Result;
use ml::stats::Estimate;
use tuning::Finding;

use self::race::{Entrant, Race};
use super::parts;
use crate::scoring::{Fits, FoldSizes};

/// Seeds are started a few at a time, so that their results come in one by one.
const SEEDS_AT_ONCE: usize = 3;

pub static EXPERIMENT: Experiment = Experiment {
    name: "halving",
    title: "Spend little on many, much on few",
    presets: &[
        Preset {
            label: "Start at 264 rows",
            settings: &[("first-rung", "264"), ("searches", "random,exhaust")],
        },
        Preset {
            label: "Halve, don't third",
            settings: &[("factor", "2"), ("searches", "random,smallest,exhaust")],
        },
        Preset {
            label: "Twelve seeds",
            settings: &[("repetitions", "12"), ("searches", "random,smallest,exhaust")],
        },
    ],
    tasks: &[Runner::of::<FoldSizes>(), Runner::of::<Fits>()],
    handlers: &lab::untyped::Handlers {
        settings,
        view,
        python: |settings, _| Ok(python::script(include_str!("script.py"), settings, &[])),
    },
    reads_file: false,
};

fn settings() -> Vec<Setting> {
    let searches = [
        ("random", "Random"),
        ("smallest", "Small-start halving"),
        ("exhaust", "Large-start halving"),
        ("hyperband", "Hyperband"),
    ];
    vec![
        lab::untyped::number(
            "first-rung",
            "Your first rung",
            Range::whole(1, 100_000).slider(12.0, 1200.0).log(),
            "",
        )
        .help("Adds a halving search, \"chosen\", whose first rung has this many rows."),
        parts::factor(),
        lab::untyped::choices(
            "searches",
            "Searches",
            &searches,
            "random,smallest,exhaust,hyperband",
        )
        .help("Which searches to run.")
        .resets(&["guess"]),
        lab::untyped::number("trials", "Candidates", Range::whole(1, 1000).slider(3.0, 81.0), "27")
            .help("How many candidates are drawn.")
            .more(),
        lab::untyped::number(
            "rows",
            "Rows",
            Range::whole(40, 100_000).slider(200.0, 10_000.0).log(),
            "3200",
        )
        .help("A quarter of them are kept back as the test set.")
        .more(),
        lab::untyped::number("trees", "Trees", Range::whole(1, 1000).slider(1.0, 100.0), "40")
            .help("The size of each forest.")
            .more(),
        parts::folds("Folds", "3")
            .named("folds")
            .help("The folds that score each candidate on each rung.")
            .more(),
        parts::repetitions(50, 30.0, "1")
            .help("Seeds over which to count how often halving drops the best candidate."),
        Setting::seed().named("seed"),
    ]
}

fn view(settings: &SettingValues, jobs: Jobs) -> Result<View> {
    let repetitions = settings.whole("repetitions");
    let mut races: Vec<Race> = Vec::new();
    for offset in 0..repetitions as u32 {
        if races.iter().filter(|race| !race.finished()).count() < SEEDS_AT_ONCE {
            races.push(Race::run(settings, jobs, offset)?);
        }
    }
    let race = &races[0];
    let entrants: Vec<&Entrant> =
        race.entrants.iter().filter(|entrant| entrant.is_listed).collect();
    if let Some(error) =
        entrants.iter().map(|entrant| entrant.failure.clone()).collect::<Option<Vec<_>>>()
    {
        return Err(error[0].clone());
    }

    let mut figures: Vec<_> = entrants
        .iter()
        .filter(|entrant| entrant.is_halving())
        .map(|entrant| figures::ladder(entrant, race))
        .collect();
    figures.extend(figures::costs(&entrants));
    figures.extend(
        entrants
            .iter()
            .find(|entrant| entrant.name == "hyperband")
            .map(|entrant| figures::brackets(entrant)),
    );
    let mut tables = tables(&entrants);
    if repetitions > 1 {
        figures.insert(0, figures::regrets(&races));
        tables.push(dropped(&races));
    }
    let stat = |entrant: &&Entrant| {
        let detail = format!("test; CV said {}", text::fixed(entrant.search.selected(), 3));
        Stat::new(entrant.role, entrant.label, text::fixed(entrant.test, 3), detail)
    };
    let question = Question {
        prompt:
            "Random search and halving start from the same candidates; Hyperband draws its own. How many models does each search fit?"
                .into(),
        figure: "fits",
        at: (0..entrants.len()).map(|slot| slot as f64).collect::<Vec<_>>(),
        answer: entrants.iter().map(|entrant| entrant.cost().0).collect::<Vec<_>>(),
        range: (0.0, 10.0 * (settings.whole("trials") * settings.whole("folds")) as f64),
    };
    Ok(View {
        stats: entrants.iter().map(stat).collect(),
        takeaway: if repetitions > 1 { takeaway_over(&races) } else { takeaway(race) },
        figures,
        notes: notes(&entrants, repetitions),
        tables,
        hints: vec![Hint {
            automatic: Some("none".into()),
            max: Some(0.75 * settings.number("rows")),
            ..Hint::on("first-rung")
        }],
        question: Some(question),
        progress: (repetitions > 1).then(|| {
            races.iter().filter(|race| race.finished()).count() as f64 / repetitions as f64
        }),
        ..View::default()
    })
}

fn takeaway(race: &Race) -> String {
    let rows = |entrant: &Entrant| entrant.cost().1;
    let verdict = |entrant: &Entrant| {
        let start = text::plural(entrant.search.rounds.first()?.rows, "row");
        let work = race.random().map_or(
            format!("{} training rows", text::whole(rows(entrant))),
            |random| {
                format!(
                    "{} of random search's work",
                    text::percent(rows(entrant) / rows(random), 0)
                )
            },
        );
        let fate = match race.regret(entrant) {
            Some(regret) if regret > 0.0 => {
                format!(
                    ", and its pick's CV score on all rows is {} below the best",
                    text::fixed(regret, 3)
                )
            }
            Some(_) => ", and finds the best candidate".into(),
            None => String::new(),
        };
        Some(format!("From {start}, halving needs {work}{fate}."))
    };
    let bill = |entrant: &Entrant| {
        let (fits, rows) = entrant.cost();
        format!(
            "{} makes {} fits, on {} training rows in all.",
            entrant.label,
            text::whole(fits),
            text::whole(rows)
        )
    };
    let over =
        || race.entrants.iter().filter(|entrant| race.finished() && entrant.failure.is_none());
    let verdicts: Vec<String> =
        over().filter(|entrant| entrant.is_halving()).filter_map(verdict).collect();
    if verdicts.is_empty() { over().map(bill).collect::<Vec<_>>() } else { verdicts }.join(" ")
}

fn takeaway_over(races: &[Race]) -> String {
    let count = |entrant: &Entrant| {
        let regrets = race::regrets(races, entrant.name);
        let lost = regrets.iter().filter(|&&regret| regret > 0.0).count();
        let seeds = text::plural(regrets.len(), "seed");
        (!regrets.is_empty())
            .then(|| format!("{lost} of {seeds} with {}", entrant.label.to_ascii_lowercase()))
    };
    let counts: Vec<String> =
        races[0].entrants.iter().filter(|entrant| entrant.is_halving()).filter_map(count).collect();
    if counts.is_empty() {
        String::new()
    } else {
        format!("The best candidate is dropped in {}.", text::list(&counts, "and"))
    }
}

fn notes(entrants: &[&Entrant], repetitions: usize) -> Vec<Note> {
    let mut notes = Vec::new();
    for entrant in entrants {
        let short = entrant.findings.iter().filter(|finding| {
            matches!(finding, Finding::Unreached { .. } | Finding::Failed { .. })
        });
        let reasons =
            entrant.failure.iter().map(ToString::to_string).chain(short.map(ToString::to_string));
        notes.extend(reasons.map(|reason| Note::warning(format!("{}: {reason}", entrant.label))));
        notes.extend(lottery(entrant));
    }
    if repetitions == 1 && entrants.iter().any(|entrant| entrant.is_halving()) {
        notes.push(
            Note::info("One seed is an anecdote.")
                .action("Count over 12 seeds", &[("repetitions", "12")]),
        );
    }
    notes
}

/// Says so if the first cut runs through the middle of a large tie.
fn lottery(entrant: &Entrant) -> Option<Note> {
    let [first, second, ..] = entrant.search.rounds.as_slice() else { return None };
    // Survivors go on worst first.
    let last_kept = first.trials.iter().find(|trial| trial.config == second.trials[0].config)?;
    let tied =
        first.trials.iter().filter(|trial| trial.signed_score == last_kept.signed_score).count();
    (entrant.is_halving() && tied > second.trials.len().max(2)).then(|| {
        Note::info(format!(
            "{}: At {} rows, {tied} of the {} candidates get the same score, so the first cut is a lottery.",
            entrant.label,
            first.rows,
            first.trials.len()
        ))
    })
}

fn tables(entrants: &[&Entrant]) -> Vec<Table> {
    let columns = ["search", "cv", "test", "fits", "training-rows"];
    let mut summary = Table::new("summary", "Each search", &columns)
        .format("fits", Format::Whole)
        .format("training-rows", Format::Whole);
    let mut rungs = Table::new(
        "rungs",
        "Each rung",
        &["search", "bracket", "rung", "rows", "candidates", "best"],
    );
    for entrant in entrants {
        let (fits, rows) = entrant.cost();
        summary.push(row![entrant.name, entrant.search.selected(), entrant.test, fits, rows]);
        for bracket in entrant.search.rounds.chunk_by(|one, next| one.bracket == next.bracket) {
            for (rung, round) in bracket.iter().enumerate() {
                let best = round.best().map(|trial| trial.mean());
                rungs.push(row![
                    entrant.name,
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

fn dropped(races: &[Race]) -> Table {
    let columns = ["search", "seeds", "dropped", "dropped-se", "regret", "regret-se"];
    let mut table = Table::new("dropped", "How often the best candidate is dropped", &columns);
    for entrant in races[0].entrants.iter().filter(|entrant| entrant.is_halving()) {
        let regrets = race::regrets(races, entrant.name);
        let lost = Estimate::of(
            &regrets.iter().map(|&regret| f64::from(regret > 0.0)).collect::<Vec<_>>(),
        );
        let regret = Estimate::of(&regrets);
        table.push(row![entrant.name, regrets.len(), lost.mean, lost.se, regret.mean, regret.se]);
    }
    table
}
