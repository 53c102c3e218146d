//! Values with which people usually start a search. Learners share scikit-learn's names.

use super::{Domain, Parameter};

impl Parameter {
    /// A few values that are worth trying, as Python spells them, with commas between.
    pub fn usual_values(&self) -> String {
        let values = match (self.name, self.domain) {
            ("C" | "alpha", _) => "0.01, 0.1, 1, 10, 100",
            ("gamma", _) => "0.001, 0.01, 0.1, 1",
            ("degree", _) => "2, 3, 4",
            ("coef0", _) => "0, 1",
            ("tol", _) => "0.0001, 0.001",
            ("n_neighbors", _) => "3, 5, 9, 15",
            ("p", _) => "1, 2",
            ("max_depth", _) => "3, 6, 12, None",
            ("max_leaf_nodes", _) => "7, 15, 31",
            ("min_samples_leaf", _) => "1, 5, 20",
            ("min_samples_split", _) => "2, 10, 40",
            ("max_features", _) => "sqrt, 0.5, 1.0",
            ("n_estimators" | "max_iter", _) => "100, 300",
            ("learning_rate", _) => "0.03, 0.1, 0.3",
            ("l2_regularization", _) => "0, 1, 10",
            ("criterion", _) => "gini, entropy",
            ("class_weight", _) => "None, balanced",
            (_, Domain::Words) => return self.words.join(", "),
            _ => "",
        };
        values.into()
    }
}

#[cfg(test)]
mod tests {
    use crate::learn::{LearnerKind, Value};

    #[test]
    fn every_parameter_has_usual_values_that_it_accepts() {
        for parameter in LearnerKind::ALL.iter().flat_map(|kind| kind.learner().parameters()) {
            for text in parameter.usual_values().split(", ") {
                let value = text.parse().map_or_else(|_| text.into(), Value::Float);
                assert!(parameter.accepts(&value), "{}: \"{text}\"", parameter.name);
            }
        }
    }
}
