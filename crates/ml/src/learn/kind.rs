//! The list of this crate's learners.

use strum::VariantArray;

use super::boosting::Boosting;
use super::knn::Knn;
use super::learner::Learner;
use super::logistic::Logistic;
use super::ridge::Ridge;
use super::svc::Svc;
use super::tree::TreeKind;

/// To add a learner, add a variant: the compiler then names every `match` that must cover it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum LearnerKind {
    Svc,
    Logistic,
    Ridge,
    Knn,
    Tree,
    Forest,
    Boosting,
}

impl LearnerKind {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn learner(self) -> &'static dyn Learner {
        match self {
            Self::Svc => &Svc,
            Self::Logistic => &Logistic,
            Self::Ridge => &Ridge,
            Self::Knn => &Knn,
            Self::Tree => &TreeKind::Single,
            Self::Forest => &TreeKind::Forest,
            Self::Boosting => &Boosting,
        }
    }

    pub fn name(self) -> &'static str {
        self.learner().name()
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }
}
