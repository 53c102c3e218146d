//! The workbench against scikit-learn, and as a new user meets it.

mod common;

use common::{column, finish, notes, run, session, table, try_run};
use lab::tasks::WorkerCache;
use lab::{Session, View};
use ml::data::Bundled;
use overtune::experiments::experiment;
use serde_json::{Value as Json, json};
use testing::{assert_close, assert_refused, fixture, items, number, numbers};

fn on(file: &str, settings: Json) -> lab::Result<View> {
    try_run("workbench", settings, Some(file.as_bytes()))
}

/// The session and its view before Run is pressed.
fn before_run(file: &str, settings: &[(&str, &str)]) -> (Session, View) {
    let mut session = Session::new(experiment("workbench").unwrap());
    let given: Vec<_> = settings.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    session.configure(&given).unwrap();
    let view = finish(&mut session, &WorkerCache::new(Some(file.into()))).unwrap();
    (session, view)
}

/// A feature that follows the labels, which are given by row.
fn labelled(rows: usize, label: impl Fn(usize) -> &'static str) -> String {
    let line = |row| format!("{}.5,{}\n", row % 7 + 3 * label(row).len(), label(row));
    format!("x,kind\n{}", (0..rows).map(line).collect::<String>())
}

#[test]
fn every_learner_agrees_with_scikit_learn_on_real_tables() {
    for case in items(&fixture("workbench")) {
        let (settings, context) = (&case["settings"], &case["settings"].to_string());
        let file = Bundled::named(settings["sample"].as_str().unwrap()).unwrap().csv;
        let mut settings = settings.clone();
        settings["repeats"] = 1.into();
        if settings.get("groups").is_some() {
            settings["splitter"] = "group".into();
        }
        let view = on(file, settings).unwrap();
        let outer = numbers(&case["outer"]);
        let nested = outer.iter().sum::<f64>() / outer.len() as f64;
        assert_close(&column(&view, "candidates", "mean"), &numbers(&case["means"]), 1e-9, context);
        assert_close(&column(&view, "outer", "score"), &outer, 1e-9, context);
        let summary = ["selected", "nested", "baseline", "fits"]
            .map(|name| column(&view, "summary", name)[0]);
        let expected =
            [number(&case["selected"]), nested, number(&case["baseline"]), number(&case["fits"])];
        assert_close(&summary, &expected, 1e-9, context);
    }
}

#[test]
fn every_strategy_runs_with_every_splitter_and_estimate() {
    for strategy in ["grid", "refine", "random", "sobol", "halving", "hyperband", "bayesian"] {
        for (splitter, estimate) in ["stratified", "plain", "stratified-group", "group", "time"]
            .into_iter()
            .flat_map(|splitter| [(splitter, "nested"), (splitter, "holdout")])
        {
            let settings = json!({
                "target": "sex", "groups": "bill_depth_mm", "learner": "ridge", "trials": 6,
                "strategy": strategy, "splitter": splitter, "estimate": estimate, "folds": 3,
                "outer-folds": 2, "first-rung": 90, "selection": "one-se", "repeats": 1,
            });
            let view = run("workbench", settings.clone());
            let outer = column(&view, "outer", "score");
            assert_eq!(outer.len(), if estimate == "nested" { 2 } else { 1 }, "{settings}");
            assert!(outer.iter().all(|score| (0.3..=1.0).contains(score)), "{settings}: {outer:?}");
            let [low, high] = ["low", "high"].map(|end| column(&view, "summary", end)[0]);
            assert!(low < high, "{settings}");
        }
    }
}

#[test]
fn nothing_is_fitted_until_run_is_pressed_and_the_count_comes_first() {
    let file = Bundled::named("penguins").unwrap().csv;
    let (mut session, view) = before_run(file, &[("learner", "svc"), ("repeats", "1")]);
    assert!(session.advance().unwrap().1.held);
    assert!(view.takeaway.contains("606 fits"));
    assert_eq!(column(&view, "columns", "missing"), [0., 2., 2., 2., 2., 11., 0., 0.]);
    assert_eq!(column(&view, "classes", "rows"), [152.0, 68.0, 124.0]);
    session.start();
    let view = finish(&mut session, &WorkerCache::new(Some(file.into()))).unwrap();
    assert_eq!(column(&view, "summary", "fits"), [606.0]);
    assert_eq!(view.stats[0].label, "Nested accuracy");
    assert!(notes(&view).contains("not report that score"));
}

