//! A table reads the same however it was saved, and what is ambiguous is said to be.

mod common;

use common::{one_column, read, read_with, try_read};
use ml::data::Target;
use table::{DateOrder, Decimal, Diagnostic, Fix, Ragged, ReadOptions};

const CLEAN: &str = "size,price,city,kind\n1.5,1200.25,New York,a\n2.25,-30,Zürich,b\n,15000,New \
                     York,a\n4,0.5,,b\n0.75,8,Zürich,a\n";

#[track_caller]
fn values(cells: &[&str], options: &ReadOptions) -> Vec<f64> {
    let data = try_read(&one_column(cells), options).unwrap();
    assert!(data.categorical.is_empty(), "{cells:?} was read as text");
    data.x.column(0).to_vec()
}

#[track_caller]
fn assert_says(file: &str, words: &[&str]) {
    let message = diagnose(file).to_string();
    for word in words {
        assert!(message.contains(word), "\"{message}\" lacks \"{word}\"");
    }
}

#[track_caller]
fn diagnose(file: &str) -> Diagnostic {
    try_read(file, &ReadOptions::default()).unwrap_err()
}

#[test]
fn the_clean_file() {
    let data = try_read(CLEAN, &ReadOptions::default()).unwrap();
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
    // Vietnamese stacks two accents, in either order.
    let accents = try_read(
        "x,y\n1.5,Vi\u{1ec7}t\n2,Vie\u{302}\u{323}t\n3,m²\n4,m2\n",
        &ReadOptions::default(),
    );
    assert_eq!(accents.unwrap().y.class_names(), ["Vi\u{1ec7}t", "m2", "m²"]);
    let exact = ReadOptions { exact_labels: true, ..ReadOptions::default() };
    let genes = try_read("x,gene\n1.5,AA\n2,Aa\n3,aa\n4,NA\n", &exact).unwrap();
    assert_eq!(genes.y.class_names(), ["AA", "Aa", "NA", "aa"]);
}

#[test]
fn formatted_numbers_give_their_values() {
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
        assert_eq!(values(&cells, &ReadOptions::default()), [1234567.5, -0.25, 12.0], "{cells:?}");
    }
    assert_eq!(values(&["12.3%", "7 %", "0"], &ReadOptions::default()), [0.123, 0.07, 0.0]);
    assert_eq!(values(&["TRUE", "false", "True"], &ReadOptions::default()), [1.0, 0.0, 1.0]);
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
        assert_eq!(
            values(&cells, &ReadOptions::default()),
            [45322.0, 45351.0, 36223.0],
            "{cells:?}"
        );
    }
    let moments = ["2024-01-31T18:00:00Z", "2024-01-31 6:00 PM", "2024-01-31 01:00:00.000-0500"];
    assert_eq!(values(&moments, &ReadOptions::default()), [45322.75, 45322.75, 45322.25]);
    assert_eq!(
        values(&["06:00", "6:00 pm", "12:00:00"], &ReadOptions::default()),
        [0.25, 0.75, 0.5]
    );
}

#[test]
fn what_is_ambiguous_is_asked_and_can_be_settled() {
    let dates = ["01/01/2024", "01/02/2024", "03/04/2024"];
    assert_says(
        &one_column(&dates),
        &["Row 3, column \"x\"", "01/02/2024", "the day or the month"],
    );
    assert_eq!(
        diagnose(&one_column(&dates)).fixes(),
        [DateOrder::DayFirst, DateOrder::MonthFirst].map(Fix::DateOrder)
    );
    let order = |order| ReadOptions { dates: Some(order), ..ReadOptions::default() };
    assert_eq!(values(&dates, &order(DateOrder::DayFirst))[1], 45323.0);
    assert_eq!(values(&dates, &order(DateOrder::MonthFirst))[1], 45293.0);

    let amounts = ["950", "1,234", "12,500"];
    assert_says(&one_column(&amounts), &["Row 3, column \"x\"", "1,234", "decimal mark"]);
    assert_eq!(
        diagnose(&one_column(&amounts)).fixes(),
        [Decimal::Point, Decimal::Comma].map(Fix::Decimal)
    );
    let mark = |mark| ReadOptions { decimal: Some(mark), ..ReadOptions::default() };
    assert_eq!(values(&amounts, &mark(Decimal::Point))[1], 1234.0);
    assert_eq!(values(&amounts, &mark(Decimal::Comma))[1], 1.234);
    assert_says("a;y\n1.234;0\n2.500;1\n", &["Row 2, column \"a\""]);
    let settled = "a;b;y\n1.234;0,5;p\n2.500;1;q\n";
    assert_eq!(read(settled), read("a,b,y\n1234,0.5,p\n2500,1,q\n"));
}

#[test]
fn a_word_among_numbers_is_reported_unless_its_column_has_an_override() {
    for word in ["about 8", "inf", "1e999", "8 kg", "8%", "\"8,5\""] {
        let file = CLEAN.replace(",8,", &format!(",{word},")).replace('\n', "\r\n\r\n");
        assert_says(&file, &["Row 11, column \"price\"", word.trim_matches('"')]);
        let numeric = ReadOptions { numeric: vec!["price".into()], ..ReadOptions::default() };
        assert_eq!(read_with(&file, &numeric), read(&CLEAN.replace(",8,", ",,")));
        let ignore = ReadOptions { ignore: vec!["price".into()], ..ReadOptions::default() };
        assert_eq!(read_with(&file, &ignore), read_with(CLEAN, &ignore));
    }
    let dates = ["2023-01-31", "2023-02-29", "2023-03-01", "2023-03-02"];
    assert_says(&one_column(&dates), &["Row 3", "not a date"]);
    let doors = one_column(&["2", "3+", "1", "3+", "2", "3+", "1", "1"]);
    assert_eq!(try_read(&doors, &ReadOptions::default()).unwrap().categorical, [0]);
}

