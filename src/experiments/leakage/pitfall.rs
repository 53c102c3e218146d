//! The five pitfalls, and the words for each.

use lab::choices;
use serde::{Deserialize, Serialize};

choices! {
    #[derive(Serialize, Deserialize)]
    pub enum Pitfall {
        Selection = ("selection", "Selection"),
        Groups = ("groups", "Groups"),
        Time = ("time", "Time"),
        RareClass = ("rare-class", "Rare class"),
        Scaling = ("scaling", "Scaling"),
    }
}

pub struct PitfallInfo {
    /// The situation, told before a guess.
    pub situation: &'static str,
    pub wrong: &'static str,
    pub right: &'static str,
    pub truth: &'static str,
    /// The legend entry of a test row whose score cannot be trusted.
    pub leak_label: &'static str,
    pub metric: &'static str,
    /// The scores that a guess may take.
    pub range: (f64, f64),
    pub repetitions: usize,
    pub script: &'static str,
}

const SELECTION: PitfallInfo = PitfallInfo {
    situation: "Fifty rows of pure noise; the features that best match the labels are kept.",
    wrong: "Selected on all rows",
    right: "Selected in the fold",
    truth: "On fresh rows",
    leak_label: "Test row that helped select",
    metric: "Accuracy",
    range: (0.0, 1.0),
    repetitions: 50,
    script: include_str!("recipes/selection.py"),
};

impl Pitfall {
    pub fn info(self) -> &'static PitfallInfo {
        match self {
            Self::Selection => &SELECTION,
            Self::Groups => &PitfallInfo {
                situation: "Thirty subjects give five similar rows each; their labels are \
                            arbitrary.",
                wrong: "Shuffled folds",
                right: "Grouped folds",
                truth: "On new subjects",
                leak_label: "Test row whose subject trains",
                script: include_str!("recipes/groups.py"),
                ..SELECTION
            },
            Self::Time => &PitfallInfo {
                situation: "Five random walks are used to predict a sixth that has nothing to do \
                            with them.",
                wrong: "Shuffled folds",
                right: "Time-ordered folds",
                truth: "On the next rows",
                leak_label: "Test row whose future trains",
                metric: "RMSE (lower is better)",
                range: (0.0, 12.0),
                script: include_str!("recipes/time.py"),
                ..SELECTION
            },
            Self::RareClass => &PitfallInfo {
                situation: "Five rows in a hundred are positive.",
                wrong: "Plain folds",
                right: "Stratified folds",
                leak_label: "Test fold with no rare row",
                metric: "Balanced accuracy",
                repetitions: 100,
                script: include_str!("recipes/rare_class.py"),
                ..SELECTION
            },
            Self::Scaling => &PitfallInfo {
                situation: "Sixty rows whose columns need standardising before nearest neighbours \
                            can use them.",
                wrong: "Scaled on all rows",
                right: "Scaled in the fold",
                leak_label: "Test row that helped scale",
                repetitions: 200,
                script: include_str!("recipes/scaling.py"),
                ..SELECTION
            },
        }
    }
}
