//! What the reader makes of each column by default, the user's overrides, and its limits.

use ml::data::{BUNDLED, TaskType};
use table::{Description, Obstacle, Options, Reason, Use, limits};

/// Sixty rows, sorted by label.
fn file(header: &str, row: impl Fn(usize) -> String) -> String {
    (0..60).fold(format!("{header}\n"), |file, number| file + &row(number) + "\n")
}

fn describe(file: &str, options: &Options) -> Description {
    table::read(file.as_bytes(), options).unwrap().description
}

fn uses(file: &str, options: &Options) -> Vec<Use> {
    describe(file, options).columns.iter().map(|column| column.used).collect()
}

fn obstacle(file: &str, options: &Options) -> Obstacle {
    match table::read(file.as_bytes(), options) {
        Ok(table) => table.description.obstacle.unwrap(),
        Err(obstacle) => obstacle,
    }
}

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| name.to_string()).collect()
}

#[test]
fn bundled_tables_read_as_they_are_described() {
    for sample in BUNDLED {
        let table = table::read(sample.csv.as_bytes(), &Options::default()).unwrap();
        assert_eq!(table.description.column(Use::Target).unwrap().name, sample.target);
        assert!(table.description.columns.iter().all(|column| column.is_used()));
        if let Ok(expected) = sample.dataset() {
            assert_eq!(table.into_dataset().unwrap(), expected);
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
        Reason::RowNumbers,
        Reason::Identifier,
        Reason::Identifier,
        Reason::SharedIdentifier,
        Reason::FreeText,
        Reason::Constant,
        Reason::Empty,
    ];
    let found = uses(&file, &Options::default());
    assert_eq!(found[..7], reasons.map(Use::LeftOut));
    assert_eq!(found[7..10], [Use::Quantity, Use::Category, Use::Target]);

    let options = Options {
        target: Some("Colour".into()),
        groups: Some("site id".into()),
        ignore: names(&["kind"]),
        include: names(&["n", "note"]),
        categorical: names(&["humid"]),
        ..Options::default()
    };
    let table = table::read(file.as_bytes(), &options).unwrap();
    let features: Vec<&str> = table.description.features().map(|own| own.name.as_str()).collect();
    assert_eq!(features, ["n", "note", "humid"]);
    assert_eq!(table.description.width(), 1 + 40 + 9);
    let data = table.into_dataset().unwrap();
    assert_eq!(
        (data.categorical, data.y.class_names()),
        (vec![1, 2], &names(&["blue", "red"])[..])
    );
    assert_eq!(data.groups.unwrap(), (0..60).map(|row| row / 6).collect::<Vec<u32>>());
}

#[test]
fn the_goal_follows_the_target() {
    let with = |target: fn(usize) -> String, options: &Options| {
        let file = file("Target,x", |row| format!("{},{}.5", target(row), row % 7));
        describe(&file, options)
    };
    let automatic = Options::default();
    let classes = with(|row| ["10", "2", "2.0", ""][row % 4].into(), &automatic);
    let found: Vec<_> = classes.classes.iter().map(|own| (own.name.as_str(), own.rows)).collect();
    assert_eq!((found, classes.rows, classes.dropped), (vec![("2", 30), ("10", 15)], 45, 15));
    assert_eq!(with(|row| ["None", "mild"][row % 2].into(), &automatic).classes.len(), 2);
    assert_eq!(with(|row| format!("{}.5", row % 5), &automatic).task_type(), TaskType::Regression);
    assert_eq!(
        with(|row| (row * row % 47).to_string(), &automatic).task_type(),
        TaskType::Regression
    );
    for options in [
        Options { task_type: Some(TaskType::Regression), ..Options::default() },
        Options { leaning: Some(TaskType::Regression), ..Options::default() },
    ] {
        assert_eq!(with(|row| (row % 5).to_string(), &options).task_type(), TaskType::Regression);
    }
}

#[test]
fn a_table_with_nothing_to_learn_says_why() {
    let says = |file: &str, options: &Options, words: &str| {
        testing::assert_refused::<()>(Err(obstacle(file, options).error), words);
    };
    let file = file("id,kind,same", |row| format!("{row},{},a", ["p", "q"][row / 30]));
    let target = |name: &str| Options { target: Some(name.into()), ..Options::default() };
    says(&file, &Options::default(), "such as \"id\"");
    says(&file, &target("same"), "is \"a\" in every row");
    says(&file, &target("sort"), "\"target\" names \"sort\", which is not a column");
    says(&file, &Options { groups: Some("kind".into()), ..target("kind") }, "\"groups\" must not");
    says(
        &file,
        &Options { task_type: Some(TaskType::Regression), ..target("kind") },
        "holds words",
    );
}

#[test]
fn a_table_past_a_limit_is_offered_a_subsample_that_fits() {
    let rows = |count: usize| "0.5,a\n1.5,b\n".repeat(count / 2);
    assert_eq!(
        describe(&format!("x,y\n{}", rows(limits::MAX_ROWS)), &Options::default()).obstacle,
        None
    );
    let long_rows = format!("{0}a,0.5,a\n{0}b,1.5,b\n", "n".repeat(4_000)).repeat(8_100);
    let codes = (0..20_000).map(|row| format!("c{},{}\n", row % 2_000, row % 2));
    let categorical = Options { categorical: names(&["x"]), ..Options::default() };
    for (file, options, words) in [
        (
            format!("x,y\n{}", rows(limits::MAX_ROWS + 2)),
            Options::default(),
            "more than 250,000 rows",
        ),
        (format!("note,x,y\n{long_rows}"), Options::default(), "65 MB"),
        (format!("x,y\n{}", codes.collect::<String>()), categorical, "2,000 columns"),
    ] {
        let Obstacle { error, remedies } = obstacle(&file, &options);
        testing::assert_refused::<()>(Err(error), words);
        let subsample = remedies[0].value.parse().ok();
        let description = describe(&file, &Options { subsample, ..options });
        assert_eq!((description.obstacle, Some(description.rows)), (None, subsample));
    }
    let wide = ["1,", "2,", "4,"].map(|cell| cell.repeat(limits::MAX_COLUMNS) + "0\n").concat();
    let message = obstacle(&wide, &Options::default()).error.to_string();
    assert!(message.contains("10,001 columns") && message.contains("Python"), "{message}");
}

#[test]
fn a_subsample_has_the_rows_that_pandas_draws() {
    // numpy.random.RandomState(0).permutation(10) starts 2, 8, 4, 9.
    let rows = (0..10).map(|row| format!("{row}.5,{}\n\n", row % 2));
    let file = format!("x,y\n{}", rows.collect::<String>());
    let table = table::read(file.as_bytes(), &Options { subsample: Some(4), ..Options::default() });
    assert_eq!(table.unwrap().into_dataset().unwrap().x.column(0).to_vec(), [2.5, 4.5, 8.5, 9.5]);
}

#[test]
fn row_numbers_are_known_in_a_subsample_too() {
    let file = file("x,n,kind", |row| format!("{}.5,{row},{}", row % 7, row / 30));
    let options = Options { subsample: Some(25), ..Options::default() };
    assert_eq!(uses(&file, &options)[1], Use::LeftOut(Reason::RowNumbers));
}

#[test]
fn row_numbers_are_known_with_gaps_and_in_either_direction() {
    let second = |name: &str, cell: fn(usize) -> String| {
        let header = format!("x,{name},kind");
        let file = file(&header, |row| format!("{}.5,{},{}", row % 7, cell(row), row / 30));
        uses(&file, &Options::default())[1]
    };
    let numbering: [fn(usize) -> String; 4] = [
        |row| (1000 + row * 5 / 2).to_string(),
        |row| (200 - row * 3 / 2).to_string(),
        |row| row.max(1).to_string(),
        |row| if row == 7 { String::new() } else { row.to_string() },
    ];
    for cell in numbering {
        assert_eq!(second("n", cell), Use::LeftOut(Reason::RowNumbers));
    }
    let scattered = |row: usize| (row * 37 % 61 * 40).to_string();
    for name in ["case_no", "Sample code number", "userid"] {
        assert_eq!(second(name, scattered), Use::LeftOut(Reason::Identifier), "{name}");
    }
    // Measurements stay, even if the file is sorted by them.
    assert_eq!(second("number of visits", scattered), Use::Quantity);
    assert_eq!(second("income", |row| (900 + row * row).to_string()), Use::Quantity);
    assert_eq!(second("age", |row| (20 + row / 2).to_string()), Use::Quantity);
}
