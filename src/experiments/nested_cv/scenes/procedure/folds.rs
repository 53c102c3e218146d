//! A strip for each outer fold, with its test score once it has one, and one for the final search.

use chart::{Anchor, Figure, Mark, Role, Shape, Tile};

use super::events::{Event, Timeline};

/// The share of its slot that a strip takes.
const STRIP: f64 = 0.88;
/// With more outer folds, a strip has room for its score alone.
const MAX_NAMED: usize = 6;

pub fn figure(timeline: &Timeline, scores: &[f64]) -> Figure {
    let count = timeline.procedure.outer_folds();
    let mut marks = Vec::new();
    for search in 0..=count {
        let (left, has_begun) = (search as f64, timeline.has_reached(Event::Lock(search)));
        let tile = |part: usize, fill: f64| {
            let edge = |part: usize| left + STRIP * part as f64 / count as f64;
            Tile { edges: [edge(part), edge(part + 1), 0.58, 1.0], fill, text: String::new() }
        };
        let others = (0..count)
            .filter(|&part| part != search)
            .map(|part| tile(part, if has_begun { 0.55 } else { 0.05 }));
        let test = (search < count).then(|| tile(search, if has_begun { 1.0 } else { 0.15 }));
        marks.push(Mark::new(Role::Neutral, Shape::Tiles(others.collect())));
        marks.push(Mark::new(Role::Honest, Shape::Tiles(test.into_iter().collect())));

        let score = scores.get(search).filter(|_| timeline.has_reached(Event::Test(search)));
        let is_current =
            has_begun && search == timeline.search() && timeline.now() != Event::Average;
        let [long, short] = match search == count {
            true => ["Final model".into(), "final".into()],
            false => [format!("Fold {}", search + 1), format!("{}", search + 1)],
        };
        let name =
            Mark::label(Role::Ink, [left, 0.25], Anchor::Start, long).key(format!("fold {search}"));
        let [wide, narrow] =
            if is_current { name.strong() } else { name.faint() }.or_when_narrow(short);
        let Some(&score) = score else {
            marks.extend([wide, narrow]);
            continue;
        };
        // One label, so that a score cannot be read with the next fold's name.
        let score = text::percent(score, 0);
        let words = if count <= MAX_NAMED {
            format!("Fold {}: {score}", search + 1)
        } else {
            score.clone()
        };
        let label = Mark::label(Role::Honest, [left, 0.25], Anchor::Start, words);
        marks.extend(label.strong().or_when_narrow(score));
    }
    let known = (0..scores.len()).filter(|&fold| timeline.has_reached(Event::Test(fold)));
    let known: Vec<String> = known.map(|fold| text::percent(scores[fold], 0)).collect();
    let summary = if known.is_empty() {
        "No outer fold has a test score yet.".into()
    } else {
        format!("The outer folds' test scores: {}.", known.join(", "))
    };
    Figure::blank("folds", "The outer folds", [0.0, count as f64 + STRIP], [0.0, 1.0])
        .place([0.0, 0.87, 1.0, 1.0], [0.0, 0.9, 1.0, 1.0])
        .marks(marks)
        .summary(summary)
}
