//! A model that ignores every feature. It costs no fit, so a whole procedure can be rehearsed on
//! it, to find a fold that cannot be trained or scored before any work is spent.

use ml::data::Target;
use ml::learn::{Config, Prediction};
use ml::split::Splitter;
use ml::{Error, Result, stats};

use super::split_path::classes_present;
use super::{Model, Sample, Scorer, SplitPath, SplitSizes, SplitStep};

/// Gives every configuration the baseline's score, in the model's metric.
pub struct BaselineScorer<'a> {
    pub sample: &'a Sample,
    pub model: Model,
}

impl BaselineScorer<'_> {
    /// scikit-learn's dummy models: the commonest class, or the mean.
    pub fn predict(train: &Target, rows: usize) -> Prediction {
        match train {
            Target::Values(values) => Prediction::Values(vec![stats::mean(values); rows]),
            Target::Classes { .. } => {
                let counts = train.class_counts().into_iter().map(|count| count as f64);
                let commonest = stats::argmax(counts).unwrap_or(0) as u32;
                let (labels, scores) = (vec![commonest; rows], vec![0.0; rows]);
                Prediction::Classes { labels, scores, probabilities: Vec::new() }
            }
        }
    }

    fn score(&self, path: &SplitPath) -> Result<f64> {
        let split = self.sample.split(path)?;
        let [train, truth] =
            [&split.train, &split.test].map(|rows| self.sample.data.y.select(rows));
        let subject = if path.subsample.is_some() { "A rung's subsample" } else { "A fold" };
        if train.rows() == 0 || classes_present(&train) == 1 {
            let problem = match train.labels().first() {
                Some(&only) => format!("only the class \"{}\"", train.class_names()[only as usize]),
                None => "no rows".into(),
            };
            return Err(Error::Data(format!("{subject} has {problem} to train on.")));
        }
        let Model { metric, positive, .. } = self.model;
        let score = metric.score(&truth, &Self::predict(&train, truth.rows()), positive);
        score.map_err(|error| Error::Data(format!("{subject} cannot be scored. {error}")))
    }
}

impl Scorer for BaselineScorer<'_> {
    fn model(&self) -> &Model {
        &self.model
    }

    fn sizes(&self, within: &[SplitStep], splitter: Splitter) -> Option<Result<SplitSizes>> {
        Some(self.sample.sizes(within, splitter))
    }

    fn scores(
        &self,
        paths: &[SplitPath],
        configs: &[Config],
        _: &SplitSizes,
    ) -> Vec<Vec<Option<Result<f64>>>> {
        paths.iter().map(|path| vec![Some(self.score(path)); configs.len()]).collect()
    }
}
