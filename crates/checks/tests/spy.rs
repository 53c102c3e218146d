//! A learner that records what it is shown proves that no probe is tested on a row whose target
//! it was given.

mod common;

use std::collections::BTreeSet;
use std::sync::Mutex;

use checks::{ColumnKind, FindingKind, Folds};
use common::{Made, category, noise, probes, quantity, run, target};
use ml::Result;
use ml::data::{Target, TaskType};
use ml::learn::{Config, FitShape, Fold, Learner, Parameter, Prediction};
use ml::random::Generator;
use ndarray::Array2;

const ROWS: usize = 160;

#[derive(PartialEq)]
struct Call {
    train: Array2<f64>,
    target: Vec<f64>,
    test: Array2<f64>,
}

struct Spy(&'static dyn Learner, Mutex<Vec<Call>>);

impl Learner for Spy {
    fn name(&self) -> &'static str {
        "spy"
    }

    fn supports(&self, _: TaskType) -> bool {
        true
    }

    fn parameters(&self) -> &'static [Parameter] {
        self.0.parameters()
    }

    fn fit_predict(&self, fold: &Fold, configs: &[Config]) -> Vec<Result<Prediction>> {
        let Target::Values(target) = fold.target.clone() else { panic!("a quantity") };
        let call = Call { train: fold.train.to_owned(), target, test: fold.test.to_owned() };
        self.1.lock().unwrap().push(call);
        self.0.fit_predict(fold, configs)
    }

    fn seconds(&self, _: &Config, _: FitShape) -> f64 {
        0.0
    }

    fn bytes(&self, _: FitShape) -> f64 {
        0.0
    }
}

/// Runs every check on a table whose targets all differ, so that each names its row.
fn watch(columns: &[Made], values: &[f64]) -> (Vec<FindingKind>, Vec<Call>) {
    let target = target(values, &[]);
    let spies = probes(&target).map(|learner| Spy(learner, Mutex::default()));
    let findings = run(columns, &target, Folds::Shuffled, [&spies[0], &spies[1], &spies[2]]);
    let calls = spies.into_iter().flat_map(|spy| spy.1.into_inner().unwrap()).collect();
    (findings.into_iter().map(|finding| finding.kind).collect(), calls)
}

type Table = (Vec<Made>, Vec<f64>, fn(&FindingKind) -> bool);

/// One table for each check, with the finding that shows that the check ran to its end.
fn tables() -> [Table; 4] {
    let mut random = Generator::new(0);
    let (effects, errors) = (random.normals(ROWS), random.normals(ROWS));
    let each = |value: &dyn Fn(usize) -> f64| (0..ROWS).map(value).collect::<Vec<_>>();
    let mut with_noise = |column| {
        let mut columns = noise(&mut random, ROWS, 2);
        columns.push(column);
        columns
    };
    let days = Made { kind: ColumnKind::Date, ..quantity(each(&|row| row as f64)) };
    [
        (with_noise(quantity(effects.clone())), each(&|row| effects[row].exp()), |kind| {
            matches!(kind, FindingKind::Leak { .. })
        }),
        (
            with_noise(category(each(&|row| (row / 4) as f64))),
            each(&|row| effects[row / 4] + 0.1 * errors[row]),
            |kind| matches!(kind, FindingKind::Subjects { .. }),
        ),
        (with_noise(days), each(&|row| (row as f64 / 8.0).sin()), |kind| {
            *kind == FindingKind::Order
        }),
        (
            with_noise(quantity(each(&|row| if row == 7 { 999.0 } else { effects[row] }))),
            each(&|row| 2.0 * effects[row] + errors[row]),
            |kind| matches!(kind, FindingKind::Cells { .. }),
        ),
    ]
}

#[test]
fn no_probe_is_given_a_test_row_or_its_target() {
    for (columns, values, expect) in tables() {
        let (kinds, calls) = watch(&columns, &values);
        assert!(kinds.iter().any(expect), "{kinds:?}");
        let bits = |values: &[f64]| values.iter().map(|value| value.to_bits()).collect::<Vec<_>>();
        let all: BTreeSet<u64> = bits(&values).into_iter().collect();
        for call in calls {
            // The targets are the training rows' own, not transformed with the help of others.
            let given: BTreeSet<u64> = bits(&call.target).into_iter().collect();
            assert!(given.is_subset(&all) && given.len() == call.train.nrows());
            assert!(given.len() + call.test.nrows() <= ROWS);
            let rows = |x: &Array2<f64>| -> BTreeSet<Vec<u64>> {
                x.rows().into_iter().map(|row| bits(&row.to_vec())).collect()
            };
            // A category alone repeats in other rows.
            let trained = rows(&call.train);
            assert!(trained.len() < given.len() || trained.is_disjoint(&rows(&call.test)));
            // The scaler was fitted on the training rows alone.
            assert!(call.train.columns().into_iter().all(|column| column.sum().abs() < 1e-9));
        }
    }
}

#[test]
fn a_rows_target_reaches_only_the_fits_that_train_on_it() {
    for (columns, mut values, _) in tables() {
        let (_, before) = watch(&columns, &values);
        let old = values[50];
        // Too small a change to alter which columns are tried.
        values[50] += 1e-9;
        let (_, after) = watch(&columns, &values);
        assert_eq!(before.len(), after.len());
        let unchanged = before.iter().zip(&after).filter(|(before, after)| {
            assert_eq!(before == after, !before.target.contains(&old));
            before == after
        });
        assert!(5 * unchanged.count() >= before.len());
    }
}
