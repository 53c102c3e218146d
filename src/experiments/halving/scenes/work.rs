//! The work of successive halving beside that of random search, in blocks of one candidate on all
//! rows.

use chart::{Anchor, Figure, Mark, Orientation, Role, Shape};

use crate::experiments::halving::settings::Settings;

/// More blocks than this would be too thin to see.
const MAX_BLOCKS: f64 = 100.0;

/// In training rows.
pub struct Work {
    pub halving: f64,
    pub random: f64,
    /// Cross-validating one candidate on all rows.
    block: f64,
    trials: usize,
    /// The whole of random search, with its final fit.
    total: f64,
}

impl Work {
    /// Until it is finished, random search has done as much work as successive halving.
    pub fn new(settings: &Settings, rows: usize, halving: f64, is_finished: bool) -> Self {
        let block = ((settings.folds - 1) * rows) as f64;
        let total = settings.trials as f64 * block + rows as f64;
        let random = if is_finished { total } else { halving.min(total) };
        Self { halving, random, block, trials: settings.trials, total }
    }

    /// How many candidates random search has scored.
    pub fn random_candidates(&self) -> usize {
        ((self.random / self.block) as usize).min(self.trials)
    }

    /// Upright beside the rungs in a wide picture, and lying under them in a narrow one.
    pub fn figure(&self) -> Figure {
        let full = self.total.max(self.halving);
        let block = self.block * (full / self.block / MAX_BLOCKS).ceil();
        let searches = [
            (Role::Halving, "Successive halving", self.halving),
            (Role::Random, "Random search", self.random),
        ];
        let title = Mark::label(Role::Ink, [0.5, 0.95], Anchor::Centre, "Work, in training rows");
        let mut marks = vec![title.strong().only(Orientation::Wide)];
        for (slot, (role, name, rows)) in searches.into_iter().enumerate() {
            let blocks = || {
                let starts = (0..(rows / block).ceil() as usize).map(|at| at as f64 * block);
                starts.map(|start| [start / full, (start + 0.86 * block).min(rows) / full])
            };
            let (x, y) = (0.25 + 0.5 * slot as f64, 0.5 - 0.5 * slot as f64);
            let height = |share: f64| 0.17 + 0.64 * share;
            let upright = blocks().map(|[from, to]| [x - 0.2, x + 0.2, height(from), height(to)]);
            let lying = blocks().map(|[from, to]| [from, to, y + 0.02, y + 0.22]);
            let number = text::whole(rows);
            let wide = [
                Mark::new(role, Shape::Boxes(upright.collect())).staggered(),
                Mark::label(role, [x, height(rows / full)], Anchor::Above, &number).strong(),
                Mark::label(role, [x, 0.085], Anchor::Centre, name.replace(' ', "\n")),
            ];
            let words = format!("{name}: {number} training rows");
            let narrow = [
                Mark::new(role, Shape::Boxes(lying.collect())).staggered(),
                Mark::label(role, [0.0, y + 0.36], Anchor::Start, words),
            ];
            marks.extend(wide.map(|mark| mark.only(Orientation::Wide)));
            marks.extend(narrow.map(|mark| mark.only(Orientation::Narrow)));
        }
        Figure::blank("training-rows", "Work so far", [0.0, 1.0], [0.0, 1.0]).marks(marks).summary(
            format!(
                "Successive halving has trained on {} rows, and random search on {}.",
                text::whole(self.halving),
                text::whole(self.random)
            ),
        )
    }
}
