//! The same budget, spent two ways, on an objective where one parameter matters most.

mod figures;
mod hunt;

use std::rc::Rc;

use crate::python;
use chart::{Format, Role};
use lab::tasks::{Jobs, Runner};
use lab::{Experiment, Preset, Question, Range, Setting, Settings, Stat, Table, View, row};
use ml::stats::Estimate;
use ml::{Error, Result};

use self::hunt::{Distinct, Hunt};
use super::parts;
use crate::simulation::{BestSoFar, Design, PeakFunction};

const MAX_BUDGET: f64 = 2e6;
/// The sweep over values per axis goes on while the budget stays under this.
const SWEEP_BUDGET: f64 = 60_000.0;

pub static EXPERIMENT: Experiment = Experiment {
    name: "grid-vs-random",
    title: "The same budget, spent two ways",
    settings,
    presets: &[
        Preset {
            label: "9 × 9, one axis matters",
            settings: &[
                ("dimensions", "2"),
                ("values-per-axis", "9"),
                ("minor", "0"),
                ("peak", "0.31"),
            ],
        },
        Preset {
            label: "Five dimensions",
            settings: &[
                ("dimensions", "5"),
                ("values-per-axis", "3"),
                ("minor", "0.05"),
                ("peak", "0.37"),
            ],
        },
        Preset { label: "A lucky grid", settings: &[("peak", "0.5"), ("values-per-axis", "3")] },
    ],
    tasks: &[Runner::of::<Hunt>(), Runner::of::<Distinct>()],
    view,
    python: |settings, _| Ok(python::script(include_str!("script.py"), settings, &[])),
    reads_file: false,
};

fn settings() -> Vec<Setting> {
    vec![
        Setting::number(
            "values-per-axis",
            "Values per axis",
            Range::whole(2, 1000).slider(2.0, 12.0),
            "3",
        )
        .help(
            "The grid's resolution. Random search gets as many evaluations as the grid has cells.",
        ),
        Setting::number("peak", "Peak", Range::real(0.0, 1.0, 0.005), "0.37")
            .help("The best value of x₀, the parameter that matters."),
        Setting::number("dimensions", "Dimensions", Range::whole(2, 20).slider(2.0, 6.0), "5")
            .help("How many parameters are searched."),
        Setting::number(
            "width",
            "Peak width",
            Range::real(1e-6, 10.0, 0.0001).slider(0.0005, 0.2).log(),
            "0.005",
        )
        .help("The score falls as exp(−(x₀ − peak)² / width).")
        .more(),
        Setting::number(
            "minor",
            "Weight of the others",
            Range::real(0.0, 10.0, 0.01).slider(0.0, 0.5),
            "0.05",
        )
        .help("Each other parameter adds this times cos 6x.")
        .more(),
        Setting::toggle("sobol", "Sobol design", false)
            .help("Also run a scrambled Sobol sequence.")
            .more(),
        Setting::toggle("latin", "Latin hypercube", false)
            .help("Also run a Latin hypercube.")
            .more(),
        parts::repetitions(2000, 200.0, "40"),
        Setting::seed(),
    ]
}

/// One design's searches, as far as they have come in.
struct Runs {
    design: Design,
    trails: Vec<Rc<BestSoFar>>,
}

impl Runs {
    fn bests(&self, budget: usize) -> Vec<f64> {
        self.trails.iter().map(|trail| trail.best(budget)).collect()
    }

    fn estimate(&self, budget: usize) -> Estimate {
        Estimate::of(&self.bests(budget))
    }

    fn wins(&self, budget: usize, rival: f64) -> f64 {
        self.bests(budget).iter().filter(|&&best| best > rival).count() as f64
            / self.trails.len() as f64
    }
}

struct Comparison {
    landscape: PeakFunction,
    values: usize,
    budget: usize,
    /// The most values per axis that random search was run for.
    sweep: usize,
    seed: u32,
    grid: Runs,
    /// Random search, then any other designs.
    rivals: Vec<Runs>,
}

