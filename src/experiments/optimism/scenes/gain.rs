//! Where some models really are better, the winner's lead is part gain and part luck.

use chart::{Alignment, Anchor, Axis, Figure, Format, Mark, Role, Shape, Swarm};
use lab::tasks::Jobs;
use lab::{Hint, Result, SceneView, Step};
use simulation::Theory;

use crate::experiments::optimism::one_search::OneSearch;
use crate::experiments::optimism::settings::Settings;
use crate::experiments::parts::{percent, points, signed_points};

const SLIDER_SPREAD: f64 = 0.02;

pub fn view(settings: &Settings, _: Step, _: Jobs) -> Result<SceneView> {
    let (noise, candidates) = (settings.score_noise()?, settings.candidates);
    let (theory, base) = (Theory::new(noise), noise.centre());
    let (gain, luck) = (theory.gain(candidates), theory.optimism(candidates));
    let search = OneSearch::new(noise, settings.seed, candidates);
    let winner = search.winner;
    let sd = libm::hypot(noise.sd(), noise.spread().max(0.5 * SLIDER_SPREAD));
    let highest = (base + 2.6 * sd).max(winner.measured).max(base + gain + luck);
    let y = Axis::linear("").format(Format::Percent(1)).range(base - 2.6 * sd, highest + 0.5 * sd);
    let average = Mark::new(Role::Neutral, Shape::Horizontal(base));

    let truths = Swarm::vertical(search.losers().map(|model| model.truth).collect(), 0.0, 0.9);
    let (real, seen) = ([0.0, winner.truth], [1.0, winner.measured]);
    let one = Figure::new(
        "search",
        "One search",
        Axis::bands("", ["true score", "measured"]),
        y.clone().bare(),
    )
    .heading(Role::Ink, "One search")
    .place([0.0, 0.0, 0.62, 1.0], [0.0, 0.0, 0.6, 1.0])
    .marks([
        average.clone().key("truth"),
        Mark::new(Role::Truth, Shape::Swarm(truths))
            .faint()
            .named("A model's true score")
            .ids(search.losers().map(|model| model.index)),
        search.swarm(|scores| Swarm::vertical(scores, 1.0, 0.9)).faint(),
        Mark::new(Role::Ink, Shape::Arrows(vec![[real[0], real[1], seen[0], seen[1]]])),
        Mark::new(Role::Truth, Shape::Dots(vec![real]))
            .strong()
            .size(1.15)
            .named("The winner's true score"),
    ])
    .marks(search.winner_at(Role::Reported, seen))
    .marks([
        Mark::label(
            Role::Reported,
            seen,
            Anchor::Above,
            format!("winner {}", percent(winner.measured)),
        )
        .strong()
        .key("winner's score"),
        Mark::label(Role::Truth, real, Anchor::Above, format!("really {}", percent(winner.truth)))
            .strong(),
    ])
    .summary(format!(
        "In one search the winner measures {}, and its true score is {}.",
        percent(winner.measured),
        percent(winner.truth)
    ));

    let part = |role: Role, name: &str, from: f64, size: f64| {
        let words = format!("{}\n{name}", signed_points(size));
        [
            Mark::new(role, Shape::Boxes(vec![[0.04, 0.26, from, from + size]]))
                .strong()
                .named(name),
            Mark::label(role, [0.24, from + size / 2.0], Anchor::Right, words).strong().size(1.5),
        ]
    };
    let lead = Figure::new(
        "lead",
        "The winner's average lead",
        Axis::linear("").range(0.0, 1.0).bare(),
        y.bare(),
    )
    .heading(Role::Ink, "On average")
    .place([0.66, 0.0, 1.0, 1.0], [0.63, 0.0, 1.0, 1.0])
    .aligned(Alignment::Y)
    .marks([average])
    .marks(part(Role::Truth, "real gain", base, gain))
    .marks(part(Role::Reported, "luck", base + gain, luck))
    .marks([Mark::label(Role::Neutral, [0.5, base], Anchor::Below, "average model")])
    .summary(format!(
        "On average the winner's lead is {} of real gain and {} of luck.",
        points(gain),
        points(luck)
    ));
    let caption = if gain > 0.0 {
        format!(
            "Now some models really are better. The winner [gains {}](truth) for real, and [{} more](reported) by luck.",
            points(gain),
            points(luck)
        )
    } else if luck > 0.0 {
        "No model is really better than another, so all of the winner's lead is [luck](reported)."
            .into()
    } else {
        "There is nothing to choose between, so the winner has no lead.".into()
    };
    Ok(SceneView::new(caption, [one, lead])
        .hint(
            Hint::on(Settings::spread)
                .label("Real spread")
                .reading(points(noise.spread()))
                .slider(0.0, SLIDER_SPREAD),
        )
        .hint(Hint::on(Settings::candidates).label("Models tried").slider(1.0, 1000.0)))
}
