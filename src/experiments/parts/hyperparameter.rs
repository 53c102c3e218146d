//! Each learner's main hyperparameter, with its values from the most flexible model to the simplest.

use lab::{Error, Result};
use ml::learn::{Config, LearnerKind, Value};
use tuning::Space;

use crate::python;

pub struct Hyperparameter {
    /// scikit-learn's name.
    pub name: &'static str,
    /// Its name in a sentence.
    pub symbol: &'static str,
    pub label: &'static str,
    /// How the model makes a prediction, as the end of a sentence.
    pub method: &'static str,
    pub values: Vec<Value>,
    /// The other hyperparameters that are not at their defaults.
    fixed: Config,
}

impl Hyperparameter {
    /// Leaves out the values that need more training rows than there are.
    pub fn of(learner: LearnerKind, training_rows: usize, is_table: bool) -> Self {
        let whole = |values: &[usize]| values.iter().map(|&value| value.into()).collect();
        let real = |values: &[f64]| values.iter().map(|&value| value.into()).collect();
        let mut fixed = Config::default();
        let (name, symbol, label, method, values) = match learner {
            LearnerKind::Knn => {
                let mut counts = vec![1, 3, 5, 7, 9, 15, 19, 25, 35, 45, 63];
                counts.retain(|&count| count <= training_rows.max(1));
                (
                    "n_neighbors",
                    "k",
                    "Neighbours, k",
                    "by a vote of the k nearest rows",
                    whole(&counts),
                )
            }
            LearnerKind::Svc => {
                // Rows lie further apart in a table's many columns.
                let gammas = real(match is_table {
                    true => &[10.0, 3.0, 1.0, 0.3, 0.1, 0.03, 0.01, 0.001],
                    false => &[100.0, 30.0, 10.0, 3.0, 1.0, 0.3, 0.1, 0.01],
                });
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
            LearnerKind::Boosting => {
                // With the default of 20, a tree cannot split fewer than 40 rows.
                fixed = fixed.with("min_samples_leaf", 5_usize);
                let counts = whole(&[300, 100, 50, 20, 10, 5, 2, 1]);
                ("max_iter", "n", "Number of trees, n", "by adding up n trees", counts)
            }
            LearnerKind::Tree | LearnerKind::Forest => {
                let depths = whole(&[10, 8, 6, 5, 4, 3, 2, 1]);
                ("max_depth", "depth", "Tree depth", "by asking yes-or-no questions", depths)
            }
        };
        Self { name, symbol, label, method, values, fixed }
    }

    /// In place of its own values, those of a grid in which one hyperparameter varies.
    pub fn with_space(self, space: &Space, learner: LearnerKind) -> Result<Self> {
        let (configs, varied) = (space.grid()?, varied(space));
        let parameter = varied.first().and_then(|name| learner.learner().parameter(name));
        let (Some(parameter), 1, 1) = (parameter, varied.len(), space.parts.len()) else {
            let problem = "must be one grid in which just one hyperparameter has several values";
            return Err(Error::setting("space", problem));
        };
        let (name, fixed) = (parameter.name, configs[0].clone());
        let (symbol, label) =
            if name == self.name { (self.symbol, self.label) } else { (name, name) };
        Ok(Self {
            name,
            symbol,
            label,
            values: space.listed(name).cloned().collect(),
            fixed,
            ..self
        })
    }

    /// A call that sets the fixed hyperparameters in Python, or nothing if there are none.
    pub fn python_fixed(&self) -> String {
        let others = self.fixed.iter().filter(|own| own.0 != self.name);
        let call = |(name, value)| format!(".set_params({name}={})", python::value(value));
        others.map(call).collect()
    }

    /// Its values, as the text of a `space` setting.
    pub fn space_json(&self) -> String {
        let axis = |name: &str, values: &[Value]| {
            format!("\"{name}\": {}", python::list(values.iter().map(python::value)))
        };
        let fixed = self.fixed.iter().map(|(name, value)| axis(name, std::slice::from_ref(value)));
        let axes: Vec<String> = [axis(self.name, &self.values)].into_iter().chain(fixed).collect();
        format!("{{{}}}", axes.join(", "))
    }

    pub fn configs(&self) -> Vec<Config> {
        self.values.iter().map(|value| self.fixed.clone().with(self.name, value.clone())).collect()
    }

    /// "k = 5".
    pub fn describe(&self, position: usize) -> String {
        format!("{}\u{a0}=\u{a0}{}", self.symbol, self.values[position].written(self.name))
    }
}

/// The hyperparameters for which a grid lists several values.
pub fn varied(space: &Space) -> Vec<&str> {
    let mut names = space.names();
    names.retain(|name| space.listed(name).count() > 1);
    names
}
