//! Properties of the reader on generated files.

mod common;

use common::{one_column, read};
use proptest::prelude::*;
use table::{Ragged, ReadOptions};

#[derive(Debug, Clone)]
struct Style {
    separator: &'static str,
    line_end: &'static str,
    gap: &'static str,
    /// Quotes, decimal commas, thousands marks, a title, an index, spaces, dates in words, a BOM.
    features: [bool; 8],
}

type Row = (Option<i32>, Option<usize>, u32, bool);

fn write(rows: &[Row], style: &Style) -> String {
    let [quotes, comma, thousands, title, index, spaces, words, bom] = style.features;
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
    fn reformatting_a_table_changes_nothing(
        mut rows in prop::collection::vec(
            (
                prop::option::of(-9_000_000..9_000_000),
                prop::option::of(0..3usize),
                1..29u32,
                any::<bool>(),
            ),
            2..40,
        ),
        separator in prop::sample::select(vec![",", ";", "\t"]),
        line_end in prop::sample::select(vec!["\n", "\r\n", "\r", "\n\n"]),
        gap in prop::sample::select(vec!["", "NA", "n/a", "?", "NaN"]),
        features in any::<[bool; 8]>(),
    ) {
        rows.extend([(Some(1), Some(0), 1, true), (Some(2), Some(1), 2, false)]);
        let plain = Style { separator: ",", line_end: "\n", gap: "", features: [false; 8] };
        let file = write(&rows, &Style { separator, line_end, gap, features });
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
        let options = ReadOptions { subsample, header_row, ragged, in_time_order: true, ..ReadOptions::default() };
        let cells: Vec<String> =
            pieces.chunks(5).map(|cell| cell.concat().replace('"', "")).collect();
        let column = one_column(&cells.iter().map(String::as_str).collect::<Vec<_>>());
        for file in [pieces.concat().as_bytes(), column.as_bytes(), &bytes] {
            let Ok(table) = table::read(file, &options) else { continue };
            if let Ok(data) = table.dataset() {
                let width = table.read_new_rows(column.as_bytes()).map(|rows| rows.x.ncols());
                prop_assert!(width.is_err() || width == Ok(data.x.ncols()));
                prop_assert_eq!(data.rows(), data.y.rows());
                prop_assert!(data.x.iter().all(|x| !x.is_infinite()));
            }
        }
    }
}
