//! The five pitfalls, and the words for each.

use chart::Role;
use lab::choices;
use serde::{Deserialize, Serialize};

use crate::experiments::parts::percent;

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
    /// What the button of its mechanism does at each step.
    pub steps: [&'static str; 3],
    pub metric: &'static str,
    /// Its metric is an error, so lower is better. The others are shares.
    pub is_error: bool,
    /// The scores that a guess may take.
    pub range: (f64, f64),
    pub repetitions: usize,
    pub script: &'static str,
}

impl PitfallInfo {
    pub fn ways(&self) -> [(Role, &'static str); 3] {
        [(Role::Reported, self.wrong), (Role::Honest, self.right), (Role::Truth, self.truth)]
    }

    /// "98.4%", or an error such as "1.30".
    pub fn exact(&self, score: f64) -> String {
        if self.is_error { text::fixed(score, 2) } else { percent(score) }
    }

    /// "98%", or an error such as "1.3". A dataset with a fold that cannot be fitted has none.
    pub fn rounded(&self, score: f64) -> String {
        match self.is_error {
            _ if score.is_nan() => "none".into(),
            true => text::fixed(score, 1),
            false => text::percent(score, 0),
        }
    }
}

const SELECTION: PitfallInfo = PitfallInfo {
    situation: "All features are noise, and we keep those that best match the classes.",
    wrong: "Selected on all rows",
    right: "Selected in the fold",
    truth: "True score",
    steps: ["Find the best features", "Keep the best, then test", "Choose inside the fold"],
    metric: "Accuracy",
    is_error: false,
    range: (0.0, 1.0),
    repetitions: 50,
    script: include_str!("recipes/selection.py"),
};

impl Pitfall {
    pub fn info(self) -> &'static PitfallInfo {
        match self {
            Self::Selection => &SELECTION,
            Self::Groups => &PitfallInfo {
                situation: "Thirty subjects give five rows each, which say nothing about the class.",
                wrong: "Shuffled folds",
                right: "Grouped folds",
                steps: ["Shuffle and split", "Test the model", "Split by subject"],
                script: include_str!("recipes/groups.py"),
                ..SELECTION
            },
            Self::Time => &PitfallInfo {
                situation: "We predict one random series of days from five unrelated ones.",
                wrong: "Shuffled folds",
                right: "Folds in time order",
                truth: "True error",
                steps: ["Shuffle and split", "Test the model", "Split in time order"],
                metric: "Error (RMSE)",
                is_error: true,
                range: (0.0, 12.0),
                script: include_str!("recipes/time.py"),
                ..SELECTION
            },
            Self::RareClass => &PitfallInfo {
                situation: "Only five rows in a hundred belong to the rare class.",
                wrong: "Plain folds",
                right: "Stratified folds",
                steps: ["Shuffle and split", "Test the model", "Stratify the folds"],
                metric: "Balanced accuracy",
                repetitions: 100,
                script: include_str!("recipes/rare_class.py"),
                ..SELECTION
            },
            Self::Scaling => &PitfallInfo {
                situation: "The features have very different sizes, so they must be scaled.",
                wrong: "Scaled on all rows",
                right: "Scaled in the fold",
                steps: ["Scale on all rows", "Test the model", "Scale inside the fold"],
                repetitions: 200,
                script: include_str!("recipes/scaling.py"),
                ..SELECTION
            },
        }
    }
}
