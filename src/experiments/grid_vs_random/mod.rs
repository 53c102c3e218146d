//! The same budget, spent two ways, on an objective where one parameter matters most.

mod figures;
mod settings;
mod tasks;

use std::rc::Rc;

use crate::python;
use chart::{Format, Role};
use lab::tasks::{Jobs, Runner};
use lab::{Error, Experiment, Handlers, Preset, Question, Result, Stat, Table, View, row};
use ml::stats::Estimate;

use self::settings::Settings;
use self::tasks::{CountDistinctTask, SearchTask};
use super::parts;
use crate::simulation::{BestSoFar, Design, PeakFunction};

const MAX_BUDGET: f64 = 2e6;
/// The sweep over values per axis goes on while the budget stays under this.
const SWEEP_BUDGET: f64 = 60_000.0;

pub static EXPERIMENT: Experiment = Experiment {
    name: "grid-vs-random",
    title: "The same budget, spent two ways",
    presets: &[
        Preset {
            label: "9 × 9, one axis matters",
            settings: &[
                (Settings::dimensions, "2"),
                (Settings::values_per_axis, "9"),
                (Settings::minor, "0"),
                (Settings::peak, "0.31"),
            ],
        },
        Preset {
            label: "Five dimensions",
            settings: &[
                (Settings::dimensions, "5"),
                (Settings::values_per_axis, "3"),
                (Settings::minor, "0.05"),
                (Settings::peak, "0.37"),
            ],
        },
        Preset {
            label: "A lucky grid",
            settings: &[(Settings::peak, "0.5"), (Settings::values_per_axis, "3")],
        },
    ],
    tasks: &[Runner::of::<SearchTask>(), Runner::of::<CountDistinctTask>()],
    handlers: &Handlers::<Settings> {
        view,
        scenes: &[],
        python: |settings, _| Ok(python::script(include_str!("script.py"), settings, &[])),
    },
    reads_file: false,
};

/// One design's searches, as far as they have come in.
struct DesignRuns {
    design: Design,
    trails: Vec<Rc<BestSoFar>>,
}

impl DesignRuns {
    fn bests(&self, budget: usize) -> Vec<f64> {
        self.trails.iter().map(|trail| trail.best(budget)).collect()
    }

    fn estimate(&self, budget: usize) -> Estimate {
        Estimate::of(&self.bests(budget))
    }

    fn wins(&self, budget: usize, reference: f64) -> f64 {
        self.bests(budget).iter().filter(|&&best| best > reference).count() as f64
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
    grid: DesignRuns,
    /// Random search, then any other designs.
    sampled: Vec<DesignRuns>,
}

fn compare(settings: &Settings, jobs: Jobs) -> Result<Comparison> {
    let Settings { peak, width, minor, .. } = *settings;
    let landscape = PeakFunction { peak, width, minor, dimensions: settings.dimensions };
    let (values, seed) = (settings.values_per_axis, settings.seed);
    let limit = if settings.sobol { tasks::SOBOL_BUDGET } else { MAX_BUDGET };
    if landscape.cells(values) > limit {
        return Err(Error::Limit(format!(
            "\"{}\" to the power of \"{}\" must be at most {}{}, not {}.",
            Settings::values_per_axis,
            Settings::dimensions,
            text::whole(limit),
            if settings.sobol { " with a Sobol design" } else { "" },
            text::short(landscape.cells(values))
        )));
    }
    let budget = landscape.cells(values) as usize;
    let sweep = (values..=12)
        .take_while(|&more| landscape.cells(more) <= SWEEP_BUDGET)
        .last()
        .unwrap_or(values);
    let runs = |design, budget, repetitions: usize| {
        let searches = (0..repetitions as u32).map(|offset| SearchTask {
            landscape,
            design,
            budget,
            seed: seed + offset,
        });
        DesignRuns { design, trails: jobs.gather(searches) }
    };
    let repetitions = settings.repetitions;
    let grid = runs(Design::Grid(values), budget, 1);
    let mut sampled = vec![runs(Design::Random, landscape.cells(sweep) as usize, repetitions)];
    let extras = [(Design::Sobol, settings.sobol), (Design::Latin, settings.latin)]
        .into_iter()
        .filter_map(|(design, on)| on.then_some(design));
    sampled.extend(extras.map(|design| runs(design, budget, repetitions)));
    Ok(Comparison { landscape, values, budget, sweep, seed, grid, sampled })
}

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let all = compare(settings, jobs)?;
    let Comparison { landscape, values, budget, seed, .. } = all;
    let (grid, random) = (landscape.grid_best(values), all.sampled[0].estimate(budget));
    let wins = all.sampled[0].wins(budget, grid);
    let [grid_distinct, random_distinct] = [Design::Grid(values), Design::Random].map(|design| {
        jobs.ask(&CountDistinctTask { design, dimensions: landscape.dimensions, budget, seed })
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
    for runs in &all.sampled {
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
        tables: if all.sampled.len() > 1 { vec![summary, designs] } else { vec![summary] },
        question: Some(question),
        ..View::default()
    })
}
