//! How often each kind of generated table gives a finding.

mod common;
mod generated;

use checks::{ColumnKind, Finding, FindingKind, Folds};
use common::{Made, category, noise, probes, quantity, run};
use generated::kinds::{Expect, FAULTY, HONEST, Make, SUBJECTS};
use generated::{Table, left_out};
use ml::random::Generator;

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
        (&FindingKind::Grouped { count: table.rows / 4 }, false)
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
    assert_eq!(found.kind, FindingKind::Subjects { stem: 0, count: 10_000 });
    assert!(found.rows <= checks::row_budget(5, 0));

    table.columns.remove(table.planted.unwrap());
    table.values = table.each(|_, z| z);
    table.use_first_column(&[2.0]);
    table.columns[0].values[31_000] = 1e5;
    let [found] = &table.findings()[..] else { panic!("one finding") };
    assert_eq!(found.kind, FindingKind::Cells { values: vec![1e5], count: 1, rows: vec![31_000] });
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