fn compare(settings: &Settings, jobs: Jobs) -> Result<Comparison> {
    let [peak, width, minor] = ["peak", "width", "minor"].map(|name| settings.number(name));
    let landscape = PeakFunction { peak, width, minor, dimensions: settings.whole("dimensions") };
    let (values, seed) = (settings.whole("values-per-axis"), settings.seed());
    let limit = if settings.is_on("sobol") { hunt::SOBOL_BUDGET } else { MAX_BUDGET };
    if landscape.cells(values) > limit {
        return Err(Error::Limit(format!(
            "\"values-per-axis\" to the power of \"dimensions\" must be at most {}{}, not {}.",
            text::whole(limit),
            if settings.is_on("sobol") { " with a Sobol design" } else { "" },
            text::short(landscape.cells(values))
        )));
    }
    let budget = landscape.cells(values) as usize;
    let sweep = (values..=12)
        .take_while(|&more| landscape.cells(more) <= SWEEP_BUDGET)
        .last()
        .unwrap_or(values);
    let runs = |design, budget, repetitions: usize| {
        let hunts = (0..repetitions as u32).map(|offset| Hunt {
            landscape,
            design,
            budget,
            seed: seed + offset,
        });
        Runs { design, trails: jobs.gather(hunts) }
    };
    let repetitions = settings.whole("repetitions");
    let grid = runs(Design::Grid(values), budget, 1);
    let mut rivals = vec![runs(Design::Random, landscape.cells(sweep) as usize, repetitions)];
    let extras =
        [Design::Sobol, Design::Latin].into_iter().filter(|design| settings.is_on(design.name()));
    rivals.extend(extras.map(|design| runs(design, budget, repetitions)));
    Ok(Comparison { landscape, values, budget, sweep, seed, grid, rivals })
}

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let all = compare(settings, jobs)?;
    let Comparison { landscape, values, budget, seed, .. } = all;
    let (grid, random) = (landscape.grid_best(values), all.rivals[0].estimate(budget));
    let wins = all.rivals[0].wins(budget, grid);
    let [grid_distinct, random_distinct] = [Design::Grid(values), Design::Random].map(|design| {
        jobs.ask(&Distinct { design, dimensions: landscape.dimensions, budget, seed })
            .map(|count| *count)
    });
    let shown = |count: Option<usize>| count.map_or(text::UNKNOWN.into(), text::count);

    let columns =
        ["budget", "grid", "random", "se", "random-wins", "grid-distinct", "random-distinct"];
    let mut summary =
        Table::new("summary", "Best score found", &columns).format("random-wins", Format::Fixed(2));
    summary.push(row![budget, grid, random.mean, random.se, wins, grid_distinct, random_distinct]);
    let mut designs =
        Table::new("designs", "Each design against the grid", &["design", "best", "se", "wins"]);
    for runs in &all.rivals {
        let best = runs.estimate(budget);
        designs.push(row![runs.design.name(), best.mean, best.se, runs.wins(budget, grid)]);
    }

    let (link, ending) =
        if wins >= 0.5 { ("and", "") } else { ("yet", ": this grid happens to hold good values") };
    let takeaway = match grid_distinct.and(random_distinct).filter(|_| wins.is_finite()) {
        None => String::new(),
        Some(_) => format!(
            "With {} evaluations the grid tries {} values of the parameter that matters. Random search tries {}, {link} wins {} of the time{ending}.",
            text::count(budget),
            shown(grid_distinct),
            shown(random_distinct),
            text::percent(wins, 0)
        ),
    };
    let question = Question {
        prompt: format!(
            "The grid's best of {} evaluations is marked. How well does random search do with as many?",
            text::count(budget)
        ),
        figure: "bests",
        at: vec![0.0],
        answer: vec![random.mean],
        range: (0.0, 1.1 * landscape.maximum()),
    };
    Ok(View {
        stats: vec![
            Stat::new(
                Role::Grid,
                "Grid's best",
                text::fixed(grid, 3),
                format!("{} values of x₀", shown(grid_distinct)),
            ),
            parts::mean_stat(Role::Random, "Random search's best", random),
            Stat::new(
                Role::Truth,
                "Best possible",
                text::fixed(landscape.maximum(), 3),
                "at the peak",
            ),
        ],
        takeaway,
        figures: figures::all(&all),
        tables: if all.rivals.len() > 1 { vec![summary, designs] } else { vec![summary] },
        question: Some(question),
        ..View::default()
    })
}
