//! A winner on the edge of its grid, a grid that reaches past that edge, and then a finer one.

use chart::{Anchor, Axis, Figure, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};
use ml::learn::Config;
use tuning::{Round, SearchFinding};

use super::boundary::{self, BESIDE};
use super::tiles::{self, Map, tips};
use crate::experiments::grid_search::search::Search;
use crate::experiments::grid_search::settings::Settings;
use crate::experiments::parts::scenario::{OwnTable, truth_name};
use crate::experiments::parts::{SelectionRule, percent};

const REFINEMENTS: usize = 2;

pub fn view(
    settings: &Settings,
    table: Option<&OwnTable>,
    step: Step,
    jobs: Jobs,
) -> Result<SceneView> {
    let last = settings.refinements.max(REFINEMENTS);
    let step = step.up_to(last);
    // Each grid is placed around the best mean of the one before, whatever rule picks the winner.
    let after = |refinements| {
        Search::new(
            &Settings { refinements, selection: SelectionRule::Best, ..settings.clone() },
            table,
            jobs,
        )
    };
    let search = after(step)?;
    let winner = search.result.winner();
    let rows = boundary::figure(settings, &search, winner.map(|trial| &trial.config));
    let edge = edge_of(&search);
    let earlier = after(step.saturating_sub(1))?;
    let was_on_edge = edge_of(&earlier).is_some();

    let caption = match (winner, &edge) {
        (None, _) => "Each cell of the grid gets a CV score.".into(),
        (Some(_), Some((name, largest))) if step == 0 => format!(
            "[The winner](reported) has the {} {name} that was tried. A better value may lie outside the grid.",
            if *largest { "largest" } else { "smallest" }
        ),
        (Some(_), None) if step == 0 => {
            "Nothing suggests that a better value lies outside this grid. The next grid can be finer.".into()
        }
        (Some(winner), _) => {
            let truth = |search: &Search| search.tuner.true_score(&search.scorer, &search.result);
            let place = if was_on_edge { "reaches past the edge" } else { "lies around the winner" };
            let reported = change(earlier.result.selected(), winner.mean());
            let [before, now] = [truth(&earlier)?, truth(&search)?];
            let kind = truth_name(table);
            let rest = match before.is_nan() || now.is_nan() {
                true => String::new(),
                false => format!(", and its [{kind} score](truth) {}", change(before, now)),
            };
            format!("The next grid {place}. The best [CV score](reported) {reported}{rest}.")
        }
    };
    let ahead = after(step.max(1))?;
    let scores = plane(&search, &ahead.result.rounds, edge.is_some()).unwrap_or_else(|| {
        let (map, means) = (Map::of(&search), search.means());
        map.figure("scores", Role::Reported, &search.cv_name()).marks([
            map.tiles(Role::Reported, &means, tiles::shades(&means)),
            map.outline(Role::Ink, "Winner", search.result.winner_place().as_slice()),
        ])
    });
    let scores = scores.place(BESIDE[0], BESIDE[1]).summary(lab::caption::plain(&caption));
    let next = if edge.is_some() { "Extend the grid" } else { "Refine the grid" };
    let title = match step {
        0 if edge.is_some() || winner.is_none() => "A winner on the edge",
        0 => "The first grid",
        _ if was_on_edge => "Extend the grid",
        _ => "Refine the grid",
    };
    Ok(SceneView::new(caption, [rows, scores]).title(title).steps(step, &vec![next; last]))
}

/// A hyperparameter in which the winner is on the edge, and whether it has the largest value.
fn edge_of(search: &Search) -> Option<(String, bool)> {
    let findings = search.tuner.findings(&search.result, search.learner());
    findings.into_iter().find_map(|finding| match finding {
        SearchFinding::Edge { name, largest, .. } => Some((name, largest)),
        _ => None,
    })
}

fn change(from: f64, to: f64) -> String {
    match [from, to].map(percent) {
        [from, to] if from == to => format!("stays at {to}"),
        [before, now] => {
            format!("{} from {before} to {now}", if to > from { "rises" } else { "falls" })
        }
    }
}

