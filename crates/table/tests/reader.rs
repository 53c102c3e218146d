//! A table reads the same however it was saved, and what is ambiguous is said to be.

use ml::data::{Dataset, Target};
use proptest::prelude::*;
use table::{DateOrder, Decimal, Options, Ragged};

const CLEAN: &str = "size,price,city,kind\n1.5,1200.25,New York,a\n2.25,-30,Zürich,b\n,15000,New \
                     York,a\n4,0.5,,b\n0.75,8,Zürich,a\n";

fn try_read(file: &str, options: &Options) -> ml::Result<Dataset> {
    table::read(file.as_bytes(), options).map_err(|obstacle| obstacle.error)?.into_dataset()
}

/// Comparable although it holds NaN.
#[track_caller]
fn read_with(file: &str, options: &Options) -> String {
    let data = try_read(file, options).unwrap_or_else(|error| panic!("{error}\n{file}"));
    format!("{:?} {:?} {:?}", data.x.as_slice().unwrap(), data.y, data.categorical)
}

#[track_caller]
fn read(file: &str) -> String {
    read_with(file, &Options::default())
}

fn one_column(cells: &[&str]) -> String {
    let rows = cells.iter().enumerate().map(|(row, cell)| format!("\"{cell}\",{}\n", row % 2));
    format!("x,label\n{}", rows.collect::<String>())
}

#[track_caller]
fn values(cells: &[&str], options: &Options) -> Vec<f64> {
    let data = try_read(&one_column(cells), options).unwrap();
    assert!(data.categorical.is_empty(), "{cells:?} was read as text");
    data.x.column(0).to_vec()
}

#[track_caller]
fn assert_says(file: &str, words: &[&str]) {
    words
        .iter()
        .for_each(|word| testing::assert_refused(try_read(file, &Options::default()), word));
}

#[test]
fn the_clean_file() {
    let data = try_read(CLEAN, &Options::default()).unwrap();
    let nan = f64::NAN;
    let cells = [1.5, 1200.25, 0., 2.25, -30., 1., nan, 15000., 0., 4., 0.5, nan, 0.75, 8., 1.];
    testing::assert_close(data.x.as_slice().unwrap(), &cells, 0.0, "cells");
    assert_eq!(data.categorical, [2]);
    let names = vec!["a".into(), "b".into()];
    assert_eq!(data.y, Target::Classes { labels: vec![0, 1, 0, 1, 0], names });
}

#[test]
fn other_layouts_give_the_same_table() {
    let lines = |change: &dyn Fn(usize, &str) -> String| {
        CLEAN.lines().enumerate().map(|(row, line)| change(row, line) + "\n").collect::<String>()
    };
    let (header, body) = CLEAN.split_once('\n').unwrap();
    let numbered = |row: usize, line: &str, corner: &str| match row {
        0 => format!("{corner}{line}"),
        _ => format!("\"{row}\",{line}"),
    };
    let files = [
        CLEAN.replace(',', ";").replace('.', ","),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', "|"),
        CLEAN.replace(',', " , "),
        CLEAN.replace('\n', "\r"),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n\r\n")),
        format!("sep=;\n{}", CLEAN.replace(',', ";")),
        format!("Sales, by city\n,,,\n{CLEAN},,,\n  \n"),
        format!("# Exported: 2024-01-31\nSource,the shop\n{CLEAN}Prices include tax\n"),
        format!("```csv\n{CLEAN}```\n"),
        format!("Measures,,Labels,\n{CLEAN}Total,16178.75,,\n"),
        format!("{header}\ncm,$,,\n{body}"),
        format!("# {CLEAN}"),
        CLEAN.replace("\n4,", &format!("\n{header}\n4,")),
        body.to_string(),
        format!("0,1,2,3\n{body}"),
        format!("a,a,,kind\n{body}"),
        lines(&|_, line| format!("\"{}\"", line.replace(',', "\", \""))),
        lines(&|_, line| format!(",{line},,")),
        lines(&|row, line| format!("{line}{}", if row > 0 { "," } else { "" })),
        lines(&|row, line| format!("{line}{}", if row > 0 { "" } else { "," })),
        lines(&|row, line| numbered(row, line, ",")),
        lines(&|row, line| numbered(row, line, "Unnamed: 0,")),
        lines(&|row, line| numbered(row, line, "")),
    ];
    files.iter().for_each(|file| assert_eq!(read(file), read(CLEAN), "{file}"));
}