#[test]
fn a_refusal_comes_with_buttons_that_remove_it() {
    let two = labelled(40, |row| ["ill", "healthy"][row % 2]);
    let many = labelled(20_002, |row| ["ill", "healthy"][row % 2]);
    for (file, settings, words) in [
        (two.replacen("\n9.5,", "\nabout 9,", 1), vec![], "Row 2, column \"x\""),
        (
            "x,y\n\"1,234\",a\n\"2,500\",b\n".to_string() + &"7,a\n8,b\n".repeat(20),
            vec![],
            "Set \"decimal\" to point or comma",
        ),
        (
            "x,y\n".to_string() + &"01/02/2024,a\n03/04/2024,b\n".repeat(20),
            vec![],
            "Set \"dates\" to day-first or month-first",
        ),
        (two.replacen("\n9.5,", "\n9.5,1,", 1), vec![], "set \"ragged\" to skip such rows"),
        (two.clone(), vec![("ignore", "z")], "\"ignore\" names \"z\", which is not a column"),
        (two.clone(), vec![("task", "regression")], "holds words"),
        (two.clone(), vec![("metric", "f1")], "\"healthy\" or \"ill\""),
        (two.clone(), vec![("metric", "rmse")], "needs a quantity"),
        (two.clone(), vec![("target", "x"), ("learner", "svc")], "needs classes"),
        (many, vec![("learner", "svc")], "the limit for svc is 20,000"),
    ] {
        let (mut session, view) = before_run(&file, &settings);
        assert!(view.notes[0].text.contains(words), "{}", notes(&view));
        assert!(!session.advance().unwrap().1.held && !view.hints.is_empty());
        let (name, value) = &view.notes[0].actions[0].patch[0];
        let (mut fixed, _) = before_run(&file, &[&settings[..], &[(name, value)]].concat());
        assert!(fixed.advance().unwrap().1.held, "{words}");
        session.start();
        assert_refused(session.advance(), words);
    }
}

#[test]
fn a_table_past_a_limit_still_has_its_python() {
    let file = labelled(250_002, |row| if row < 200_000 { "a" } else { "bb" });
    let (session, view) = before_run(&file, &[]);
    assert!(view.notes[0].text.contains("more than 250,000 rows"));
    let script = session.python().unwrap();
    assert!(script.contains("y = table[\"kind\"]") && !script.contains(".sample("), "{script}");
    let values: Vec<usize> = (1..=60).collect();
    let space = json!({ "max_depth": values, "min_samples_leaf": values });
    let settings = json!({ "learner": "tree", "space": space });
    assert_refused(try_run("workbench", settings, None), "108,006 fits");
}

#[test]
fn the_positive_class_is_one_or_true_and_otherwise_asked_for() {
    let f1 = |labels: [&'static str; 2], positive: &str| {
        let rows = (0..40)
            .map(|row| format!("{}.5,{}\n", row % 9, labels[usize::from(row % 9 > 5 || row == 1)]));
        let settings = json!({ "metric": "f1", "positive": positive, "learner": "ridge" });
        column(
            &on(&format!("x,y\n{}", rows.collect::<String>()), settings).unwrap(),
            "summary",
            "nested",
        )
    };
    let expected = f1(["no", "yes"], "Yes");
    assert_eq!(
        [f1(["0", "1"], ""), f1(["-1", "1.0"], ""), f1(["FALSE", "TRUE"], "")],
        [&expected; 3].map(Clone::clone)
    );
    assert_ne!(f1(["0", "1"], "0"), expected);
}

