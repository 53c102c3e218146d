//! The game while it is played: switches, a tile for each patient, and the best score so far.

use std::cmp::Ordering;

use chart::{Anchor, Axis, Figure, Mark, Role, Shape, Tile};
use lab::{Action, SceneView};

use super::progress;
use crate::experiments::by_hand::attempt::{Attempt, MEASUREMENTS, NEIGHBOURS};
use crate::experiments::by_hand::game::{Game, MAX_ATTEMPTS, Round};
use crate::experiments::by_hand::patients::count_right;
use crate::experiments::parts::percent;

/// With more patients than this, tiles are too small for outlines, and scores move less.
const FEW: usize = 200;

/// The first goal and the present one, in percent. They are multiples of 5, and a goal that is
/// reached gives way to the next, up to 100.
fn goals(game: &Game) -> (usize, usize) {
    let rows = game.study.validation_rows;
    let hundredths = |at: usize| 100 * count_right(&game.verdicts[at]);
    let first = (5 * hundredths(0).div_ceil(5 * rows) + if rows > FEW { 5 } else { 10 }).min(100);
    (first, (5 * (hundredths(game.best()) / (5 * rows)) + 5).clamp(first, 100))
}

fn caption(game: &Game) -> String {
    let (rows, best, (first, goal)) = (game.study.validation_rows, game.best(), goals(game));
    let right = |at: usize| count_right(&game.verdicts[at]);
    let (now, score) = (right(game.current), percent(game.validation[best]));
    let earlier = (0..game.attempts.len()).filter(|&at| at != game.current).map(right).max();
    let Some(earlier) = earlier else {
        let rows = text::count(rows);
        return match game.round {
            Round::First => format!(
                "A model predicts who is ill. Switch its measurements off or on, to get [{goal}% of {rows} validation patients](reported) right."
            ),
            Round::Second => format!(
                "The same game, but now each attempt is scored on [{rows} patients](reported). Can you reach {goal}%?"
            ),
        };
    };
    if game.attempts.len() > MAX_ATTEMPTS {
        return format!(
            "You have used all {MAX_ATTEMPTS} attempts. Your best score is [{score}](reported)."
        );
    }
    let next = match right(best) {
        all if all == rows => "Every patient is right, so lock in.".into(),
        most if 100 * most >= first * rows => {
            format!("You reached the goal: lock in, or try for {goal}%.")
        }
        _ if now < earlier => "Press Best to go back, or try more.".into(),
        _ => format!("Keep going: the goal is {goal}%."),
    };
    match now.cmp(&earlier) {
        Ordering::Greater => format!("[Your best so far: {score}!](reported) {next}"),
        Ordering::Equal => format!("As good as your best, [{score}](reported). {next}"),
        Ordering::Less => {
            format!(
                "Worse than your best, [{score}](reported), by {}. {next}",
                text::plural(earlier - now, "patient")
            )
        }
    }
}

fn score(game: &Game) -> Figure {
    let verdicts = &game.verdicts[game.current];
    let number = percent(game.validation[game.current]);
    let words =
        format!("{} of {} right", text::count(count_right(verdicts)), text::count(verdicts.len()));
    Figure::blank("score", "The validation score", [0.0, 1.0], [0.0, 1.0])
        .place([0.0, 0.0, 0.36, 0.42], [0.0, 0.0, 0.4, 0.34])
        .marks([
            Mark::headline(Role::Reported, [0.0, 0.5], Anchor::Start, &number, &words).size(3.0)
        ])
        .summary(format!("The validation score is {number}: {words}."))
}

fn patients(game: &Game) -> Figure {
    let verdicts = &game.verdicts[game.current];
    let across = (2.5 * verdicts.len() as f64).sqrt().ceil() as usize;
    let down = verdicts.len().div_ceil(across);
    let wrong = if verdicts.len() > FEW { 0.0 } else { f64::NAN };
    let tile = |(at, &is_right): (usize, &bool)| {
        Tile::at(
            (at % across) as f64,
            (down - 1 - at / across) as f64,
            if is_right { 1.0 } else { wrong },
        )
    };
    let tip = |(at, &is_right): (usize, &bool)| {
        format!("Patient {}: {}", at + 1, if is_right { "right" } else { "wrong" })
    };
    let tiles =
        Mark::new(Role::Reported, Shape::Tiles(verdicts.iter().enumerate().map(tile).collect()))
            .named("Patient")
            .tips(verdicts.iter().enumerate().map(tip).collect());
    Figure::blank(
        "patients",
        "The validation patients",
        [-0.5, across as f64 - 0.5],
        [-0.5, down as f64 - 0.5],
    )
    .place([0.0, 0.45, 0.36, 0.92], [0.4, 0.02, 1.0, 0.33])
    .marks([tiles])
    .summary("Each patient is a tile, which is filled if the model is right.")
}

fn history(game: &Game) -> Figure {
    let (scores, last) = (&game.validation, (game.attempts.len() - 1) as f64);
    let (goal, end) = (goals(game).1, (1.1 * last).max(12.0));
    let height = goal as f64 / 100.0;
    let reach = (height - scores[0]).max(0.05);
    let lowest = scores.iter().copied().fold(scores[0] - reach, f64::min);
    let place = |at: usize| [at as f64, scores[at]];
    let dots = Mark::new(Role::Reported, Shape::Dots((0..scores.len()).map(place).collect()));
    progress::figure(
        Axis::linear("Attempts").range(-0.03 * end, end),
        [lowest - 0.12 * reach, height + 0.45 * reach],
    )
    .place([0.4, 0.0, 1.0, 1.0], [0.0, 0.35, 1.0, 1.0])
    .marks([
        Mark::new(Role::Ink, Shape::Horizontal(height)).dashed(),
        dots.faint().named("Attempt"),
        progress::best_line(game, last),
        Mark::new(Role::Reported, Shape::Dots(vec![place(game.current)])).strong().key("score"),
        Mark::label(Role::Ink, [0.13 * end, height], Anchor::Above, format!("goal {goal}%"))
            .strong()
            .key("goal"),
    ])
    .summary(format!(
        "After {}, the best score is {}. The goal is {goal}%.",
        text::plural(scores.len() - 1, "attempt"),
        percent(scores[game.best()])
    ))
}

pub fn view(game: &Game) -> SceneView {
    let (now, best) = (game.attempts[game.current], game.best());
    let lock = format!("Lock in {}", percent(game.validation[best]));
    let view = SceneView::new(caption(game), [score(game), patients(game), history(game)])
        .primary(Action::new(lock, &[(game.round.settings().1, "true")]))
        .instant();
    if game.attempts.len() > MAX_ATTEMPTS {
        return view;
    }
    let switch = |(column, name): (usize, &&str)| {
        game.making(name, now.switched(column)).pressed(now.on[column])
    };
    let neighbours = NEIGHBOURS.map(|neighbours| {
        game.making(&format!("k={neighbours}"), Attempt { neighbours, ..now })
            .pressed(neighbours == now.neighbours)
    });
    let back = game.making("← Best", game.attempts[best]);
    view.buttons("Measurements that the model uses", MEASUREMENTS.iter().enumerate().map(switch))
        .buttons(
            "Neighbours, k, or back to your best attempt",
            neighbours.into_iter().chain([back]),
        )
}
