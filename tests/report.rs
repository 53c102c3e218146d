//! The workbench's report: what it says, and what it must never hold.

mod common;

use common::{column, finish, session};
use lab::View;
use lab::tasks::WorkerCache;
use ml::random::RandomState;
use serde_json::{Value as Json, json};

fn report_on(file: &str, settings: Json) -> (String, View) {
    let mut session = session("workbench", &settings).unwrap();
    let view = finish(&mut session, &WorkerCache::new(Some(file.into()))).unwrap();
    (overtune::workbench::report(session.settings(), session.jobs()).unwrap(), view)
}

fn assert_says(report: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(report.contains(phrase), "the report lacks: {phrase}");
    }
}

/// Every cell is marked: words start with "zq", and numbers have 7319 among their digits. There is
/// a missing-value code, a stray spelling, and subjects in the start of a name.
fn marked_table(seed: u32) -> String {
    let mut random = RandomState::new(seed);
    let mut file = String::from("name,site,dose,weight,response\n");
    let effects: Vec<u64> = (0..20).map(|_| random.below(40)).collect();
    for row in 0..120 {
        let (subject, dose) = (row / 6, random.below(50));
        let weight = 50 + subject;
        let response = 2 * dose + 3 * effects[subject] + random.below(5);
        let dose = if row % 30 == 7 { "97319".into() } else { format!("{dose}.7319") };
        let site = if row == 3 { "ZQnorth" } else { ["zqnorth", "zqsouth"][row % 2] };
        file += &format!("zq{subject}_{},{site},{dose},{weight}.7319,{response}.7319\n", row % 6);
    }
    file
}

#[test]
fn no_cell_and_no_point_for_a_row_is_in_it() {
    for (seed, missing) in [(0, ""), (1, "dose=97319")] {
        let settings =
            json!({"target": "response", "learner": "ridge", "repeats": 1, "missing": missing});
        let (report, view) = report_on(&marked_table(seed), settings);
        let notes = common::notes(&view);
        assert!(notes.contains("zq") || notes.contains("7319"), "the page quotes cells: {notes}");
        // Coordinates are in tags, and any digits can occur in them.
        let text: String =
            report.split('<').filter_map(|tag| Some(tag.split_once('>')?.1)).collect();
        assert!(!report.to_lowercase().contains("zq") && !text.replace(',', "").contains("7319"));
        assert!(report.matches("<circle").count() < 60, "it has a dot for each row");
        assert_says(&report, &["<th scope=\"row\">dose", "Each tile counts rows"]);
    }
}

#[test]
fn names_stay_text_and_nothing_is_fetched() {
    let mut file = String::from("<img src=x>,</title><script>a()</script>\n");
    for row in 0..40 {
        let class = ["</text></svg><b>&amp;", "<i onclick=a()>"][row % 2];
        file += &format!("{}.5,{class}\n", row * 7 % 11 + row % 2 * 4);
    }
    let (report, _) = report_on(
        &file,
        json!({"learner": "logistic", "repeats": 1, "metric": "f1",
        "positive": "<i onclick=a()>", "target": "</title><script>a()</script>"}),
    );
    for markup in ["<script", "<img", "<b>", "<i ", "href", "url(", "@import"] {
        assert!(!report.contains(markup), "{markup}");
    }
    assert_says(&report, &["&lt;img src=x&gt;", "&lt;i onclick=a()&gt;", "default-src 'none'"]);
    assert_eq!(report.matches("<svg").count(), report.matches("</svg>").count());
}

#[test]
fn the_methods_follow_the_run() {
    let mut file = String::from("clinic,age,smoker,ill\n");
    let mut random = RandomState::new(2);
    for row in 0..63 {
        let age = 30 + random.below(40);
        let ill =
            if row >= 60 { "" } else { ["no", "yes"][usize::from(age + random.below(20) > 60)] };
        let age = if row == 5 { String::new() } else { age.to_string() };
        file +=
            &format!("c{},{age},{},{ill}\n", row % 4, ["often", "never"][random.below(2) as usize]);
    }
    let (nested, view) = report_on(
        &file,
        json!({
            "target": "ill", "groups": "clinic", "learner": "logistic,knn", "repeats": 2, "folds": 2,
            "space": {"logistic__C": [0.5, 2], "knn__n_neighbors": [3]}, "permutations": 4, "seed": 9,
        }),
    );
    let summary = |name| column(&view, "summary", name)[0];
    let [mean, low, high] = ["nested", "low", "high"].map(|name| text::fixed(summary(name), 3));
    assert_says(
        &nested,
        &[
            &format!("{mean} (95% interval {low} to {high})"),
            &format!("took {} fits, with seed 9", text::whole(summary("fits"))),
            &format!("p = {}", text::short(summary("p-value"))),
            "2 features, on 60 rows",
            "3 rows with no target",
            "(mean imputation of missing numbers, one-hot encoding and standardisation)",
            "(C: 0.5, 2)",
            "(n_neighbors: 3)",
            "stratified 2-fold cross-validation grouped by \"clinic\", and",
            // Four groups allow no more.
            "stratified 4-fold cross-validation grouped by \"clinic\" as the outer loop, repeated 2 times",
            "4 permutations",
            "Nadeau, C.",
            "Ojala, M.",
        ],
    );
    assert!(!nested.contains("Bergstra"));

    let (holdout, _) = report_on(
        &file,
        json!({
            "target": "ill", "learner": "tree", "estimate": "holdout", "strategy": "random",
            "trials": 3, "scale": false, "selection": "one-se",
        }),
    );
    let phrases =
        ["a stratified hold-out of 25%", "jackknife", "No permutation test", "Bergstra, J."];
    assert_says(&holdout, &phrases);
    assert_says(&holdout, &["within one standard error", "max_depth: whole numbers from"]);
    for absent in ["Nadeau", "Ojala", "nested cross", "standardisation"] {
        assert!(!holdout.contains(absent), "{absent}");
    }
}

#[test]
fn there_is_none_until_the_run_has_finished() {
    let mut session = session("workbench", &json!({"learner": "logistic"})).unwrap();
    session.hold();
    finish(&mut session, &WorkerCache::default()).unwrap();
    assert_eq!(overtune::workbench::report(session.settings(), session.jobs()), None);
}
