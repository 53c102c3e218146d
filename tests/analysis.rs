//! The workbench's answer: its defaults, its interval, its learners and its predictions.

mod common;

use common::{column, finish, notes, run, session, table, try_run};
use lab::tasks::WorkerCache;
use lab::{Showing, View};
use ml::stats;
use serde_json::{Value as Json, json};
use testing::{assert_close, assert_refused};

fn read(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/tables/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn on(name: &str, settings: Json) -> View {
    try_run("workbench", settings, Some(&read(name))).unwrap()
}

fn words(view: &View, name: &str, heading: &str) -> Vec<String> {
    table(view, name).column(heading).unwrap().iter().map(ToString::to_string).collect()
}

fn summary(view: &View, heading: &str) -> f64 {
    column(view, "summary", heading)[0]
}

fn verdict(view: &View) -> String {
    words(view, "summary", "verdict").remove(0)
}

#[test]
fn a_small_table_is_repeated_five_times_with_the_corrected_interval() {
    let settings = |more: Json| {
        let mut all = json!({ "sample": "diabetes", "learner": "ridge" });
        all.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        run("workbench", all)
    };
    let (view, once) = (settings(json!({})), settings(json!({ "repeats": 1 })));
    let scores = column(&view, "outer", "score");
    assert_eq!((scores.len(), &scores[..5]), (25, &column(&once, "outer", "score")[..]));
    // SciPy's t.ppf(0.975, 24).
    let half = 2.063898561628024 * stats::sd(&scores) * (1.0f64 / 25.0 + 1.0 / 4.0).sqrt();
    let ends = [-half, half].map(|side| stats::mean(&scores) + side);
    assert_close(&[summary(&view, "low"), summary(&view, "high")], &ends, 1e-9, "the interval");
    assert!(verdict(&view) == "better" && view.takeaway.starts_with("Better than the baseline."));

    let in_time_order = settings(json!({ "splitter": "time", "repeats": 5 }));
    assert_eq!(table(&in_time_order, "outer").rows.len(), 5);
    assert!(notes(&in_time_order).contains("nothing is repeated"));
}

#[test]
fn the_inner_loop_chooses_the_learner() {
    let with = |learner| {
        on("clinic.csv", json!({ "learner": learner, "groups": "patient_id", "repeats": 2 }))
    };
    let (both, alone) = (with("logistic,tree"), ["logistic", "tree"].map(with));
    let own = |name: &str| &alone[usize::from(name == "tree")];
    let folds = words(&both, "outer", "learner").into_iter().enumerate();
    let expected: Vec<f64> =
        folds.map(|(at, name)| column(own(&name), "outer", "score")[at]).collect();
    assert_eq!(column(&both, "outer", "score"), expected);
    assert_eq!(
        words(&both, "learners", "learner"),
        ["logistic", "tree", "untuned-linear", "baseline"]
    );
    assert_eq!(
        column(&both, "learners", "nested")[..2],
        alone.each_ref().map(|own| summary(own, "nested"))
    );
    let best = summary(&alone[0], "selected").max(summary(&alone[1], "selected"));
    assert_eq!(summary(&both, "selected"), best);
    assert!(notes(&both).contains("Tuning did not"), "{}", notes(&both));
}

#[test]
fn a_space_finds_its_learners() {
    let tried = |learner: &str, space: Json| {
        let settings = json!({ "learner": learner, "space": space, "repeats": 1, "folds": 2, "outer-folds": 2 });
        words(&on("pipeline-prefix.csv", settings), "candidates", "learner").join(" ")
    };
    assert_eq!(tried("", json!({ "svc__C": [1, 10] })), "svc svc");
    assert_eq!(tried("", json!({ "C": [1] })), "svc");
    assert_eq!(tried("", json!({ "clf__n_neighbors": [1] })), "knn");
    assert_eq!(
        tried("", json!({ "logisticregression__C": [1], "tree__max_depth": [1, 2] })),
        "logistic tree tree"
    );
    assert_eq!(tried("svc,logistic", json!({ "C": [1] })), "svc logistic");
    assert_eq!(tried("tree", json!({ "svc__C": [1, 2], "tree__max_depth": [1] })), "tree");
    let unknown = json!({ "learner": "svc,tree", "space": { "depth": [1] } });
    assert_refused(try_run("workbench", unknown, None), "names \"depth\", but svc has only");
}

#[test]
fn a_rare_class_is_scored_by_roc_auc() {
    let view = on("rare-5pc.csv", json!({ "learner": "logistic", "repeats": 1 }));
    assert_eq!((view.stats[0].label.as_str(), summary(&view, "baseline")), ("Nested ROC AUC", 0.5));
    assert!((0.79..0.85).contains(&summary(&view, "nested")) && verdict(&view) == "better");
}

#[test]
fn a_rare_class_gets_probabilities_and_a_warning_about_the_answers() {
    let settings = json!({ "groups": "patient_id", "repeats": 2, "folds": 3 });
    let cache = WorkerCache::new(Some(read("clinic.csv"))).with_new_rows(read("clinic-new.csv"));
    let view = finish(&mut session("workbench", &settings).unwrap(), &cache).unwrap();
    assert_eq!(words(&view, "learners", "learner")[..2], ["logistic", "boosting"]);
    let risks = column(&view, "new-predictions", "probability-yes");
    assert!(risks.len() == 14 && risks.iter().all(|risk| (0.0..1.0).contains(risk)));
    assert_eq!(column(&view, "learners", "low")[3], 0.5);

    let rare = on("rare-5pc.csv", json!({ "learner": "logistic", "repeats": 1 }));
    assert!(notes(&rare).contains("use its probabilities"), "{}", notes(&rare));
}

#[test]
fn group_folds_are_stratified() {
    let view = on(
        "groups-auc.csv",
        json!({ "learner": "logistic", "groups": "patient", "metric": "roc-auc" }),
    );
    assert!(
        (0.8..0.92).contains(&summary(&view, "nested")) && table(&view, "outer").rows.len() == 25
    );
}

#[test]
fn a_model_with_negative_r2_is_not_recommended() {
    let view = on("panel.csv", json!({ "learner": "ridge", "groups": "country" }));
    assert!(summary(&view, "nested") < 0.0 && ["unclear", "no-better"].contains(&&*verdict(&view)));
}

#[test]
fn f1_must_beat_guessing() {
    let noise = ml::random::RandomState::new(0).permutation(100);
    let line = |row: usize| format!("{}.5,{}\n", noise[row], u8::from(row % 10 < 3));
    let file = format!("x,y\n{}", (0..100).map(line).collect::<String>());
    let settings = json!({ "learner": "tree", "metric": "f1", "space": { "max_depth": [12] } });
    let mut session = session("workbench", &settings).unwrap();
    session.show(Showing { scenes: vec!["answer".into()], sheet: true });
    let view = finish(&mut session, &WorkerCache::new(Some(file.into()))).unwrap();
    let drawn = &session.scenes()[0].view.figures[0].summary;
    assert!(drawn.starts_with("Guessing scores 0.462."), "{drawn}");
    assert!(summary(&view, "nested") > summary(&view, "baseline"));
    assert!(verdict(&view) != "better" && view.takeaway.contains("can score 0.462"));
    assert!(view.takeaway.contains("better than guessing."), "{}", view.takeaway);
}

#[test]
fn a_target_that_was_not_given_is_named() {
    let said =
        |target| notes(&on("year-trend.csv", json!({ "learner": "ridge", "target": target })));
    assert!(said("").contains("No target was given"));
    assert!(!said("year").contains("No target was given"));
}

#[test]
fn folds_and_rungs_fit_the_table() {
    let three_groups =
        run("workbench", json!({ "learner": "ridge", "target": "species", "groups": "year" }));
    assert_eq!(table(&three_groups, "outer").rows.len(), 3);
    assert!(notes(&three_groups).contains("only 3 outer and 2 inner folds"));

    let halving = json!({ "learner": "svc", "strategy": "halving", "trials": 27, "folds": 2, "outer-folds": 2 });
    assert!(summary(&on("halving-70.csv", halving), "nested") > 0.5);

    let three_folds = json!({ "folds": 3, "outer-folds": 3 });
    let refused = try_run("workbench", three_folds, Some(&read("class-of-two.csv")));
    assert_refused(refused, "The rarest class is \"1\", with 2 rows");
}

#[test]
fn the_p_value_counts_the_shuffles_that_did_as_well() {
    for (metric, sign) in [("r2", 1.0), ("rmse", -1.0)] {
        // The target has nothing to do with the year.
        let file: String =
            (0..40).map(|row| format!("{}.5,{}.25\n", row % 7, row * row % 23)).collect();
        let settings =
            json!({ "learner": "ridge", "metric": metric, "permutations": 19, "repeats": 2 });
        let view = try_run("workbench", settings, Some(format!("x,y\n{file}").as_bytes())).unwrap();
        let (null, first_repeat) = (
            column(&view, "permutations", "score"),
            stats::mean(&column(&view, "outer", "score")[..5]),
        );
        let as_good = null.iter().filter(|&&score| sign * score >= sign * first_repeat).count();
        assert!(null.len() == 19 && (1..19).contains(&as_good), "{null:?}");
        assert_eq!(summary(&view, "p-value"), (1 + as_good) as f64 / 20.0);
    }
    let iris = run(
        "workbench",
        json!({ "sample": "iris", "learner": "ridge", "permutations": 39, "repeats": 1 }),
    );
    assert_eq!(summary(&iris, "p-value"), 0.025);
    assert!((stats::mean(&column(&iris, "permutations", "score")) - 1.0 / 3.0).abs() < 0.03);
}

#[test]
fn predictions_are_out_of_fold_and_in_the_files_order() {
    let view = run("workbench", json!({ "target": "sex", "learner": "logistic", "repeats": 2 }));
    let rows = column(&view, "predictions", "row");
    // Penguin 4 has no sex, and is predicted by the final model instead.
    assert!(rows.len() == 333 && rows.is_sorted() && rows[..4] == [1.0, 2.0, 3.0, 5.0]);
    assert_eq!(column(&view, "new-predictions", "row")[..2], [4.0, 9.0]);
    let [actual, predicted] =
        ["actual", "prediction"].map(|name| words(&view, "predictions", name));
    let folds = column(&view, "predictions", "fold");
    let accuracy = |fold: usize| {
        let own = (0..rows.len()).filter(|&row| folds[row] == fold as f64);
        stats::mean(&own.map(|row| f64::from(actual[row] == predicted[row])).collect::<Vec<_>>())
    };
    let first_repeat = &column(&view, "outer", "score")[..5];
    assert_close(&[1, 2, 3, 4, 5].map(accuracy), first_repeat, 1e-12, "each fold's accuracy");
    let male = column(&view, "predictions", "probability-male");
    assert!(male.iter().zip(&predicted).all(|(&share, class)| (share > 0.5) == (class == "male")));
}

#[test]
fn new_rows_are_matched_by_name() {
    let predict = |new_rows: &str| {
        let file: String = (0..30)
            .map(|row| {
                format!("{row}.5,{},{}\n", ["a", "b"][row % 2], 2 * row + 1 + 10 * (row % 2))
            })
            .collect();
        let settings = json!({ "learner": "ridge", "space": { "alpha": [1e-9] }, "repeats": 1 });
        let cache = WorkerCache::new(Some(format!("x,kind,y\n{file}").into()))
            .with_new_rows(new_rows.into());
        finish(&mut session("workbench", &settings).unwrap(), &cache)
    };
    let view = predict("note,kind,x\nfirst,b,100\nsecond,a,1\nthird,c,1\n").unwrap();
    // y is 2x, and 10 more for b. An unseen kind falls halfway.
    assert_close(&column(&view, "new-predictions", "prediction"), &[210.0, 2.0, 7.0], 1e-4, "y");
    assert!(notes(&view).contains("\"kind\" has an unseen category in 1 row"));
    assert_refused(predict("kind,z\na,1\nb,2\n"), "\"x\"");
}

#[test]
fn a_link_of_format_1_keeps_its_one_learner_and_its_folds() {
    let given = vec![("target".into(), "sex".into()), ("groups".into(), "bill_depth_mm".into())];
    let migrated = overtune::links::from_format_1("workbench", given);
    let view = run(
        "workbench",
        migrated.into_iter().map(|(name, text)| (name, Json::from(text))).collect(),
    );
    let explicit = json!({
        "target": "sex", "groups": "bill_depth_mm", "learner": "svc", "splitter": "group", "repeats": 1,
    });
    assert_eq!(table(&view, "outer"), table(&run("workbench", explicit), "outer"));
}
