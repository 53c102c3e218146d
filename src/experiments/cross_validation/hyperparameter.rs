//! Each learner's main hyperparameter, with its values from the most flexible model to the simplest.

use ml::learn::{Config, LearnerKind, Value};

pub struct Hyperparameter {
    /// scikit-learn's name.
    pub name: &'static str,
    /// Its name in a sentence.
    pub symbol: &'static str,
    pub label: &'static str,
    /// How the model makes a prediction, as the end of a sentence.
    pub method: &'static str,
    pub values: Vec<Value>,
    /// The other parameters that are not at their defaults.
    pub fixed: Config,
}

impl Hyperparameter {
    /// Leaves out the values that need more training rows than there are.
    pub fn of(learner: LearnerKind, training_rows: usize) -> Self {
        let whole = |values: &[usize]| values.iter().map(|&value| value.into()).collect();
        let real = |values: &[f64]| values.iter().map(|&value| value.into()).collect();
        let mut fixed = Config::default();
        let (name, symbol, label, method, values) = match learner {
            LearnerKind::Knn => {
                let mut counts = vec![1, 3, 5, 7, 9, 15, 19, 25, 35, 45, 63];
                counts.retain(|&count| count <= training_rows);
                (
                    "n_neighbors",
                    "k",
                    "Neighbours, k",
                    "by a vote of the k nearest rows",
                    whole(&counts),
                )
            }
            LearnerKind::Svc => {
                let gammas = real(&[100.0, 30.0, 10.0, 3.0, 1.0, 0.3, 0.1, 0.01]);
                ("gamma", "gamma", "Flexibility, gamma", "with a curved boundary", gammas)
            }
            LearnerKind::Logistic => {
                let values = real(&[100.0, 10.0, 1.0, 0.1, 0.01, 0.001]);
                ("C", "C", "Flexibility, C", "with a straight line", values)
            }
            LearnerKind::Ridge => {
                let alphas = real(&[0.1, 1.0, 10.0, 100.0, 1000.0]);
                ("alpha", "alpha", "Penalty, alpha", "with a straight line", alphas)
            }
            LearnerKind::Tree | LearnerKind::Forest => {
                let depths = whole(&[10, 8, 6, 5, 4, 3, 2, 1]);
                ("max_depth", "depth", "Tree depth", "by asking yes-or-no questions", depths)
            }
            LearnerKind::Boosting => {
                // With the default of 20, a tree cannot split fewer than 40 rows.
                fixed = fixed.with("min_samples_leaf", 5_usize);
                let counts = whole(&[300, 100, 50, 20, 10, 5, 2, 1]);
                let method = "with trees that each correct the ones before";
                ("max_iter", "max_iter", "Number of trees, max_iter", method, counts)
            }
        };
        Self { name, symbol, label, method, values, fixed }
    }

    pub fn configs(&self) -> Vec<Config> {
        self.values.iter().map(|value| self.fixed.clone().with(self.name, value.clone())).collect()
    }

    /// "k = 5".
    pub fn describe(&self, position: usize) -> String {
        format!("{}\u{a0}=\u{a0}{}", self.symbol, self.values[position])
    }
}
