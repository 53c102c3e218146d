use chart::Shape;
use lab::SceneView;
use proptest::prelude::*;
use serde_json::{Value as Json, json};

use crate::common::{column, notes, run, scene};
use crate::{caption, holds_nine_times_in_ten, numbers};

fn at_step(name: &str, settings: &Json, step: usize) -> SceneView {
    let mut settings = settings.clone();
    settings["step"] = step.into();
    scene("grid-search", name, &settings).unwrap()
}

fn with(settings: &Json, name: &str, value: impl Into<Json>) -> Json {
    let mut settings = settings.clone();
    settings[name] = value.into();
    settings
}

proptest! {
    #![proptest_config(testing::seeded(16))]

    #[test]
    fn sentences_agree_with_their_numbers(
        learner in prop::sample::select(vec!["svc", "logistic", "ridge", "knn", "tree"]),
        dataset in prop::sample::select(vec!["moons", "moons", "iris"]),
        noise in prop_oneof![Just(0.0), Just(0.3)],
        seed in 0..1000u32,
    ) {
        let settings = json!({"learner": learner, "dataset": dataset, "noise": noise, "rows": 70, "folds": 3, "seed": seed});
        let said = |name, step| caption(&at_step(name, &settings, step));
        let view = run("grid-search", settings.clone());
        let [cv, truth, best] = ["selected", "true", "best-true"].map(|name| 100.0 * column(&view, "summary", name)[0]);
        let close = |said: &str, expected: &[f64]| testing::assert_close(&numbers(said), expected, 0.051, said);

        close(&said("map", 0), &[cv]);
        close(&said("truth", 0), &[cv, truth, best - truth][..2 + usize::from(best > truth)]);
        let folds = said("truth", 1);
        prop_assert_eq!([folds.contains("above"), folds.contains("below")], [cv > truth + 1e-6, cv < truth - 1e-6]);

        let (means, errors) = (column(&view, "candidates", "mean"), column(&view, "candidates", "se"));
        let top = ml::stats::argmax(means.iter().copied()).unwrap();
        let others = means.iter().filter(|&&mean| mean >= means[top] - errors[top]).count() - 1;
        close(&said("one-se", 0), &[cv, 100.0 * errors[top]]);
        prop_assert_eq!(numbers(&said("one-se", 1)).iter().sum::<f64>(), others as f64);
        let simplest = run("grid-search", with(&settings, "selection", "one-se"));
        let winner = simplest.takeaway.trim_start_matches("The winner, ").split(", has").next().unwrap();
        let taken = said("one-se", 2).replace('\u{a0}', " ");
        prop_assert!(taken.contains(winner));
        prop_assert!(!notes(&simplest).contains("order of the list"));

        prop_assert_eq!(said("edge", 0).starts_with("The winner has the"), notes(&view).contains("on the edge"));
        let refined = column(&run("grid-search", with(&settings, "refinements", 1)), "summary", "selected")[0];
        prop_assert_eq!(said("edge", 1).contains("CV score rises"), 100.0 * refined > cv + 0.05);
        prop_assert!(!said("edge", 1).contains("CV score falls"));
    }
}

#[test]
fn every_scene_shows_an_unusual_grid() {
    let spaces = [
        json!({"C": [1]}),
        json!({"gamma": ["scale", 1], "C": [1, 1]}),
        json!({"C": [1, 10], "gamma": [1, 3], "kernel": ["rbf", "linear"]}),
        json!([{"kernel": ["linear"]}, {"kernel": ["poly"], "degree": [0, 3], "coef0": [-1, 0]}]),
    ];
    for space in spaces {
        for info in overtune::experiments::experiment("grid-search").unwrap().scenes() {
            let said = caption(
                &scene("grid-search", info.name, &json!({"space": space, "rows": 30})).unwrap(),
            );
            assert!(
                said.ends_with('.') && !said.contains(text::UNKNOWN),
                "{space} {}: {said}",
                info.name
            );
        }
    }
}

#[test]
fn the_cells_that_merge_have_one_score() {
    let tiles =
        |step| match at_step("conditional", &json!({}), step).figures[0].marks[0].shape.clone() {
            Shape::Tiles(tiles) => tiles,
            other => panic!("{other:?}"),
        };
    let (full, merged) = (tiles(0), tiles(1));
    assert_eq!([full.len(), merged.len()], [3 * 3 * 3, 1 + 3 + 3 * 3]);
    for cell in full {
        let covers = |edges: [f64; 4]| {
            [0, 2]
                .iter()
                .all(|&at| edges[at] <= cell.edges[at] && cell.edges[at + 1] <= edges[at + 1])
        };
        let own = merged.iter().find(|tile| covers(tile.edges)).unwrap();
        assert_eq!((&own.text, own.fill), (&cell.text, cell.fill));
    }
}

#[test]
fn gamma_underfits_at_one_end_and_overfits_at_the_other() {
    holds_nine_times_in_ten("the best gamma is at neither end", 20, |seed| {
        let settings =
            json!({"space": {"C": [10], "gamma": [0.01, 0.1, 1, 10, 100]}, "seed": seed});
        let means = column(&run("grid-search", settings), "candidates", "mean");
        means[1..4].iter().any(|&mean| mean > means[0].max(means[4]))
    });
}

#[test]
fn extending_the_narrow_grid_finds_a_better_model() {
    holds_nine_times_in_ten("the winner is on the edge", 20, |seed| {
        caption(&at_step("edge", &json!({"seed": seed}), 0)).starts_with("The winner has the")
    });
    let extended = caption(&at_step("edge", &json!({}), 1));
    assert!(
        extended.contains("past the edge") && extended.contains("true score rises"),
        "{extended}"
    );
}

#[test]
fn the_script_applies_the_selection_rule() {
    let script = |rule| {
        crate::common::session("grid-search", &json!({"selection": rule}))
            .unwrap()
            .python()
            .unwrap()
    };
    assert!(script("one-se").contains("refit = simplest") && !script("best").contains("simplest"));
}
