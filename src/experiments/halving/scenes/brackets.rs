//! Hyperband's brackets side by side: successive halving from each possible first rung.

use chart::{Anchor, Axis, Figure, Mark, Orientation, Role, Shape, Tile};
use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};
use ml::stats::sort_by_value;
use tuning::Round;

use crate::experiments::halving::searches::SearchRun;
use crate::experiments::halving::settings::{SearchKind, Settings};
use crate::experiments::parts::percent;

/// The width of a rung's cell over its height.
const ASPECTS: [(Orientation, f64); 2] = [(Orientation::Wide, 2.4), (Orientation::Narrow, 0.9)];
/// The share of a cell that its tiles cover, each way.
const COVER: f64 = 0.86;

pub fn view(settings: &Settings, step: Step, jobs: Jobs) -> Result<SceneView> {
    let run = SearchRun::new(SearchKind::Hyperband, settings, jobs, 0);
    let brackets: Vec<&[Round]> =
        run.search.rounds.chunk_by(|one, next| one.bracket == next.bracket).collect();
    if brackets.is_empty() {
        return Ok(super::without_rungs(&run));
    }
    let step = step.up_to(brackets.len());
    let labels: Vec<String> = (2..=brackets.len())
        .map(|next| format!("Run bracket {next}"))
        .chain(["Pick the winner".into()])
        .collect();
    let labels: Vec<&str> = labels.iter().map(String::as_str).collect();
    let figure = figure(&run, &brackets, step);
    Ok(SceneView::new(caption(&run, &brackets, step), [figure]).steps(step, &labels))
}

fn start(rounds: &[Round]) -> String {
    let count = text::plural(rounds[0].trials.len(), "candidate");
    format!("{count} on {} rows", text::count(rounds[0].rows))
}

fn caption(run: &SearchRun, brackets: &[&[Round]], step: usize) -> String {
    let Some(rounds) = brackets.get(step) else {
        let won = run.search.winner().and_then(|winner| {
            let round = run.search.rounds.iter().find(|round| round.trials.contains(winner))?;
            Some(format!(
                "[The winner](reported) scores {} and comes from bracket {}. ",
                percent(winner.mean()),
                round.bracket + 1
            ))
        });
        return won.unwrap_or_default() + "You did not have to choose the first rung.";
    };
    let (number, start) = (step + 1, start(rounds));
    if number == brackets.len() {
        format!(
            "[Bracket {number}](hyperband) scores {start}, and drops none. That is random search."
        )
    } else if step == 0 {
        format!(
            "A bracket is one run of successive halving. [Bracket 1](hyperband) starts {start} each."
        )
    } else {
        format!(
            "[Bracket {number}](hyperband) starts {start} each. With more rows, a good one is dropped less often."
        )
    }
}

fn figure(run: &SearchRun, brackets: &[&[Round]], step: usize) -> Figure {
    let winner = run.search.winner().filter(|_| step == brackets.len());
    let mut marks = Vec::new();
    for (orientation, aspect) in ASPECTS {
        for (bracket, rounds) in brackets.iter().enumerate() {
            // Bracket n starts n rungs down, and no other has more candidates on that rung.
            let cells = (bracket..brackets.len()).zip(*rounds).flat_map(|(level, round)| {
                let slots = brackets[level][0].trials.len().max(round.trials.len());
                let mut trials: Vec<_> = round.trials.iter().collect();
                sort_by_value(&mut trials, |trial| -trial.signed_score);
                trials.into_iter().enumerate().map(move |(slot, trial)| {
                    let edges = edges([bracket, level], slot, slots, aspect);
                    (edges, trial, round.eligible)
                })
            });
            let (won, cells): (Vec<_>, Vec<_>) = cells.partition(|cell| Some(cell.1) == winner);
            let (role, fill) = match bracket.cmp(&step) {
                std::cmp::Ordering::Less => (Role::Hyperband, 0.35),
                std::cmp::Ordering::Equal => (Role::Hyperband, 1.0),
                std::cmp::Ordering::Greater => (Role::Neutral, 0.0),
            };
            let (finalists, early): (Vec<_>, Vec<_>) = cells.into_iter().partition(|cell| cell.2);
            let groups = [
                ("early", role, fill, early),
                ("last", role, fill, finalists),
                ("won", Role::Reported, 1.0, won),
            ];
            for (part, role, fill, cells) in groups {
                let has_run = bracket <= step;
                let tiles = cells.iter().map(|&(edges, trial, is_last)| {
                    let has_score = has_run && is_last && !trial.mean().is_nan();
                    let text =
                        if has_score { text::percent(trial.mean(), 0) } else { String::new() };
                    Tile { edges, fill, text }
                });
                let mut mark = Mark::new(role, Shape::Tiles(tiles.collect())).staggered();
                if has_run {
                    let tips = cells.iter().map(|cell| super::tip(cell.1)).collect();
                    mark = mark.named(format!("Bracket {}", bracket + 1)).tips(tips);
                }
                marks.push(
                    mark.key(format!("bracket {bracket} {part} {has_run}")).only(orientation),
                );
            }
        }
    }
    // No bracket but the first reaches the top, so there is room for words.
    let corner = [brackets.len() as f64 - 0.55, 0.0];
    let headline =
        |role, number: &str, words| Mark::headline(role, corner, Anchor::End, number, words);
    marks.extend(match brackets.get(step) {
        _ if !(3..=7).contains(&brackets.len()) => None,
        Some(rounds) => {
            let counts: Vec<_> =
                rounds.iter().map(|round| round.trials.len().to_string()).collect();
            Some(
                headline(Role::Hyperband, &counts.join(" → "), "one tile for each candidate")
                    .size(1.5),
            )
        }
        None => {
            winner.map(|winner| headline(Role::Reported, &percent(winner.mean()), "the winner"))
        }
    });
    let x = Axis::bands("Bracket", (1..=brackets.len()).map(|bracket| bracket.to_string()));
    let y = Axis::bands(
        "Rows for each candidate",
        brackets.iter().map(|rounds| text::count(rounds[0].rows)),
    );
    let starts: Vec<String> = brackets.iter().map(|rounds| start(rounds)).collect();
    Figure::new("hyperband", "The candidates on each rung of each bracket", x, y)
        .marks(marks)
        .summary(format!("The brackets start with {}.", text::list(&starts, "and")))
}

/// One of this many slots, in reading order, in the cell of a bracket and a rung.
fn edges(cell: [usize; 2], slot: usize, slots: usize, aspect: f64) -> [f64; 4] {
    let lines = ((slots as f64 / aspect).sqrt() + 0.1).round().max(1.0);
    let columns = (slots as f64 / lines).ceil();
    let (width, height) = (COVER / columns, COVER / lines);
    let [x, y] = cell.map(|centre| centre as f64 - COVER / 2.0);
    let left = x + (slot % columns as usize) as f64 * width;
    let top = y + (slot / columns as usize) as f64 * height;
    [left, left + width, top, top + height]
}
