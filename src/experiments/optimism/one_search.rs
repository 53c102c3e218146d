//! A single search, with every model's score, and the marks that scenes draw it with.

use chart::{Mark, Role, Shape, Swarm};
use ml::stats::argmax;
use simulation::Noise;

use crate::experiments::parts::percent;

/// Of a larger search, the first this many models are drawn, with any that score beyond them.
const MAX_DRAWN: usize = 1000;

#[derive(Clone, Copy)]
pub struct Scored {
    pub index: usize,
    pub measured: f64,
    pub truth: f64,
}

pub struct OneSearch {
    /// Those that are drawn, in the order tried.
    pub models: Vec<Scored>,
    pub winner: Scored,
}

impl OneSearch {
    pub fn new(noise: Noise, seed: u32, candidates: usize) -> Self {
        let mut draws = Vec::with_capacity(candidates);
        let shared =
            noise.distribution().sampler().run(seed, candidates, |_, _, draw| draws.push(draw));
        let score = noise.scorer();
        let scores = draws.into_iter().map(|draw| score(draw, shared)).enumerate();
        let mut models: Vec<Scored> =
            scores.map(|(index, (measured, truth))| Scored { index, measured, truth }).collect();
        let winner = models[argmax(models.iter().map(|model| model.measured)).unwrap_or(0)];
        let first = || models.iter().take(MAX_DRAWN).map(|model| model.measured);
        let drawn =
            first().fold(f64::INFINITY, f64::min)..=first().fold(f64::NEG_INFINITY, f64::max);
        models.retain(|model| model.index < MAX_DRAWN || !drawn.contains(&model.measured));
        Self { models, winner }
    }

    pub fn losers(&self) -> impl Iterator<Item = &Scored> {
        self.models.iter().filter(|model| model.index != self.winner.index)
    }

    /// The models that did not win. They keep their identity from scene to scene.
    pub fn losers_as(&self, shape: Shape) -> Mark {
        let mark = Mark::new(Role::Neutral, shape).named("A model").key("model");
        mark.ids(self.losers().map(|model| model.index))
    }

    /// The winner goes first, to keep a place free for its own dot.
    pub fn swarm(&self, swarm: impl FnOnce(Vec<f64>) -> Swarm) -> Mark {
        let models = || [&self.winner].into_iter().chain(self.losers());
        let tips =
            models().map(|model| format!("Model {}: {}", model.index + 1, percent(model.measured)));
        let mut mark =
            self.losers_as(Shape::Swarm(swarm(models().map(|model| model.measured).collect())));
        mark.ids.insert(0, usize::MAX);
        mark.tips(tips.collect())
    }

    pub fn winner_at(&self, role: Role, at: [f64; 2]) -> [Mark; 2] {
        let tip = format!("The winner, model {}", self.winner.index + 1);
        let dot = Mark::new(role, Shape::Dots(vec![at])).strong().size(1.15).tips(vec![tip]);
        [
            Mark::new(role, Shape::Rings(vec![at])).faint().size(1.3).key("winner's glow"),
            dot.named("The winner").key("model").ids([self.winner.index]),
        ]
    }
}

/// What the line at the average true score is called.
pub fn truth_label(noise: Noise) -> String {
    let name = if noise.spread() > 0.0 { "average true score" } else { "true score" };
    format!("{name}: {}", percent(noise.centre()))
}

/// "equally good" holds only while the true scores do not differ.
pub fn models_in_words(noise: Noise, candidates: usize) -> String {
    match candidates {
        1 => "One model".into(),
        _ if noise.spread() > 0.0 => {
            format!("{} models of [different quality](truth)", text::count(candidates))
        }
        _ => format!("{} models, all [equally good](truth)", text::count(candidates)),
    }
}

/// The SD of a measured score over all models, or a stand-in where there is none, to size an axis.
pub fn scale(noise: Noise) -> f64 {
    libm::hypot(noise.sd(), noise.spread()).max(0.001)
}
