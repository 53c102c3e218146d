//! Tables of each kind, drawn with other sizes, targets, widths and positions for each seed.

mod common;

use checks::{ColumnKind, Finding, Folds, Kind};
use common::{Made, category, noise, probes, quantity, run, target};
use ml::data::Target;
use ml::random::Generator;
use ml::stats;

const SHARES: [&[f64]; 6] = [&[], &[0.5, 0.5], &[0.3, 0.3, 0.4], &[], &[0.88, 0.12], &[0.2; 5]];

struct Table {
    random: Generator,
    rows: usize,
    shares: &'static [f64],
    columns: Vec<Made>,
    /// The target, before it is cut into classes.
    values: Vec<f64>,
    /// The column that a finding must name.
    planted: Option<usize>,
}

impl Table {
    /// Noise in every column and in the target.
    fn new(seed: u64) -> Self {
        let mut random = Generator::new(seed);
        let rows = [120, 200, 300, 600][random.integer(4) as usize];
        let width = [2, 3, 5, 12][random.integer(4) as usize];
        let (columns, values) = (noise(&mut random, rows, width), random.normals(rows));
        Self { random, rows, shares: SHARES[seed as usize % 6], columns, values, planted: None }
    }

    fn among<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.integer(items.len() as u64) as usize]
    }

    fn each(&mut self, mut value: impl FnMut(usize, f64) -> f64) -> Vec<f64> {
        (0..self.rows).map(|row| value(row, self.random.normal())).collect()
    }

    fn plant(&mut self, column: Made) {
        let at = self.random.integer(self.columns.len() as u64 + 1) as usize;
        self.columns.insert(at, column);
        self.planted = Some(at);
    }

    fn add_signal(&mut self, values: &[f64], weight: f64) {
        self.values.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
    }

    fn use_first_column(&mut self, weights: &[f64]) {
        let weight = self.among(weights);
        self.add_signal(&self.columns[0].values.clone(), weight);
    }

    fn reorder(&mut self, order: &[usize]) {
        let columns = self.columns.iter_mut().map(|column| &mut column.values);
        for values in columns.chain([&mut self.values]) {
            *values = order.iter().map(|&row| values[row]).collect();
        }
    }

    fn maybe_shuffle(&mut self) {
        let order = self.random.permutation(self.rows);
        if self.among(&[false, true]) {
            self.reorder(&order);
        }
    }

    /// Gives each run of `size` rows one target and similar features, and returns their subjects.
    fn make_subjects(&mut self, size: usize) -> Vec<f64> {
        let spread = self.among(&[0.1, 0.2, 0.3]);
        self.columns.extend(noise(&mut self.random, self.rows, 2));
        for at in 0..self.columns.len() {
            let own = self.columns[at].values.clone();
            self.columns[at].values = self.each(|row, z| own[row / size * size] + spread * z);
        }
        self.values = (0..self.rows).map(|row| self.values[row / size * size]).collect();
        self.each(|row, _| (row / size) as f64)
    }

    fn levels(&mut self, count: usize) -> Vec<f64> {
        (0..self.rows).map(|_| self.random.integer(count as u64) as f64).collect()
    }

    fn walk(&mut self) -> Vec<f64> {
        let mut position = 0.0;
        self.each(|_, step| {
            position += step;
            position
        })
    }

    fn target(&self) -> Target {
        target(&self.values, self.shares)
    }

    fn findings(&self) -> Vec<Finding> {
        run(&self.columns, &self.target(), Folds::Shuffled, probes(&self.target()))
    }
}

fn left_out(column: Made) -> Made {
    Made { is_feature: false, ..column }
}

fn days(rows: usize) -> Made {
    Made { kind: ColumnKind::Date, ..quantity((0..rows).map(|row| row as f64).collect()) }
}

type Make = fn(&mut Table);
type Expect = fn(&Kind) -> bool;
const LEAK: Expect = |kind| matches!(kind, Kind::Leak { .. });
const SUBJECTS: Expect = |kind| matches!(kind, Kind::Subjects { stem: 0, .. });
const STEM: Expect = |kind| matches!(kind, Kind::Subjects { stem: 1.., .. });
const CELLS: Expect = |kind| matches!(kind, Kind::Cells { .. });
const ORDER: Expect = |kind| *kind == Kind::Order;

