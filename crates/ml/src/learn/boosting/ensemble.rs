//! A batch of configurations on one fold: their bins, their iterations and their predictions.

use super::bins::Bins;
use super::grower::Grower;
use super::loss::Loss;
use super::params::{BoostingParams, iterations, shared_fits};
use crate::learn::{Config, Fold, Prediction, class_weight};
use crate::{Error, Result};

pub fn fit_predict(fold: &Fold, configs: &[Config]) -> Vec<Result<Prediction>> {
    let rows = fold.train.nrows();
    let unfilled = |config| {
        class_weight::is_balanced(config, fold.target.task_type())?;
        Ok(Prediction::Values(Vec::new()))
    };
    let mut predictions: Vec<_> = configs.iter().map(unfilled).collect();
    let fits = shared_fits(configs, rows);
    // Weights move the quantiles, so they need bins of their own.
    for balanced in [false, true] {
        let mut shared = None;
        for indices in &fits {
            let params = BoostingParams::read(&configs[indices[0]], rows);
            let mut stops = Vec::new();
            for &index in indices.iter().filter(|&&index| predictions[index].is_ok()) {
                stops.push((iterations(&configs[index]), index));
            }
            if params.balanced != balanced || stops.is_empty() {
                continue;
            }
            let (bins, loss) = shared.get_or_insert_with(|| {
                let weights = balanced.then(|| class_weight::balanced_rows(fold.target));
                (Bins::new(fold, weights.as_deref()), Loss::new(fold, weights.as_deref()))
            });
            fit(bins, loss, params, &stops, &mut predictions);
        }
    }
    predictions
}

/// Each stop is a number of iterations, and the index of the prediction to make after them.
#[inline(never)]
fn fit(
    bins: &Bins,
    loss: &mut Loss,
    params: BoostingParams,
    stops: &[(usize, usize)],
    predictions: &mut [Result<Prediction>],
) {
    let baseline = loss.baseline();
    let mut scores = Vec::with_capacity(baseline.len() * bins.rows);
    for score in baseline {
        scores.resize(scores.len() + bins.rows, score);
    }
    let mut grower = Grower::new(bins, params);
    let mut gradients = vec![[0.0; 2]; bins.train];
    for iteration in 1..=stops.iter().map(|stop| stop.0).max().unwrap_or(0) {
        loss.start_iteration(&scores);
        for (tree, scores) in scores.chunks_exact_mut(bins.rows).enumerate() {
            loss.gradients(tree, scores, &mut gradients);
            grower.grow(&gradients, scores);
        }
        for &(_, index) in stops.iter().filter(|stop| stop.0 == iteration) {
            let overflows = gradients.iter().any(|pair| !pair[0].is_finite());
            predictions[index] =
                if overflows { Err(overflow()) } else { Ok(loss.predict(&scores)) };
        }
    }
}

fn overflow() -> Error {
    Error::Fit(
        "An error of the model is beyond ±3.4e38, which is the most that boosting can hold. Lower \
         learning_rate, or rescale the target."
            .into(),
    )
}
