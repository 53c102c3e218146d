//! The dataset's cross-validated score, each way, as bars against its true score.

use chart::{Anchor, Figure, Mark, Orientation, Role, Shape};

use super::stage::Stage;
use crate::experiments::leakage::first_dataset::FirstDataset;
use crate::experiments::leakage::pitfall::PitfallInfo;
use crate::experiments::leakage::task::LeakageScores;

/// Where the bars start, as a share of a wide figure's height and of a narrow one's width.
const FOOT: [f64; 2] = [0.3, 0.42];

pub fn figure(info: &PitfallInfo, data: &FirstDataset, stage: Stage) -> Figure {
    let LeakageScores { wrong, right, truth, .. } = data.scores;
    let full = if info.is_error { 1.05 * wrong.max(right).max(truth) } else { 1.0 };
    let tips = |score: f64| FOOT.map(|foot| foot + (0.99 - foot) * score / full);
    let ways = [(Role::Reported, "wrong way", wrong), (Role::Honest, "right way", right)];

    let (mut marks, mut readings) = (Vec::new(), Vec::new());
    for (slot, &(role, name, score)) in ways[..=stage.way()].iter().enumerate() {
        let ([top, end], reading) = (tips(score), info.rounded(score));
        let (x, y) = (0.17 + 0.36 * slot as f64, 0.6 - 0.4 * slot as f64);
        // The newest bar is one mark, so that it is seen to change from one score to the other.
        let key = if slot == stage.way() { "score" } else { "earlier score" };
        let bar = |edges| {
            let mark = Mark::new(role, Shape::Boxes(vec![edges])).named(name).key(key);
            let mark = mark.tips(vec![format!("{name}: {reading}")]);
            if slot == stage.way() { mark.strong() } else { mark.faint() }
        };
        let words = name.replace(' ', "\n");
        marks.extend([
            bar([x - 0.13, x + 0.13, FOOT[0], top]).only(Orientation::Wide),
            Mark::headline(role, [x, FOOT[0]], Anchor::Below, &reading, &words)
                .size(1.6)
                .only(Orientation::Wide),
            bar([FOOT[1], end, y - 0.15, y + 0.15]).only(Orientation::Narrow),
            Mark::label(role, [0.0, y], Anchor::Start, format!("{name} {reading}"))
                .strong()
                .only(Orientation::Narrow),
        ]);
        readings.push(format!("{reading} the {name}"));
    }

    let ([level, across], reading) = (tips(truth), info.rounded(truth));
    let line = |ends| Mark::new(Role::Truth, Shape::Segments(vec![ends])).strong().key("truth");
    let label = |at, anchor, text: String| Mark::label(Role::Truth, at, anchor, text).strong();
    marks.extend([
        line([0.0, level, 0.7, level]).only(Orientation::Wide),
        label([0.68, level], Anchor::Right, format!("true\n{reading}")).only(Orientation::Wide),
        line([across, 0.0, across, 0.8]).only(Orientation::Narrow),
        label([across, 0.8], Anchor::Above, format!("true {reading}")).only(Orientation::Narrow),
    ]);
    let summary = format!(
        "Over all folds, cross-validation reports {}. The true score is {reading}.",
        text::list(&readings, "and")
    );
    let folds = format!("mean of {} folds", data.folds[stage.way()].len());
    marks.push(Mark::label(Role::Ink, [0.0, 1.06], Anchor::Start, folds));
    Figure::blank("gauge", "This dataset's scores", [0.0, 1.0], [0.0, 1.12])
        .heading(Role::Ink, info.metric)
        .marks(marks)
        .summary(summary)
}
