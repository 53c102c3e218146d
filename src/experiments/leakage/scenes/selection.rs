//! Noise features that match the labels by chance, and test rows that helped to choose them.

use chart::Role;

use super::stage::{Picture, Stage, all_stones, right_of_all, rows_at, test_marks};
use crate::experiments::leakage::first_dataset::FirstDataset;
use crate::experiments::leakage::settings::Settings;
use crate::experiments::parts::rows::rows_figure;

pub fn picture(settings: &Settings, data: &FirstDataset, stage: Stage) -> Picture {
    let (rows, fold) = (rows_at(data, data.layouts[stage as usize].clone()), stage.fold(data));
    let (features, kept) = (settings.features, settings.keep_features.min(settings.features));
    let (all, two) = (text::plural(features, "feature"), features.min(2));
    let (tested, right) = (stage.coloured("test rows"), right_of_all(data, fold));
    let averaged = format!("{}, drawn as two averages", text::plural(kept, "feature"));
    let (title, heading, caption) = match stage {
        Stage::Data => (
            "Nothing but noise",
            format!("The first {two} of {all}"),
            format!(
                "{} rows in two classes, dark and light, with {all} of random numbers. There is nothing to learn.",
                rows.points.len()
            ),
        ),
        Stage::Mistake => (
            "Some features match by chance",
            format!("The best {two} of {all}"),
            "We look at all rows, and find the features that best separate dark from light. Any match is only chance.".into(),
        ),
        Stage::Scored if kept == features => (
            "No feature is left out",
            averaged,
            format!("Every feature is kept, so the {tested} could not affect the choice. {right} are predicted right."),
        ),
        Stage::Scored => (
            "The test rows helped to choose",
            averaged,
            format!("We keep the best {}, and only then split. The {tested} helped to choose, and {right} are predicted right.", text::count(kept)),
        ),
        Stage::Corrected => (
            "Choose inside the fold",
            averaged,
            format!("Now only the training rows choose the features. The {tested} are really new, and {right} are predicted right."),
        ),
    };
    let mut figure = rows_figure(stage.figure_id(), "The rows", rows.extent())
        .heading(Role::Ink, heading)
        .marks([all_stones(&rows)]);
    if stage >= Stage::Scored {
        figure = figure.marks(test_marks(&rows, fold, stage));
    }
    Picture { title, caption, figure }
}
