//! Diagnostics of a finished search: failures, ties, and a winner on the edge of the space.

use std::collections::HashSet;
use std::fmt;

use ml::learn::{Config, Learner, Value};

use super::{SearchResult, Strategy, Trial, Tuner};

/// Means this close differ only by the order in which their folds were added.
const SAME_SCORE: f64 = 1e-12;

#[derive(Debug, Clone, PartialEq)]
pub enum SearchFinding {
    Failed {
        count: usize,
        example: Config,
        reason: String,
    },
    /// The winner has the largest or smallest value tried, and the parameter could go further.
    Edge {
        name: String,
        value: Value,
        largest: bool,
    },
    Flat {
        name: String,
    },
    Ties {
        count: usize,
        example: Config,
    },
    Repeats {
        trials: usize,
        distinct: usize,
    },
    /// Halving's last rung fell short of the full data.
    Unreached {
        last: usize,
        rows: usize,
    },
}

impl SearchFinding {
    pub fn is_warning(&self) -> bool {
        matches!(self, Self::Failed { .. } | Self::Edge { .. } | Self::Unreached { .. })
    }
}

impl fmt::Display for SearchFinding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&match self {
            Self::Failed { count, example, reason } => {
                format!("{} could not be scored, and so could not win. With {example}: {reason}", text::plural(*count, "candidate"))
            }
            Self::Edge { name, value, largest } => format!(
                "The winner is on the edge of the search space: {name} = {} is the {} value that was tried. A better value may lie outside.",
                value.written(name),
                if *largest { "largest" } else { "smallest" }
            ),
            Self::Flat { name } => {
                format!("With the winner's other values fixed, every value of {name} that was tried gets the same score.")
            }
            Self::Ties { count, example } => format!(
                "The winner ties with {} ({}{example}). Only the order of the list chose between them.",
                text::plural(*count, "other candidate"),
                if *count > 1 { "such as " } else { "" }
            ),
            Self::Repeats { trials, distinct } => {
                format!("Some of the {trials} trials are repeats: there {} only {}.", if *distinct == 1 { "is" } else { "are" }, text::plural(*distinct, "different candidate"))
            }
            Self::Unreached { last, rows } => format!(
                "The last rung used only {} of the {}, so no candidate was compared on all of them.",
                text::count(*last),
                text::plural(*rows, "row")
            ),
        })
    }
}

impl Tuner {
    /// Empty until the search is over.
    pub fn findings(&self, search: &SearchResult, learner: &dyn Learner) -> Vec<SearchFinding> {
        let Some(winner) = search.winner() else { return Vec::new() };
        let finalists = search.finalists();
        let mut findings: Vec<SearchFinding> = failures(search).into_iter().collect();
        for (name, value) in winner.config.iter() {
            if is_flat(name, winner, &finalists) {
                findings.push(SearchFinding::Flat { name: name.into() });
            } else if let Some(largest) = self.edge(name, winner, search, learner) {
                findings.push(SearchFinding::Edge {
                    name: name.into(),
                    value: value.clone(),
                    largest,
                });
            }
        }
        let mut seen = HashSet::from([winner.config.key()]);
        let tied: Vec<&&Trial> = finalists
            .iter()
            .filter(|trial| ties(trial, winner) && seen.insert(trial.config.key()))
            .collect();
        findings.extend(
            tied.first().map(|trial| SearchFinding::Ties {
                count: tied.len(),
                example: trial.config.clone(),
            }),
        );
        let first = &search.rounds[0].trials;
        let distinct = first.iter().map(|trial| trial.config.key()).collect::<HashSet<_>>().len();
        if distinct < first.len() {
            findings.push(SearchFinding::Repeats { trials: first.len(), distinct });
        }
        let last = search.rounds.iter().map(|round| round.rows).max().unwrap_or(0);
        if (last as f64) < 0.9 * search.rows as f64 {
            findings.push(SearchFinding::Unreached { last, rows: search.rows });
        }
        findings
    }

    /// Whether the winner has the largest value (`true`) or the smallest, if it has either.
    fn edge(
        &self,
        name: &str,
        winner: &Trial,
        search: &SearchResult,
        learner: &dyn Learner,
    ) -> Option<bool> {
        let won = winner.config.number(name)?;
        let tried: Vec<&Value> =
            search.trials().filter_map(|trial| trial.config.get(name)).collect();
        // A sampled list may have values that were never drawn.
        let listed =
            self.space.listed(name).filter(|_| !matches!(self.strategy, Strategy::Refine { .. }));
        let numbers: Vec<f64> = tried.into_iter().chain(listed).filter_map(Value::limit).collect();
        let (below, above) =
            (numbers.iter().any(|&other| other < won), numbers.iter().any(|&other| other > won));
        let parameter = learner.parameter(name)?;
        let further =
            parameter.nearest(if below { 2.0 * won + 1.0 } else { won - won.abs() - 1.0 });
        (below != above && further.number() != Some(won)).then_some(below)
    }
}

fn ties(one: &Trial, other: &Trial) -> bool {
    (one.signed_score - other.signed_score).abs() <= SAME_SCORE * one.signed_score.abs()
}

fn failures(search: &SearchResult) -> Option<SearchFinding> {
    let mut seen = HashSet::new();
    let mut failed =
        search.trials().filter(|trial| trial.failure.is_some() && seen.insert(trial.config.key()));
    let first = failed.next()?;
    let reason = first.failure.as_ref()?.to_string();
    Some(SearchFinding::Failed { count: 1 + failed.count(), example: first.config.clone(), reason })
}

/// Whether this parameter alone was varied from the winner, and never changed the score.
fn is_flat(name: &str, winner: &Trial, trials: &[&Trial]) -> bool {
    let others = |pair: &(&str, &Value)| pair.0 != name;
    let along = |trial: &&&Trial| {
        trial.config != winner.config
            && trial.config.iter().filter(others).eq(winner.config.iter().filter(others))
    };
    let mut line = trials.iter().filter(along).peekable();
    line.peek().is_some() && line.all(|trial| ties(trial, winner))
}
