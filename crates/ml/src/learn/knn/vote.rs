//! Turns a test row's neighbours into its prediction.

use super::nearest::{Neighbour, Norm};
use crate::data::Target;
use crate::learn::{Fold, Prediction};
use crate::stats;

/// The training targets, and buffers for counting votes.
pub struct VoteCounter<'a> {
    target: &'a Target,
    wants_probabilities: bool,
    weights: Vec<f64>,
    /// By class; all zero between test rows.
    votes: Vec<f64>,
}

impl<'a> VoteCounter<'a> {
    pub fn new(fold: &Fold<'a>) -> Self {
        let (target, wants_probabilities) = (fold.target, fold.probabilities);
        Self {
            target,
            wants_probabilities,
            weights: Vec::new(),
            votes: vec![0.0; target.class_names().len()],
        }
    }

    /// Adds one test row to the prediction. With a norm, neighbours weigh one over their distance,
    /// and if some are at no distance only those count.
    pub fn predict_row(
        &mut self,
        nearest: &[Neighbour],
        weigh_by: Option<Norm>,
        prediction: &mut Prediction,
    ) {
        let exact_match = nearest[0].distance() == 0.0;
        self.weights.clear();
        self.weights.extend(nearest.iter().map(|neighbour| match weigh_by {
            None => 1.0,
            Some(_) if exact_match => f64::from(neighbour.distance() == 0.0),
            Some(norm) => 1.0 / norm.finish(neighbour.distance()),
        }));
        match (self.target, prediction) {
            (Target::Values(known), Prediction::Values(values)) => {
                let total = stats::sum(&self.weights);
                for (weight, neighbour) in self.weights.iter_mut().zip(nearest) {
                    *weight *= known[neighbour.row];
                }
                values.push(stats::sum(&self.weights) / total);
            }
            (target, Prediction::Classes { labels, scores, probabilities }) => {
                let classes =
                    nearest.iter().map(|neighbour| target.labels()[neighbour.row] as usize);
                for (class, weight) in classes.clone().zip(&self.weights) {
                    self.votes[class] += weight;
                }
                let total = stats::sum(&self.weights);
                // Ten decimals keep equal weighted votes equal, whatever the rounding of distances.
                let share = |vote: f64| match weigh_by {
                    Some(_) => (vote / total * 1e10).round_ties_even() / 1e10,
                    None => vote / total,
                };
                if let [_, higher] = self.votes[..] {
                    scores.push(share(higher));
                }
                if self.wants_probabilities {
                    probabilities.extend(self.votes.iter().copied().map(share));
                }
                labels.push(self.take_winner(classes, share));
            }
            (Target::Classes { .. }, Prediction::Values(_)) => {}
        }
    }

    /// Clears the tallies of these classes. Tied votes go to the lowest.
    fn take_winner(
        &mut self,
        classes: impl Iterator<Item = usize>,
        share: impl Fn(f64) -> f64,
    ) -> u32 {
        let (mut winner, mut largest) = (0, 0.0);
        for class in classes {
            let vote = share(std::mem::take(&mut self.votes[class]));
            if vote > largest || (vote == largest && class < winner) {
                (winner, largest) = (class, vote);
            }
        }
        winner as u32
    }
}
