//! The exported pandas lines give exactly the table that we read, without a warning.

use std::fs;
use std::path::Path;
use std::process::Command;

use lab::Session;
use lab::tasks::{Sheet, UserFiles, WorkerCache};
use ml::data::Target;
use overtune::experiments::experiment;
use serde_json::{Value as Json, json};
use table::{ColumnRole, NewRows, ReadOptions, TypedTable};

use crate::common::finish;
use crate::file;

#[derive(Default)]
struct Case {
    name: String,
    table: Vec<u8>,
    new_rows: Option<Vec<u8>>,
    settings: Json,
    is_workbook: bool,
}

fn case(name: &str, table: impl Into<Vec<u8>>, settings: Json) -> Case {
    Case { name: format!("{name} {settings}"), table: table.into(), settings, ..Case::default() }
}

/// Every file in `tests/tables` that is a table, with the answers to its questions.
fn stored_cases() -> Vec<Case> {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tables")).unwrap();
    let names = folder.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let stored = |name: &str, settings| case(name, file(name), settings);
    let answered = names.filter_map(|name| {
        let settings = match name.as_str() {
            "plants.arff" => return None,
            "latin1.csv" => json!({"encoding": "latin1"}),
            "german-1252.csv" => json!({"encoding": "windows-1252"}),
            "utf16.txt" => json!({"encoding": "utf-16le"}),
            "na-class.csv" => json!({"exact-columns": ["region"]}),
            "class-in-first-column.csv" => json!({"target": "column 1"}),
            _ => json!({}),
        };
        Some(stored(&name, settings))
    });
    let clinic = stored("clinic.csv", json!({"groups": "patient_id"}));
    let others = [
        Case { new_rows: Some(file("clinic-new.csv")), ..clinic },
        stored("na-class.csv", json!({"missing": ["region=NA"]})),
        stored("missing-code-999.csv", json!({"missing": ["999"]})),
        stored("newest-first.csv", json!({"splitter": "time", "ignore": ["date"]})),
        stored("panel.csv", json!({"splitter": "time", "order": "year", "categorical": ["year"]})),
        stored("subject-in-name.csv", json!({"groups": "name", "group-stem": 1})),
        stored("patient-number.csv", json!({"groups": "patient_number", "group-stem": 1})),
        stored("not-duplicates.csv", json!({"drop-repeats": true})),
        stored("german-errors.csv", json!({"subsample": 50, "target": "Raucher"})),
        stored("tick-1-or-blank.csv", json!({"target": "smoker"})),
    ];
    answered.chain(others).collect()
}

/// A column for each repair, in each layout that takes other lines.
fn made_cases() -> Vec<Case> {
    let cells = [
        ["day", "2024-01-31", "9999-12-31", "", "2024-02-29 06:30:00"],
        ["born", "5-Jan-70", "31jan2024", "4MAR99", "NA"],
        ["stamp", "31/01/24 07:00 GMT+1", "01/02/24 6:00 PM", "13/02/1999", "#N/A"],
        ["time", "06:00:00", "23:59:59", "", "12:30:00"],
        ["price", "$1'200.50", "($3)", "-", "7"],
        ["share", "12.3%", "7 %", "0", "?"],
        ["ok", "TRUE", "FALSE", "", "TRUE"],
        ["mark", "x", "", "X", ""],
        ["city", "New York", "new york", "Oslo", "None"],
        ["size", "1.5", "2", "", "0.123456789012345e-30"],
        ["label", "a", "b", "a", ""],
    ];
    let lines = |separator: &str, columns: &[usize]| -> String {
        let line = |row: usize| {
            let place = |column| if row == 0 { 0 } else { 1 + (row + row / 4 * column) % 4 };
            columns.iter().map(|&at| cells[at][place(at)]).collect::<Vec<_>>().join(separator)
                + "\n"
        };
        (0..41).map(line).collect()
    };
    let all: Vec<usize> = (0..cells.len()).collect();
    let (clean, none) = (lines(",", &all), || json!({}));
    let (header, body) = clean.split_once('\n').unwrap();
    let titled = format!("A report\n\n{clean}{header}\n{body}Prices include tax\n");
    let reordered = lines(";", &[9, 8, 7, 6, 5, 4, 3, 2, 1, 0]).replace("Oslo", "Lima");
    let numbered = lines(",", &[9, 8, 10]).split_once('\n').unwrap().1.to_string();
    let filled = lines("   ", &[4, 5, 8, 1]);
    vec![
        case("clean", &*clean, json!({"splitter": "time", "order": "day"})),
        case("titled", &*titled, none()),
        case("irregular", titled.replace("\n\n", "\n,,\n").replace(",a\n", ", a ,\n"), none()),
        case("leading spaces", format!("\u{feff}{}", lines(", ", &all)), none()),
        case("long cell", clean.replacen("Oslo", &"long ".repeat(40_000), 1), none()),
        case("renamed", clean.replacen("born", "", 1).replacen("city", "day", 1), none()),
        case("no header", format!("A report\n\n{numbered}"), json!({"target": "column 3"})),
        case("wide spaces", &*filled, json!({"target": "city"})),
        case(
            "spaces",
            filled.replace("w Y", "w_Y").replace("w y", "w_y").replace(" %", "%"),
            json!({"target": "city"}),
        ),
        Case {
            new_rows: Some(clean.replace("Oslo", "OSLO").into()),
            ..case("alike", &*clean, none())
        },
        Case { new_rows: Some(reordered.clone().into()), ..case("unlike", &*titled, none()) },
        Case { is_workbook: true, ..case("workbook", &*clean, none()) },
        Case {
            is_workbook: true,
            new_rows: Some(reordered.replace(';', ",").into()),
            ..case("titled workbook", &*titled, none())
        },
    ]
}

