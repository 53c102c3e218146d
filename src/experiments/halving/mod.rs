//! Successive halving and Hyperband beside a random search.

mod scenes;
mod searches;
mod settings;
mod words;

use crate::python;
use chart::Format;
use lab::tasks::{Jobs, Runner};
use lab::{
    Choice, Completion, Experiment, Handlers, Hint, Preset, Result, Stat, Table, View, Work, row,
};
use ml::stats::Estimate;

use self::searches::{SearchRun, SeedRuns};
use self::settings::{SearchKind, Settings};
use crate::scoring::{Fits, FoldSizes};

pub static EXPERIMENT: Experiment = Experiment {
    name: "halving",
    title: "Successive halving",
    presets: &[
        Preset { label: "Start at 264 rows", settings: &[(Settings::first_rung, "264")] },
        Preset { label: "Keep half at each rung", settings: &[(Settings::factor, "2")] },
        Preset { label: "Twelve datasets", settings: &[(Settings::repetitions, "12")] },
    ],
    tasks: &[Runner::of::<FoldSizes>(), Runner::of::<Fits>()],
    handlers: &Handlers::<Settings> {
        view,
        scenes: scenes::SCENES,
        python: |settings, _| Ok(python::script(include_str!("script.py"), settings, &[])),
    },
    reads_file: false,
};

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let (listed, repetitions) = (settings.listed(), settings.repetitions);
    let mut kinds = listed.clone();
    // Counting over seeds needs the best candidate, which only random search can name.
    if repetitions > 1 && !kinds.contains(&SearchKind::Random) {
        kinds.push(SearchKind::Random);
    }
    let seeds = SeedRuns::repeat(&kinds, settings, jobs);
    let runs: Vec<&SearchRun> =
        seeds[0].runs.iter().filter(|run| listed.contains(&run.kind)).collect();
    if let Some(error) = runs.iter().map(|run| run.failure.clone()).collect::<Option<Vec<_>>>() {
        return Err(error[0].clone().into());
    }

    let mut tables = tables(&runs);
    tables.extend((repetitions > 1).then(|| dropped(&seeds)));
    let stat = |run: &&SearchRun| {
        let detail = format!("test score; CV score {}", text::fixed(run.search.selected(), 3));
        Stat::new(run.kind.role(), run.kind.label(), text::fixed(run.test, 3), detail)
    };
    let done = seeds.iter().filter(|seed| seed.finished()).count();
    let completion =
        (repetitions > 1).then_some(Completion { done, total: repetitions, noun: "dataset" });
    Ok(View {
        stats: runs.iter().map(stat).collect(),
        takeaway: words::takeaway(&seeds, settings),
        notes: words::notes(&runs, repetitions),
        tables,
        hints: vec![Hint {
            automatic: Some("none".into()),
            max: Some(0.75 * settings.rows as f64),
            ..Hint::on(Settings::first_rung)
        }],
        work: Work::Seconds(seeds[0].seconds(repetitions)),
        completion,
        ..View::default()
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

fn dropped(seeds: &[SeedRuns]) -> Table {
    let columns = ["search", "seeds", "dropped", "dropped-se", "regret", "regret-se"];
    let mut table = Table::new("dropped", "How often the best candidate does not win", &columns);
    for run in seeds[0].runs.iter().filter(|run| run.kind.is_halving()) {
        let regrets = searches::regrets(seeds, run.kind);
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