#[test]
fn other_spellings_give_the_same_table() {
    for gap in ["NA", "N/A", "nan", "NULL", "?", "#N/A", "#DIV/0!", "None", "-", " "] {
        let file = CLEAN.replace("\n,", &format!("\n{gap},")).replace(",,", &format!(",{gap},"));
        assert_eq!(read(&file), read(CLEAN), "{gap}");
    }
    for city in ["new york", "NEW  YORK", "New\u{a0}York", "New York.", "Ｎｅｗ York"] {
        let file = CLEAN.replace("15000,New York", &format!("15000,{city}"));
        assert_eq!(read(&file), read(CLEAN), "{city}");
    }
    assert_eq!(read(&CLEAN.replace("8,Zürich,a", "8,Zu\u{308}rich,A")), read(CLEAN));
    let exact = Options { exact_labels: true, ..Options::default() };
    let genes = try_read("x,gene\n1.5,AA\n2,Aa\n3,aa\n4,NA\n", &exact).unwrap();
    assert_eq!(genes.y.class_names(), ["AA", "Aa", "NA", "aa"]);
}

#[test]
fn numbers_in_any_dress() {
    for cells in [
        ["1,234,567.5", "-0.25", "12"],
        ["1.234.567,5", "−0,25", "12"],
        ["1 234 567,5", "0,25-", "+12"],
        ["12,34,567.5", "(0.25)", "12.0"],
        ["$1,234,567.50", "-$0.25", "12"],
        ["1'234'567.5 CHF", "-.25 CHF", "12 CHF"],
        ["1.234.567,50 €", "-0,25 €", "12 €"],
        ["1234567.5 kg", "-0.25kg", "12 kg"],
        ["1,2345675E+06", "-2,5e-1", "１２"],
    ] {
        assert_eq!(values(&cells, &Options::default()), [1234567.5, -0.25, 12.0], "{cells:?}");
    }
    assert_eq!(values(&["12.3%", "7 %", "0"], &Options::default()), [0.123, 0.07, 0.0]);
    assert_eq!(values(&["TRUE", "false", "True"], &Options::default()), [1.0, 0.0, 1.0]);
}

#[test]
fn dates_are_a_spreadsheets_day_numbers() {
    for cells in [
        ["2024-01-31", "2024-02-29", "1999-03-04"],
        ["31/01/2024", "29/2/2024", "04/03/1999"],
        ["1/31/24", "2/29/24", "3/4/99"],
        ["31.01.2024", "29.02.2024", "4.3.1999"],
        ["31 Jan 2024", "29-FEB-24", "Thursday, March 4th, 1999"],
        ["2024/01/31 00:00", "2024-02-29T05:30:00+05:30", "1999-03-04 12:00:00 AM"],
    ] {
        assert_eq!(values(&cells, &Options::default()), [45322.0, 45351.0, 36223.0], "{cells:?}");
    }
    let moments = ["2024-01-31T18:00:00Z", "2024-01-31 6:00 PM", "2024-01-31 01:00:00.000-0500"];
    assert_eq!(values(&moments, &Options::default()), [45322.75, 45322.75, 45322.25]);
    assert_eq!(values(&["06:00", "6:00 pm", "12:00:00"], &Options::default()), [0.25, 0.75, 0.5]);
}

