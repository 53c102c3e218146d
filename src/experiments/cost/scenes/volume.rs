//! The top share of a space by volume, what it means for the score, and the chance to reach it.

use std::f64::consts::PI;

use chart::{Anchor, Axis, Field, Figure, Format, Input, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Hint, Question, Result, SceneView, Step};
use ml::random::Generator;
use ml::random::design::{geomspace, linspace};

use crate::experiments::cost::counts::{chance, share};
use crate::experiments::cost::settings::Settings;
use crate::experiments::parts::new_seed;

const NEXT: [&str; 2] = ["Sort the draws by score", "Show the chance"];
const ASKED: [usize; 6] = [1, 10, 30, 100, 300, 1000];
const PEAK: [f64; 2] = [0.64, 0.58];
/// The score falls by a factor of e over this share of the space.
const PEAK_VOLUME: f64 = 0.08;
/// The shares of the space inside the faint lines that show the shape of the peak.
const CONTOURS: [f64; 2] = [0.24, 0.39];
const MESH: usize = 65;

/// The share of the unit square that scores higher than this point. The square's opposite edges
/// are joined, so that this is the area of a circle less what overlaps.
fn rank(at: [f64; 2]) -> f64 {
    let [across, up] = [0, 1].map(|side| 0.5 - (0.5 - (at[side] - PEAK[side]).abs()).abs());
    let squared = across * across + up * up;
    let segment = squared * libm::acos(0.5 / squared.sqrt()) - 0.5 * (squared - 0.25).sqrt();
    PI * squared - if squared > 0.25 { 4.0 * segment } else { 0.0 }
}

/// As a share of the best score.
fn score(rank: f64) -> f64 {
    libm::exp(-rank / PEAK_VOLUME)
}

pub fn view(settings: &Settings, step: Step, _: Jobs) -> Result<SceneView> {
    let (&Settings { top, draws, seed, .. }, step) = (settings, step.up_to(NEXT.len()));
    let mut random = Generator::new(seed.into());
    let points: Vec<[f64; 2]> = (0..draws).map(|_| [random.random(), random.random()]).collect();
    let hits = points.iter().filter(|&&at| rank(at) <= top).count();
    let (name, count) = (format!("top {}", share(top)), text::plural(draws, "draw"));
    let caption = match step {
        0 => format!(
            "The [{name}](truth) is the {} of the search space with the highest scores. Here it holds [{} of {}](random).",
            share(top),
            text::count(hits),
            text::plural(draws, "random draw")
        ),
        1 => format!(
            "The [{name}](truth) is a share of the space, not of the score. On this peak, its worst point has {} of the best score.",
            share(score(top))
        ),
        _ => format!(
            "With {count}, the chance that at least one is in the [{name}](truth) is [{}](random). The number of axes does not change it.",
            chance_in_words(top, draws)
        ),
    };
    let summary = lab::caption::plain(&caption);
    let figures = match step {
        0 => vec![space(&points, top).summary(summary)],
        1 => vec![sorted(&points, top).summary(summary)],
        _ => vec![
            space(&points, top).place([0.0, 0.0, 0.4, 1.0], [0.0, 0.0, 1.0, 0.46]),
            chance_curve(top, draws)
                .place([0.44, 0.0, 1.0, 1.0], [0.0, 0.48, 1.0, 1.0])
                .summary(summary),
        ],
    };
    let question = Question {
        prompt: format!(
            "What is the chance that at least one random draw is in the best {} of the search space?",
            share(top)
        ),
        figure: "chance",
        at: ASKED.map(|draws| draws as f64).into(),
        answer: ASKED.map(|draws| chance(top, draws)).into(),
        range: (0.0, 1.0),
    };
    Ok(SceneView::new(caption, figures)
        .steps(step, &NEXT)
        .buttons("Draws", (step == 0).then(|| new_seed("Draw again", seed)))
        .question(question, &[Settings::draws, Settings::seed])
        .hint(Hint::on(Settings::top).reading(share(top)))
        .instant())
}

/// Never "100%" for what is not certain.
fn chance_in_words(top: f64, draws: usize) -> String {
    match chance(top, draws) {
        0.999.. if top < 1.0 => "over 99.9%".into(),
        chance => share(chance),
    }
}