#[test]
fn what_cannot_be_scored_is_an_error_and_what_is_rare_a_warning() {
    let rare = labelled(30, |row| if row < 3 { "rare" } else { "a" });
    let five_folds = |metric| json!({ "learner": "logistic", "metric": metric, "outer-folds": 5 });
    assert!(
        notes(&on(&rare, five_folds("accuracy")).unwrap())
            .contains("Class \"rare\" has only 3 rows")
    );
    assert_refused(on(&rare, five_folds("roc-auc")), "ROC AUC is undefined");
    let knn = |ks: &[usize]| {
        let space = json!({ "n_neighbors": ks });
        json!({ "learner": "knn", "space": space, "folds": 2, "outer-folds": 2 })
    };
    let apart = "x,y\n0,0\n1,0\n2,0\n3,0\n10,1\n11,1\n12,1\n13,1\n";
    assert_refused(on(apart, knn(&[7, 9])), "Every candidate failed");
    let view = on(apart, knn(&[7, 1, 3])).unwrap();
    assert_close(&column(&view, "candidates", "mean"), &[f64::NAN, 1.0, 1.0], 0.0, "means");
    assert!(view.stats[3].detail.ends_with('1'));
    assert!(notes(&view).contains("n_neighbors = 7") && notes(&view).contains("ties with"));
}

#[test]
fn row_numbers_and_shared_subjects_do_not_pass_for_skill() {
    let shuffled = ml::random::RandomState::new(0).permutation(1000);
    let noise = |key: usize| shuffled[key];
    let line = |row: usize| {
        format!(
            "{row},s{},{}.5,{}.{}1,{}\n",
            row / 5,
            noise(row / 5),
            noise(row / 5 + 99),
            row % 5,
            row / 75
        )
    };
    let file = format!("n,subject,a,b,label\n{}", (0..150).map(line).collect::<String>());
    let settings =
        |groups| json!({ "learner": "knn", "space": { "n_neighbors": [1, 3] }, "groups": groups });
    let (leaky, grouped) =
        (on(&file, settings("")).unwrap(), on(&file, settings("subject")).unwrap());
    assert!(
        notes(&leaky).contains("Left out: \"n\" (row numbers)")
            && notes(&leaky).contains("one subject's rows")
    );
    assert_eq!(column(&leaky, "summary", "nested"), [1.0]);
    // The inner loop is grouped too, or the winner's own score would be perfect.
    assert!(["selected", "nested"].iter().all(|name| column(&grouped, "summary", name)[0] < 0.7));
}

#[test]
fn names_and_labels_stay_text_in_the_python() {
    let file = labelled(40, |row| ["\"a\"\")#\"", "b\\"][row % 2])
        .replace("x,kind", "{sign} = ...,\"\"\"\"\"\"\"\nexit()\"");
    let mut session =
        session("workbench", &json!({ "metric": "f1", "positive": "a\")#" })).unwrap();
    let view = finish(&mut session, &WorkerCache::new(Some(file.into()))).unwrap();
    assert_eq!(table(&view, "columns").rows[1][0], "\"\"\" exit()".into());
    let script = session.python().unwrap();
    for line in [
        r#"quantities = ["{sign} = ..."]"#,
        r#"y = table["\"\"\" exit()"]"#,
        r##"pos_label="a\")#")"##,
    ] {
        assert!(script.contains(line), "{line} is not in\n{script}");
    }
}

#[test]
fn a_fold_with_one_class_names_it() {
    let file = labelled(30, |row| if row == 0 { "rare" } else { "a" });
    assert_refused(
        on(&file, json!({})),
        "only the class \"a\" to train on. The rarest class is \"rare\", with 1 row",
    );
}

#[test]
fn the_python_names_every_column_of_a_header_that_r_wrote_a_cell_short() {
    let rows = (1..=30).map(|row| format!("\"{row}\" {}.5 \"k{}\"\n", row % 7, row % 2));
    let (session, _) = before_run(&format!("\"x\" \"kind\"\n{}", rows.collect::<String>()), &[]);
    let script = session.python().unwrap();
    assert!(script.contains(r#"names = ["column 1", "x", "kind"]"#), "{script}");
}
