//! The kinds of table that have a fault, and those that only look as if they had.

use checks::FindingKind;
use ml::stats;

use super::{SHARES, Table, days, left_out};
use crate::common::{Made, category, noise, quantity};

pub type Make = fn(&mut Table);
pub type Expect = fn(&FindingKind) -> bool;
pub const LEAK: Expect = |kind| matches!(kind, FindingKind::Leak { .. });
pub const SUBJECTS: Expect = |kind| matches!(kind, FindingKind::Subjects { stem: 0, .. });
pub const STEM: Expect = |kind| matches!(kind, FindingKind::Subjects { stem: 1.., .. });
pub const CELLS: Expect = |kind| matches!(kind, FindingKind::Cells { .. });
pub const ORDER: Expect = |kind| *kind == FindingKind::Order;

pub const FAULTY: &[(&str, Expect, Make)] = &[
    ("a transform of the target", LEAK, |table| {
        table.use_first_column(&[0.0, 1.0, 2.0]);
        let change = table.among(&[|y| y, f64::exp, |y: f64| 3.0 - y * y * y] as &[fn(f64) -> f64]);
        table.plant(quantity(table.values.iter().map(|&y| change(y)).collect()));
    }),
    ("a noisy copy", LEAK, |table| {
        let own = table.values.clone();
        let copy = table.each(|row, z| own[row] + 0.03 * z);
        table.plant(quantity(copy));
    }),
    ("the class under another name", LEAK, |table| {
        table.shares = table.among(&[SHARES[1], SHARES[2], SHARES[4]]);
        table.use_first_column(&[0.0, 1.0, 10.0]);
        table.plant(category(table.target().labels().iter().map(|&of| of.into()).collect()));
    }),
    ("a rising number in a sorted file", LEAK, |table| {
        table.reorder(&stats::argsort(&table.values));
        let numbers = table.each(|row, z| (1e4 + 37.0 * row as f64 + 4.0 * z).round());
        table.plant(quantity(numbers));
    }),
    (
        "a total and its parts",
        |kind| matches!(kind, FindingKind::Formula | FindingKind::Leak { .. }),
        |table| {
            (table.shares, table.values) = (&[], table.columns[0].values.clone());
            let part = table.each(|_, z| z);
            table.add_signal(&part, 3.0);
            table.plant(quantity(part));
        },
    ),
    ("subjects, by number or name", SUBJECTS, |table| {
        let size = table.among(&[3, 4, 6]);
        let subjects = table.make_subjects(size);
        let visits = table.each(|row, _| (row % size) as f64);
        table.columns.push(quantity(visits));
        let column = table.among(&[quantity, category] as &[fn(_) -> _])(subjects);
        let is_feature = table.among(&[false, true]);
        table.plant(Made { is_feature, ..column });
        table.maybe_shuffle();
    }),
    ("subjects that only their number shows", SUBJECTS, |table| {
        table.values = (0..table.rows).map(|row| table.values[row / 6]).collect();
        let subjects = table.each(|row, _| (1000 + row / 6) as f64);
        table.columns.truncate(3);
        table.plant(quantity(subjects));
        table.maybe_shuffle();
    }),
    ("twelve large subjects", SUBJECTS, |table| {
        let subjects = table.make_subjects(table.rows / 12);
        table.plant(category(subjects));
        table.maybe_shuffle();
    }),
    ("subjects in a name's stem", STEM, |table| {
        let subjects = table.make_subjects(4);
        let stems = vec![subjects, vec![0.0; table.rows]];
        let names = table.each(|row, _| row as f64);
        table.plant(left_out(Made { stems, ..category(names) }));
        table.maybe_shuffle();
    }),
    ("subjects in a number's first digits", STEM, |table| {
        let (subjects, unit) = (table.make_subjects(4), table.among(&[10.0, 100.0]));
        let numbers = table.each(|row, _| (100.0 + subjects[row]) * unit + (row % 4) as f64);
        table.plant(left_out(quantity(numbers)));
        table.maybe_shuffle();
    }),
    ("a panel", SUBJECTS, |table| {
        let years = table.rows / table.among(&[10, 20, 30]);
        let own = table.values.clone();
        table.values = table.each(|row, z| own[row / years] + 0.1 * z);
        let (year, country) =
            (table.each(|row, _| (row % years) as f64), table.each(|row, _| (row / years) as f64));
        table.columns.push(quantity(year));
        table.plant(category(country));
    }),
    (
        "copied rows",
        |kind| matches!(kind, FindingKind::Repeats { .. }),
        |table| {
            let originals = table.rows / table.among(&[3, 4, 6]) * 2;
            table.reorder(&(0..table.rows).map(|row| row % originals).collect::<Vec<_>>());
            table.maybe_shuffle();
        },
    ),
    ("a random walk with dates", ORDER, |table| {
        table.values = table.walk();
        table.plant(days(table.rows));
        table.maybe_shuffle();
    }),
    ("random walks in the file's order", ORDER, |table| {
        table.values = table.walk();
        table.columns = (0..3).map(|_| quantity(table.walk())).collect();
    }),
    ("a missing-value code", CELLS, |table| {
        let (code, every) =
            (table.among(&[999.0, -99.0, 9999.0, -999.0]), table.among(&[5, 10, 30]));
        let mut ages = table.each(|_, z| (48.0 + 11.0 * z).round());
        table.add_signal(&ages, 0.2);
        ages.iter_mut().step_by(every).for_each(|age| *age = code);
        table.plant(quantity(ages));
    }),
    ("one wrong cell", CELLS, |table| {
        let mut values = table.each(|_, z| z);
        table.add_signal(&values, 2.0);
        values[17] = table.among(&[400.0, -100.0, 1e4]);
        table.plant(quantity(values));
    }),
    ("one wrong target", CELLS, |table| {
        table.shares = &[];
        table.use_first_column(&[1.0, 2.0]);
        table.values[17] = table.among(&[400.0, -999.0]);
    }),
];

