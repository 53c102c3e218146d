//! Tables as the page, a program and a spreadsheet get them.

use lab::{Table, TableRows, row};
use ml::learn::Value;
use serde_json::json;

fn read_back(table: &Table) -> Vec<Vec<String>> {
    let csv = table.csv(None);
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
    reader.records().map(|record| record.unwrap().iter().map(String::from).collect()).collect()
}

#[test]
fn numbers_keep_their_precision_and_undefined_ones_are_empty() {
    let mut table = Table::new("t", "", &["a", "b", "c", "d"]);
    table.push(row![-1.0 / 3.0, 1200_usize, f64::NAN, Value::None]);
    assert_eq!(read_back(&table)[1], ["-0.3333333333333333", "1200", "", ""]);
    let records = table.records();
    assert_eq!((records.numbers, records.places), (vec![-1.0 / 3.0, 1200.0], vec![0, 0, 1, 1]));
    assert_eq!(records.others[0], json!(null));
    assert_eq!(table.grid().rows, [["−0.3333", "1,200", "–", "–"]]);
}

#[test]
fn deferred_rows_are_made_once_and_only_when_read() {
    let made = std::rc::Rc::new(std::cell::Cell::new(0));
    let counter = made.clone();
    let rows = TableRows::deferred(move || {
        counter.set(counter.get() + 1);
        vec![row!["yes", true], row!["no", false], row!["yes", true]]
    });
    let table = Table { rows, ..Table::new("t", "", &["a", "b"]) };
    let copy = table.clone();
    assert_eq!(made.get(), 0);
    let records = copy.records();
    let cells: Vec<_> = records.places.iter().map(|&at| &records.others[at as usize - 1]).collect();
    assert_eq!(json!(cells), json!(["yes", true, "no", false, "yes", true]));
    assert_eq!((table.grid().total, made.get()), (3, 1));
}

#[test]
fn text_cannot_become_a_formula() {
    let cases = [
        ("=1+1", "'=1+1"),
        ("+a", "'+a"),
        ("-a", "'-a"),
        ("@a", "'@a"),
        (" =a", "' =a"),
        ("\t=a", "\t'=a"),
        ("a;=b", "a;'=b"),
        ("-1", "-1"),
        ("a, \"b\"\nc-d", "a, \"b\"\nc-d"),
        ("\"", "\""),
        ("a\rb", "a\rb"),
        ("", ""),
    ];
    for (text, written) in cases {
        let mut table = Table::new("t", "", &[text]);
        table.push(row![text]);
        assert_eq!(read_back(&table), [[written], [written]]);
    }
}

#[test]
fn the_page_gets_the_start_of_a_long_table_and_the_file_all_of_it() {
    let mut table = Table::new("t", "", &["a"]);
    (0..1000_usize).for_each(|value| table.push(row![value]));
    let grid = table.grid();
    assert_eq!((grid.rows.len(), grid.total, read_back(&table).len()), (400, 1000, 1001));
}

#[test]
fn an_unfinished_table_says_so_in_every_row() {
    let mut table = Table::new("summary", "", &["mean"]);
    table.push(row![0.5]);
    let completion = lab::Completion { done: 12, total: 30, noun: "dataset" };
    assert_eq!(table.csv(Some(completion)), "mean,unfinished\n0.5,12 of 30 datasets\n");
}