/// What the script should define, as `read_tables.py` prints it.
fn expected(case: &Case) -> Json {
    let mut options = serde_json::to_value(ReadOptions::default()).unwrap();
    for (name, value) in case.settings.as_object().unwrap() {
        options[name.replace('-', "_")] = value.clone();
    }
    options["in_time_order"] = (case.settings["splitter"] == "time").into();
    let label = case.settings["encoding"].as_str().unwrap_or("utf-8");
    let text = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().decode(&case.table).0;
    let table = table::read(text.as_bytes(), &serde_json::from_value(options).unwrap()).unwrap();
    let data = table.dataset().unwrap_or_else(|question| panic!("{}: {question}", case.name));
    let used = NewRows { x: data.x, numbers: table.row_numbers(), unseen: Vec::new() };
    let mut expected = json!({"X": described(&table, &used)});
    match data.y {
        Target::Classes { labels, .. } => expected["classes"] = labels.into(),
        Target::Values(values) => expected["values"] = values.into(),
    }
    if let Some(groups) = data.groups {
        expected["groups"] = groups.into();
    }
    if table.description.unlabelled > 0 {
        expected["X_unlabelled"] = described(&table, &table.unlabelled_rows());
    }
    if let Some(file) = &case.new_rows {
        expected["X_new"] = described(&table, &table.read_new_rows(file).unwrap());
    }
    expected
}

/// The script has the quantities before the categories.
fn described(table: &TypedTable, rows: &NewRows) -> Json {
    let mut columns: Vec<_> = table.description.features().zip(rows.x.columns()).collect();
    columns.sort_by_key(|(column, _)| column.role == ColumnRole::Category);
    let columns: Vec<Vec<f64>> = columns.iter().map(|(_, values)| values.to_vec()).collect();
    json!({"numbers": rows.numbers, "columns": columns})
}

fn write_script(case: &Case, folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    let saved = |stem: &str, text: &Vec<u8>| {
        let extension = if case.is_workbook { "sheet" } else { "csv" };
        fs::write(folder.join(stem).with_extension(extension), text).unwrap();
        Sheet { name: case.is_workbook.then(|| "Data".into()), text: text.clone() }
    };
    let new_rows = case.new_rows.iter().map(|text| saved("new", text)).collect();
    let cache =
        WorkerCache::of(UserFiles { table: vec![saved("table", &case.table)], new_rows }.into());
    let mut given: Vec<_> = case.settings.as_object().unwrap().clone().into_iter().collect();
    given.push(("learner".into(), "tree".into()));
    let mut session = Session::new(experiment("workbench").unwrap());
    session.configure(&given).unwrap();
    finish(&mut session, &cache).unwrap();
    let script = session.python().unwrap_or_else(|error| panic!("{}: {error}", case.name));
    fs::write(folder.join("script.py"), script).unwrap();
}

/// Where two values first differ. 1 equals 1.0.
fn difference(ours: &Json, theirs: &Json) -> Option<String> {
    let within = |key: String, ours, theirs| Some(format!("{key} {}", difference(ours, theirs)?));
    match (ours, theirs) {
        (Json::Object(ours), _) => {
            ours.iter().find_map(|(key, own)| within(key.clone(), own, &theirs[key]))
        }
        (Json::Array(ours), Json::Array(theirs)) if ours.len() == theirs.len() => {
            (0..ours.len()).find_map(|at| within(at.to_string(), &ours[at], &theirs[at]))
        }
        (Json::Number(own), Json::Number(other)) if own.as_f64() == other.as_f64() => None,
        _ => (ours != theirs).then(|| format!("is {ours}, but pandas gives {theirs}")),
    }
}

#[test]
#[ignore = "needs Python: npm test -- python"]
fn pandas_reads_each_table_as_we_do() {
    let cases: Vec<Case> = stored_cases().into_iter().chain(made_cases()).collect();
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pandas");
    let _ = fs::remove_dir_all(&root);
    let folders: Vec<_> = (0..cases.len()).map(|index| root.join(index.to_string())).collect();
    cases.iter().zip(&folders).for_each(|(case, folder)| write_script(case, folder));
    let python = std::env::var("PYTHON").unwrap_or("python3".into());
    for python in [Ok(python), std::env::var("OLDER_PYTHON")].into_iter().flatten() {
        let reader = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/oracle/read_tables.py");
        let output = Command::new(&python).arg(reader).args(&folders).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let found: Vec<Json> = serde_json::from_slice(&output.stdout).unwrap();
        let fault = |(index, (case, found)): (usize, (&Case, &Json))| {
            let error = found["error"].as_str().map(String::from);
            Some(format!(
                "{index}, {}: {}",
                case.name,
                error.or_else(|| difference(&expected(case), found))?
            ))
        };
        let faults: Vec<String> = cases.iter().zip(&found).enumerate().filter_map(fault).collect();
        assert!(faults.is_empty() && found.len() == cases.len(), "{python}\n{}", faults.join("\n"));
    }
}
