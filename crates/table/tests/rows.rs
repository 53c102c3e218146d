//! Which rows are used and in which order, and the rows that are to be predicted.

use table::{Diagnostic, Distribution, ReadOptions, TypedTable};

const SHOP: &str = "day,price,city,open,sold\n2024-03-01,$1.50,Oslo,TRUE,3.5\n2024-01-01,$2,Rome,FALSE,\n\
                    2024-02-01,$999,Oslo,TRUE,1.5\n2024-01-15,$4,Bern,FALSE,2.5\n2024-02-01,$5,Bern,TRUE,4\n";

fn read(file: &str, options: ReadOptions) -> TypedTable {
    table::read(file.as_bytes(), &options).unwrap()
}

#[track_caller]
fn assert_cells(rows: &table::NewRows, expected: &[f64]) {
    testing::assert_close(rows.x.as_slice().unwrap(), expected, 0.0, "cells");
}

#[test]
fn the_description_shows_rows_and_distributions() {
    let table = read(SHOP, ReadOptions::default()).description;
    assert_eq!(table.head[1], ["2024-01-01", "$2", "Rome", "FALSE", ""]);
    let labels = [("Bern", 2), ("Oslo", 2), ("Rome", 1)].map(|(label, rows)| (label.into(), rows));
    assert_eq!(table.columns[2].distribution, Distribution::Labels(labels.into()));
    let histogram = Distribution::Histogram { low: 1.5, high: 4.0, counts: vec![1, 1, 0, 2] };
    assert_eq!(table.columns[4].distribution, histogram);
}

#[test]
fn rows_with_a_blank_target_are_kept_for_prediction() {
    let table = read(SHOP, ReadOptions::default());
    assert_eq!((table.row_numbers(), table.description.unlabelled), (vec![1, 3, 4, 5], 1));
    assert_eq!(table.dataset().unwrap().x.column(2).to_vec(), [1.0, 1.0, 0.0, 0.0]);
    let rows = table.unlabelled_rows();
    assert_cells(&rows, &[45292.0, 2.0, 2.0, 0.0]);
    assert_eq!((rows.numbers, rows.unseen), (vec![2], vec![("city".into(), 1)]));
}

#[test]
fn new_rows_match_by_name_and_are_read_as_the_table_was() {
    let table =
        read(SHOP, ReadOptions { missing: vec!["price=999".into()], ..ReadOptions::default() });
    let new =
        "Open;note;CITY;price;day\nwahr;a;oslo;2,5;31.01.2024\n0;b;Lima;999;\n;c;NA;7;01.02.2024\n";
    let (rows, nan) = (table.read_new_rows(new.as_bytes()).unwrap(), f64::NAN);
    assert_cells(&rows, &[45322.0, 2.5, 1.0, 1.0, nan, nan, 2.0, 0.0, 45323.0, 7.0, nan, nan]);
    assert_eq!((rows.numbers, rows.unseen), (vec![1, 2, 3], vec![("city".into(), 1)]));
    for (file, words) in [
        ("day,city\n2024-01-01,Oslo\n", "\"price\" and \"open\""),
        ("day,price,city,open\n2024-01-01,cheap,Oslo,1\n", "Row 2, column \"price\": \"cheap\""),
        ("day,price,city,open\n2024-01-01,3 kg,Oslo,1\n", "\"3 kg\""),
    ] {
        let message = table.read_new_rows(file.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn new_rows_may_have_one_column_or_no_header() {
    let named = read("x,y\n0.5,a\n1.5,b\n", ReadOptions::default());
    assert_cells(&named.read_new_rows(b"x\n2.5\n3\n").unwrap(), &[2.5, 3.0]);
    let first = ReadOptions { target: Some("column 1".into()), ..ReadOptions::default() };
    let unnamed = read("1,0.5,7.5\n2,1.5,8\n1,2,9\n", first);
    assert_cells(&unnamed.read_new_rows(b"4,5\n").unwrap(), &[4.0, 5.0]);
    assert_cells(&unnamed.read_new_rows(b",4,5\n").unwrap(), &[4.0, 5.0]);
}

#[test]
fn time_order_follows_the_dates() {
    let in_order = |file: &str, order: Option<&str>| {
        let options = ReadOptions {
            in_time_order: true,
            order: order.map(String::from),
            ..ReadOptions::default()
        };
        let table = read(file, options);
        table.dataset().map(|_| table.row_numbers())
    };
    assert_eq!(in_order(SHOP, None).unwrap(), [4, 3, 5, 1]);
    assert_eq!(in_order(SHOP, Some("price")).unwrap(), [1, 4, 5, 3]);
    assert_eq!(
        in_order(SHOP, Some("city")),
        Err(Diagnostic::OrderIsText { column: "city".into() })
    );
    let two = |born: &str| format!("seen,born,y\n2024-02-01,1990-01-01,1\n2024-01-01,{born},0\n");
    assert_eq!(in_order(&two("1980-01-01"), None).unwrap(), [2, 1]);
    let columns = ["seen", "born"].map(String::from);
    assert_eq!(in_order(&two("1999-01-01"), None), Err(Diagnostic::AmbiguousOrder { columns }));
    assert_eq!(in_order("year,y\n2021,1\n2020,0\n2020,1\n", None).unwrap(), [2, 3, 1]);
    assert_eq!(in_order("x,y\n2.5,1\n1.5,0\n", None).unwrap(), [1, 2]);
}

#[test]
fn a_missing_code_matches_by_value_in_one_column_or_in_all() {
    let missing = |item: &str| {
        let options = ReadOptions { missing: vec![item.into()], ..ReadOptions::default() };
        let table =
            read("a;b=c;y\n-99,0;-99;p\n1,5;<=2;q\n-99;low;p\n2;high;q\n", options).description;
        (table.columns[0].missing, table.columns[1].missing)
    };
    assert_eq!(["A=-99", "b=c=-99", "-99", "<=2"].map(missing), [(2, 0), (0, 1), (2, 1), (0, 1)]);
}

#[test]
fn groups_may_be_the_stems_of_names_or_numbers() {
    let file = "name,code,x,y\nrec_S10_1,1001,0.5,a\nrec_S2_1,201,1,b\nrec_S10_2b,1002,2,a\nrec_S2_2,202,3,b\n";
    let groups = |column: &str, group_stem| {
        let options =
            ReadOptions { groups: Some(column.into()), group_stem, ..ReadOptions::default() };
        read(file, options).dataset().unwrap().groups.unwrap()
    };
    assert_eq!((groups("name", 1), groups("code", 2)), (vec![0, 2, 1, 2], vec![1, 0, 1, 0]));
}

#[test]
fn repeats_are_dropped_on_request() {
    let options = ReadOptions { drop_repeats: true, ..ReadOptions::default() };
    let table = read("id,x,y\n1,0.5,a\n2,0.50,a\n3,0.5,b\n4,,b\n5,,b\n", options);
    assert_eq!((table.row_numbers(), table.description.dropped_repeats), (vec![1, 3, 4], 2));
}

#[test]
fn a_huge_cell_is_kept_short_and_distinct() {
    let long = "word ".repeat(400_000);
    let file =
        format!("note,x,y\n{long}a,0.5,p\n{long}b,1,q\n{long}a,2,p\n{}", "short,3,q\n".repeat(97));
    let table = read(&file, ReadOptions::default());
    assert_eq!(table.description.columns[0].distinct, 3);
    assert!(table.labels(0).iter().all(|label| label.len() < 1_100));
    assert!(format!("{:?}", table.description).len() < 10_000);
}
