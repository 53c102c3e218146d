//! The scenes: the game, its leaderboard, and the game again with more validation rows.

mod leaderboard;
mod play;
mod progress;
mod result;

use lab::tasks::Jobs;
use lab::{Result, Scene, SceneView};

use super::game::{Game, Round};
use super::settings::Settings;

pub const SCENES: &[Scene<Settings>] = &[
    Scene::new("game", "Tune it yourself", |settings, _, jobs| game(settings, Round::First, jobs)),
    Scene::new("leaderboard", "A leaderboard", leaderboard::view).asks(),
    Scene::new("more-rows", "Again, with more patients", |settings, _, jobs| {
        game(settings, Round::Second, jobs)
    }),
];

fn game(settings: &Settings, round: Round, jobs: Jobs) -> Result<SceneView> {
    let game = Game::new(settings, round, jobs)?;
    Ok(if game.locked { result::view(&game, jobs) } else { play::view(&game) })
}
