//! Uniform against log-uniform sampling: nearly all uniform draws land where C has no effect.

mod settings;

use crate::python;
use chart::{Axis, Figure, Format, Mark, Role, Shape};
use lab::tasks::{Jobs, Runner};
use lab::{Error, Experiment, Handlers, Note, Preset, Question, Result, Stat, Table, View, row};
use ml::data::Classification;
use ml::learn::LearnerKind;
use ml::random::design;
use ml::split::Splitter;
use ml::stats;
use tuning::{Model, SearchResult, Strategy, SubSpace, Trial, Tuner, Values};

use self::settings::Settings;
use super::parts;
use crate::scoring::{Fits, FoldSizes, PooledScorer, Source};

pub static EXPERIMENT: Experiment = Experiment {
    name: "log-scale",
    title: "Sample on the scale that matters",
    presets: &[
        Preset { label: "Only five draws", settings: &[(Settings::trials, "5")] },
        Preset { label: "Few rows: C matters more", settings: &[(Settings::rows, "150")] },
        Preset {
            label: "One decade: no difference",
            settings: &[(Settings::low, "0.01"), (Settings::high, "0.1")],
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

/// One way to choose values of C, and what its search found.
struct SamplerRun {
    name: &'static str,
    label: &'static str,
    role: Role,
    search: SearchResult,
    truth: f64,
}

fn c(trial: &Trial) -> f64 {
    trial.config.number("C").unwrap_or(f64::NAN)
}

impl SamplerRun {
    fn best_c(&self) -> f64 {
        self.search.winner().map_or(f64::NAN, c)
    }

    fn below(&self, limit: f64) -> usize {
        self.search.trials().filter(|trial| c(trial) < limit).count()
    }

    fn tips(&self) -> Vec<String> {
        self.search.trials().map(parts::surface::tip).collect()
    }
}

fn run_samplers(settings: &Settings, jobs: Jobs) -> Result<Vec<SamplerRun>> {
    let (low, high, seed) = (settings.low, settings.high, settings.seed);
    if low >= high {
        return Err(Error::setting(
            Settings::low,
            format!("must be below \"{}\", which is {}", Settings::high, text::short(high)),
        ));
    }
    let (rows, features) = (settings.rows, settings.features);
    let params = Classification { rows, features, informative: 8, redundant: 20, classes: 2, seed };
    let source = Source::Classification { params, fresh: 2000 };
    let scorer =
        PooledScorer { source, model: Model::classifier(LearnerKind::Logistic, seed), jobs };
    let folds = Splitter::Stratified { folds: settings.folds, shuffle: None };
    let (random, size) = (Strategy::Random { trials: settings.trials }, settings.grid_size);
    let run = |(name, label, class, strategy, values): (_, _, _, _, Values)| {
        let tuner = Tuner { strategy, seed, ..Tuner::grid(SubSpace::new([("C", values)]), folds) };
        let search = tuner.search(&scorer, &[])?;
        Ok(SamplerRun {
            name,
            label,
            role: Role::Class(class),
            truth: tuner.true_score(&scorer, &search)?,
            search,
        })
    };
    let designs = [
        ("uniform", "Uniform", 1, random, Values::Uniform(low, high)),
        ("loguniform", "Log-uniform", 0, random, Values::LogUniform(low, high)),
        ("linear", "Linear grid", 1, Strategy::Grid, Values::of(design::linspace(low, high, size))),
        (
            "geometric",
            "Geometric grid",
            0,
            Strategy::Grid,
            Values::of(design::geomspace(low, high, size)),
        ),
    ];
    designs.into_iter().map(run).collect()
}

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let runs = run_samplers(settings, jobs)?;
    let (samplers, grids) = runs.split_at(2);
    let table = |name, title, first, runs: &[SamplerRun]| {
        let mut table = Table::new(name, title, &[first, "best-c", "cv", "below-one"]);
        table.rows.extend(
            runs.iter()
                .map(|run| row![run.name, run.best_c(), run.search.selected(), run.below(1.0)]),
        );
        table
    };
    let stat = |run: &SamplerRun| {
        let detail =
            format!("C = {}; true score {}", text::short(run.best_c()), text::fixed(run.truth, 3));
        Stat::new(
            run.role,
            format!("{}: best CV", run.label),
            text::fixed(run.search.selected(), 4),
            detail,
        )
    };
    let (uniform, log) = (&samplers[0], &samplers[1]);
    let tied = uniform
        .search
        .trials()
        .filter(|trial| (trial.mean() - uniform.search.selected()).abs() < 1e-12)
        .count();
    let (low, high) = (settings.low, settings.high);
    // Counting draws below C = 1 shows a difference only if 1 lies inside the range.
    let threshold = if low < 1.0 && 1.0 < high { 1.0 } else { (low * high).sqrt() };
    let share = |run: &SamplerRun| {
        let count = format!("{} of {}", run.below(threshold), settings.trials);
        Stat::new(
            run.role,
            format!("{} draws", run.label),
            count,
            format!("lie below C = {}", text::short(threshold)),
        )
    };
    let takeaway = match uniform.search.winner().and(log.search.winner()) {
        None => String::new(),
        Some(_) => format!(
            "Of {}, uniform sampling puts {} below C = {}; log-uniform sampling puts {} there.{}",
            text::plural(settings.trials, "draw"),
            uniform.below(threshold),
            text::short(threshold),
            log.below(threshold),
            if tied > 1 {
                format!(" The uniform draws ask one question over and over: {tied} of them tie.")
            } else {
                String::new()
            }
        ),
    };
    let failure =
        runs.iter().flat_map(|run| run.search.trials()).find(|trial| trial.failure.is_some());
    let x = Axis::log("C, on a log scale").range(low / 1.5, high * 1.5);
    let geometric: Vec<&Trial> =
        grids[1].search.trials().step_by(settings.grid_size.div_ceil(8)).collect();
    Ok(View {
        stats: samplers.iter().map(share).chain(samplers.iter().map(stat)).collect(),
        figures: vec![curve(&runs, x.clone()).summary(&takeaway), coverage(&runs, x)],
        takeaway,
        notes: failure.map(|trial| Note::warning(parts::surface::tip(trial))).into_iter().collect(),
        tables: vec![
            table("summary", "Each sampler's winner", "sampler", samplers),
            table("grids", "Each grid's winner", "grid", grids),
        ],
        question: (!geometric.is_empty()).then(|| Question {
            prompt: "C sets how weakly a logistic regression is regularised. Sketch its \
                     cross-validated accuracy."
                .into(),
            figure: "curve",
            at: geometric.iter().map(|trial| c(trial)).collect(),
            answer: geometric.iter().map(|trial| trial.mean()).collect(),
            range: (0.5, 1.0),
        }),
        ..View::default()
    })
}

fn curve(runs: &[SamplerRun], x: Axis) -> Figure {
    let point = |trial: &Trial| [c(trial), trial.mean()];
    let all: Vec<[f64; 2]> = runs
        .iter()
        .flat_map(|run| run.search.trials().map(point))
        .filter(|at| !at[1].is_nan())
        .collect();
    let line = stats::argsort(&all.iter().map(|at| at[0]).collect::<Vec<_>>())
        .into_iter()
        .map(|place| all[place]);
    let samplers = &runs[..2];
    let draws = samplers.iter().rev().map(|run| {
        Mark::new(run.role, Shape::Dots(run.search.trials().map(point).collect()))
            .named(run.label)
            .tips(run.tips())
    });
    let winners = samplers.iter().filter_map(|run| run.search.winner().map(point));
    let y = Axis::linear("Cross-validated accuracy").format(Format::Fixed(4));
    Figure::new("curve", "Where the draws land on the curve", x, y)
        .marks([Mark::new(Role::Neutral, Shape::Line(line.collect()))])
        .marks(draws)
        .marks([Mark::new(Role::Ink, Shape::Rings(winners.collect())).named("Winner")])
}

fn coverage(runs: &[SamplerRun], x: Axis) -> Figure {
    let bands = runs.iter().enumerate().map(|(band, run)| {
        let dots = run.search.trials().map(|trial| [c(trial), band as f64]);
        Mark::new(run.role, Shape::Dots(dots.collect()))
            .named(run.label)
            .unlisted()
            .tips(run.tips())
    });
    let counts: Vec<String> =
        runs.iter().map(|run| format!("{}: {}", run.label, run.below(1.0))).collect();
    Figure::new(
        "coverage",
        "Grids have the same choice to make",
        x,
        Axis::bands("", runs.iter().map(|run| run.label)),
    )
    .height(170)
    .marks(bands)
    .summary(format!("Values below C = 1. {}.", counts.join(". ")))
}