pub const HONEST: &[(&str, Make)] = &[
    ("noise, with an identifier, a category and dates", |table| {
        let (subjects, levels) = (table.each(|row, _| (row / 4) as f64), table.levels(12));
        table.columns.extend([left_out(category(subjects)), category(levels), days(table.rows)]);
    }),
    ("small and wide noise", |table| {
        table.rows = table.among(&[24, 40, 60]);
        table.values.truncate(table.rows);
        table.columns = noise(&mut table.random, table.rows, 200);
    }),
    ("one strong column", |table| table.use_first_column(&[1.0, 2.0, 3.0, 4.0])),
    ("several strong columns", |table| {
        let own = table.values.clone();
        for _ in 0..3 {
            let measured = table.each(|row, z| own[row] + 0.2 * z);
            table.columns.push(quantity(measured));
        }
    }),
    ("a strong category of 2 to 12 levels", |table| {
        let count = table.among(&[2, 3, 5, 8, 12]);
        let (levels, effects) = (table.levels(count), table.random.permutation(count));
        let effects: Vec<f64> = levels.iter().map(|&of| effects[of as usize] as f64).collect();
        table.add_signal(&effects, 1.5 / stats::sd(&effects));
        table.columns.push(category(levels));
    }),
    ("a strong count", |table| {
        let count = table.among(&[7, 15, 50]);
        let levels = table.levels(count);
        table.add_signal(&levels, 10.0 / count as f64);
        table.columns.push(quantity(levels));
    }),
    ("a steady trend", |table| {
        let (years, slope) = (table.each(|row, _| row as f64), table.among(&[5.0, 15.0, 40.0]));
        table.shares = &[];
        table.add_signal(&years, slope / table.rows as f64);
        let column = if table.among(&[false, true]) { quantity(years) } else { days(table.rows) };
        table.columns.push(column);
    }),
    ("sorted by the target", |table| {
        table.use_first_column(&[0.0, 2.0]);
        table.reorder(&stats::argsort(&table.values));
    }),
    ("sorted by a useful column", |table| {
        table.use_first_column(&[1.0, 2.0]);
        table.reorder(&stats::argsort(&table.columns[0].values));
    }),
    ("subjects that do not matter", |table| {
        let subjects = table.make_subjects(4);
        table.values = table.each(|_, z| z);
        table.use_first_column(&[1.0, 2.0]);
        table.columns.push(left_out(category(subjects)));
    }),
    ("long tails", |table| {
        table.use_first_column(&[1.0, 2.0]);
        for column in &mut table.columns {
            column.values.iter_mut().for_each(|value| *value = (0.8 * *value).exp());
        }
        table.values.iter_mut().for_each(|value| *value = (0.4 * *value).exp());
    }),
    ("rows that are equal by chance", |table| {
        table.columns = (0..3).map(|_| quantity(table.levels(4))).collect();
        table.use_first_column(&[0.0, 1.0]);
    }),
];
