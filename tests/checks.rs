//! The workbench's checks on made-up files: what they name, and what their buttons do.

mod common;

use common::{column, finish, notes, table, try_run};
use lab::tasks::WorkerCache;
use lab::{Session, View};
use ml::data::BUNDLED;
use ml::random::Generator;
use overtune::experiments::experiment;
use serde_json::{Value as Json, json};

/// A file and its settings, as on the page before Run is pressed.
struct Page {
    file: Vec<u8>,
    settings: Json,
    view: View,
}

impl Page {
    fn new(file: impl Into<Vec<u8>>, settings: Json) -> Self {
        let file = file.into();
        let mut session = Session::new(experiment("workbench").unwrap());
        let given: Vec<_> = settings.as_object().unwrap().clone().into_iter().collect();
        session.configure(&given).unwrap();
        let view = finish(&mut session, &WorkerCache::new(Some(file.clone()))).unwrap();
        Self { file, settings, view }
    }

    fn of(name: &str, settings: Json) -> Self {
        Self::new(std::fs::read(format!("tests/tables/{name}.csv")).unwrap(), settings)
    }

    fn press(&self, label: &str) -> Self {
        let mut actions = self.view.notes.iter().flat_map(|note| &note.actions);
        let action = actions.find(|action| action.label.starts_with(label)).expect(label);
        let mut settings = self.settings.clone();
        action.patch.iter().for_each(|(name, value)| settings[name] = value.as_str().into());
        Self::new(self.file.clone(), settings)
    }

    /// Each check as "status kind column".
    fn checks(&self) -> Vec<String> {
        let rows = table(&self.view, "checks").rows.iter();
        rows.map(|row| format!("{} {} {}", row[2], row[0], row[1])).collect()
    }

    fn is_open(&self) -> bool {
        self.checks().iter().any(|check| check.starts_with("open"))
    }

    fn scores(&self) -> [f64; 2] {
        ["score", "other-score"].map(|name| column(&self.view, "checks", name)[0])
    }

    /// The verdict and the estimate of a short run.
    fn run(&self, learner: &str) -> (String, f64) {
        let mut settings = self.settings.clone();
        (settings["learner"], settings["repeats"]) = (learner.into(), 1.into());
        let view = try_run("workbench", settings, Some(&self.file)).unwrap();
        let verdict = table(&view, "summary").column("verdict").unwrap()[0].to_string();
        (verdict, column(&view, "summary", "nested")[0])
    }
}

fn csv(header: &str, rows: usize, mut line: impl FnMut(usize) -> String) -> String {
    format!("{header}\n{}", (0..rows).map(|row| line(row) + "\n").collect::<String>())
}

#[test]
fn a_leak_is_suspect_until_it_is_left_out_or_accepted() {
    for (file, name) in [("leak-sign", "change"), ("leak-rising-id", "specimen")] {
        let page = Page::of(file, json!({}));
        assert_eq!(page.checks(), [format!("open leak {name}")]);
        let [with, without] = page.scores();
        assert!(with > 0.95 && without < 0.6, "{with} {without}");
        let text = notes(&page.view);
        assert!(
            text.contains(&format!("with this column alone and {without:.3} with all")),
            "{text}"
        );
        assert_eq!(page.run("ridge").0, "suspect");

        let fixed = page.press(&format!("Leave out \"{name}\""));
        assert!(fixed.checks().is_empty() && fixed.run("ridge").1 < 0.6);
        let accepted = page.press("It is known in advance: keep it");
        assert_eq!(accepted.checks(), [format!("accepted leak {name}")]);
        assert_eq!(accepted.run("ridge").0, "better");
    }
}

#[test]
fn two_copies_of_a_quantity_are_left_out_together() {
    let mut random = Generator::new(0);
    let file = csv("a,dollars,logged,y", 100, |_| {
        let (a, y) = (random.normal(), random.normal().exp());
        format!("{a:.2},{:.3},{:.3},{y:.3}", 1.1 * y, y.ln())
    });
    let page = Page::new(file, json!({ "metric": "rmse" }));
    let mut checks = page.checks();
    checks.sort();
    assert_eq!(checks, ["open leak dollars", "open leak logged"]);
    assert!(page.scores()[0] < 0.1 * page.scores()[1]);
    assert!(page.press(&page.view.notes[0].actions[0].label).checks().is_empty());
}

