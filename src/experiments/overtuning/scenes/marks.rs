//! What the scenes have in common: the axis of trials, and a search's two lines along it.

use chart::{Axis, Format, Mark, Role, Shape};

use crate::experiments::overtuning::search::Leader;

/// Where the axis ends. It holds still while the slider moves below the default.
pub fn last_trial(trials: usize) -> f64 {
    trials.max(100) as f64
}

pub fn trials_axis(label: &str, trials: usize) -> Axis {
    Axis::log(label).range(0.88, 1.1 * last_trial(trials)).format(Format::Whole)
}

/// The leader's validation score, its true score and the gap between them, up to this trial.
/// `place` takes a trial and a score to the figure's coordinates.
pub fn staircases(
    leaders: &[Leader],
    trials: usize,
    repetition: usize,
    place: impl Fn([f64; 2]) -> [f64; 2],
) -> [Mark; 3] {
    let ends = leaders.iter().skip(1).map(|leader| leader.trial).chain([trials]);
    let corners = |(leader, end): (&Leader, usize)| {
        [leader.trial, end].map(|trial| {
            let [[x, reported], [_, truth]] =
                [leader.reported, leader.truth].map(|score| place([trial as f64, score]));
            [x, truth, reported]
        })
    };
    let band: Vec<[f64; 3]> = leaders.iter().zip(ends).flat_map(corners).collect();
    let line = |role, side: usize, name: &str| {
        let points = band.iter().map(|corner| [corner[0], corner[side]]).collect();
        Mark::new(role, Shape::Line(points)).key(format!("{name} {repetition}"))
    };
    let (reported, truth) = (line(Role::Reported, 2, "reported"), line(Role::Truth, 1, "true"));
    [
        reported,
        truth,
        Mark::new(Role::Reported, Shape::Band(band)).faint().key(format!("gap {repetition}")),
    ]
}
