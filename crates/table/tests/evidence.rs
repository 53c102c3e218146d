//! Nothing is merged, dropped or retyped on weak evidence, and a plain file raises no question.

use ml::data::TaskType::{Classification, Regression};
use ml::random::RandomState;
use table::{
    ColumnOverride, ColumnRole, ColumnType, Description, Diagnostic, ExclusionReason, Fix,
    ReadOptions,
};

const ROWS: usize = 120;

/// A text, and the number of cells that have it.
type Cells = (&'static str, usize);
type ByRow = fn(usize) -> usize;

fn file(header: &str, row: impl Fn(usize) -> String) -> String {
    let header = if header.is_empty() { String::new() } else { format!("{header}\n") };
    (0..ROWS).fold(header, |file, number| file + &row(number) + "\n")
}

/// Uniform between 0 and 1, and unrelated from one seed to another.
fn noise(seed: u32, row: usize) -> f64 {
    (RandomState::new(seed).permutation(ROWS)[row] as f64 + 0.5) / ROWS as f64
}

fn describe(file: &str) -> Description {
    table::read(file.as_bytes(), &ReadOptions::default()).unwrap().description
}

/// The labels of a target that has these cells this many times each.
fn classes(cells: &[Cells], options: &ReadOptions) -> Result<Vec<String>, Diagnostic> {
    let cells = cells.iter().flat_map(|&(cell, count)| vec![cell; count]).enumerate();
    let rows: String = cells.map(|(row, cell)| format!("{row}.5,{cell}\n")).collect();
    let data = table::read(format!("x,kind\n{rows}").as_bytes(), options)?.dataset()?;
    Ok(data.y.class_names().to_vec())
}

#[test]
fn letter_case_is_overlooked_in_words_and_stray_cells_but_not_in_codes() {
    let cases: [(&[Cells], &[&str]); 9] = [
        (&[("AA", 30), ("Aa", 20), ("aa", 10)], &["AA", "Aa", "aa"]),
        (&[("BB", 90), ("Bb", 9), ("bb", 1), ("none", 5)], &["BB", "Bb", "bb", "none"]),
        (&[("T", 20), ("t", 20)], &["T", "t"]),
        (&[("AaBb", 9), ("AABB", 9), ("aabb", 9), ("wild", 9)], &["AABB", "AaBb", "aabb", "wild"]),
        (&[("hid", 9), ("hId", 9), ("had", 9)], &["hId", "had", "hid"]),
        (&[("Yes", 30), ("yes", 1), ("No", 30)], &["No", "Yes"]),
        (&[("M", 30), ("m", 2), ("F", 30)], &["F", "M"]),
        (&[("Yes", 12), ("yes", 9), ("YES", 9), ("No", 12), ("no", 9)], &["No", "Yes"]),
        (&[("McDonald", 12), ("MCDONALD", 9), ("Lee", 9)], &["Lee", "McDonald"]),
    ];
    for (cells, expected) in cases {
        assert_eq!(classes(cells, &ReadOptions::default()).unwrap(), expected);
    }
}

#[test]
fn short_codes_in_both_cases_are_a_question() {
    let cells = [("M", 20), ("m", 15), ("F", 20), ("f", 15)];
    let question = classes(&cells, &ReadOptions::default()).unwrap_err();
    assert!(question.to_string().contains("\"m\" could be the same label as \"M\""), "{question}");
    let kind = || vec!["kind".to_string()];
    let apart = ReadOptions { exact_columns: kind(), ..ReadOptions::default() };
    let joined = ReadOptions { join_labels: kind(), ..ReadOptions::default() };
    assert_eq!(classes(&cells, &apart).unwrap(), ["F", "M", "f", "m"]);
    assert_eq!(classes(&cells, &joined).unwrap(), ["F", "M"]);
}

#[test]
fn na_is_a_question_only_where_it_could_be_a_class() {
    let default = ReadOptions::default();
    for cells in [
        [("EU", 30), ("AS", 30), ("NA", 2)],
        [("K", 30), ("Mg", 30), ("Na", 3)],
        [("Europe", 30), ("Asia", 30), ("NA", 30)],
        [("effect", 30), ("harm", 30), ("null", 30)],
    ] {
        let (question, word) = (classes(&cells, &default).unwrap_err(), cells[2].0);
        assert_eq!(question.fixes()[1], Fix::Missing("kind".into(), word.into()));
        let missing = ReadOptions { missing: vec![format!("kind={word}")], ..default.clone() };
        let exact = ReadOptions { exact_columns: vec!["kind".into()], ..default.clone() };
        assert_eq!(
            [missing, exact].map(|options| classes(&cells, &options).unwrap().len()),
            [2, 3]
        );
    }
    for [one, other] in [["male", "female"], ["M", "F"], ["YES", "NO"]] {
        assert_eq!(classes(&[(one, 30), (other, 30), ("NA", 4)], &default).unwrap().len(), 2);
    }
    // In a feature, "missing" is a category of its own, so only a second kind of gap matters.
    let regions = |cells: [&str; 4]| {
        describe(&file("region,y", |row| format!("{},{}", cells[row % 4], row % 2)))
    };
    assert_eq!(regions(["EU", "AS", "NA", "EU"]).diagnostic, None);
    assert!(regions(["EU", "AS", "NA", ""]).diagnostic.is_some());
}

#[test]
fn a_measurement_is_not_row_numbers() {
    let measurements: [(&str, ByRow); 7] = [
        ("year", |row| 1901 + row),
        ("season", |row| 2020 - row),
        ("", |row| 1901 + row),
        ("age", |row| 18 + row),
        ("wavelength", |row| 400 + 2 * row),
        ("area", |row| 900 + row * row + row),
        ("Reynolds number", |row| 3000 + 41 * row),
    ];
    for (name, value) in measurements {
        let line =
            |row| format!("{},{},{}", value(row), noise(1, row), row as f64 / 60.0 + noise(2, row));
        for table in [describe(&file(&format!("{name},a,out"), line)), describe(&file("", line))] {
            assert_eq!(
                (table.columns[0].role, table.diagnostic),
                (ColumnRole::Quantity, None),
                "{name}"
            );
        }
    }
}

#[test]
fn a_count_from_one_is_row_numbers_unless_the_target_follows_it() {
    let numbered = |name: &str, target: &dyn Fn(usize) -> String| {
        describe(&file(&format!("{name},a,out"), |row| {
            format!("{},{},{}", row + 1, noise(1, row), target(row))
        }))
    };
    let trend = |row| (row as f64 / 60.0 + noise(2, row)).to_string();
    for table in [
        numbered("case", &|row| noise(2, row).to_string()),
        numbered("case", &|row| ["p", "q", "r"][row / 40].into()),
        numbered("No.", &trend),
        numbered("", &trend),
    ] {
        let left_out = ColumnRole::Excluded(ExclusionReason::RowNumbers);
        assert_eq!((table.columns[0].role, table.diagnostic), (left_out, None));
    }
    for name in ["week", "atomic number"] {
        let fixes = [ColumnOverride::Include, ColumnOverride::Ignore]
            .map(|kind| Fix::Override(kind, name.into()));
        assert_eq!(numbered(name, &trend).diagnostic.unwrap().fixes(), fixes);
    }
}

#[test]
fn a_name_or_a_pattern_alone_drops_nothing() {
    let line = |row| format!("{},S{},P{},{}", 900 + row * row, row % 6, row / 4, noise(1, row));
    let table = describe(&file("price index,store,who,out", line));
    let subjects = ColumnRole::Excluded(ExclusionReason::SharedIdentifier);
    let roles: Vec<_> = table.columns.iter().map(|column| column.role).collect();
    assert_eq!(roles[..3], [ColumnRole::Quantity, ColumnRole::Category, subjects]);
}

#[test]
fn a_blank_beside_a_mark_means_no() {
    for mark in ["1", "1.0", "x", "Yes", "TRUE"] {
        let cell = |is_marked| if is_marked { mark } else { "" };
        let file = file("smoker,a,ill", |row| {
            format!("{},{row}.5,{}", cell(row % 3 == 0), cell(row % 2 == 0))
        });
        let table = table::read(file.as_bytes(), &ReadOptions::default()).unwrap();
        assert_eq!(table.description.columns[0].kind, ColumnType::Tick);
        assert_eq!(table.values(0)[..4], [1.0, 0.0, 0.0, 1.0]);
        assert_eq!(table.dataset().unwrap().y.class_counts(), [60, 60]);
    }
    let mixed = describe(&file("done,y", |row| format!("{},{}", ["x", "X", ""][row % 3], row % 2)));
    assert_eq!(mixed.columns[0].kind, ColumnType::Tick);
    let dose = describe(&file("dose,y", |row| format!("{},{}", ["5", ""][row % 2], row % 3)));
    assert_eq!((dose.columns[0].role, dose.width()), (ColumnRole::Category, 2));
}

#[test]
fn the_last_rows_are_totals_only_if_they_add_up() {
    let rated = |last: usize| {
        let rating = |row| if row >= ROWS - last { "average" } else { ["poor", "good"][row / 60] };
        file("rating,a,out", |row| format!("{},{},{}", rating(row), row % 7, row % 5))
    };
    for last in [1, 2, 4, 30] {
        assert_eq!(describe(&rated(last)).rows, ROWS, "{last}");
    }
    for footer in
        ["Average,2.98,2\n", "Summe,357,240\n", "Total,357,240\nMean,2.975,2.0\n", "Mean,3,\n"]
    {
        let table = describe(&(rated(0) + footer));
        assert_eq!(
            (table.rows, table.layout.skipped.len()),
            (ROWS, footer.lines().count()),
            "{footer}"
        );
    }
}

#[test]
fn grades_and_counts_are_quantities_and_codes_are_classes() {
    // The feature follows the target's order, or gives each level a place of its own.
    let task = |level: &dyn Fn(usize) -> usize, is_ordered: bool| {
        let place =
            |level: usize| if is_ordered { level } else { [3, 0, 5, 1, 6, 2, 4][level % 7] };
        let line =
            |row| format!("{},{}", place(level(row)) as f64 + 2.0 * noise(1, row), level(row));
        describe(&file("a,out", line)).task_type()
    };
    let bell = |row| (3.0 * (noise(2, row) + noise(3, row))) as usize + 3;
    let count = |row| (-1.5 * noise(2, row).ln()) as usize;
    assert_eq!(
        [task(&bell, true), task(&count, true), task(&|row| row % 20, true)],
        [Regression; 3]
    );
    let codes = [
        task(&|row| row % 3, true),
        task(&|row| row % 5, true),
        task(&|row| row % 14, false),
        task(&count, false),
    ];
    assert_eq!(codes, [Classification; 4]);
}

#[test]
fn a_target_with_a_real_rival_is_a_question() {
    let apart = |row: usize| {
        let class = row / 40;
        let [a, b] = [1, 2].map(|seed| class as f64 + noise(seed, row));
        format!("{class},{a},{b},{}", noise(3, row))
    };
    let unrelated =
        |row: usize| format!("{},{},{},{}", row % 3, noise(1, row), noise(2, row), noise(3, row));
    let rivals = |file: String| match describe(&file) {
        Description {
            diagnostic: Some(Diagnostic::AmbiguousTarget { columns }), targets, ..
        } => {
            assert_eq!(targets.len(), 4);
            columns.join(" or ")
        }
        table => table.column(ColumnRole::Target).unwrap().name.clone(),
    };
    assert_eq!(rivals(file("", apart)), "column 4 or column 1");
    assert_eq!(rivals(file("grape,acid,hue,ash", apart)), "ash or grape");
    assert_eq!(rivals(file("vote,q1,q2,q3", unrelated)), "q3 or vote");
    assert_eq!(rivals(file("diagnosis,outcome,hue,ash", unrelated)), "outcome or diagnosis");
    assert_eq!(rivals(file("site,acid,hue,ash", unrelated)), "ash");
    assert_eq!(rivals(file("grape,acid,hue,target", apart)), "target");
    assert_eq!(rivals(file("class,acid,hue,ash", apart)), "class");
}
