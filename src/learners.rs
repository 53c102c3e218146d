//! What the product knows of each learner: its label, its default grid and its Python.

use lab::Choice;
use ml::data::TaskType;
use ml::learn::{LOGISTIC_MAX_ITERATIONS, Learner, LearnerKind};

/// The value of a `learner` setting.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LearnerChoice(pub LearnerKind);

struct Entry {
    label: &'static str,
    /// As it reads inside a sentence.
    noun: &'static str,
    default_grid: &'static str,
    /// scikit-learn's module, and its classes.
    module: &'static str,
    classifier: &'static str,
    regressor: Option<&'static str>,
    /// The constructor's arguments, given the seed.
    arguments: fn(u32) -> String,
}

fn entry(kind: LearnerKind) -> Entry {
    let none = |_| String::new();
    let seeded = |seed| format!("random_state={seed}");
    match kind {
        LearnerKind::Svc => Entry {
            label: "SVM",
            noun: "the SVM",
            default_grid: r#"{"C": [0.01, 0.1, 1, 10, 100], "gamma": [0.001, 0.01, 0.1, 1]}"#,
            module: "sklearn.svm",
            classifier: "SVC",
            regressor: None,
            arguments: none,
        },
        LearnerKind::Logistic => Entry {
            label: "Logistic",
            noun: "logistic regression",
            default_grid: r#"{"C": [0.0001, 0.001, 0.01, 0.1, 1.0, 10.0, 100.0, 1000.0]}"#,
            module: "sklearn.linear_model",
            classifier: "LogisticRegression",
            regressor: None,
            arguments: |_| format!("max_iter={LOGISTIC_MAX_ITERATIONS}"),
        },
        LearnerKind::Ridge => Entry {
            label: "Ridge",
            noun: "ridge regression",
            default_grid: r#"{"alpha": [0.001, 0.01, 0.1, 1.0, 10.0, 100.0, 1000.0, 10000.0]}"#,
            module: "sklearn.linear_model",
            classifier: "RidgeClassifier",
            regressor: Some("Ridge"),
            arguments: none,
        },
        LearnerKind::Knn => Entry {
            label: "Nearest neighbours",
            noun: "nearest neighbours",
            default_grid: r#"{"n_neighbors": [1, 3, 5, 9, 15, 25, 41], "weights": ["uniform", "distance"]}"#,
            module: "sklearn.neighbors",
            classifier: "KNeighborsClassifier",
            regressor: Some("KNeighborsRegressor"),
            arguments: none,
        },
        LearnerKind::Tree => Entry {
            label: "Decision tree",
            noun: "the decision tree",
            default_grid: r#"{"max_depth": [2, 3, 5, 8, 12], "min_samples_leaf": [1, 2, 5, 10, 20]}"#,
            module: "sklearn.tree",
            classifier: "DecisionTreeClassifier",
            regressor: Some("DecisionTreeRegressor"),
            arguments: seeded,
        },
        LearnerKind::Forest => Entry {
            label: "Random forest",
            noun: "the random forest",
            default_grid: r#"{"max_depth": [3, 6, 12], "min_samples_leaf": [1, 5, 20]}"#,
            module: "sklearn.ensemble",
            classifier: "RandomForestClassifier",
            regressor: Some("RandomForestRegressor"),
            arguments: seeded,
        },
        LearnerKind::Boosting => Entry {
            label: "Gradient boosting",
            noun: "gradient boosting",
            default_grid: r#"{"max_iter": [10, 30, 100], "max_leaf_nodes": [3, 15], "min_samples_leaf": [10]}"#,
            module: "sklearn.ensemble",
            classifier: "HistGradientBoostingClassifier",
            regressor: Some("HistGradientBoostingRegressor"),
            arguments: |seed| format!("early_stopping=False, random_state={seed}"),
        },
    }
}

/// A scikit-learn estimator, as a script imports and constructs it.
pub struct Estimator {
    pub module: &'static str,
    pub class: &'static str,
    pub call: String,
}

impl LearnerChoice {
    pub fn learner(self) -> &'static dyn Learner {
        self.0.learner()
    }

    pub fn noun(self) -> &'static str {
        entry(self.0).noun
    }

    /// A grid over the parameters that matter most, as the JSON of a `space` setting.
    pub fn default_grid(self) -> &'static str {
        entry(self.0).default_grid
    }

    /// The learner that a pipeline's step is named after: by our word for it, or by its class, as
    /// `make_pipeline` names steps.
    pub fn of_step(step: &str) -> Option<Self> {
        Self::all().into_iter().find(|choice| {
            let Entry { classifier, regressor, .. } = entry(choice.0);
            let mut names = [choice.word(), classifier].into_iter().chain(regressor);
            names.any(|name| name.eq_ignore_ascii_case(step))
        })
    }

    /// Whether a table's columns may be standardised for it. Boosting gains nothing by that, and its
    /// rounding would decide the side of a value that lies exactly on a threshold.
    pub fn is_standardised(self) -> bool {
        self.0 != LearnerKind::Boosting
    }

    /// `None` if the learner does not support the task.
    pub fn estimator(self, task_type: TaskType, seed: u32) -> Option<Estimator> {
        let Entry { module, classifier, regressor, arguments, .. } = entry(self.0);
        let class = match task_type {
            TaskType::Classification => classifier,
            TaskType::Regression => regressor?,
        };
        Some(Estimator { module, class, call: format!("{class}({})", arguments(seed)) })
    }
}

impl Choice for LearnerChoice {
    fn all() -> Vec<Self> {
        LearnerKind::ALL.iter().copied().map(Self).collect()
    }

    fn word(self) -> &'static str {
        self.0.name()
    }

    fn label(self) -> &'static str {
        entry(self.0).label
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_agrees_with_its_learner() {
        for choice in LearnerChoice::all() {
            let (learner, name) = (choice.learner(), choice.word());
            assert_eq!(LearnerKind::from_name(name), Some(choice.0));
            let space = tuning::Space::parse(choice.default_grid(), learner).unwrap();
            assert!(space.grid_size().unwrap() > 1, "{name}");
            for task_type in [TaskType::Classification, TaskType::Regression] {
                let has_python = choice.estimator(task_type, 0).is_some();
                assert_eq!(has_python, learner.supports(task_type), "{name}");
            }
        }
    }
}
