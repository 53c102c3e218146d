//! A scaler that hardly moves when the test rows are taken from it.

use chart::{Mark, Role, Shape};
use ml::stats::mean;

use super::stage::{Picture, Stage, all_stones, right_of_all, rows_at, test_marks};
use crate::experiments::leakage::first_dataset::FirstDataset;
use crate::experiments::leakage::settings::Settings;
use crate::experiments::parts::rows::rows_figure;

pub fn picture(settings: &Settings, data: &FirstDataset, stage: Stage) -> Picture {
    let [raw, on_all, in_fold] = [0, 1, 2].map(|layout| &data.layouts[layout]);
    let points = match stage {
        Stage::Data => raw,
        Stage::Corrected => in_fold,
        _ => on_all,
    };
    let (rows, fold) = (rows_at(data, points.clone()), stage.fold(data));
    let extent = if stage == Stage::Data {
        // Both axes have one range, so that the difference in size shows.
        let [left, right, bottom, top] = rows.extent();
        let (low, high) = (left.min(bottom), right.max(top));
        [low, high, low, high]
    } else {
        rows_at(data, [&on_all[..], in_fold].concat()).extent()
    };

    let mut marks = Vec::new();
    if stage > Stage::Data {
        let cross = vec![[extent[0], 0.0, extent[1], 0.0], [0.0, extent[2], 0.0, extent[3]]];
        marks.push(Mark::new(Role::Neutral, Shape::Segments(cross)).faint().key("means"));
    }
    if stage == Stage::Corrected {
        let before = Mark::new(Role::Reported, Shape::Dots(on_all.clone()));
        marks.push(before.named("Scaled on all rows").faint().size(1.3));
    }
    marks.push(all_stones(&rows));
    if stage >= Stage::Scored {
        marks.extend(test_marks(&rows, fold, stage));
    }

    let moves =
        on_all.iter().zip(in_fold).map(|(one, two)| libm::hypot(one[0] - two[0], one[1] - two[1]));
    let moved = text::fixed(mean(&moves.collect::<Vec<_>>()), 2);
    let filling = if settings.missing > 0.0 { "We fill the gaps, and" } else { "We" };
    let (title, heading, caption) = match stage {
        Stage::Data => (
            "Features of different sizes",
            "Two features, as measured".into(),
            "One feature has much larger numbers than the other. Distances between rows would depend almost only on it.".into(),
        ),
        Stage::Mistake => (
            "Scaling on all rows",
            "Two features, scaled".into(),
            format!("{filling} give each feature a mean of 0 and a standard deviation (SD) of 1. This uses every row."),
        ),
        Stage::Scored => (
            "The test rows helped to scale",
            stage.fold_name(data),
            format!("The [test rows](reported) affected the mean and the SD, but their classes did not. {} are predicted right.", right_of_all(data, fold)),
        ),
        Stage::Corrected => (
            "Scale inside the fold",
            stage.fold_name(data),
            format!("Now the [test rows](honest) are left out of the scaling. On average, a row moves {moved} SD from [where it was](reported)."),
        ),
    };
    let figure = rows_figure(stage.figure_id(), "The rows", extent);
    Picture { title, caption, figure: figure.heading(Role::Ink, heading).marks(marks) }
}
