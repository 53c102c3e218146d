//! Every combination is a cell of a map, and each cell shows its boundary.

use chart::Role;
use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};

use super::boundary::{self, BESIDE};
use super::tiles::{self, Map};
use crate::experiments::grid_search::search::Search;
use crate::experiments::grid_search::settings::Settings;
use crate::experiments::parts::percent;
use crate::experiments::parts::scenario::OwnTable;

pub fn view(
    settings: &Settings,
    table: Option<&OwnTable>,
    _: Step,
    jobs: Jobs,
) -> Result<SceneView> {
    let search = Search::new(settings, table, jobs)?;
    let (map, means) = (Map::of(&search), search.means());
    let (winner, chosen) = (search.result.winner_place(), search.chosen(settings));
    let mut rows = boundary::figure(settings, &search, chosen.map(|cell| &map.configs[cell]));
    boundary::compute_ahead(&search, &map.configs);

    let caption = match winner {
        None => "A grid search gives every combination of values a CV score.".into(),
        Some(cell) => format!(
            "A grid search scores every combination, and [the winner](reported) has {}. Point at a cell, or tap it, to see its {}.",
            percent(means[cell]),
            boundary::subject(&search)
        ),
    };
    let other = chosen.filter(|_| chosen != winner);
    let scores = map
        .figure("scores", Role::Reported, &search.cv_name())
        .marks([
            map.tiles(Role::Reported, &means, tiles::shades(&means))
                .picks(Settings::cell, map.numbers())
                .picks_on_hover(),
            map.outline(Role::Ink, "Winner", winner.as_slice()),
            map.outline(Role::Guess, "Chosen", other.as_slice()),
        ])
        .place(BESIDE[0], BESIDE[1])
        .summary(winner.map_or_else(String::new, |cell| {
            format!("The winner is {}, with {}.", map.configs[cell], percent(means[cell]))
        }));
    let heading = rows
        .heading
        .clone()
        .map(|(_, name)| (if other.is_some() { Role::Guess } else { Role::Ink }, name));
    rows.heading = heading;
    Ok(SceneView::new(caption, [rows, scores]))
}
