use chart::{Anchor, Axis, Figure, Format, Input, Mark, Role, Shape};
use ml::stats;

use super::settings::{MAX_CANDIDATES, SLIDER_NOISE, Settings};
use crate::experiments::parts;
use crate::simulation::{Noise, Searches, Theory};

/// The SD that the axes make room for: the slider's end, doubled as often as a typed value needs.
fn axis_sd(noise: Noise, sd: f64) -> f64 {
    let least =
        if matches!(noise, Noise::Binomial { .. }) { 2.0 * SLIDER_NOISE } else { SLIDER_NOISE };
    least * libm::exp2(libm::log2(sd / least).ceil().max(0.0))
}

pub fn highest_optimism(noise: Noise) -> f64 {
    5.0 * axis_sd(noise, noise.sd().max(noise.spread()))
}

/// The scores that the two small figures cover.
fn score_range(noise: Noise) -> (f64, f64) {
    let axis_sd = axis_sd(noise, libm::hypot(noise.sd(), noise.spread()));
    (noise.centre() - 2.0 * axis_sd, noise.centre() + 3.0 * axis_sd)
}

pub fn curve(theory: &Theory, searches: &Searches, candidates: usize) -> Figure {
    let sizes = parts::log_steps(MAX_CANDIDATES, 61);
    let line = |height: &dyn Fn(usize) -> f64| {
        Shape::Line(sizes.iter().map(|&size| [size as f64, height(size)]).collect::<Vec<_>>())
    };
    let reached =
        sizes.iter().copied().step_by(2).filter(|&size| size < candidates).chain([candidates]);
    let simulated: Vec<_> = reached.map(|size| (size as f64, searches.optimism(size))).collect();
    let band =
        simulated.iter().map(|&(size, at)| [size, at.mean - 2.0 * at.se, at.mean + 2.0 * at.se]);
    let (here, exact) = (candidates as f64, theory.optimism(candidates));

    let mut marks = vec![
        Mark::new(Role::Neutral, Shape::Segments(vec![[here, 0.0, here, exact]])),
        Mark::new(Role::Theory, line(&|size| theory.bound(size)))
            .named("Upper bound σ√(2 ln m)")
            .dashed(),
        Mark::new(Role::Reported, Shape::Band(band.collect::<Vec<_>>())).named("Simulated ± 2 SE"),
        Mark::new(
            Role::Reported,
            Shape::Line(simulated.iter().map(|&(size, at)| [size, at.mean]).collect::<Vec<_>>()),
        )
        .named("Simulated ± 2 SE")
        .strong(),
        Mark::new(Role::Ink, line(&|size| theory.optimism(size))).named("Exact").faint(),
    ];
    if theory.noise.spread() > 0.0 {
        marks.push(Mark::new(Role::Truth, line(&|size| theory.gain(size))).named("Real gain"));
    }
    marks.extend([
        Mark::new(Role::Reported, Shape::Means(vec![[here, exact, f64::NAN]])),
        Mark::label(
            Role::Reported,
            [here, exact / 2.0],
            if candidates > MAX_CANDIDATES / 10 { Anchor::Left } else { Anchor::Right },
            text::signed(exact, 3),
        ),
    ]);
    let x =
        Axis::log("Candidates tried, m").range(1.0, MAX_CANDIDATES as f64).format(Format::Whole);
    let y = Axis::linear("Winner's score minus its true score").format(Format::Signed(4));
    Figure::new("curve", "The more you try, the more the winner flatters", x, y.range(0.0, highest_optimism(theory.noise)))
        .marks(marks)
        .height(320).input(Input::Drag(Settings::candidates))
        .summary(format!(
            "Optimism rises ever more slowly with the number of candidates. At {} it is {}, under the bound of {}.",
            text::count(candidates),
            text::fixed(exact, 4),
            text::fixed(theory.bound(candidates), 4)
        ))
}