#[test]
fn what_is_ambiguous_is_asked_and_can_be_settled() {
    let dates = ["01/01/2024", "01/02/2024", "03/04/2024"];
    assert_says(&one_column(&dates), &["Row 3, column \"x\"", "01/02/2024", "day-first"]);
    let order = |order| Options { dates: Some(order), ..Options::default() };
    assert_eq!(values(&dates, &order(DateOrder::DayFirst))[1], 45323.0);
    assert_eq!(values(&dates, &order(DateOrder::MonthFirst))[1], 45293.0);

    let amounts = ["950", "1,234", "12,500"];
    assert_says(&one_column(&amounts), &["Row 3, column \"x\"", "1,234", "\"decimal\""]);
    let mark = |mark| Options { decimal: Some(mark), ..Options::default() };
    assert_eq!(values(&amounts, &mark(Decimal::Point))[1], 1234.0);
    assert_eq!(values(&amounts, &mark(Decimal::Comma))[1], 1.234);
    assert_says("a;y\n1.234;0\n2.500;1\n", &["Row 2, column \"a\""]);
    let settled = "a;b;y\n1.234;0,5;p\n2.500;1;q\n";
    assert_eq!(read(settled), read("a,b,y\n1234,0.5,p\n2500,1,q\n"));
}

#[test]
fn a_stray_word_is_named_unless_its_column_is_dealt_with() {
    for word in ["about 8", "inf", "1e999", "8 kg", "8%", "\"8,5\""] {
        let file = CLEAN.replace(",8,", &format!(",{word},")).replace('\n', "\r\n\r\n");
        assert_says(&file, &["Row 11, column \"price\"", word.trim_matches('"')]);
        let numeric = Options { numeric: vec!["price".into()], ..Options::default() };
        assert_eq!(read_with(&file, &numeric), read(&CLEAN.replace(",8,", ",,")));
        let ignore = Options { ignore: vec!["price".into()], ..Options::default() };
        assert_eq!(read_with(&file, &ignore), read_with(CLEAN, &ignore));
    }
    let dates = ["2023-01-31", "2023-02-29", "2023-03-01", "2023-03-02"];
    assert_says(&one_column(&dates), &["Row 3", "not a date"]);
    let doors = one_column(&["2", "3+", "1", "3+", "2", "3+", "1", "1"]);
    assert_eq!(try_read(&doors, &Options::default()).unwrap().categorical, [0]);
}

#[test]
fn broken_rows_are_named() {
    let ragged = |rule| Options { ragged: Some(rule), ..Options::default() };
    let without = CLEAN.replace("4,0.5,,b\n", "");
    let short = CLEAN.replace("4,0.5,,b", "4,0.5");
    assert_says(&short, &["Row 5 has 2 cells", "\"city\""]);
    assert_eq!(read_with(&short, &ragged(Ragged::Pad)), read(&without));
    let long = CLEAN.replace("4,0.5,,b", "4,0.5,Paris, Texas,b");
    assert_says(&long, &["Row 5 has 5 cells", "\"kind\""]);
    assert_eq!(read_with(&long, &ragged(Ragged::Skip)), read(&without));
    assert_says(&CLEAN.replace(",,b", ",,\"b"), &["Row 5, column \"kind\"", "quotation mark"]);
    assert_eq!(read(&CLEAN.replace("New York", "\"New\r\n\"\"York\"\", NY\"")), read(CLEAN));
}

#[test]
fn what_is_no_table_is_said_to_be() {
    assert_says("", &["empty"]);
    assert_says("a,b\n", &["no rows"]);
    assert_says("a\n1\n2\n", &["one column"]);
    let latin = table::read(b"x,y\n1,a\n2,Z\xfcrich\n", &Options::default());
    testing::assert_refused(latin.map_err(|obstacle| obstacle.error), "Row 3 is not UTF-8");
}

#[derive(Debug, Clone)]
struct Style {
    separator: &'static str,
    line_end: &'static str,
    gap: &'static str,
    /// Quotes, decimal commas, thousands marks, a title, an index, spaces, dates in words, a BOM.
    habits: [bool; 8],
}

type Row = (Option<i32>, Option<usize>, u32, bool);

