use ml::data::{Bundled, Classification, Dataset, Target, moons};
use ndarray::{Array1, Axis};
use proptest::prelude::*;
use serde_json::Value as Json;
use testing::*;

const PARAMS: Classification =
    Classification { rows: 40_000, features: 7, informative: 3, redundant: 2, classes: 3, seed: 5 };

fn assert_matches(data: &Dataset, expected: &Json, tolerance: f64) {
    let weights = Array1::from_iter((1..=data.rows()).map(|row| row as f64));
    let means = weights.dot(&data.x) / weights.sum();
    assert_close(&data.x.row(0).to_vec(), &numbers(&expected["first"]), tolerance, "first row");
    assert_close(&means.to_vec(), &numbers(&expected["means"]), tolerance, "means");
    let target = match &data.y {
        Target::Classes { labels, .. } => checksum(labels.clone()),
        Target::Values(values) => checksum(values.iter().map(|&value| value as u64)),
    };
    assert_eq!(target, expected["target"]);
}

#[test]
fn generated_data_is_scikit_learns() {
    let fixture = fixture("datasets");
    for case in items(&fixture["classification"]) {
        assert_matches(&parsed::<Classification>(&case["recipe"]).draw().unwrap(), case, 1e-14);
    }
    for case in items(&fixture["moons"]) {
        let data = moons(whole(&case["rows"]), number(&case["noise"]), parsed(&case["seed"]));
        assert_matches(&data, case, 1e-14);
    }
}

#[test]
fn bundled_tables_are_scikit_learns() {
    for (name, expected) in fixture("datasets")["bundled"].as_object().unwrap() {
        let data = Bundled::named(name).unwrap().dataset().unwrap();
        assert_matches(&data, expected, 1e-12);
        assert!(data.y.class_names().is_sorted_by(|one, next| one < next));
    }
    assert_refused(Bundled::named("penguins").unwrap().dataset(), "text columns");
}

#[test]
fn fresh_rows_are_new_rows_of_the_same_population() {
    let (data, fresh) = PARAMS.draw_with_fresh(PARAMS.rows).unwrap();
    assert_eq!(data, PARAMS.draw().unwrap());
    assert!(data.x.rows().into_iter().all(|row| row != fresh.x.row(0)));
    for class in 0..3 {
        let [own, other] = [&data, &fresh].map(|set| {
            let rows: Vec<usize> =
                (0..set.rows()).filter(|&row| set.y.labels()[row] == class).collect();
            set.select(&rows).x
        });
        assert!(own.nrows().abs_diff(other.nrows()) < 80);
        // Every product of two columns, and every column, has the same mean to within 4 SE.
        for (first, second) in (0..7).flat_map(|first| (0..8).map(move |second| (first, second))) {
            let [one, two] = [&own, &other]
                .map(|x| x.map_axis(Axis(1), |row| row[first] * row.get(second).unwrap_or(&1.0)));
            let se = ((one.var(1.0) + two.var(1.0)) / one.len() as f64).sqrt();
            assert!((one.mean().unwrap() - two.mean().unwrap()).abs() < 4.0 * se);
        }
    }
}

#[test]
fn impossible_parameters_are_named() {
    assert_refused(
        Classification { features: 4, ..PARAMS }.draw(),
        "`features` must be at least 5",
    );
    assert_refused(
        Classification { classes: 5, ..PARAMS }.draw(),
        "`informative` must be at least 4",
    );
    assert_refused(Classification { rows: usize::MAX, ..PARAMS }.draw(), "the limit is 50,000,000");
    assert_refused(PARAMS.draw_with_fresh(usize::MAX), "the limit is");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_parameters_are_drawn_or_refused(
        (rows, features, informative, redundant) in (0..30usize, 0..12usize, 0..6usize, 0..4usize),
        classes in 0..6usize,
        seed: u32,
    ) {
        let params = Classification { rows, features, informative, redundant, classes, seed };
        if let Ok((data, fresh)) = params.draw_with_fresh(rows / 2) {
            prop_assert_eq!((data.x.dim(), fresh.x.dim()), ((rows, features), (rows / 2, features)));
            prop_assert_eq!(data.y.class_counts().iter().sum::<usize>(), rows);
        }
        prop_assert_eq!(moons(rows, 0.1, seed).y.class_counts(), [rows / 2, rows.div_ceil(2)]);
    }
}
