//! The lessons that take a table, on tables of every kind.

use chart::Shape;
use lab::tasks::WorkerCache;
use lab::{STEP, Session, View, caption};
use overtune::experiments::experiment;
use rayon::prelude::*;
use serde_json::{Value as Json, json};

use crate::common::{column, finish, session, try_run};
use crate::flaws::{Flaws, figure_texts};
use crate::{all_scenes, given, quick, with};

const LESSONS: [&str; 3] = ["cross-validation", "grid-search", "nested-cv"];

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/tables/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// These columns of 60 made-up rows, and a target of two classes.
fn made_up(columns: usize) -> Vec<u8> {
    let row = |row: usize| {
        let values: Vec<f64> = (1..=columns).map(|at| ((row * at) as f64 * 1.7).sin()).collect();
        let class = if values[0] + (row as f64).cos() > 0.0 { "yes" } else { "no" };
        values.iter().map(|value| format!("{value:.4},")).collect::<String>() + class + "\n"
    };
    let header: String = (0..columns).map(|at| format!("x{at},")).collect();
    (header + "target\n" + &(0..60).map(row).collect::<String>()).into()
}

fn shown(name: &str, settings: &Json, cache: &WorkerCache) -> (Session, View) {
    let mut session = session(name, settings).unwrap();
    session.show(all_scenes(session.experiment(), true));
    let view = finish(&mut session, cache).unwrap_or_else(|error| panic!("{name}: {error}"));
    (session, view)
}

#[test]
fn every_scene_is_whole_and_claims_no_truth() {
    let tables = [
        (
            file("clinic.csv"),
            json!({"target": "readmit_30d", "groups": "patient_id", "learner": "tree"}),
            false,
        ),
        (file("houses.csv"), json!({"target": "price"}), false),
        (file("grade-0-19.csv"), json!({"task": "classification", "learner": "knn"}), false),
        (made_up(1), json!({}), false),
        (made_up(2), json!({}), true),
    ];
    let cases: Vec<_> =
        LESSONS.iter().flat_map(|name| tables.iter().map(move |own| (name, own))).collect();
    let flaws = Flaws::default();
    cases.par_iter().for_each(|&(name, (table, own, has_boundary))| {
        let lesson = experiment(name).unwrap();
        let settings =
            given(own).into_iter().fold(quick(lesson), |all, (key, value)| with(all, &key, value));
        let cache = WorkerCache::new(Some(table.clone()));
        let (mut session, view) = shown(name, &settings, &cache);
        flaws.check(&session, &view, true);
        flaws.require(!session.python().unwrap().contains("= ..."), name, "leaves a blank");

        let mut draws_boundary = false;
        session.show(all_scenes(lesson, false));
        for step in [0, 1, 2, 7, 11, 100] {
            session.configure(&given(&with(settings.clone(), STEP, json!(step)))).unwrap();
            let view = finish(&mut session, &cache).unwrap();
            for scene in session.scenes() {
                flaws.check_scene(lesson, scene, &view, true);
                let figures = &scene.view.figures;
                let mut marks = figures.iter().flat_map(|figure| &figure.marks);
                draws_boundary |= marks.any(|mark| matches!(mark.shape, Shape::Regions(_)));
                let texts = figures.iter().flat_map(figure_texts);
                // The Next button of the scene before says the title that is declared.
                let words = [scene.info.title.into(), caption::plain(&scene.view.caption)];
                let button = scene.view.primary.iter().map(|action| action.label.clone());
                for text in texts.chain(words).chain(scene.view.title.clone()).chain(button) {
                    let denies = ["not known", "no boundary"].map(|own| text.contains(own));
                    let claims = text.contains("true")
                        || text.contains("truly")
                        || (text.contains("boundary") && !has_boundary);
                    flaws.require(!claims || denies.contains(&true), name, text);
                }
            }
        }
        flaws.require(
            draws_boundary == *has_boundary,
            name,
            format!("is wrong to draw or not to draw a boundary for {own}"),
        );
    });
    flaws.assert_none();
}

#[test]
fn the_folds_on_show_average_to_the_cv_score() {
    for (name, target) in [("clinic.csv", "readmit_30d"), ("houses.csv", "price")] {
        let settings = json!({"target": target, "smoothness": 3});
        let (session, view) =
            shown("cross-validation", &settings, &WorkerCache::new(Some(file(name))));
        let folds = session.scenes().iter().find(|scene| scene.info.name == "folds").unwrap();
        let mean = text::percent(column(&view, "curve", "cv")[3], 1).replace(".0%", "%");
        assert!(folds.view.caption.contains(&mean), "{mean}: {}", folds.view.caption);
        assert!(column(&view, "curve", "true").iter().all(|score| score.is_nan()));
    }
}

#[test]
fn settings_that_do_not_suit_are_refused_with_a_button() {
    let houses = file("houses.csv");
    let cases = [
        (json!({"target": "price", "learner": "svc"}), Some(&houses), "needs classes"),
        (json!({"target": "cost"}), Some(&houses), "not a column"),
        (json!({"target": "price", "rows": 50}), Some(&houses), "only for simulated rows"),
        (json!({"target": "price"}), None, "there is none"),
    ];
    for name in LESSONS {
        for (settings, table, cause) in &cases {
            let error = try_run(name, settings.clone(), table.map(|own| &own[..])).unwrap_err();
            assert!(error.to_string().contains(cause), "{name}: {error}");
            let (session, _) = shown(name, settings, &WorkerCache::new(table.cloned()));
            assert!(!session.scenes()[0].view.buttons.is_empty(), "{name} {settings}");
            assert_eq!(session.python().unwrap_err(), error);
        }
    }
}

#[test]
fn without_a_table_its_controls_are_hidden() {
    for name in LESSONS {
        let lesson = experiment(name).unwrap();
        let view = try_run(name, quick(lesson), None).unwrap();
        for setting in lesson.settings().iter().filter(|setting| setting.about_table) {
            let hint = view.hints.iter().find(|hint| hint.setting == setting.name);
            assert!(hint.is_some_and(|hint| hint.hidden), "{name}: {}", setting.name);
        }
    }
}