const FAULTY: &[(&str, Expect, Make)] = &[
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
        |kind| matches!(kind, Kind::Formula | Kind::Leak { .. }),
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
        |kind| matches!(kind, Kind::Repeats { .. }),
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

const HONEST: &[(&str, Make)] = &[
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

fn made(make: Make, seed: u64) -> (Table, Vec<Finding>) {
    let mut table = Table::new(seed);
    make(&mut table);
    let findings = table.findings();
    (table, findings)
}

/// How many of these seeds give the expected finding as serious, and at all.
fn detections(expect: Expect, make: Make, seeds: u64) -> [usize; 2] {
    count(seeds, |seed| {
        let (table, mut findings) = made(make, seed);
        findings.retain(|finding| expect(&finding.kind) && finding.column == table.planted);
        findings
    })
}

fn count(seeds: u64, findings: impl Fn(u64) -> Vec<Finding>) -> [usize; 2] {
    let all: Vec<Vec<Finding>> = (0..seeds).map(findings).collect();
    let serious = all.iter().filter(|found| found.iter().any(|finding| finding.is_serious));
    [serious.count(), all.iter().filter(|found| !found.is_empty()).count()]
}

#[test]
fn each_kind_of_fault_is_usually_serious() {
    for &(name, expect, make) in FAULTY {
        let [serious, _] = detections(expect, make, 3);
        assert!(serious >= 2, "{name}: {serious} of 3");
    }
}

#[test]
fn honest_tables_have_no_serious_finding() {
    for &(name, make) in HONEST {
        assert_eq!(count(3, |seed| made(make, seed).1)[0], 0, "{name}");
    }
}

#[test]
fn groups_in_the_run_settle_the_subjects_and_show_their_cost() {
    let mut table = Table::new(1);
    let keys = table.make_subjects(4);
    let visits = table.each(|row, _| (row % 4) as f64);
    table
        .columns
        .splice(..0, [left_out(category(keys.clone())), left_out(category(visits.clone()))]);
    let grouped = |column, keys| {
        run(
            &table.columns,
            &table.target(),
            Folds::Grouped { column, keys },
            probes(&table.target()),
        )
    };
    let [by_subject] = &grouped(0, &keys)[..] else { panic!("one finding") };
    assert_eq!(
        (&by_subject.kind, by_subject.is_serious),
        (&Kind::Grouped { count: table.rows / 4 }, false)
    );
    assert!(by_subject.score < 0.7 && by_subject.other_score > 0.9, "{by_subject:?}");
    let [by_visit] = &grouped(1, &visits)[..] else { panic!("one finding") };
    assert!(SUBJECTS(&by_visit.kind) && by_visit.column == Some(0) && by_visit.is_serious);
}

#[test]
fn subjects_and_codes_are_found_in_a_sample_of_a_large_table() {
    let mut table = Table::new(0);
    table.rows = 40_000;
    (table.columns, table.values) =
        (noise(&mut table.random, table.rows, 3), table.random.normals(table.rows));
    let subjects = table.make_subjects(4);
    table.plant(left_out(quantity(subjects)));
    table.reorder(&Generator::new(1).permutation(table.rows));
    let [found] = &table.findings()[..] else { panic!("one finding") };
    assert_eq!(found.kind, Kind::Subjects { stem: 0, count: 10_000 });
    assert!(found.rows <= checks::row_budget(5, 0));

    table.columns.remove(table.planted.unwrap());
    table.values = table.each(|_, z| z);
    table.use_first_column(&[2.0]);
    table.columns[0].values[31_000] = 1e5;
    let [found] = &table.findings()[..] else { panic!("one finding") };
    assert_eq!(found.kind, Kind::Cells { values: vec![1e5], count: 1, rows: vec![31_000] });
}

#[test]
fn awkward_tables_give_the_same_findings_twice() {
    for seed in 0..60 {
        let mut table = Table::new(seed);
        table.rows = table.among(&[20, 21, 45, 90]);
        table.shares = table.among::<&[f64]>(&[&[], &[0.97, 0.03], &[0.5, 0.5], &[0.025; 40]]);
        let (width, unit) = (table.among(&[1, 2, 4]), table.among(&[1.0, 1e-300, 1e300]));
        let awkward = |table: &mut Table, has_gaps: bool| {
            let count = table.among(&[1, 2, 7, 30]);
            let (levels, cut) = (table.levels(count), table.among(&[-9.0, -1.0, 1.5, 9.0]));
            table.each(|row, z| if has_gaps && z < cut { f64::NAN } else { levels[row] * unit })
        };
        table.values = awkward(&mut table, false);
        table.columns.clear();
        for _ in 0..width {
            let kind = table.among(&[ColumnKind::Quantity, ColumnKind::Category, ColumnKind::Date]);
            let values = awkward(&mut table, true);
            table.columns.push(Made { kind, ..quantity(values) });
        }
        assert_eq!(format!("{:?}", table.findings()), format!("{:?}", table.findings()));
    }
}

#[test]
#[ignore = "a study of a few minutes: it prints the tables of docs/checks.md"]
fn rates() {
    const SEEDS: u64 = 60;
    let only = std::env::var("KIND").unwrap_or_default();
    for &(name, expect, make) in FAULTY.iter().filter(|kind| kind.0.contains(&only)) {
        let [serious, any] = detections(expect, make, SEEDS);
        println!("| {name} | {serious} | {} | {} |", any - serious, SEEDS as usize - any);
    }
    for &(name, make) in HONEST.iter().filter(|kind| kind.0.contains(&only)) {
        let [serious, any] = count(SEEDS, |seed| made(make, seed).1);
        println!("| {name} | {serious} | {} | {} |", any - serious, SEEDS as usize - any);
    }
}
