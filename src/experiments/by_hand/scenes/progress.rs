//! The figure of scores against attempts, which the game and its result share.

use chart::{Axis, Figure, Format, Mark, Role, Shape};

use crate::experiments::by_hand::game::Game;

/// The leader's score as a stepped line, from the start to `end`.
pub fn stairs(game: &Game, scores: &[f64], end: f64) -> Vec<[f64; 2]> {
    let leaders = game.leaders();
    let tread = |(at, &leader): (usize, &usize)| {
        let to = if at + 1 == leaders.len() { end } else { (at + 1) as f64 };
        [[at as f64, scores[leader]], [to, scores[leader]]]
    };
    leaders.iter().enumerate().flat_map(tread).collect()
}

pub fn best_line(game: &Game, end: f64) -> Mark {
    Mark::new(Role::Reported, Shape::Line(stairs(game, &game.validation, end)))
        .strong()
        .named("Best validation score")
}

pub fn figure(x: Axis, [low, high]: [f64; 2]) -> Figure {
    let y = Axis::linear("").format(Format::Percent(1)).range(low, high);
    Figure::new("progress", "Scores by attempt", x.format(Format::Whole), y)
}
