//! Settings and choices that several experiments declare.

use lab::{Error, Hint, Range, Result, Setting, choices};
use ml::learn::Learner;
use tuning::{Selection, Space};

use crate::learners::LearnerChoice;

pub const LEARNER_HELP: &str = "The model whose hyperparameters are tuned: svc (an SVM), but for a \
                                table logistic above 2,000 rows, and ridge for a quantity.";

pub fn repetitions(max: usize, slider_max: f64, default: &'static str) -> Setting {
    Setting::number("Repetitions", Range::whole(1, max).slider(2.0, slider_max), default)
        .help("How many times the whole experiment is repeated, each time with the next seed.")
        .more()
}

pub fn folds(label: &'static str, default: &'static str) -> Setting {
    Setting::number(label, Range::whole(2, 20).slider(2.0, 10.0), default)
}

pub fn factor() -> Setting {
    Setting::number("Factor", Range::real(1.1, 100.0, 0.5).slider(1.5, 6.0), "3")
        .help("Each rung keeps one candidate in this many, and gives it this many times the rows.")
}

choices! {
    pub enum SelectionRule: Selection {
        Best = ("best", "Best mean") => Selection::Best,
        OneSe = ("one-se", "Simplest within 1 SE") => Selection::OneSe,
    }
}

/// Reads the `space` setting. A strategy that searches a grid needs a list on every axis.
pub fn parse_space(json: &str, learner: &dyn Learner, needs_grid: bool) -> Result<Space> {
    let refuse = |problem: &str| Error::setting("space", problem);
    let space = Space::parse(json, learner).map_err(|error| refuse(&error.to_string()))?;
    if needs_grid && space.size().is_none() {
        return Err(refuse(
            "must list every value for a grid search. To draw from a range, choose another \
             strategy, such as random",
        ));
    }
    Ok(space)
}

/// Reads a `space` setting that must be a grid of at most so many cells.
pub fn parse_grid(json: &str, learner: &dyn Learner, max_cells: usize) -> Result<Space> {
    let space = parse_space(json, learner, true)?;
    match space.grid_size()? {
        cells if cells > max_cells => Err(Error::setting(
            "space",
            format!("must have at most {max_cells} cells here, not {}", text::count(cells)),
        )),
        _ => Ok(space),
    }
}

pub fn learner_hint(default: LearnerChoice) -> Hint {
    Hint { automatic: Some(default.0.name().into()), ..Hint::on("learner") }
}

/// The hint for a `space` setting, which stands for `automatic` while it is unset.
pub fn space_hint(automatic: String, learner: &dyn Learner) -> Hint {
    let parameters = learner.parameters().iter().map(Into::into).collect();
    Hint { automatic: Some(automatic), parameters, ..Hint::on("space") }
}
