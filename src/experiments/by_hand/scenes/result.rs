//! The game once it is locked in: the test line draws in beside the validation line.

use chart::{Anchor, Axis, Mark, Role, Shape};
use lab::SceneView;
use lab::tasks::Jobs;

use super::progress::{self, stairs};
use crate::experiments::by_hand::game::{Game, Round};
use crate::experiments::by_hand::patients::TEST_ROWS;
use crate::experiments::by_hand::verdict::Verdict;
use crate::experiments::parts::{new_seed, percent};

/// Of the y axis, so that a small gap looks small.
const LEAST_SPAN: f64 = 0.2;

pub fn view(game: &Game, jobs: Jobs) -> SceneView {
    let (test, last) = (game.test(jobs), (game.attempts.len() - 1) as f64);
    let end = last + (0.1 * last).max(1.0);
    let seen = stairs(game, &game.validation, end);
    let unseen = test.as_ref().map(|test| stairs(game, test, end)).unwrap_or_default();
    let heights = || seen.iter().chain(&unseen).map(|point| point[1]);
    let (low, high) = (heights().fold(1.0, f64::min), heights().fold(0.0, f64::max));
    let margin = (0.25 * (high - low)).max((LEAST_SPAN - (high - low)) / 2.0);
    let figure = progress::figure(
        Axis::linear("Attempts").range(0.0, 1.03 * end),
        [low - margin, high + margin],
    )
    .padding([0.0, 0.0, 5.0, 0.0]);
    let Some(test) = test else {
        return SceneView::new(
            "Opening the test set.",
            [figure.marks([progress::best_line(game, end)])],
        );
    };

    let (validation, tested) = ([end, game.validation[game.best()]], [end, test[game.best()]]);
    let gap =
        seen.iter().zip(&unseen).map(|(&[x, seen], &[_, unseen])| [x, unseen.min(seen), seen]);
    let number =
        |role, at: [f64; 2]| Mark::headline(role, at, Anchor::Right, &percent(at[1]), "").size(1.5);
    // Each line is named on the side that faces away from the other.
    let late = || seen.iter().chain(&unseen).filter(|at| at[0] >= 0.3 * end).map(|at| at[1]);
    let (floor, ceiling) = (late().fold(1.0, f64::min), late().fold(0.0, f64::max));
    let name = |role, is_upper: bool, words: String| {
        let (height, anchor) =
            if is_upper { (ceiling, Anchor::Above) } else { (floor, Anchor::Below) };
        Mark::label(role, [0.68 * end, height], anchor, words).strong()
    };
    let is_above = validation[1] >= tested[1];
    let rows = text::count(game.study.validation_rows);
    let Verdict { title, sentence } = Verdict::of(game, &test);
    let mut figure = figure.summary(lab::caption::plain(&sentence)).marks([
        Mark::new(Role::Reported, Shape::Band(gap.collect())).faint(),
        progress::best_line(game, end),
        Mark::new(Role::Honest, Shape::Line(unseen.clone()))
            .strong()
            .staggered()
            .named("Its test score"),
        Mark::new(Role::Reported, Shape::Dots(vec![validation])).strong().key("score"),
        Mark::new(Role::Honest, Shape::Dots(vec![tested])).strong().origins([validation]),
        number(Role::Reported, validation),
        number(Role::Honest, tested),
        name(Role::Reported, is_above, format!("validation: your {rows} patients")),
        name(Role::Honest, !is_above, format!("test: {} new patients", text::count(TEST_ROWS))),
    ]);
    // Told after the first game, it would spoil the second.
    if game.round == Round::Second {
        let useful = text::list(&game.study.useful(), "and");
        let words = format!("Only {useful} carry information.");
        figure.padding[1] = 2.4;
        figure.marks.push(Mark::label(Role::Ink, [0.5 * end, high + margin], Anchor::Above, words));
    }
    SceneView::new(sentence, [figure])
        .title(title)
        .buttons("Game", [new_seed("Play with new patients", game.study.seed)])
}
