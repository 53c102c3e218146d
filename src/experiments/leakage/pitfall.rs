//! The five pitfalls, and the words for each.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Pitfall {
    Selection,
    Groups,
    Time,
    RareClass,
    Scaling,
}

pub struct Lesson {
    pub name: &'static str,
    pub label: &'static str,
    /// The situation, told before a guess.
    pub setting: &'static str,
    pub wrong: &'static str,
    pub right: &'static str,
    pub truth: &'static str,
    /// What is the matter with a test row that is marked.
    pub fault: &'static str,
    pub metric: &'static str,
    /// The scores that a guess may take.
    pub range: (f64, f64),
    pub repetitions: usize,
    pub script: &'static str,
}

const SELECTION: Lesson = Lesson {
    name: "selection",
    label: "Selection",
    setting: "Fifty rows of pure noise; the features that best match the labels are kept.",
    wrong: "Selected on all rows",
    right: "Selected in the fold",
    truth: "On fresh rows",
    fault: "Test row that helped select",
    metric: "Accuracy",
    range: (0.0, 1.0),
    repetitions: 50,
    script: include_str!("recipes/selection.py"),
};

impl Pitfall {
    pub const ALL: [Self; 5] =
        [Self::Selection, Self::Groups, Self::Time, Self::RareClass, Self::Scaling];

    pub fn named(name: &str) -> Self {
        Self::ALL
            .into_iter()
            .find(|pitfall| pitfall.lesson().name == name)
            .unwrap_or(Self::Selection)
    }

    pub fn lesson(self) -> &'static Lesson {
        match self {
            Self::Selection => &SELECTION,
            Self::Groups => &Lesson {
                name: "groups",
                label: "Groups",
                setting: "Thirty subjects give five similar rows each; their labels are arbitrary.",
                wrong: "Shuffled folds",
                right: "Grouped folds",
                truth: "On new subjects",
                fault: "Test row whose subject trains",
                script: include_str!("recipes/groups.py"),
                ..SELECTION
            },
            Self::Time => &Lesson {
                name: "time",
                label: "Time",
                setting: "Five random walks are used to predict a sixth that has nothing to do with them.",
                wrong: "Shuffled folds",
                right: "Time-ordered folds",
                truth: "On the next rows",
                fault: "Test row whose future trains",
                metric: "RMSE (lower is better)",
                range: (0.0, 12.0),
                script: include_str!("recipes/time.py"),
                ..SELECTION
            },
            Self::RareClass => &Lesson {
                name: "rare-class",
                label: "Rare class",
                setting: "Five rows in a hundred are positive.",
                wrong: "Plain folds",
                right: "Stratified folds",
                fault: "Test fold with no rare row",
                metric: "Balanced accuracy",
                repetitions: 100,
                script: include_str!("recipes/rare_class.py"),
                ..SELECTION
            },
            Self::Scaling => &Lesson {
                name: "scaling",
                label: "Scaling",
                setting: "Sixty rows whose columns need standardising before nearest neighbours can use them.",
                wrong: "Scaled on all rows",
                right: "Scaled in the fold",
                fault: "Test row that helped scale",
                repetitions: 200,
                script: include_str!("recipes/scaling.py"),
                ..SELECTION
            },
        }
    }
}
