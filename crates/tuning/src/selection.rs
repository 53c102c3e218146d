//! Choosing the winner among scored trials.

use std::cmp::Ordering;

use ml::learn::{Config, Parameter, Simpler};
use ml::stats;
use serde::{Deserialize, Serialize};

use super::Trial;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Selection {
    /// The first of the highest means.
    Best,
    /// The most regularised trial within one standard error of the best.
    OneSe,
}

impl Selection {
    /// The winner's index, unless every trial failed.
    pub fn choose(self, trials: &[&Trial], parameters: &[Parameter]) -> Option<usize> {
        if self == Self::Best {
            return stats::argmax(trials.iter().map(|trial| trial.signed_score));
        }
        Self::within_one_se(trials).into_iter().reduce(|held, next| {
            let (one, other) = (trials[next], trials[held]);
            let order = complexity(&one.config, &other.config, parameters)
                .then(other.signed_score.total_cmp(&one.signed_score));
            if order.is_lt() { next } else { held }
        })
    }

    /// The indices of the trials that are no more than the best one's standard error behind it.
    pub fn within_one_se(trials: &[&Trial]) -> Vec<usize> {
        let Some(best) = Self::Best.choose(trials, &[]) else { return Vec::new() };
        let floor = trials[best].signed_score - trials[best].se().max(0.0);
        (0..trials.len()).filter(|&index| trials[index].signed_score >= floor).collect()
    }
}

/// By the first parameter on which they can be ranked; `Less` is simpler.
fn complexity(one: &Config, other: &Config, parameters: &[Parameter]) -> Ordering {
    let compare = |parameter: &Parameter| {
        let order =
            one.get(parameter.name)?.limit()?.total_cmp(&other.get(parameter.name)?.limit()?);
        match parameter.simpler {
            Simpler::Lower => Some(order),
            Simpler::Higher => Some(order.reverse()),
            Simpler::Neither => None,
        }
    };
    parameters.iter().filter_map(compare).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}