#[test]
fn amounts_that_are_zero_for_one_class_are_leaks_and_not_subjects() {
    for decimals in [0, 3] {
        let mut random = Generator::new(0);
        let file = csv("a,spent,ratio,y", 400, |row| {
            let (a, is_granted) = (random.normal(), row % 4 != 0);
            let is_spent = is_granted && row % 70 != 1;
            let spent = if is_spent { 100.0 * (0.5 * random.normal()).exp() } else { 0.0 };
            let ratio = (spent + 1.0) / (0.3 * random.normal()).exp();
            format!("{a:.2},{spent:.decimals$},{ratio:.4},{is_granted}")
        });
        let page = Page::new(file, json!({}));
        let mut checks = page.checks();
        checks.retain(|check| check.starts_with("open"));
        checks.sort();
        assert_eq!(checks, ["open leak ratio", "open leak spent"]);
        assert!(page.press("Leave out").checks().is_empty());
    }
}

#[test]
fn numbered_runs_are_named_before_their_attributes_and_the_order() {
    let (own, mut random) = (Generator::new(1).normals(120), Generator::new(2));
    let growth = csv("week,animal,feed,y", 480, |row| {
        let (week, animal) = ((row % 12) as f64, row / 12);
        let y = week * (3.0 + 1.3 * own[animal]) + 0.3 * random.normal();
        format!("{week},{animal},{},{y:.2}", animal / 10)
    });
    assert_eq!(Page::new(growth, json!({})).checks(), ["open subjects animal"]);
    let visits = csv("start,age,person,visit,y", 240, |row| {
        let person = row / 4;
        let (start, age) = (person * 7 % 15, 20 + person * 7 % 23);
        let y = own[start] + 0.6 * own[60 + person] + 0.1 * random.normal();
        format!("{start},{age},{person},{},{y:.2}", row % 4)
    });
    assert_eq!(Page::new(visits, json!({})).checks()[0], "open subjects person");
}

#[test]
fn the_years_of_one_series_are_not_subjects() {
    let (mut random, mut walks) = (Generator::new(3), [0.0; 4]);
    let file = csv("year,a,b,c,y", 240, |row| {
        walks = walks.map(|walk| walk + random.normal());
        format!("{},{}", 2000 + row / 12, walks.map(|walk| format!("{walk:.2}")).join(","))
    });
    assert_eq!(Page::new(file, json!({})).checks(), ["open order (row order)"]);
}

#[test]
fn only_a_number_like_a_code_is_called_one() {
    let text = |far: f32, weight: f64| {
        let mut random = Generator::new(0);
        let file = csv("a,b,y", 100, |row| {
            let (a, b) = (random.normal(), random.normal());
            let cell = if row % 10 == 3 { far.into() } else { a };
            format!("{cell},{b:.2},{:.2}", weight * a + b + 0.3 * random.normal())
        });
        notes(&Page::new(file, json!({})).view)
    };
    let (code, other) = (text(999.9, 2.0), text(48.9, 2.0));
    assert!(code.contains("It is 999.9 in") && code.contains("often a code"), "{code}");
    assert!(other.contains("It is 48.9 in") && !other.contains("often a code"), "{other}");
    assert!(!text(48.9, 0.0).contains("unusual"));
}

#[test]
fn subjects_are_found_whatever_marks_them() {
    for (file, settings, name) in [
        ("patient-number", json!({}), "patient_number"),
        ("subject-in-name", json!({}), "name"),
        ("two-ids", json!({}), "patient_id"),
        ("two-ids", json!({ "groups": "visit_id" }), "patient_id"),
        ("two-ids", json!({ "groups": "patient_id", "splitter": "plain" }), "patient_id"),
    ] {
        let page = Page::of(file, settings);
        assert_eq!(page.checks()[0], format!("open subjects {name}"));
        let [shuffled, together] = page.scores();
        assert!(shuffled > 0.8 && together < 0.65, "{file}: {shuffled} {together}");
        let grouped = page.press("Predict a new");
        assert_eq!(grouped.checks(), [format!("note groups {name}")]);
        assert!(["unclear", "no-better"].contains(&grouped.run("knn").0.as_str()), "{file}");
    }
    let text = notes(&Page::of("subject-in-name", json!({})).view);
    assert!(text.contains("such as \"rec_S01\" in \"rec_S01_1\""), "{text}");
}

#[test]
fn the_first_digits_of_a_number_can_be_grouped_by() {
    let (centres, mut random) = (Generator::new(1).normals(200), Generator::new(2));
    let file = csv("code,a,b,c,y", 200, |row| {
        let own = &centres[row / 4 * 4..];
        let [a, b, c] = [0, 1, 2].map(|at| own[at] + 0.1 * random.normal());
        format!("{},{a:.2},{b:.2},{c:.2},{}", (100 + row / 4) * 100 + row % 4, own[3] > 0.0)
    });
    let page = Page::new(file, json!({}));
    assert_eq!(page.checks(), ["open subjects code"]);
    let text = notes(&page.press("Predict a new").view);
    assert!(text.contains("each of its 50 groups"), "{text}");
}

