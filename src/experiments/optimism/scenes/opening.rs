//! The whole idea on one screen: one search, and beside it the winner's average excess.

use chart::{Alignment, Anchor, Axis, Figure, Format, Input, Mark, Role, Shape, Swarm};
use lab::tasks::Jobs;
use lab::{Hint, Result, SceneView, Step};
use ml::random::design::geomspace;
use simulation::{Noise, Theory};

use crate::experiments::optimism::one_search::{OneSearch, models_in_words, scale, truth_label};
use crate::experiments::optimism::settings::{MAX_CANDIDATES, SLIDER_NOISE, Settings};
use crate::experiments::parts::{self, percent, points, signed_points};

/// The axis and the slider end here, unless more models are asked for.
const SLIDER_CANDIDATES: usize = 1000;

pub fn view(settings: &Settings, _: Step, _: Jobs) -> Result<SceneView> {
    let (noise, candidates) = (settings.score_noise()?, settings.candidates);
    let last = if candidates > SLIDER_CANDIDATES { MAX_CANDIDATES } else { SLIDER_CANDIDATES };
    // The slider's end, doubled as often as a larger value needs.
    let sd = SLIDER_NOISE * libm::exp2(libm::log2(scale(noise) / SLIDER_NOISE).ceil().max(0.0));
    let search = OneSearch::new(noise, settings.seed, candidates);
    let highest =
        (sd * (2.0 * libm::log(last as f64)).sqrt()).max(search.winner.measured - noise.centre());
    let y = Axis::linear("")
        .range(noise.centre() - 2.45 * sd, noise.centre() + highest)
        .format(Format::Percent(1))
        .bare();
    let caption = match candidates {
        1 => "One model, scored once. With nothing to choose from, its score is right on average."
            .into(),
        _ => format!(
            "{}. Score each one once and keep [the winner](reported). How good does it look?",
            models_in_words(noise, candidates)
        ),
    };
    let figures = [swarm(&search, noise, y.clone()), curve(noise, candidates, last, y)];
    Ok(SceneView::new(caption, figures)
        .hint(Hint::on(Settings::candidates).label("Models tried, m").slider(1.0, last as f64))
        .hint(Hint::on(Settings::noise).label("Noise, σ").reading(points(noise.sd()))))
}

fn truth(noise: Noise) -> Mark {
    Mark::new(Role::Truth, Shape::Horizontal(noise.centre())).strong()
}

fn swarm(search: &OneSearch, noise: Noise, y: Axis) -> Figure {
    let (at, score) = ([0.0, search.winner.measured], percent(search.winner.measured));
    Figure::new("search", "One search", Axis::linear("").range(-1.0, 1.0).bare(), y)
        .place([0.0, 0.0, 0.34, 1.0], [0.0, 0.0, 0.4, 1.0])
        .padding([0.0, 1.4, -0.1, 0.3])
        .marks([
            truth(noise).key("truth"),
            search.swarm(|scores| Swarm::vertical(scores, 0.0, 1.8)),
        ])
        .marks(search.winner_at(Role::Reported, at))
        .marks([Mark::label(Role::Reported, at, Anchor::Above, format!("this winner: {score}"))
            .strong()
            .key("winner's score")])
        .summary(format!(
            "Each dot is one model's measured score. The winner scores {score}; the {}.",
            truth_label(noise).replace(':', " is")
        ))
}

fn curve(noise: Noise, candidates: usize, last: usize, y: Axis) -> Figure {
    let (theory, base) = (Theory::new(noise), noise.centre());
    let height = |size: usize| base + theory.gain(size) + theory.optimism(size);
    let sizes = parts::log_steps(last, 50);
    let reached = || sizes.iter().copied().filter(|&size| size < candidates).chain([candidates]);
    let line = |sizes: &mut dyn Iterator<Item = usize>| {
        Shape::Line(sizes.map(|size| [size as f64, height(size)]).collect())
    };
    let band = reached().map(|size| [size as f64, base + theory.gain(size), height(size)]);
    let bound = |size: f64| [size, base + noise.sd() * (2.0 * libm::log(size)).sqrt()];
    // The bound leaves its first point vertically, so its points crowd there.
    let bound_at = geomspace(1e-4, libm::log(last as f64), 60).into_iter().map(libm::exp);
    let (here, end, optimism) = (candidates as f64, last as f64, theory.optimism(candidates));
    let (foot, top) = (base + theory.gain(candidates), height(candidates));
    let side = if here * here * here > end * end * 1.5 { Anchor::Left } else { Anchor::Right };
    let excess = Mark::headline(
        Role::Reported,
        [here, foot.midpoint(top).max(base + 0.9 * SLIDER_NOISE)],
        side,
        &signed_points(optimism),
        "points too high,\non average",
    );
    let x = Axis::log("").range(1.0, end).format(Format::Whole).baseline(base).unit("models");
    Figure::new("curve", "The winner's average score", x, y)
        .place([0.34, 0.0, 1.0, 1.0], [0.4, 0.0, 1.0, 1.0])
        .padding([-0.1, 0.0, 0.0, 0.0])
        .aligned(Alignment::Y)
        .input(Input::Drag(Settings::candidates))
        .marks([
            Mark::new(Role::Reported, Shape::Band(band.collect())).faint(),
            truth(noise),
            Mark::new(Role::Theory, Shape::Line(bound_at.map(bound).collect())).dashed().size(0.7).named("Upper bound"),
            Mark::new(Role::Reported, line(&mut sizes.iter().copied())).faint().named("The winner's average score"),
            Mark::new(Role::Reported, line(&mut reached())).strong(),
            Mark::new(Role::Reported, Shape::Segments(vec![[here, foot, here, top]])),
            Mark::new(Role::Reported, Shape::Means(vec![[here, top, f64::NAN]])),
        ])
        .marks(Mark::label(Role::Theory, bound(end), Anchor::Above, "upper bound σ√(2 ln m)").or_when_narrow("bound σ√(2 ln m)"))
        .marks(excess.or_when_narrow(format!("{}\non\naverage", signed_points(optimism))))
        .marks([Mark::label(Role::Truth, [end, base], Anchor::Below, truth_label(noise)).strong()])
        .summary(format!(
            "The more models are tried, the higher the winner's score. With {} it is {} too high, on average.",
            text::count(candidates),
            points(optimism)
        ))
}
