//! What the five mechanisms share: their four steps, and how a fold's test rows are marked.

use chart::{Figure, Mark, Role};

use crate::experiments::leakage::first_dataset::{FirstDataset, FoldResult};
use crate::experiments::parts::rows::Rows;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Stage {
    Data,
    Mistake,
    Scored,
    Corrected,
}

/// One step of one mechanism.
pub struct Picture {
    pub title: &'static str,
    pub caption: String,
    pub figure: Figure,
}

impl Stage {
    pub const ALL: [Self; 4] = [Self::Data, Self::Mistake, Self::Scored, Self::Corrected];

    /// 0 for the wrong way and 1 for the right way.
    pub fn way(self) -> usize {
        usize::from(self == Self::Corrected)
    }

    pub fn figure_id(self) -> &'static str {
        ["wrong-rows", "right-rows"][self.way()]
    }

    /// Of the test rows.
    pub fn role(self) -> Role {
        [Role::Reported, Role::Honest][self.way()]
    }

    /// These words in the colour of the test rows.
    pub fn coloured(self, words: &str) -> String {
        format!("[{words}]({})", self.role().name())
    }

    pub fn fold(self, data: &FirstDataset) -> &FoldResult {
        &data.folds[self.way()][data.typical[self.way()]]
    }

    pub fn fold_name(self, data: &FirstDataset) -> String {
        format!("Fold {} of {}", data.typical[self.way()] + 1, data.folds[self.way()].len())
    }
}

pub fn rows_at(data: &FirstDataset, points: Vec<[f64; 2]>) -> Rows {
    Rows { points, classes: data.targets.iter().map(|&class| class as u32).collect(), plane: None }
}

pub fn all_stones(rows: &Rows) -> Mark {
    rows.stones(&(0..rows.points.len()).collect::<Vec<_>>())
}

/// Each way has its own ticks and crosses, so that they fade rather than trail their moving rows.
pub fn right_and_wrong(
    rows: &Rows,
    stage: Stage,
    tested: &[usize],
    predicted: &[u32],
) -> [Mark; 2] {
    rows.right_and_wrong(stage.role(), tested, predicted).map(|mark| {
        let key = format!("{} {}", mark.key.as_deref().unwrap_or_default(), stage.way());
        mark.key(key)
    })
}

/// Rings on the fold's test rows, and once they are scored, ticks and crosses.
pub fn test_marks(rows: &Rows, fold: &FoldResult, stage: Stage) -> Vec<Mark> {
    let mut marks = vec![rows.rings(stage.role(), &fold.split.test).key("test ring")];
    if stage >= Stage::Scored {
        let predicted: Vec<u32> = fold.predicted.iter().map(|&class| class as u32).collect();
        marks.extend(right_and_wrong(rows, stage, &fold.split.test, &predicted));
    }
    marks
}

/// "9 of 10": the fold's test rows that were predicted right.
pub fn right_of_all(data: &FirstDataset, fold: &FoldResult) -> String {
    let pairs = fold.split.test.iter().zip(&fold.predicted);
    let right = pairs.filter(|&(&row, &predicted)| data.targets[row] == predicted).count();
    format!("{right} of {}", fold.split.test.len())
}
