//! The parameters of boosting, and their values on one fold.

use crate::learn::{Config, Domain, Parameter, Simpler, Value, class_weight};

const fn parameter(
    name: &'static str,
    domain: Domain,
    words: &'static [&'static str],
    simpler: Simpler,
) -> Parameter {
    Parameter { name, domain, words, log: true, simpler, only_with: None }
}

const fn whole_from(min: f64) -> Domain {
    Domain::Whole { min, max: 1e6 }
}

pub static PARAMETERS: [Parameter; 7] = [
    parameter("max_leaf_nodes", whole_from(2.0), &["None"], Simpler::Lower),
    Parameter { log: false, ..parameter("max_depth", whole_from(1.0), &["None"], Simpler::Lower) },
    parameter("max_iter", Domain::Whole { min: 1.0, max: 1e4 }, &[], Simpler::Lower),
    parameter("learning_rate", Domain::Real { min: 1e-6, max: 10.0 }, &[], Simpler::Lower),
    parameter("min_samples_leaf", whole_from(1.0), &[], Simpler::Higher),
    parameter("l2_regularization", Domain::Real { min: 0.0, max: 1e12 }, &[], Simpler::Higher),
    class_weight::PARAMETER,
];

/// Everything that decides the trees, apart from how many there are.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BoostingParams {
    pub learning_rate: f64,
    pub max_leaves: usize,
    pub max_depth: usize,
    pub min_leaf: usize,
    pub l2: f64,
    pub balanced: bool,
}

impl BoostingParams {
    /// A limit that no tree on this many rows can pass is lowered to what a tree can reach, so that
    /// configurations which differ only in such limits are equal.
    pub fn read(config: &Config, rows: usize) -> Self {
        let number = |name, default| config.get(name).and_then(Value::limit).unwrap_or(default);
        let min_leaf = number("min_samples_leaf", 20.0) as usize;
        let max_depth = number("max_depth", f64::INFINITY) as usize;
        let reachable = (rows / min_leaf).clamp(1, 1 << max_depth.min(30));
        let max_leaves = (number("max_leaf_nodes", 31.0) as usize).min(reachable);
        Self {
            learning_rate: number("learning_rate", 0.1),
            max_leaves,
            max_depth: max_depth.min(max_leaves - 1),
            min_leaf,
            l2: number("l2_regularization", 0.0),
            balanced: config.text(class_weight::PARAMETER.name).is_some(),
        }
    }
}

pub fn iterations(config: &Config) -> usize {
    config.number("max_iter").map_or(100, |count| count as usize)
}

/// The indices of the configurations that each fit serves, with its longest one first.
pub fn shared_fits(configs: &[Config], rows: usize) -> Vec<Vec<usize>> {
    let mut params = Vec::new();
    let mut fits: Vec<Vec<usize>> = Vec::new();
    for (index, config) in configs.iter().enumerate() {
        let own = BoostingParams::read(config, rows);
        match params.iter().position(|other| *other == own) {
            Some(fit) => {
                let is_longest = iterations(config) > iterations(&configs[fits[fit][0]]);
                fits[fit].insert(usize::from(!is_longest), index);
            }
            None => {
                params.push(own);
                fits.push(vec![index]);
            }
        }
    }
    fits
}
