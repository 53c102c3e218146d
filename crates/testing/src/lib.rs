//! Fixtures and assertions that the tests of several crates share.

pub mod learners;

use ml::learn::{Config, Value};
use ndarray::Array2;
use serde_json::Value as Json;

/// What NumPy and scikit-learn answered: see `tests/oracle`.
pub fn fixture(name: &str) -> Json {
    let path = format!("{}/../../tests/fixtures/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

pub fn items(json: &Json) -> &[Json] {
    json.as_array().unwrap_or_else(|| panic!("not a list: {json}"))
}

/// JSON has no NaN, so null stands for it.
pub fn number(json: &Json) -> f64 {
    if json.is_null() { f64::NAN } else { json.as_f64().unwrap() }
}

pub fn whole(json: &Json) -> usize {
    json.as_u64().unwrap() as usize
}

pub fn numbers(json: &Json) -> Vec<f64> {
    items(json).iter().map(number).collect()
}

pub fn wholes(json: &Json) -> Vec<usize> {
    items(json).iter().map(whole).collect()
}

pub fn labels(json: &Json) -> Vec<u32> {
    items(json).iter().map(|label| whole(label) as u32).collect()
}

pub fn matrix(json: &Json) -> Array2<f64> {
    let cells: Vec<f64> = items(json).iter().flat_map(numbers).collect();
    let rows = items(json).len();
    Array2::from_shape_vec((rows, cells.len() / rows), cells).unwrap()
}

pub fn config(json: &Json) -> Config {
    json.as_object().unwrap().iter().fold(Config::default(), |config, (name, value)| {
        let value = match value {
            Json::Null => Value::None,
            Json::Bool(flag) => Value::Bool(*flag),
            Json::String(word) => Value::Text(word.clone()),
            _ => value.as_i64().map_or_else(|| Value::Float(number(value)), Value::Int),
        };
        config.with(name, value)
    })
}

#[track_caller]
pub fn assert_close(actual: &[f64], expected: &[f64], tolerance: f64, context: &str) {
    assert_eq!(actual.len(), expected.len(), "{context}: lengths");
    for (position, (a, e)) in actual.iter().zip(expected).enumerate() {
        let close = a == e || (a - e).abs() <= tolerance || (a.is_nan() && e.is_nan());
        assert!(close, "{context}: entry {position} is {a}, expected {e}");
    }
}

/// Property tests are seeded and quick.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(0),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Stands for a long list of whole numbers in a fixture.
pub fn checksum<T: TryInto<u64>>(values: impl IntoIterator<Item = T>) -> u64 {
    let step = |total: u64, value: T| {
        total.wrapping_mul(1_000_003).wrapping_add(value.try_into().ok().unwrap())
    };
    values.into_iter().fold(0, step)
}

pub fn parsed<T: serde::de::DeserializeOwned>(json: &Json) -> T {
    serde_json::from_value(json.clone()).unwrap()
}

pub fn every_third_row(rows: usize) -> ml::split::Split {
    let (test, train) = (0..rows).partition(|row| row % 3 == 0);
    ml::split::Split { train, test }
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T, impl std::fmt::Display>, words: &str) {
    let Err(error) = result else { panic!("expected an error with \"{words}\"") };
    assert!(error.to_string().contains(words), "\"{error}\" lacks \"{words}\"");
}
