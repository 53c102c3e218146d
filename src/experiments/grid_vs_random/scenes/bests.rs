//! Many searches in each number of dimensions: more trials help random search, and not the grid.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape, Swarm};
use lab::tasks::Jobs;
use lab::{Question, Result, SceneView, Step};
use simulation::Design;

use super::marks::{BEST_SCORE, style};
use crate::experiments::grid_vs_random::comparison::{Comparison, DesignRuns};
use crate::experiments::grid_vs_random::settings::Settings;

const MAX_COLUMNS: usize = 4;
const MAX_DRAWN: usize = 200;
/// Of a column, whose neighbours are one unit away.
const HALF_WIDTH: f64 = 0.4;

pub fn view(settings: &Settings, _: Step, jobs: Jobs) -> Result<SceneView> {
    let all = Comparison::new(settings)?;
    let (dimensions, budget) = (settings.dimensions, all.budget);
    let (grid, best) = (all.landscape.grid_best(all.values), all.landscape.maximum());
    let random = all.runs(Design::Random, jobs);
    // The chosen dimensions are at 0, with fewer to the left and other designs to the right.
    let (fewer, others) =
        ((dimensions - 2).min(MAX_COLUMNS - all.sampled.len()), &all.sampled[1..]);
    let mut marks = Vec::new();
    for back in (0..=fewer).rev() {
        let (own, x) = (all.resized(all.values, dimensions - back), -(back as f64));
        marks.extend(column(&own, &own.runs(Design::Random, jobs), x));
    }
    for (slot, &design) in others.iter().enumerate() {
        marks.extend(column(&all, &all.runs(design, jobs), (slot + 1) as f64));
    }

    let (start, end) = (-(fewer as f64), others.len() as f64 + 0.5);
    let mean = random.estimate(budget).mean;
    let beside = |role, score: f64, name| {
        Mark::headline(role, [end - 0.1, score], Anchor::Right, &text::fixed(score, 2), name)
    };
    marks.extend([
        beside(Role::Grid, grid, "grid").given(),
        beside(Role::Random, mean, "random"),
        Mark::label(Role::Truth, [0.0, best], Anchor::Above, "best possible").strong().given(),
    ]);

    let (wins, done) = (random.wins(budget, grid), random.count());
    let record = format!(
        "[Random search](random) (dots) wins {} of {}.",
        text::count(wins),
        text::plural(done, "time")
    );
    let caption = match done {
        0 => "Each dot is the best score of one [random search](random).".into(),
        _ if 2 * wins < done => format!("{record} {}", all.why_the_grid_wins()),
        _ => format!(
            "With {} trials, [the grid](grid) still tries only {} values on the axis that matters. {record}",
            text::count(budget),
            text::count(all.values)
        ),
    };
    let x = Axis::linear("").range(start - 0.5, end).bare();
    let y = Axis::linear(BEST_SCORE).format(Format::Fixed(2)).include(&[0.0, 1.1 * best]);
    let figure = Figure::new("bests", "The best score of each search", x, y)
        .padding([0.0, 0.0, 4.4, 3.6])
        .marks(marks)
        .summary(lab::caption::plain(&caption));
    let question = Question {
        prompt: format!(
            "The best score of [a grid](grid) with {} trials is marked. What does [random search](random) reach with the same number, on average?",
            text::count(budget)
        ),
        figure: "bests",
        at: vec![0.0],
        answer: vec![mean],
        range: (0.0, 1.1 * best),
    };
    Ok(SceneView::new(caption, [figure]).question(
        question,
        &[Settings::repetitions, Settings::seed, Settings::sobol, Settings::latin],
    ))
}

/// One design's searches, between the grid's score and the best possible.
fn column(all: &Comparison, runs: &DesignRuns, x: f64) -> Vec<Mark> {
    let ((role, name), dimensions) = (style(runs.design), all.landscape.dimensions);
    let key = |part: &str| format!("{name} {dimensions} {part}");
    let level = |role, score, name: &str| {
        let ends = vec![[x - HALF_WIDTH, score, x + HALF_WIDTH, score]];
        let tip = format!("{name}: {}", text::fixed(score, 3));
        Mark::new(role, Shape::Segments(ends)).named(name).tips(vec![tip]).key(key(name)).given()
    };
    let (mut bests, estimate) = (runs.bests(all.budget), runs.estimate(all.budget));
    bests.truncate(MAX_DRAWN);
    let tips =
        bests.iter().map(|&best| format!("{name} search: {}", text::fixed(best, 3))).collect();
    let swarm = Shape::Swarm(Swarm::vertical(bests, x, 2.0 * HALF_WIDTH));
    let trials = text::count(all.budget);
    let [wide, narrow] = match runs.design {
        Design::Random => [
            format!("{dimensions} dimensions\n{trials} trials"),
            format!("{dimensions}D\n{trials}\ntrials"),
        ],
        _ => [name.into(), name.into()],
    };
    let title = Mark::label(Role::Ink, [x, 0.0], Anchor::Below, wide).key(key("title")).given();
    let mut marks = vec![
        level(Role::Truth, all.landscape.maximum(), "Best possible").dashed(),
        Mark::new(role, swarm)
            .faint()
            .named(format!("{name} search"))
            .tips(tips)
            .key(key("searches")),
        level(Role::Grid, all.landscape.grid_best(all.values), "Grid").strong().size(1.5),
        Mark::new(role, Shape::Means(vec![[x, estimate.mean, estimate.se]]))
            .named("Average")
            .key(key("mean")),
    ];
    marks.extend(if x == 0.0 { title.strong() } else { title.faint() }.or_when_narrow(narrow));
    marks
}