/// Each cell's edges on two log axes, halfway to its neighbours. `None` unless the grid has at
/// least two positive numbers on each.
fn areas(round: &Round, names: [&str; 2]) -> Option<Vec<[f64; 4]>> {
    let side = |name: &str| {
        let numbers =
            round.trials.iter().map(|trial| trial.config.number(name).filter(|&value| value > 0.0));
        let values: Vec<f64> = numbers.collect::<Option<_>>()?;
        let ends = |&own: &f64| {
            let below = values.iter().copied().filter(|&other| other < own).reduce(f64::max);
            let above = values.iter().copied().filter(|&other| other > own).reduce(f64::min);
            let mirrored = |other: f64| own * own / other;
            let ends = [below.or(above.map(mirrored))?, above.or(below.map(mirrored))?];
            Some(ends.map(|end| (own * end).sqrt()))
        };
        values.iter().map(ends).collect::<Option<Vec<_>>>()
    };
    let (across, up) = (side(names[0])?, side(names[1])?);
    Some(
        across
            .into_iter()
            .zip(up)
            .map(|([left, right], [bottom, top])| [left, right, bottom, top])
            .collect(),
    )
}

fn bounds<'a>(areas: impl IntoIterator<Item = &'a [f64; 4]>) -> [f64; 4] {
    areas.into_iter().fold([f64::NAN; 4], |all, own| {
        [all[0].min(own[0]), all[1].max(own[1]), all[2].min(own[2]), all[3].max(own[3])]
    })
}

/// The grid at its real place among the others, if the space is a plane of two numbers. The axes
/// of the first grid leave room for the second, which `rounds` may hold already.
fn plane(search: &Search, rounds: &[Round], is_on_edge: bool) -> Option<Figure> {
    let names: [&str; 2] = search.tuner.space.names().try_into().ok()?;
    let index = search.result.rounds.len().checked_sub(1)?;
    let all: Vec<_> = rounds.iter().map(|round| areas(round, names)).collect::<Option<_>>()?;
    let cells = all.get(index)?;
    let means: Vec<f64> =
        rounds.iter().flat_map(|round| &round.trials).map(|trial| trial.mean()).collect();
    let (shades, scores, configs): (_, _, Vec<Config>) =
        (tiles::shades(&means), search.means(), search.configs());
    let tiles = cells.iter().zip(&scores).map(|(&edges, &score)| tiles::tile(shades, edges, score));

    let own = bounds(cells);
    // A later grid lies close around the winner, and is too small to be seen beside the first.
    let [left, right, bottom, top] = match index {
        0 | 1 => bounds(all.iter().take(2).flatten()),
        _ => {
            let [wide, tall] =
                [own[1] / own[0], own[3] / own[2]].map(|ratio| libm::pow(ratio, 0.02));
            [own[0] / wide, own[1] * wide, own[2] / tall, own[3] * tall]
        }
    };
    let middle =
        |[left, right, bottom, top]: [f64; 4]| [(left * right).sqrt(), (bottom * top).sqrt()];
    let is_outside =
        |[x, y]: [f64; 2]| !(own[0]..own[1]).contains(&x) || !(own[2]..own[3]).contains(&y);
    let mut marks = Vec::new();
    if index == 1 {
        marks.push(Mark::new(Role::Neutral, Shape::Outlines(vec![bounds(&all[0])])).dashed());
        let free = middle(bounds(all[0].iter().filter(|&&area| is_outside(middle(area)))));
        if is_outside(free) {
            marks.push(Mark::label(Role::Ink, free, Anchor::Centre, "first grid").faint());
        }
    }
    let winner = search.result.winner_place().map(|cell| cells[cell]);
    marks.extend([
        Mark::new(Role::Reported, Shape::Tiles(tiles.collect()))
            .named(search.cv_name())
            .key(format!("grid {index}"))
            .tips(tips(&configs, &scores))
            .staggered(),
        Mark::new(Role::Ink, Shape::Outlines(winner.into_iter().collect()))
            .strong()
            .named("Winner"),
    ]);
    if let Some(next) = all.get(1).filter(|_| index == 0 && is_on_edge) {
        let outside = middle(bounds(next.iter().filter(|&&area| is_outside(middle(area)))));
        if let Some(cell) = winner.filter(|_| is_outside(outside)) {
            let [x, y] = [outside[0].clamp(cell[0], cell[1]), outside[1].clamp(cell[2], cell[3])];
            let side = if outside[1] < y { Anchor::Below } else { Anchor::Above };
            marks.extend([
                Mark::new(Role::Ink, Shape::Arrows(vec![[x, y, outside[0], outside[1]]])),
                Mark::label(Role::Ink, outside, side, "not tried").strong(),
            ]);
        }
    }
    let (x, y) = (Axis::log(names[0]).range(left, right), Axis::log(names[1]).range(bottom, top));
    Some(Figure::new("scores", search.cv_name(), x, y).marks(marks))
}
