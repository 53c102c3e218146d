//! A game: the reader tunes a model on a small validation set, and then opens the test set.

mod attempt;
mod game;
mod patients;
mod rivals;
mod scenes;
mod settings;
mod verdict;

use chart::Role;
use lab::tasks::{Jobs, Runner};
use lab::{Experiment, Handlers, Note, Preset, Result, Stat, Table, View, row};

use self::game::{Game, Round};
use self::patients::{Check, TEST_ROWS};
use self::rivals::{Entry, Rival};
use self::settings::Settings;
use self::verdict::Verdict;
use super::parts::percent;
use crate::python;

pub static EXPERIMENT: Experiment = Experiment {
    name: "by-hand",
    title: "Tune a model by hand",
    presets: &[
        Preset { label: "200 validation rows", settings: &[(Settings::validation_rows, "200")] },
        Preset { label: "Rivals who try for longer", settings: &[(Settings::changes, "200")] },
    ],
    tasks: &[Runner::of::<Check>(), Runner::of::<Rival>()],
    handlers: &Handlers::<Settings> {
        view,
        scenes: scenes::SCENES,
        python: |settings, jobs| {
            let words = |round| {
                let attempts = Game::new(settings, round, jobs)?.attempts;
                Result::Ok(python::list(
                    attempts.iter().map(|own| python::string(&own.to_string())),
                ))
            };
            let extra =
                [("first_game", words(Round::First)?), ("second_game", words(Round::Second)?)];
            Ok(python::script(include_str!("script.py"), settings, &extra))
        },
    },
    reads_file: false,
};

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let game = Game::new(settings, Round::First, jobs)?;
    let (test, best) = (game.test(jobs), game.best());
    let rows = text::count(settings.validation_rows);
    let mut tables = vec![attempts("attempts", "Your attempts", &game, test.as_deref())];
    tables.extend(rivals::gather(settings, game.study, jobs).map(|all| rivals(&all, game.locked)));
    let mut notes = vec![Note::info(
        "The patients are simulated. The names of the measurements have no medical meaning.",
    )];
    if settings.second_locked || !settings.second_attempts.is_empty() {
        let second = Game::new(settings, Round::Second, jobs)?;
        let title = "Your attempts in the second game";
        tables.push(attempts("second", title, &second, second.test(jobs).as_deref()));
        if second.locked {
            let useful = text::list(&second.study.useful(), "and");
            notes.push(Note::info(format!(
                "Only {useful} carry information. The other measurements are noise."
            )));
        }
    }

    let (start, score) = (percent(game.validation[0]), percent(game.validation[best]));
    let (test_score, detail, takeaway) = match &test {
        Some(test) => (
            percent(test[best]),
            format!("on {} new patients", text::count(TEST_ROWS)),
            lab::caption::plain(&Verdict::of(&game, test).sentence),
        ),
        None => (
            "?".into(),
            "hidden until you lock in".into(),
            format!(
                "Your best score on {rows} validation patients is {score}. Lock in to open the test set."
            ),
        ),
    };
    let stats = vec![
        Stat::new(
            Role::Reported,
            "Your best validation score",
            score,
            format!("from {start} at the start"),
        ),
        Stat::new(Role::Honest, "Its test score", test_score, detail),
    ];
    Ok(View { stats, takeaway, notes, tables, ..View::default() })
}

fn attempts(name: &'static str, title: &str, game: &Game, test: Option<&[f64]>) -> Table {
    let mut table =
        Table::new(name, title, &["attempt", "k", "measurements", "validation", "best"]);
    for (at, (attempt, leader)) in game.attempts.iter().zip(game.leaders()).enumerate() {
        table.push(row![
            at,
            attempt.neighbours,
            attempt.names(),
            game.validation[at],
            game.validation[leader]
        ]);
    }
    if let Some(test) = test {
        table.add_column("test", test);
    }
    table
}

fn rivals(entries: &[Entry], locked: bool) -> Table {
    let mut table = Table::new("leaderboard", "The rivals' final models", &["rival", "validation"]);
    for (at, entry) in entries.iter().enumerate() {
        table.push(row![at + 1, entry.validation]);
    }
    if locked {
        table.add_column("test", &entries.iter().map(|entry| entry.test).collect::<Vec<_>>());
    }
    table
}