#[test]
fn a_panel_shows_both_scores_and_asks_which_is_meant() {
    let page = Page::of("panel", json!({}));
    assert_eq!(page.checks(), ["open subjects country"]);
    assert!(page.scores()[0] > 0.95 && page.scores()[1] < 0.0);
    assert!(notes(&page.view).contains("Which do you want to predict"));

    let grouped = page.press("Predict a new");
    assert_eq!(grouped.checks(), ["note groups country"]);
    assert!(grouped.scores()[0] < 0.0 && grouped.scores()[1] > 0.95);
    let (verdict, score) = grouped.run("ridge");
    assert!(
        ["unclear", "no-better"].contains(&verdict.as_str()) && score < 0.0,
        "{verdict} {score}"
    );
    for page in [page, grouped] {
        let (verdict, score) = page.press("Predict more rows of a known").run("ridge");
        assert!(verdict == "better" && score > 0.95, "{verdict} {score}");
    }
}

#[test]
fn wrong_cells_are_named_and_can_be_read_as_missing() {
    for (file, name, cells, cleaned) in [
        ("missing-code-999", "age", "has 20 unusual cells. It is 999 in data rows 5, ", 0.75),
        ("one-outlier", "a", "has 1 unusual cell. It is 400 in data row ", 0.8),
    ] {
        let page = Page::of(file, json!({}));
        assert_eq!(page.checks(), [format!("open cells {name}")]);
        assert!(notes(&page.view).contains(cells), "{}", notes(&page.view));
        assert!(page.scores()[0] < 0.3 && page.scores()[1] > cleaned, "{:?}", page.scores());
        let fixed = page.press("Read such cells as missing");
        assert!(fixed.checks().is_empty() && fixed.run("ridge").1 > cleaned);
    }
}

#[test]
fn a_code_in_the_target_drops_its_rows() {
    let mut random = Generator::new(0);
    let file = csv("a,y", 100, |row| {
        let a = random.normal();
        format!("{a:.2},{:.1}", if row % 20 == 3 { -99.0 } else { 2.0 * a + random.normal() })
    });
    let page = Page::new(file, json!({}));
    assert_eq!(page.checks(), ["open cells y"]);
    assert!(page.press("Read such cells as missing").run("ridge").1 > 0.7);
}

#[test]
fn a_series_is_tested_on_later_rows() {
    let (mut random, mut walks) = (Generator::new(3), [0.0; 4]);
    let mut lines: Vec<String> = Vec::new();
    for month in 0..240 {
        walks = walks.map(|walk| walk + random.normal());
        let cells = walks.map(|walk| format!("{walk:.2}")).join(",");
        lines.push(format!("{}-{:02}-01,{cells}", 2000 + month / 12, 1 + month % 12));
    }
    let order = random.permutation(lines.len());
    let dated = csv("day,a,b,c,y", 240, |row| lines[order[row]].clone());
    let undated = csv("a,b,c,y", 240, |row| lines[row][11..].into());
    for (file, name) in [(dated, "day"), (undated, "(row order)")] {
        let page = Page::new(file, json!({}));
        assert_eq!(page.checks(), [format!("open order {name}")]);
        assert!(page.scores()[0] > 0.8 && page.scores()[1] < 0.0, "{:?}", page.scores());
        assert!(page.press("Test on later rows").checks().is_empty());
        assert!(!page.press("The order does not matter for my use").is_open());
    }
}

#[test]
fn copied_rows_can_be_left_out() {
    let cells = Generator::new(0).normals(400);
    let file = csv("id,a,b,c,y", 200, |row| {
        let own = &cells[row % 100 * 4..];
        format!("r{row},{:.2},{:.2},{:.2},{}", own[0], own[1], own[2], own[3] > 0.0)
    });
    let page = Page::new(file, json!({}));
    assert_eq!(page.checks(), ["open repeats (repeated rows)"]);
    assert!(notes(&page.view).contains("100 rows repeat"));
    assert!(page.press("Leave out the copies").checks().is_empty());
}

#[test]
fn honest_tables_have_no_open_check() {
    for sample in BUNDLED {
        let page = Page::new(sample.csv, json!({}));
        assert!(page.checks().is_empty(), "{}: {:?}", sample.name, page.checks());
    }
    for (file, target) in [
        ("year-trend", "yield"),
        ("area-first-no-header", "column 3"),
        ("case-feature", "height"),
        ("tick-1-or-blank", "outcome"),
        ("grade-0-19", "grade"),
        ("rare-5pc", "event"),
        ("houses", "price"),
        ("survey", "outcome"),
        ("not-duplicates", "Survived"),
    ] {
        let page = Page::of(file, json!({ "target": target }));
        assert!(!page.is_open(), "{file}: {:?}", page.checks());
        assert!(!notes(&page.view).contains("repeat an earlier"), "{file}");
    }
}