#[test]
fn broken_rows_are_named() {
    let ragged = |rule| ReadOptions { ragged: Some(rule), ..ReadOptions::default() };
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
fn a_file_that_is_not_a_table_is_reported() {
    assert_says("", &["empty"]);
    assert_says("a,b\n", &["no rows"]);
    assert_says("a\n1\n2\n", &["one column"]);
    let latin = table::read(b"x,y\n1,a\n2,Z\xfcrich\n", &ReadOptions::default());
    assert_eq!(latin.err(), Some(Diagnostic::NotUtf8 { line: 3 }));
}

#[test]
fn aligned_text_gives_the_same_table() {
    let clean = "1.5,1200.25,New York,a\n2.25,-30,Oslo,b\n3,15000,New York,a\n4,0.5,Oslo,b\n";
    let aligned = |write: &dyn Fn(&[&str]) -> String| {
        clean
            .lines()
            .map(|line| write(&line.split(',').collect::<Vec<_>>()) + "\n")
            .collect::<String>()
    };
    let wide =
        aligned(&|cells| format!("{:>6}{:>10}  {:<10}{}", cells[0], cells[1], cells[2], cells[3]));
    for file in [
        format!("size in m  price  city      kind\n{wide}"),
        wide.replace('.', ","),
        aligned(&|cells| format!(" {:<5} {} \"{}\"\t{} ", cells[0], cells[1], cells[2], cells[3])),
        wide,
    ] {
        assert_eq!(read(&file), read(clean), "{file}");
    }
    let spaced = "zone 1, 5.5, a\nzone 2, 6, b\nzone 1, 7, a\n";
    assert_eq!(read(spaced), read(&spaced.replace(", ", ",").replace(' ', "_")));
    let quoted = "\"x\",\"y\"\n\"1.5\",\"a\"\n\"2\",\"b\"\n";
    assert_eq!(read(quoted), read(&quoted.replace('"', "")));
}

#[test]
fn a_survey_tools_extra_headers_are_not_data() {
    let (header, body) = CLEAN.split_once('\n').unwrap();
    let extra = "How big?,How much?,Where?,Which?\n{q1},{q2},{q3},{q4}";
    assert_eq!(read(&format!("{header}\n{extra}\n{body}")), read(CLEAN));
}

#[test]
fn a_spreadsheet_in_any_language_gives_the_same_table() {
    for error in ["#NV", "#WERT!", "#SPILL!", "#N/D", "#¡VALOR!", "#NOM?", "#ЗНАЧ!", "####"] {
        let file =
            CLEAN.replace("\n,", &format!("\n{error},")).replace(",,", &format!(",{error},"));
        assert_eq!(read(&file), read(CLEAN), "{error}");
    }
    for cells in [["WAHR", "FALSCH"], ["VRAI", "FAUX"], ["VERDADERO", "FALSO"], ["ИСТИНА", "ЛОЖЬ"]]
    {
        assert_eq!(values(&cells, &ReadOptions::default()), [1.0, 0.0]);
    }
}

#[test]
fn other_dates_and_two_digit_years() {
    let default = ReadOptions::default();
    assert_eq!(
        values(&["31jan2024", "4MAR99", "9999-12-31"], &default),
        [45322.0, 36223.0, 2958465.0]
    );
    let zoned =
        ["2024-01-31 07:00 GMT+1", "2024-01-31 06:30:00 UTC-5:30", "2024-01-31 19:00 GMT+0100"];
    assert_eq!(values(&zoned, &default), [45322.25, 45322.5, 45322.75]);
    assert_eq!(values(&["Jan 5, 70", "Jan 5, 24"], &default), [25573.0, 45296.0]);
    let births = ["Jan 5, 70", "Jan 5, 66", "Jan 5, 58"];
    assert_says(&one_column(&births), &["Row 3", "Jan 5, 66", "1900s or the 2000s"]);
    assert_eq!(
        diagnose(&one_column(&births)).fixes(),
        [Fix::FirstYear(1958), Fix::FirstYear(1969)]
    );
    let early = ReadOptions { first_year: Some(1958), ..default };
    assert_eq!(values(&births, &early), [25573.0, 24112.0, 21190.0]);
}

#[test]
fn another_format_is_named() {
    let files: [(&[u8], &str); 8] = [
        (b"% a comment\n\n@RELATION plants\n@attribute a numeric\n", "ARFF"),
        (b"[\n  {\"a\": 1, \"b\": 2}\n]", "JSON"),
        (b"{\"a\":1,\"b\":2}\n{\"a\":3,\"b\":4}\n", "JSON"),
        (b"\n<!DOCTYPE html>\n<table>", "HTML"),
        (b"<?xml version=\"1.0\"?>", "XML"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", ".xls"),
        (b"PK\x03\x04\x14\0", "zip"),
        (b"%PDF-1.7\n", "PDF"),
    ];
    for (file, name) in files {
        let message = table::read(file, &ReadOptions::default()).err().unwrap().to_string();
        assert!(message.contains(name), "{message}");
    }
    assert_eq!(read(&CLEAN.replace("size,price", "[size],<price>")), read(CLEAN));
}