fn write(rows: &[Row], style: &Style) -> String {
    let [quotes, comma, thousands, title, index, spaces, words, bom] = style.habits;
    let amount = |cents: i32| {
        let whole = text::count(cents.unsigned_abs() as usize / 100);
        let whole = whole.replace(
            ',',
            if !thousands {
                ""
            } else if comma {
                "."
            } else {
                ","
            },
        );
        let (sign, mark) = (if cents < 0 { "-" } else { "" }, if comma { ',' } else { '.' });
        format!("{sign}{whole}{mark}{:02}", cents.abs() % 100)
    };
    let mut lines = vec![["", "amount", "city", "day", "label"].map(String::from)];
    for (number, &(cents, city, day, label)) in rows.iter().enumerate() {
        lines.push([
            number.to_string(),
            cents.map_or(style.gap.into(), amount),
            city.map_or(style.gap, |city| ["Oslo", "Paris, TX", "a \"b\"; c"][city]).into(),
            if words { format!("{day} Mar 2021") } else { format!("2021-03-{day:02}") },
            if label { "yes" } else { "no" }.into(),
        ]);
    }
    let cell = |cell: &String| match () {
        _ if quotes || cell.contains([',', ';', '"']) => {
            format!("\"{}\"", cell.replace('"', "\"\""))
        }
        _ if spaces => format!(" {cell} "),
        _ => cell.clone(),
    };
    let mut file = String::from(if bom { "\u{feff}" } else { "" });
    if title {
        file += &format!("A report{0}{0}", style.line_end);
    }
    for line in lines {
        let cells: Vec<String> = line[usize::from(!index)..].iter().map(cell).collect();
        file += &(cells.join(style.separator) + style.line_end);
    }
    file
}

proptest! {
    #![proptest_config(testing::seeded(400))]

    #[test]
    fn respelling_a_table_changes_nothing(
        mut rows in prop::collection::vec(
            (prop::option::of(-9_000_000..9_000_000), prop::option::of(0..3usize), 1..29u32, any::<bool>()),
            2..40,
        ),
        separator in prop::sample::select(vec![",", ";", "\t"]),
        line_end in prop::sample::select(vec!["\n", "\r\n", "\r", "\n\n"]),
        gap in prop::sample::select(vec!["", "NA", "n/a", "?", "NaN"]),
        habits in any::<[bool; 8]>(),
    ) {
        rows.extend([(Some(1), Some(0), 1, true), (Some(2), Some(1), 2, false)]);
        let plain = Style { separator: ",", line_end: "\n", gap: "", habits: [false; 8] };
        let file = write(&rows, &Style { separator, line_end, gap, habits });
        prop_assert_eq!(read(&file), read(&write(&rows, &plain)), "{}", file);
    }

    #[test]
    fn no_input_panics(
        pieces in prop::collection::vec(prop::sample::select(vec![
            ",", ",", ",", ";", "\n", "\n", "\r", "\"", " ", "\t", "1", "23", "2024", "0000", ".",
            "-", "/", ":", "e", "%", "€", "é", "\u{301}", "－", "\u{feff}", "\0", "NA", "Jan", "#",
            "pm", "true", "Total", "sep=", "id", "(", ")", "+",
        ]), 0..80),
        bytes in prop::collection::vec(any::<u8>(), 0..60),
        subsample in prop::option::of(1..6usize),
        header_row in prop::option::of(0..4usize),
        ragged in prop::sample::select(vec![None, Some(Ragged::Skip), Some(Ragged::Pad)]),
    ) {
        let options = Options { subsample, header_row, ragged, ..Options::default() };
        let cells: Vec<String> = pieces.chunks(5).map(|cell| cell.concat().replace('"', "")).collect();
        let column = one_column(&cells.iter().map(String::as_str).collect::<Vec<_>>());
        for file in [pieces.concat().as_bytes(), column.as_bytes(), &bytes] {
            if let Ok(Ok(data)) = table::read(file, &options).map(table::Table::into_dataset) {
                prop_assert!(data.rows() == data.y.rows() && data.x.iter().all(|x| !x.is_infinite()));
            }
        }
    }
}
