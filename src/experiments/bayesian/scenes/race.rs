//! Four searches with the same number of trials: single races on the map, then the mean of many.

use chart::{Anchor, Axis, Field, Figure, Format, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};
use ml::stats::sort_by_value;

use crate::experiments::bayesian::comparison::{BAYESIAN, GRID, StrategyComparison, too_few_races};
use crate::experiments::bayesian::problem::{Problem, TestFunction};
use crate::experiments::bayesian::race_map::{RaceMap, RaceMapTask};
use crate::experiments::bayesian::search::SearchMethod;
use crate::experiments::bayesian::settings::Settings;
use crate::experiments::bayesian::setup::Setup;
use crate::experiments::parts::percent;

/// Room around a map, for trials on its edge.
const MARGIN: f64 = 0.04;

pub fn view(settings: &Settings, step: Step, jobs: Jobs) -> Result<SceneView> {
    let setup = Setup::new(settings)?;
    let races = text::plural(setup.repetitions, "race");
    let all = ["Show the worst race", &format!("Average {races}")];
    // A map has two axes, so other problems start at the mean.
    let labels = if setup.problem.dimensions == 2 { &all[..] } else { &[] };
    let step = step.up_to(labels.len());
    let ask_map = |seed| {
        jobs.ask(&RaceMapTask { problem: Problem { seed, ..setup.problem }, params: setup.params })
    };
    // Races of real fits take seconds, so the first is shown until all can be ranked.
    let is_slow = step < labels.len() && setup.problem.function == TestFunction::Svc;
    let first = is_slow.then(|| ask_map(setup.problem.seed)).flatten();
    let comparison = StrategyComparison::gather(&setup, jobs);
    if step < labels.len() {
        let seeds = comparison.seeds_by_result();
        let seed = seeds.get(if step == 0 { seeds.len() / 2 } else { 0 });
        let chosen = seed.and_then(|&seed| ask_map(seed));
        let is_first = is_slow && chosen.is_none();
        let map = chosen.or(first);
        let (title, caption) = match step {
            _ if is_first => (
                "The first race",
                format!("The others are still running: {} of {races} done.", comparison.races()),
            ),
            0 => (
                "A typical race",
                format!(
                    "Each search gets {} trials on two hyperparameters. Stronger green is a higher \
                 [true score](truth).",
                    settings.trials
                ),
            ),
            _ => (
                "The worst race",
                format!(
                    "This is the worst of {races} for [Bayesian search](bayesian). Each number is the \
                 true score of the circled winner."
                ),
            ),
        };
        let searches = comparison.searches.into_iter().enumerate();
        let figures = searches.map(|(index, search)| one_search(index, search, map.as_deref()));
        return Ok(SceneView::new(caption, figures).title(title).steps(step, labels));
    }
    let caption = comparison.verdict().map_or_else(too_few_races, |verdict| {
        format!(
            "On average over {} races, [Bayesian search](bayesian) {verdict}.",
            comparison.races()
        )
        .replace("random search", "[random search](random)")
    });
    Ok(SceneView::new(caption, [means(&comparison, settings.trials)]).steps(step, labels))
}

fn one_search(index: usize, search: SearchMethod, map: Option<&RaceMap>) -> Figure {
    let (id, name, role) = search.identity();
    let (slot, [column, line]) = (index as f64, [index % 2, index / 2].map(|at| at as f64));
    let figure = Figure::blank(
        id,
        format!("{name} search's trials"),
        [-MARGIN, 1.0 + MARGIN],
        [-MARGIN, 1.0 + MARGIN],
    )
    .place(
        [0.255 * slot, 0.0, 0.255 * slot + 0.25, 1.0],
        [0.52 * column, 0.51 * line, 0.52 * column + 0.51, 0.51 * line + 0.49],
    );
    let Some(RaceMap { side, truths, searches }) = map else { return figure.heading(role, name) };
    let own = &searches[index];
    let field = Field { columns: *side, values: truths.clone(), extent: [0.0, 1.0, 0.0, 1.0] };
    figure
        .heading(role, format!("{name} {}", percent(own.truth)))
        .marks([
            Mark::new(Role::Truth, Shape::Backdrop(field)),
            Mark::new(role, Shape::Dots(own.points.clone())).staggered().named("Trial"),
            Mark::new(Role::Ink, Shape::Rings(vec![own.winner])).named("The best trial"),
        ])
        .summary(format!("{name}: the best trial has a true score of {}.", percent(own.truth)))
}

fn means(comparison: &StrategyComparison, trials: usize) -> Figure {
    let (mut bands, mut lines, mut labels, mut ends) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (index, search) in comparison.searches.into_iter().enumerate() {
        let ((_, name, role), progress) = (search.identity(), comparison.progress(index));
        let Some(end) = progress.last() else { continue };
        let steps =
            || progress.iter().zip(1..).map(|(estimate, trial)| (f64::from(trial), estimate));
        ends.push(format!("{name} {}", percent(end.mean)));
        // A grid has no order, so only its end means anything.
        if index == GRID {
            let level = Mark::new(role, Shape::Horizontal(end.mean)).dashed();
            lines.insert(0, level.named(format!("{name}, at the end")));
            let words = format!("{name}, after all its trials");
            let label = Mark::label(role, [0.18 * trials as f64, end.mean], Anchor::Above, words);
            labels.extend(label.strong().or_when_narrow(name).map(|label| (end.mean, label)));
            continue;
        }
        let band = steps().map(|(x, own)| [x, own.mean - own.se, own.mean + own.se]);
        let line = Shape::Line(steps().map(|(x, own)| [x, own.mean]).collect());
        let line = Mark::new(role, line).staggered().named(name);
        bands.push(Mark::new(role, Shape::Band(band.collect())).faint());
        lines.push(if index == BAYESIAN { line.strong() } else { line });
        let dot = Shape::Means(vec![[progress.len() as f64, end.mean, f64::NAN]]);
        lines.push(Mark::new(role, dot).size(0.8).named(format!("{name}, at the end")));
        let label = Mark::label(role, [trials as f64, end.mean], Anchor::Right, name).strong();
        labels.push((end.mean, label));
    }
    // Labels that have no room move, so placing the highest first keeps them in order.
    sort_by_value(&mut labels, |label| -label.0);
    let x = Axis::linear("Trials").format(Format::Whole).range(0.0, trials as f64);
    let y = Axis::linear("True score of the best trial so far").format(Format::Percent(0));
    Figure::new("race", "The mean of many races", x, y)
        .padding([0.0, 0.0, 5.8, 0.0])
        .marks(bands)
        .marks(lines)
        .marks(labels.into_iter().map(|label| label.1))
        .summary(format!("The mean true score of each search's best trial: {}.", ends.join(", ")))
}
