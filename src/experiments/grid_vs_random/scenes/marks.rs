//! What the scenes have in common: a design's colour and trials, and the score along x₀.

use chart::{Mark, Role, Shape};
use ml::random::design::linspace;
use ml::stats::argmax;
use ml::stats::sort_by_value;
use simulation::{Design, PeakFunction};

use crate::experiments::grid_vs_random::comparison::Comparison;

/// Beyond this many, a design's trials only hide each other.
const MAX_DRAWN: usize = 1024;

/// Names an axis of scores by its unit. The other hyperparameters can lift a score above 1.
pub const BEST_SCORE: &str = "Best score (the peak's height is 1)";

pub fn style(design: Design) -> (Role, &'static str) {
    match design {
        Design::Grid(_) => (Role::Grid, "Grid"),
        Design::Random => (Role::Random, "Random"),
        Design::Sobol => (Role::Sobol, "Sobol"),
        Design::Latin => (Role::Latin, "Latin"),
    }
}

/// The trials of one design that are drawn, as x₀ and x₁.
pub struct Trials {
    pub design: Design,
    pub points: Vec<[f64; 2]>,
    /// The different values of x₀ among them, ascending.
    pub values: Vec<f64>,
}

impl Trials {
    pub fn new(all: &Comparison, design: Design) -> Self {
        let mut points = Vec::new();
        if let Design::Grid(values) = design {
            // A grid of any dimension looks like its first two axes. Every value of x₀ is kept.
            let rows = linspace(0.0, 1.0, values.min(MAX_DRAWN / values).max(2));
            let columns = linspace(0.0, 1.0, values);
            points.extend(rows.iter().flat_map(|&y| columns.iter().map(move |&x| [x, y])));
        } else {
            let (dimensions, count) = (all.landscape.dimensions, all.budget.min(MAX_DRAWN));
            design.for_each_point(dimensions, count, all.seed, &mut |point| {
                points.push([point[0], point[1]])
            });
        }
        let mut values: Vec<f64> = points.iter().map(|point| point[0]).collect();
        sort_by_value(&mut values, |&value| value);
        values.dedup();
        Self { design, points, values }
    }

    /// The value of x₀ that is nearest to this one.
    pub fn nearest(&self, x: f64) -> f64 {
        self.values[argmax(self.values.iter().map(|value| -(value - x).abs())).unwrap_or(0)]
    }

    /// The share of the peak's height that the best of them reaches.
    pub fn share(&self, landscape: PeakFunction) -> f64 {
        landscape.profile(self.nearest(landscape.peak))
    }

    /// A dot for each, which keeps its identity from step to step and from scene to scene.
    pub fn dots(&self, place: impl Fn([f64; 2]) -> [f64; 2]) -> Mark {
        let (role, name) = style(self.design);
        let tip = |[x, y]: &[f64; 2]| {
            format!("{name} trial: x₀ = {}, x₁ = {}", text::fixed(*x, 3), text::fixed(*y, 3))
        };
        Mark::new(role, Shape::Dots(self.points.iter().copied().map(place).collect()))
            .named(name)
            .key(format!("{name} trial"))
            .tips(self.points.iter().map(tip).collect())
    }

    pub fn best_at(&self, at: [f64; 2]) -> Mark {
        let (role, name) = style(self.design);
        Mark::new(role, Shape::Rings(vec![at])).key(format!("{name} best"))
    }
}

/// The subject of a sentence about the random trials that are drawn.
pub fn random_search(all: &Comparison) -> String {
    match all.budget > MAX_DRAWN {
        true => format!("[random search](random), in its first {} trials,", text::count(MAX_DRAWN)),
        false => "[random search](random)".into(),
    }
}

/// The score along x₀, drawn from one height up by so much.
pub fn profile(landscape: PeakFunction, key: &str, base: f64, rise: f64) -> [Mark; 2] {
    // Half of the points are spent on the peak, however narrow it is.
    let reach = 3.0 * landscape.width.sqrt();
    let mut along =
        linspace((landscape.peak - reach).max(0.0), (landscape.peak + reach).min(1.0), 81);
    along.extend(linspace(0.0, 1.0, 81));
    sort_by_value(&mut along, |&value| value);
    let height = |x: f64| base + rise * landscape.profile(x);
    let band = along.iter().map(|&x| [x, base, height(x)]).collect();
    let line = along.iter().map(|&x| [x, height(x)]).collect();
    [
        Mark::new(Role::Truth, Shape::Band(band)).faint().key(format!("{key} area")),
        Mark::new(Role::Truth, Shape::Line(line)).key(format!("{key} curve")),
    ]
}
