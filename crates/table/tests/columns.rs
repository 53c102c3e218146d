//! What the reader makes of each column by default, the user's overrides, and its limits.

use ml::data::{BUNDLED, TaskType};
use table::{
    ColumnOverride, ColumnRole, Description, Diagnostic, Excess, ExclusionReason, Fix, ReadOptions,
    limits,
};

/// Sixty rows, sorted by label.
fn file(header: &str, row: impl Fn(usize) -> String) -> String {
    (0..60).fold(format!("{header}\n"), |file, number| file + &row(number) + "\n")
}

fn describe(file: &str, options: &ReadOptions) -> Description {
    table::read(file.as_bytes(), options).unwrap().description
}

fn roles(file: &str, options: &ReadOptions) -> Vec<ColumnRole> {
    describe(file, options).columns.iter().map(|column| column.role).collect()
}

fn diagnostic(file: &str, options: &ReadOptions) -> Diagnostic {
    match table::read(file.as_bytes(), options) {
        Ok(table) => table.description.diagnostic.unwrap(),
        Err(diagnostic) => diagnostic,
    }
}

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| name.to_string()).collect()
}

#[test]
fn bundled_tables_read_as_they_are_described() {
    for sample in BUNDLED {
        let table = table::read(sample.csv.as_bytes(), &ReadOptions::default()).unwrap();
        assert_eq!(table.description.columns.last().unwrap().role, ColumnRole::Target);
        assert!(table.description.columns.iter().all(|column| column.is_used()));
        if let Ok(expected) = sample.dataset() {
            assert_eq!(table.dataset().unwrap(), expected);
        }
    }
}

#[test]
fn what_could_leak_or_says_nothing_is_left_out_unless_asked_for() {
    let file = file("n,PatientId,code,site_id,note,same,blank,humid,colour,kind,remark", |row| {
        let (id, humid, colour) = (row * 37 % 61 + 500, row * row % 17, ["red", "blue"][row % 2]);
        format!(
            "{row},{id},K{row},{},seen {},1,,{humid},{colour},{},ok",
            row / 6,
            row % 40,
            row / 30
        )
    });
    let reasons = [
        ExclusionReason::RowNumbers,
        ExclusionReason::Identifier,
        ExclusionReason::Identifier,
        ExclusionReason::SharedIdentifier,
        ExclusionReason::FreeText,
        ExclusionReason::Constant,
        ExclusionReason::Empty,
    ];
    let found = roles(&file, &ReadOptions::default());
    assert_eq!(found[..7], reasons.map(ColumnRole::Excluded));
    assert_eq!(found[7..10], [ColumnRole::Quantity, ColumnRole::Category, ColumnRole::Target]);

    let options = ReadOptions {
        target: Some("Colour".into()),
        groups: Some("site id".into()),
        ignore: names(&["kind"]),
        include: names(&["n", "note"]),
        categorical: names(&["humid"]),
        ..ReadOptions::default()
    };
    let table = table::read(file.as_bytes(), &options).unwrap();
    let features: Vec<&str> =
        table.description.features().map(|column| column.name.as_str()).collect();
    assert_eq!(features, ["n", "note", "humid"]);
    assert_eq!(table.description.width(), 1 + 40 + 9);
    let data = table.dataset().unwrap();
    assert_eq!(
        (data.categorical, data.y.class_names()),
        (vec![1, 2], &names(&["blue", "red"])[..])
    );
    assert_eq!(data.groups.unwrap(), (0..60).map(|row| row / 6).collect::<Vec<u32>>());
}

#[test]
fn the_task_type_follows_the_target() {
    let with = |target: fn(usize) -> String, options: &ReadOptions| {
        let file = file("Target,x", |row| format!("{},{}.5", target(row), row % 7));
        describe(&file, options)
    };
    let automatic = ReadOptions::default();
    let classes = with(|row| ["10", "2", "2.0", ""][row % 4].into(), &automatic);
    let found: Vec<_> =
        classes.classes.iter().map(|class| (class.name.as_str(), class.rows)).collect();
    assert_eq!((found, classes.rows, classes.unlabelled), (vec![("2", 30), ("10", 15)], 45, 15));
    assert_eq!(with(|row| ["None", "mild"][row % 2].into(), &automatic).classes.len(), 2);
    assert_eq!(with(|row| format!("{}.5", row % 5), &automatic).task_type(), TaskType::Regression);
    assert_eq!(
        with(|row| (row * row % 47).to_string(), &automatic).task_type(),
        TaskType::Regression
    );
    for options in [
        ReadOptions { task_type: Some(TaskType::Regression), ..ReadOptions::default() },
        ReadOptions { preferred_task: Some(TaskType::Regression), ..ReadOptions::default() },
    ] {
        assert_eq!(with(|row| (row % 5).to_string(), &options).task_type(), TaskType::Regression);
    }
}