/// Those outside the top share, then those inside it.
fn dots(points: &[[f64; 2]], top: f64, place: impl Fn([f64; 2]) -> [f64; 2]) -> [Mark; 2] {
    [false, true].map(|is_hit| {
        let own = || (0..points.len()).filter(move |&draw| (rank(points[draw]) <= top) == is_hit);
        let places = own().map(|draw| place(points[draw])).collect();
        let mark = Mark::new(Role::Random, Shape::Dots(places)).key("draw").ids(own()).staggered();
        if is_hit { mark.strong().named("A draw in the top share") } else { mark.size(0.75) }
    })
}

fn space(points: &[[f64; 2]], top: f64) -> Figure {
    let sides = linspace(0.0, 1.0, MESH);
    let roots: Vec<f64> =
        sides.iter().flat_map(|&y| sides.iter().map(move |&x| rank([x, y]).sqrt())).collect();
    let contour = |share: f64| {
        let values = roots.iter().map(|root| share.sqrt() - root).collect();
        Shape::Regions(Field { columns: MESH, values, extent: [0.0, 1.0, 0.0, 1.0] })
    };
    let axis = |name| Axis::linear(name).range(0.0, 1.0).bare();
    let rim = [PEAK[0], PEAK[1] - (top / PI).sqrt()];
    Figure::new(
        "volume",
        "Random draws in a search space",
        axis("First hyperparameter"),
        axis("Second hyperparameter"),
    )
    .border(Role::Neutral)
    .padding([0.0, 0.0, 0.0, 0.4])
    .marks(CONTOURS.map(|share| Mark::new(Role::Truth, contour(share)).faint()))
    .marks([Mark::new(Role::Truth, contour(top)).strong()])
    .marks(dots(points, top, |at| at))
    .marks([Mark::label(Role::Truth, rim, Anchor::Below, format!("top {}", share(top))).strong()])
}

fn sorted(points: &[[f64; 2]], top: f64) -> Figure {
    let profile = linspace(0.0, 1.0, 201).into_iter().map(|rank| [rank, score(rank)]);
    let best = linspace(0.0, top, 41).into_iter().map(|rank| [rank, 0.0, score(rank)]);
    let x = Axis::linear("The search space, from best to worst")
        .range(0.0, 1.0)
        .format(Format::Percent(1));
    let y = Axis::linear("Share of the best score").range(0.0, 1.04).format(Format::Percent(0));
    let edge = [top, score(top)];
    let words = format!("at the edge of the top {}", share(top));
    Figure::new("volume", "The score of each part of the space", x, y)
        .marks([
            Mark::new(Role::Truth, Shape::Band(best.collect())).strong(),
            Mark::new(Role::Truth, Shape::Line(profile.collect())).named("Score"),
        ])
        .marks(dots(points, top, |at| [rank(at), score(rank(at))]))
        .marks([
            Mark::new(Role::Truth, Shape::Rings(vec![edge])),
            Mark::headline(
                Role::Truth,
                [top + 0.03, edge[1] + 0.05],
                Anchor::Right,
                &share(edge[1]),
                &words,
            ),
        ])
}

fn chance_curve(top: f64, draws: usize) -> Figure {
    let most = draws.max(1000);
    let at = |draws: f64| [draws, 1.0 - libm::pow(1.0 - top, draws)];
    let curve = geomspace(1.0, most as f64, 90).into_iter().map(at);
    let here = at(draws as f64);
    let x = Axis::log("Random draws").range(1.0, most as f64).format(Format::Whole);
    let y = Axis::linear("Chance to reach the top").range(0.0, 1.06).format(Format::Percent(1));
    let (beside, side) = match here[1] > 0.5 {
        true => ([here[0], here[1] - 0.25], Anchor::Right),
        false => ([here[0], here[1] + 0.1], Anchor::Above),
    };
    Figure::new("chance", "The chance to reach the top share", x, y)
        .input(Input::Drag(Settings::draws))
        .marks([
            Mark::new(Role::Random, Shape::Line(curve.collect()))
                .strong()
                .staggered()
                .named("Chance"),
            Mark::new(Role::Random, Shape::Segments(vec![[here[0], 0.0, here[0], here[1]]]))
                .faint(),
            Mark::new(Role::Random, Shape::Means(vec![[here[0], here[1], f64::NAN]])).strong(),
            Mark::headline(
                Role::Random,
                beside,
                side,
                &chance_in_words(top, draws),
                &text::plural(draws, "draw"),
            ),
        ])
}
