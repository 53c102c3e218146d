//! The reader among simulated rivals, ranked on the validation set and then on the test set.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Action, Question, Result, STEP, SceneView, Step};

use crate::experiments::by_hand::game::{Game, Round};
use crate::experiments::by_hand::rivals;
use crate::experiments::by_hand::settings::Settings;
use crate::experiments::parts::percent;

/// The reader is the first player.
const YOU: usize = 0;
const REVEAL: &str = "Rank by test score";

/// Each player's place, from 1. Among equals the earlier player is ahead.
fn places(scores: &[f64]) -> Vec<usize> {
    let is_ahead = |other: usize, own: usize| {
        scores[other] > scores[own] || (scores[other] == scores[own] && other < own)
    };
    (0..scores.len())
        .map(|own| 1 + (0..scores.len()).filter(|&other| is_ahead(other, own)).count())
        .collect()
}

fn ordinal(place: usize) -> String {
    let ending = match (place % 100, place % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}

/// "falls from 1st to 5th", for the reader "fall from 1st to 5th".
fn movement(from: usize, to: usize, ending: &str) -> String {
    let verb = if to > from { "fall" } else { "rise" };
    match from == to {
        true => format!("stay{ending} {}", ordinal(to)),
        false => format!("{verb}{ending} from {} to {}", ordinal(from), ordinal(to)),
    }
}

/// Each player's scores. `test` is there only while it is shown.
struct Board {
    validation: Vec<f64>,
    test: Option<Vec<f64>>,
}

impl Board {
    fn ranked(&self) -> &[f64] {
        self.test.as_ref().unwrap_or(&self.validation)
    }

    fn winner(&self) -> usize {
        places(&self.validation).iter().position(|&place| place == 1).unwrap_or(YOU)
    }

    fn marks(&self) -> Vec<Mark> {
        let (before, now, count) =
            (places(&self.validation), places(self.ranked()), self.validation.len());
        let place = |scores: &[f64], player: usize| [now[player] as f64, scores[player]];
        let dots = |role, name: &str, scores: &[f64]| {
            let tip = |player: usize| {
                let who = if player == YOU { "You".into() } else { format!("Rival {player}") };
                format!("{who}: {} on the {name} set", percent(scores[player]))
            };
            Mark::new(role, Shape::Dots((0..count).map(|player| place(scores, player)).collect()))
                .size(1.15)
                .named(format!("Score on the {name} set"))
                .tips((0..count).map(tip).collect())
        };
        let mut marks = vec![dots(Role::Reported, "validation", &self.validation).staggered()];
        let (winner, own) = (self.winner(), |player| place(&self.validation, player));
        let mut named = vec![(Role::Guess, YOU, "you")];
        named.extend((winner != YOU).then_some((Role::Ink, winner, "winner")));
        if let Some(test) = &self.test {
            let drops = |players: &[usize]| {
                let drop = |&player: &usize| {
                    [own(player)[0], self.validation[player], own(player)[0], test[player]]
                };
                Shape::Segments(players.iter().map(drop).collect())
            };
            let origins = (0..count).map(|player| [before[player] as f64, self.validation[player]]);
            marks[0].staggered = false;
            marks.insert(
                0,
                Mark::new(Role::Neutral, drops(&(0..count).collect::<Vec<_>>())).faint(),
            );
            for &(role, player, _) in &named {
                marks.insert(1, Mark::new(role, drops(&[player])).strong());
            }
            marks.push(dots(Role::Honest, "test", test).origins(origins));
        }
        for (role, player, name) in named {
            marks.push(Mark::new(role, Shape::Rings(vec![own(player)])).key(name));
            marks.push(
                Mark::label(role, own(player), Anchor::Above, name)
                    .strong()
                    .key(format!("{name} label")),
            );
        }
        marks
    }

    fn caption(&self, changes: usize) -> String {
        let (before, now, winner) =
            (places(&self.validation), places(self.ranked()), self.winner());
        let score = percent(self.validation[winner]);
        let Some(test) = &self.test else {
            let rivals = text::plural(self.validation.len() - 1, "simulated rival");
            return format!(
                "{rivals} also played, with {} each. [You are {}](guess), and the winner has [{score}](reported).",
                text::plural(changes, "random change"),
                ordinal(before[YOU])
            );
        };
        let (tested, yours) = (percent(test[winner]), movement(before[YOU], now[YOU], ""));
        match winner {
            YOU => format!(
                "You won with [{score}](reported), and score [{tested}](honest) on the test set. There [you {yours}](guess)."
            ),
            _ => format!(
                "The winner had [{score}](reported), scores [{tested}](honest) on the test set, and {}. [You {yours}](guess).",
                movement(1, now[winner], "s")
            ),
        }
    }
}

pub fn view(settings: &Settings, step: Step, jobs: Jobs) -> Result<SceneView> {
    let game = Game::new(settings, Round::First, jobs)?;
    let (step, best) = (step.up_to(usize::from(game.locked)), game.best());
    let (entries, own_test) = (rivals::gather(settings, game.study, jobs), game.test(jobs));
    let board = entries.filter(|_| step == 0 || own_test.is_some()).map(|entries| {
        let validation =
            [game.validation[best]].into_iter().chain(entries.iter().map(|own| own.validation));
        let test = |own: Vec<f64>| {
            [own[best]].into_iter().chain(entries.iter().map(|own| own.test)).collect()
        };
        Board { validation: validation.collect(), test: own_test.filter(|_| step == 1).map(test) }
    });

    let set = if step == 0 { "validation" } else { "test" };
    let end = settings.rivals as f64 + 1.0;
    let x =
        Axis::linear(format!("Place on the {set} set")).format(Format::Whole).range(0.1, end + 0.9);
    let y = Axis::linear("").format(Format::Percent(1));
    let mut figure = Figure::new("leaderboard", "The players by their place", x, y);
    let (mut caption, mut answer) = (String::new(), f64::NAN);
    let mut given = (game.validation[0], "score at the start");
    if let Some(board) = &board {
        let scores = || board.validation.iter().chain(board.ranked()).copied();
        // The range must not depend on a test score that is hidden, so it starts at chance.
        let (low, high) = (scores().fold(0.53, f64::min) - 0.03, scores().fold(0.0, f64::max));
        figure.y = figure.y.clone().range(low, high + 0.14 * (high - low));
        figure.marks = board.marks();
        (caption, answer) =
            (board.caption(settings.changes), board.ranked().iter().copied().fold(0.0, f64::max));
        if board.test.is_some() {
            given = (board.validation[board.winner()], "best validation score");
            let upper_quartile = ml::stats::quantile(board.ranked(), 0.7);
            figure.marks.push(
                Mark::label(
                    Role::Honest,
                    [0.2 * end, upper_quartile - 0.01],
                    Anchor::Below,
                    "test scores",
                )
                .strong(),
            );
        }
    }
    let question = Question {
        prompt: format!(
            "{} players tune a model on the same {} patients. The {} is {}: what is their best {set} score?",
            settings.rivals + 1,
            text::count(settings.validation_rows),
            given.1,
            percent(given.0)
        ),
        figure: "leaderboard",
        at: vec![1.0],
        answer: vec![answer],
        range: (0.4, 1.0),
    };
    let figure = figure.summary(lab::caption::plain(&caption));
    let is_reordered = board.is_some_and(|own| places(&own.validation) != places(own.ranked()));
    let title = is_reordered.then(|| "The order changes".into());
    let view = SceneView { title, ..SceneView::new(caption, [figure]) }.question(question, &[]);
    Ok(match game.locked {
        true => view.steps(step, &[REVEAL]),
        false => view
            .primary(Action::new("Lock in and test", &[(Settings::locked, "true"), (STEP, "1")])),
    })
}
