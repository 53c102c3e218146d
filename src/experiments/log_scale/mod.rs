//! Sample on the scale that matters: uniform draws of C nearly all land where C makes no difference.

use crate::python;
use chart::{Axis, Figure, Format, Mark, Role, Shape};
use lab::tasks::{Jobs, Runner};
use lab::{
    Experiment, Note, Preset, Question, Range, Setting, SettingValues, Stat, Table, View, row,
};
use ml::data::Classification;
use ml::random::design;
use ml::split::Splitter;
use ml::{Error, Result, stats};
use tuning::{Model, SearchResult, Strategy, SubSpace, Trial, Tuner, Values};

use super::parts;
use crate::scoring::{Fits, FoldSizes, PooledScorer, Source};

pub static EXPERIMENT: Experiment = Experiment {
    name: "log-scale",
    title: "Sample on the scale that matters",
    presets: &[
        Preset { label: "Only five draws", settings: &[("trials", "5")] },
        Preset { label: "Few rows: C matters more", settings: &[("rows", "150")] },
        Preset {
            label: "One decade: no difference",
            settings: &[("low", "0.01"), ("high", "0.1")],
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
    let c = Range::real(1e-10, 1e10, 1e-6).log();
    vec![
        lab::untyped::number("trials", "Draws", Range::whole(1, 1000).slider(2.0, 60.0), "30")
            .help("Values of C that each sampler draws."),
        lab::untyped::number("low", "Lowest C", c.slider(1e-6, 0.01), "0.0001")
            .help("Where the range of C starts."),
        lab::untyped::number("high", "Highest C", c.slider(0.1, 10_000.0), "100")
            .help("Where the range of C ends."),
        lab::untyped::number(
            "rows",
            "Rows",
            Range::whole(40, 100_000).slider(100.0, 5000.0).log(),
            "1500",
        )
        .help("The size of the dataset.")
        .more(),
        lab::untyped::number(
            "features",
            "Features",
            Range::whole(28, 1000).slider(28.0, 200.0),
            "60",
        )
        .help("Eight are informative, twenty are mixtures of those, and the rest are noise.")
        .more(),
        lab::untyped::number(
            "grid-size",
            "Grid values",
            Range::whole(2, 100).slider(2.0, 20.0),
            "7",
        )
        .help("Values in the linear and in the geometric grid.")
        .more(),
        parts::folds("Folds", "5").named("folds").help("The folds that score each value.").more(),
        Setting::seed().named("seed"),
    ]
}

/// One way to spread values of C, and what its search found.
struct Spread {
    name: &'static str,
    label: &'static str,
    role: Role,
    search: SearchResult,
    truth: f64,
}

fn c(trial: &Trial) -> f64 {
    trial.config.number("C").unwrap_or(f64::NAN)
}

impl Spread {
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

fn spreads(settings: &SettingValues, jobs: Jobs) -> Result<Vec<Spread>> {
    let (low, high, seed) = (settings.number("low"), settings.number("high"), settings.seed());
    if low >= high {
        return Err(Error::setting(
            "low",
            format!("must be below \"high\", which is {}", text::short(high)),
        ));
    }
    let (rows, features) = (settings.whole("rows"), settings.whole("features"));
    let recipe = Classification { rows, features, informative: 8, redundant: 20, classes: 2, seed };
    let source = Source::Classification { recipe, fresh: 2000 };
    let scorer = PooledScorer { source, model: Model::classifier("logistic", seed)?, jobs };
    let folds = Splitter::Stratified { folds: settings.whole("folds"), shuffle: None };
    let (random, size) =
        (Strategy::Random { trials: settings.whole("trials") }, settings.whole("grid-size"));
    let spread = |(name, label, class, strategy, values): (_, _, _, _, Values)| {
        let tuner = Tuner { strategy, seed, ..Tuner::grid(SubSpace::new([("C", values)]), folds) };
        let search = tuner.search(&scorer, &[])?;
        Ok(Spread {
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
    designs.into_iter().map(spread).collect()
}

fn view(settings: &SettingValues, jobs: Jobs) -> Result<View> {
    let spreads = spreads(settings, jobs)?;
    let (samplers, grids) = spreads.split_at(2);
    let table = |name, title, first, spreads: &[Spread]| {
        let mut table = Table::new(name, title, &[first, "best-c", "cv", "below-one"]);
        table.rows.extend(
            spreads
                .iter()
                .map(|own| row![own.name, own.best_c(), own.search.selected(), own.below(1.0)]),
        );
        table
    };
    let stat = |own: &Spread| {
        let detail =
            format!("C = {}; true score {}", text::short(own.best_c()), text::fixed(own.truth, 3));
        Stat::new(
            own.role,
            format!("{}: best CV", own.label),
            text::fixed(own.search.selected(), 4),
            detail,
        )
    };
    let (uniform, log) = (&samplers[0], &samplers[1]);
    let tied = uniform
        .search
        .trials()
        .filter(|trial| (trial.mean() - uniform.search.selected()).abs() < 1e-12)
        .count();
    let (low, high) = (settings.number("low"), settings.number("high"));
    // 1 tells the samplers apart only if it lies within the range.
    let divide = if low < 1.0 && 1.0 < high { 1.0 } else { (low * high).sqrt() };
    let share = |own: &Spread| {
        let count = format!("{} of {}", own.below(divide), settings.whole("trials"));
        Stat::new(
            own.role,
            format!("{} draws", own.label),
            count,
            format!("lie below C = {}", text::short(divide)),
        )
    };
    let takeaway = match uniform.search.winner().and(log.search.winner()) {
        None => String::new(),
        Some(_) => format!(
            "Of {}, uniform sampling puts {} below C = {}; log-uniform sampling puts {} there.{}",
            text::plural(settings.whole("trials"), "draw"),
            uniform.below(divide),
            text::short(divide),
            log.below(divide),
            if tied > 1 {
                format!(" The uniform draws ask one question over and over: {tied} of them tie.")
            } else {
                String::new()
            }
        ),
    };
    let failure =
        spreads.iter().flat_map(|own| own.search.trials()).find(|trial| trial.failure.is_some());
    let x = Axis::log("C, on a log scale").range(low / 1.5, high * 1.5);
    let geometric: Vec<&Trial> =
        grids[1].search.trials().step_by(settings.whole("grid-size").div_ceil(8)).collect();
    Ok(View {
        stats: samplers.iter().map(share).chain(samplers.iter().map(stat)).collect(),
        figures: vec![curve(&spreads, x.clone()).summary(&takeaway), coverage(&spreads, x)],
        takeaway,
        notes: failure.map(|trial| Note::warning(parts::surface::tip(trial))).into_iter().collect(),
        tables: vec![table("summary", "Each sampler's winner", "sampler", samplers), table("grids", "Each grid's winner", "grid", grids)],
        question: (!geometric.is_empty()).then(|| Question {
            prompt: "C sets how weakly a logistic regression is regularised. Sketch its cross-validated accuracy.".into(),
            figure: "curve",
            at: geometric.iter().map(|trial| c(trial)).collect(),
            answer: geometric.iter().map(|trial| trial.mean()).collect(),
            range: (0.5, 1.0),
        }),
        ..View::default()
    })
}

fn curve(spreads: &[Spread], x: Axis) -> Figure {
    let point = |trial: &Trial| [c(trial), trial.mean()];
    let all: Vec<[f64; 2]> = spreads
        .iter()
        .flat_map(|own| own.search.trials().map(point))
        .filter(|at| !at[1].is_nan())
        .collect();
    let line = stats::argsort(&all.iter().map(|at| at[0]).collect::<Vec<_>>())
        .into_iter()
        .map(|place| all[place]);
    let samplers = &spreads[..2];
    let draws = samplers.iter().rev().map(|own| {
        Mark::new(own.role, Shape::Dots(own.search.trials().map(point).collect::<Vec<_>>()))
            .named(own.label)
            .tips(own.tips())
    });
    let winners = samplers.iter().filter_map(|own| own.search.winner().map(point));
    let y = Axis::linear("Cross-validated accuracy").format(Format::Fixed(4));
    Figure::new("curve", "Where the draws land on the curve", x, y)
        .marks([Mark::new(Role::Neutral, Shape::Line(line.collect::<Vec<_>>()))])
        .marks(draws)
        .marks([Mark::new(Role::Ink, Shape::Rings(winners.collect::<Vec<_>>())).named("Winner")])
}

fn coverage(spreads: &[Spread], x: Axis) -> Figure {
    let lanes = spreads.iter().enumerate().map(|(lane, own)| {
        let dots = own.search.trials().map(|trial| [c(trial), lane as f64]);
        Mark::new(own.role, Shape::Dots(dots.collect::<Vec<_>>()))
            .named(own.label)
            .unlisted()
            .tips(own.tips())
    });
    let counts: Vec<String> =
        spreads.iter().map(|own| format!("{}: {}", own.label, own.below(1.0))).collect();
    Figure::new(
        "coverage",
        "Grids have the same choice to make",
        x,
        Axis::bands("", spreads.iter().map(|own| own.label)),
    )
    .height(170)
    .marks(lanes)
    .summary(format!("Values below C = 1. {}.", counts.join(". ")))
}