#[test]
fn a_table_with_nothing_to_learn_says_why() {
    let file = file("id,kind,same", |row| format!("{row},{},a", ["p", "q"][row / 30]));
    let target = |name: &str| ReadOptions { target: Some(name.into()), ..ReadOptions::default() };
    let unknown = Diagnostic::UnknownColumn {
        given_as: ColumnOverride::Target,
        name: "sort".into(),
        columns: names(&["id", "kind", "same"]),
    };
    for (options, expected) in [
        (ReadOptions::default(), Diagnostic::NoFeatures { excluded: Some("id".into()) }),
        (
            target("same"),
            Diagnostic::ConstantTarget { column: "same".into(), value: Some("a".into()) },
        ),
        (target("sort"), unknown),
        (
            ReadOptions { groups: Some("kind".into()), ..target("kind") },
            Diagnostic::GroupsAreTarget,
        ),
        (
            ReadOptions { task_type: Some(TaskType::Regression), ..target("kind") },
            Diagnostic::RegressionOnText { column: "kind".into() },
        ),
    ] {
        assert_eq!(diagnostic(&file, &options), expected);
    }
}

#[test]
fn a_table_past_a_limit_is_offered_a_subsample_that_fits() {
    let rows = |count: usize| "0.5,a\n1.5,b\n".repeat(count / 2);
    assert_eq!(
        describe(&format!("x,y\n{}", rows(limits::MAX_ROWS)), &ReadOptions::default()).diagnostic,
        None
    );
    let long_rows = format!("{0}a,0.5,a\n{0}b,1.5,b\n", "n".repeat(4_000)).repeat(8_100);
    let codes = (0..20_000).map(|row| format!("c{},{}\n", row % 2_000, row % 2));
    let categorical = ReadOptions { categorical: names(&["x"]), ..ReadOptions::default() };
    for (file, options, words) in [
        (
            format!("x,y\n{}", rows(limits::MAX_ROWS + 2)),
            ReadOptions::default(),
            "more than 250,000 rows",
        ),
        (format!("note,x,y\n{long_rows}"), ReadOptions::default(), "65 MB"),
        (format!("x,y\n{}", codes.collect::<String>()), categorical, "2,000 columns"),
    ] {
        let found = diagnostic(&file, &options);
        assert!(found.to_string().contains(words), "{found}");
        let [Fix::Subsample(rows)] = found.fixes()[..] else { panic!("no subsample: {found}") };
        let subsample = Some(rows);
        let description = describe(&file, &ReadOptions { subsample, ..options });
        assert_eq!((description.diagnostic, Some(description.rows)), (None, subsample));
    }
    let wide = ["1,", "2,", "4,"].map(|cell| cell.repeat(limits::MAX_COLUMNS) + "0\n").concat();
    let excess = Excess::Columns { columns: 10_001, limit: 10_000 };
    assert_eq!(
        diagnostic(&wide, &ReadOptions::default()),
        Diagnostic::TooLarge { excess, subsample: None }
    );
}

#[test]
fn a_subsample_has_the_rows_that_pandas_draws() {
    // numpy.random.RandomState(0).permutation(10) starts 2, 8, 4, 9.
    let rows = (0..10).map(|row| format!("{row}.5,{}\n\n", row % 2));
    let file = format!("x,y\n{}", rows.collect::<String>());
    let table =
        table::read(file.as_bytes(), &ReadOptions { subsample: Some(4), ..ReadOptions::default() });
    assert_eq!(table.unwrap().dataset().unwrap().x.column(0).to_vec(), [2.5, 4.5, 8.5, 9.5]);
}

#[test]
fn row_numbers_are_known_in_a_subsample_too() {
    let file = file("x,n,kind", |row| format!("{}.5,{row},{}", row % 7, row / 30));
    let options = ReadOptions { subsample: Some(25), ..ReadOptions::default() };
    assert_eq!(roles(&file, &options)[1], ColumnRole::Excluded(ExclusionReason::RowNumbers));
}

#[test]
fn row_numbers_are_known_with_gaps_and_in_either_direction() {
    let second = |name: &str, cell: fn(usize) -> String| {
        let header = format!("x,{name},kind");
        let file = file(&header, |row| format!("{}.5,{},{}", row % 7, cell(row), row / 30));
        roles(&file, &ReadOptions::default())[1]
    };
    let numbering: [fn(usize) -> String; 4] = [
        |row| (1000 + row * 5 / 2).to_string(),
        |row| (200 - row * 3 / 2).to_string(),
        |row| row.max(1).to_string(),
        |row| if row == 7 { String::new() } else { row.to_string() },
    ];
    for cell in numbering {
        assert_eq!(second("n", cell), ColumnRole::Excluded(ExclusionReason::RowNumbers));
    }
    let scattered = |row: usize| (row * 37 % 61 * 40).to_string();
    for name in ["case_no", "Sample code number", "userid"] {
        assert_eq!(
            second(name, scattered),
            ColumnRole::Excluded(ExclusionReason::Identifier),
            "{name}"
        );
    }
    // Measurements stay, even if the file is sorted by them.
    assert_eq!(second("number of visits", scattered), ColumnRole::Quantity);
    assert_eq!(second("income", |row| (900 + row * row).to_string()), ColumnRole::Quantity);
    assert_eq!(second("age", |row| (20 + row / 2).to_string()), ColumnRole::Quantity);
}
