//! The scores of the present search, and in their place at one step those of the outer folds.

use chart::{Anchor, Figure, Mark, Orientation, Role, Shape, Tile};
use ml::stats::mean;

use super::events::{Event, Timeline};
use crate::experiments::nested_cv::task::NestedRun;

/// Where the tiles start and end, as shares of the figure's width.
const TILES: [f64; 2] = [0.2, 0.8];
/// More candidates than this have no room for their names and means.
const MAX_NAMED: usize = 6;
const MAX_HEADING_LETTERS: usize = 5;

/// Row `i` is centred on `i`, under a line of headings.
fn table(title: &str, rows: usize) -> (Figure, f64) {
    let heading = (rows as f64 / 5.0).max(1.0);
    let figure = Figure::blank("search", title, [0.0, 1.0], [rows as f64 - 0.5, -0.5 - heading]);
    (figure.place([0.6, 0.0, 1.0, 0.52], [0.0, 0.46, 0.67, 0.86]), -0.5 - heading / 2.0)
}

fn tile(column: usize, columns: usize, row: usize, fill: f64) -> Tile {
    let edge = |column: usize| TILES[0] + (TILES[1] - TILES[0]) * column as f64 / columns as f64;
    Tile {
        edges: [edge(column), edge(column + 1), row as f64 - 0.5, row as f64 + 0.5],
        fill,
        text: String::new(),
    }
}

pub fn inner_scores(timeline: &Timeline, run: &NestedRun) -> Figure {
    let (procedure, search) = (&timeline.procedure, &run.searches[timeline.search()]);
    let (candidates, folds) = (search.scores.len(), procedure.inner_folds());
    let winner = timeline.has_reached(Event::Winner(timeline.search())).then_some(search.winner);
    let is_active = |candidate: usize, fold: usize| match timeline.now() {
        Event::InnerFold(own) => own == fold && (candidate == 0 || procedure.grid.axis.is_none()),
        Event::Candidate(own) => own == candidate,
        _ => winner == Some(candidate),
    };
    let cells =
        || (0..candidates).flat_map(|candidate| (0..folds).map(move |fold| (candidate, fold)));
    let empty = cells().map(|(candidate, fold)| tile(fold, folds, candidate, f64::NAN));
    let known: Vec<(usize, usize)> =
        cells().filter(|&(candidate, fold)| timeline.has_score(candidate, fold)).collect();
    let scored = known.iter().map(|&(candidate, fold)| {
        let score = search.scores[candidate][fold];
        let fill = match is_active(candidate, fold) {
            true if winner.is_some() => 1.0,
            true => 0.45,
            false => (0.5 * (score - 0.5)).max(0.0),
        };
        tile(fold, folds, candidate, fill).text(text::fixed(100.0 * score, 0))
    });
    let tips = known.iter().map(|&(candidate, fold)| {
        format!(
            "{}, inner fold {}: {}",
            procedure.grid.describe(candidate),
            fold + 1,
            text::percent(search.scores[candidate][fold], 1)
        )
    });

    let (figure, top) = table("Validation scores of the present search", candidates);
    let heading =
        |x: f64, anchor, text: &str| Mark::label(Role::Ink, [x, top], anchor, text).faint();
    let middle =
        Mark::label(Role::Reported, [0.5, top], Anchor::Centre, "validation scores").strong();
    let kind = match procedure.grid.axis.as_deref() {
        Some(name) if name.len() <= MAX_HEADING_LETTERS => name,
        Some(_) => "value",
        None => "model",
    };
    let mut marks = vec![
        Mark::new(Role::Neutral, Shape::Tiles(empty.collect())),
        Mark::new(Role::Reported, Shape::Tiles(scored.collect()))
            .named("Validation score")
            .key(format!("search {}", timeline.search()))
            .ids(known.iter().map(|(candidate, fold)| candidate * folds + fold))
            .tips(tips.collect())
            .staggered(),
        heading(0.0, Anchor::Start, kind),
        heading(1.0, Anchor::End, "mean"),
    ];
    marks.extend(middle.or_when_narrow("validation"));
    for candidate in (0..candidates).filter(|&own| candidates <= MAX_NAMED || winner == Some(own)) {
        let (y, is_winner) = (candidate as f64, winner == Some(candidate));
        let name = procedure
            .grid
            .value(candidate)
            .map_or((candidate + 1).to_string(), ToString::to_string);
        let name = Mark::label(Role::Ink, [0.0, y], Anchor::Start, name);
        marks.push(if (0..folds).any(|fold| is_active(candidate, fold)) {
            name.strong()
        } else {
            name.faint()
        });
        if timeline.has_score(candidate, folds - 1) {
            let score = Mark::label(
                Role::Reported,
                [1.0, y],
                Anchor::End,
                text::percent(mean(&search.scores[candidate]), 0),
            );
            marks.push(
                if is_winner {
                    score.strong()
                } else if winner.is_some() {
                    score.faint()
                } else {
                    score
                }
                .key(format!("mean {candidate}")),
            );
        }
    }
    let summary = match winner {
        Some(winner) => format!(
            "{} wins with a mean validation score of {}.",
            procedure.grid.describe(winner),
            text::percent(search.selected(), 1)
        ),
        None => format!(
            "The search has {} of its {} validation scores.",
            known.len(),
            candidates * folds
        ),
    };
    figure.marks(marks).summary(summary)
}

pub fn outer_scores(timeline: &Timeline, run: &NestedRun) -> Figure {
    let (figure, top) = table("Test scores of the outer folds", run.outer.len());
    let tiles = run.outer.iter().enumerate().map(|(fold, &score)| Tile {
        edges: [0.72, 1.0, fold as f64 - 0.5, fold as f64 + 0.5],
        fill: 0.15,
        text: text::percent(score, 0),
    });
    let mut marks = vec![
        Mark::label(Role::Ink, [0.0, top], Anchor::Start, "winner").faint(),
        Mark::label(Role::Honest, [1.0, top], Anchor::End, "test score").strong(),
        Mark::new(Role::Honest, Shape::Tiles(tiles.collect()))
            .strong()
            .named("Test score")
            .staggered(),
    ];
    for (fold, search) in run.searches.iter().enumerate().take(run.outer.len()) {
        let label = |text: String| Mark::label(Role::Ink, [0.0, fold as f64], Anchor::Start, text);
        let winner = timeline.procedure.grid.describe(search.winner);
        marks.push(label(format!("Fold {}: {winner}", fold + 1)).only(Orientation::Wide));
        marks.push(label(winner).only(Orientation::Narrow));
    }
    figure
        .marks(marks)
        .summary(format!("The test scores average {}.", text::percent(run.nested().mean, 1)))
}
