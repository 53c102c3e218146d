//! The parameters of trees and forests, and their values on one fold.

use crate::data::TaskType;
use crate::learn::{Config, Domain, Parameter, Simpler, Value, class_weight};
use crate::{Error, Result};

/// The two learners: a tree is a forest of one, seeded directly and grown on every row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TreeKind {
    Single,
    Forest,
}

const fn parameter(
    name: &'static str,
    domain: Domain,
    words: &'static [&'static str],
    simpler: Simpler,
) -> Parameter {
    let log = matches!(domain, Domain::Whole { .. });
    Parameter { name, domain, words, log, simpler, only_with: None }
}

const fn whole_from(min: f64) -> Domain {
    Domain::Whole { min, max: 1e6 }
}

const MAX_DEPTH: Parameter =
    Parameter { log: false, ..parameter("max_depth", whole_from(1.0), &["None"], Simpler::Lower) };
const MIN_LEAF: Parameter = parameter("min_samples_leaf", whole_from(1.0), &[], Simpler::Higher);
const MIN_SPLIT: Parameter = parameter("min_samples_split", whole_from(2.0), &[], Simpler::Higher);
const MAX_FEATURES: Parameter = parameter(
    "max_features",
    Domain::Real { min: 1e-6, max: 1.0 },
    &["sqrt", "log2", "None"],
    Simpler::Lower,
);
const CRITERION: Parameter =
    parameter("criterion", Domain::Words, &["gini", "entropy", "squared_error"], Simpler::Neither);

pub static TREE_PARAMETERS: [Parameter; 6] =
    [MAX_DEPTH, MIN_LEAF, MIN_SPLIT, MAX_FEATURES, CRITERION, class_weight::PARAMETER];

pub static FOREST_PARAMETERS: [Parameter; 8] = [
    MAX_DEPTH,
    MIN_LEAF,
    MIN_SPLIT,
    MAX_FEATURES,
    CRITERION,
    parameter("n_estimators", Domain::Whole { min: 1.0, max: 1e4 }, &[], Simpler::Neither),
    parameter("bootstrap", Domain::Words, &["True", "False"], Simpler::Neither),
    Parameter { words: &["None", "balanced", "balanced_subsample"], ..class_weight::PARAMETER },
];

/// How `class_weight` reaches a tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Balance {
    None,
    /// The bootstrap draws rows in proportion to their weights.
    Draws,
    /// The tree weighs the rows that it is given.
    Weights,
}

/// The parameters that decide the shape of a tree, given its seed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TreeParams {
    pub max_depth: usize,
    pub min_leaf: usize,
    pub min_split: usize,
    /// How many features are drawn at each node.
    pub features: usize,
    pub entropy: bool,
    pub bootstrap: bool,
    pub balance: Balance,
}

impl TreeParams {
    pub fn differs_only_in_depth(&self, other: &Self) -> bool {
        Self { max_depth: other.max_depth, ..*self } == *other
    }
}

#[derive(Debug, Clone, Copy)]
pub struct ForestParams {
    pub params: TreeParams,
    pub trees: usize,
}

impl ForestParams {
    pub fn read(
        kind: TreeKind,
        config: &Config,
        task_type: TaskType,
        columns: usize,
    ) -> Result<Self> {
        let whole = |name, default| config.number(name).map_or(default, |value| value as usize);
        let is_forest = kind == TreeKind::Forest;
        let min_leaf = whole("min_samples_leaf", 1);
        let bootstrap =
            is_forest && config.get("bootstrap").is_none_or(|v| v.to_string() == "True");
        let balance = match class_weight::is_balanced(config, task_type)? {
            false => Balance::None,
            true if bootstrap && config.text(class_weight::PARAMETER.name) == Some("balanced") => {
                Balance::Draws
            }
            true => Balance::Weights,
        };
        let params = TreeParams {
            max_depth: whole("max_depth", usize::MAX),
            min_leaf,
            min_split: whole("min_samples_split", 2).max(2 * min_leaf),
            features: features(
                config,
                is_forest && task_type == TaskType::Classification,
                columns,
            )?,
            entropy: uses_entropy(config, task_type)?,
            bootstrap,
            balance,
        };
        Ok(Self { params, trees: if is_forest { whole("n_estimators", 100) } else { 1 } })
    }

    /// About how many distinct rows a tree is grown on.
    pub fn rows(&self, train: usize) -> f64 {
        train as f64 * if self.params.bootstrap { 0.632 } else { 1.0 }
    }

    /// About how many splits a tree has.
    pub fn splits(&self, train: usize) -> f64 {
        let by_depth = f64::from((1 << self.params.max_depth.min(30)) - 1);
        by_depth.min(self.rows(train) / self.params.min_split as f64)
    }

    /// About how many splits a row passes through.
    pub fn depth(&self, train: usize) -> f64 {
        let halvings = libm::log2(self.rows(train) / self.params.min_split as f64) + 1.0;
        (1.2 * halvings).min(self.params.max_depth as f64).max(1.0)
    }
}

fn features(config: &Config, root_by_default: bool, columns: usize) -> Result<usize> {
    let count = match config.get("max_features") {
        None if root_by_default => columns.isqrt(),
        Some(Value::Text(word)) if word == "sqrt" => columns.isqrt(),
        Some(Value::Text(word)) if word == "log2" => columns.max(1).ilog2() as usize,
        Some(&Value::Int(count)) => count as usize,
        Some(&Value::Float(share)) if share <= 1.0 => (share * columns as f64) as usize,
        Some(share @ Value::Float(_)) => {
            return Err(Error::Fit(format!(
                "max_features must be a fraction up to 1 or a count written without a decimal \
                 point, but it is the fraction {share}."
            )));
        }
        _ => columns,
    };
    Ok(count.min(columns).max(1))
}

fn uses_entropy(config: &Config, task_type: TaskType) -> Result<bool> {
    match (config.text("criterion"), task_type) {
        (Some("entropy"), TaskType::Classification) => Ok(true),
        (Some("squared_error"), TaskType::Classification) => Err(Error::Fit(
            "The criterion squared_error is for regression. Classes need gini or entropy.".into(),
        )),
        (Some(word @ ("gini" | "entropy")), TaskType::Regression) => Err(Error::Fit(format!(
            "The criterion {word} is for classes. Regression needs squared_error."
        ))),
        _ => Ok(false),
    }
}