pub fn one_search(noise: Noise, seed: u32, candidates: usize) -> Figure {
    let mut draws = Vec::with_capacity(candidates);
    let shared = noise.distribution().run(seed, candidates, |_, _, draw| draws.push(draw));
    let score = noise.scorer();
    let scores: Vec<f64> = draws.iter().map(|&draw| score(draw, shared).0).collect();
    let place = stats::argmax(scores.iter().copied()).unwrap_or(0);
    let (reported, truth) = score(draws[place], shared);
    let (at, fresh) = ((place + 1) as f64, noise.remeasure(truth, seed));
    let side = if 2 * place < candidates { Anchor::Right } else { Anchor::Left };
    let (low, high) = score_range(noise);
    let y = Axis::linear("Measured score").format(Format::Fixed(3)).include(&[low, high]);
    let x =
        Axis::linear("Candidate").format(Format::Whole).include(&[0.0, candidates as f64 + 1.0]);
    let (reported_text, fresh_text) = (text::fixed(reported, 3), text::fixed(fresh, 3));
    Figure::new("search", "One search", x, y)
        .half()
        .marks([
            Mark::new(Role::Neutral, Shape::Dots(distinguishable(&scores, high - low)))
                .named("Candidate"),
            Mark::new(Role::Truth, Shape::Horizontal(noise.centre()))
                .named(if noise.spread() > 0.0 { "Average true score" } else { "True score" })
                .dashed(),
            Mark::new(Role::Ink, Shape::Segments(vec![[at, reported, at, fresh]])).faint(),
            Mark::new(Role::Reported, Shape::Means(vec![[at, reported, f64::NAN]]))
                .named("Winner")
                .unlisted(),
            Mark::new(Role::Honest, Shape::Means(vec![[at, fresh, f64::NAN]]))
                .named("Winner on fresh data")
                .unlisted(),
            Mark::label(Role::Reported, [at, reported], side, format!("winner {reported_text}")),
            Mark::label(Role::Honest, [at, fresh], side, format!("on fresh data {fresh_text}")),
        ])
        .summary(format!(
            "Candidate {} wins with {reported_text}, then scores {fresh_text} on fresh data.",
            place + 1
        ))
}

/// A dot for each candidate, except that in a large search one stands for all that it would cover.
fn distinguishable(scores: &[f64], span: f64) -> Vec<[f64; 2]> {
    const ALL_UP_TO: usize = 1000;
    const ACROSS: usize = 48;
    const UP: usize = 256;
    let lowest = scores.iter().copied().fold(f64::INFINITY, f64::min);
    let mut taken = vec![false; ACROSS * UP];
    let shown = |&(place, &score): &(usize, &f64)| {
        let level = (((score - lowest) / span * 32.0) as usize).min(UP - 1);
        let cell = &mut taken[place * ACROSS / scores.len() * UP + level];
        scores.len() <= ALL_UP_TO || !std::mem::replace(cell, true)
    };
    scores
        .iter()
        .enumerate()
        .filter(shown)
        .map(|(place, &score)| [(place + 1) as f64, score])
        .collect()
}

pub fn winners(theory: &Theory, searches: &Searches, candidates: usize) -> Figure {
    let noise = theory.noise;
    let scores: Vec<f64> = searches.winners(candidates).iter().map(|winner| winner.0).collect();
    let (low, high) = score_range(noise);
    let (origin, width) = match noise {
        Noise::Normal { .. } => (noise.centre(), (high - low) / 64.0),
        // Bins hold equally many of the possible scores, or they would make a comb.
        Noise::Binomial { rows, .. } => {
            (-0.5 / rows as f64, ((high - low) / 64.0 * rows as f64).ceil() / rows as f64)
        }
    };
    let truth = noise.centre() + theory.gain(candidates);
    let overestimated =
        searches.winners(candidates).iter().filter(|(reported, truth)| reported > truth).count();
    let x = Axis::linear("Winner's score").format(Format::Fixed(3)).include(&[low, high]);
    let y = Axis::linear("Share of searches").format(Format::Percent(1)).include(&[0.0]);
    Figure::new("winners", "The winner's score, search after search", x, y)
        .half()
        .marks([
            Mark::new(Role::Reported, parts::histogram(&scores, origin, width)).named("Reported"),
            Mark::new(Role::Truth, Shape::Vertical(truth)).named("True score").dashed(),
        ])
        .summary(format!(
            "In {} of {} the winner's score is above its true score.",
            text::count(overestimated),
            text::plural(scores.len(), "search")
        ))
}
