use ml::data::{Dataset, Target};
use ml::learn::Pipeline;
use ml::learn::prepare::{SelectKBest, StandardScaler, f_scores};
use ml::split::Split;
use ndarray::{Array2, array, s};
use proptest::prelude::*;
use testing::*;

#[test]
fn pipelines_equal_scikit_learns() {
    for case in items(&fixture("pipelines")) {
        let y = match case["regression"] == true {
            true => Target::Values(numbers(&case["y"])),
            false => Target::numbered(labels(&case["y"]), 3),
        };
        let data = Dataset {
            categorical: wholes(&case["categorical"]),
            ..Dataset::new(matrix(&case["x"]), y)
        };
        let split = every_third_row(data.rows());
        for expected in items(&case["results"]) {
            let pipeline: Pipeline = parsed(&expected["pipeline"]);
            let prepared = pipeline.prepare(&data, &split).unwrap();
            for (side, x) in [("train", &prepared.train), ("test", &prepared.test)] {
                let top: Vec<f64> = x.slice(s![..4, ..]).iter().copied().collect();
                let context = format!("{pipeline:?}, {side} side of {} rows", data.rows());
                assert_close(&top, matrix(&expected[side]).as_slice().unwrap(), 1e-12, &context);
            }
            assert_eq!(prepared.truth, data.y.select(&split.test));
            if pipeline.keep == Some(99) {
                let scores = f_scores(prepared.train.view(), &prepared.target);
                assert_close(&scores, &numbers(&expected["scores"]), 1e-10, "F scores");
            }
        }
    }
}

#[test]
fn a_constant_column_is_told_from_a_tiny_one() {
    let x = array![[0.1, 1e-20], [0.1, 2e-20], [0.1, 3e-20]];
    let scaler = StandardScaler::fit(x.view());
    assert_eq!(scaler.scales[0], 1.0);
    let edge = 1.5f64.sqrt();
    assert_close(&scaler.transform(x).column(1).to_vec(), &[-edge, 0.0, edge], 1e-15, "scaled");
}

#[test]
fn constant_columns_rank_last_and_perfect_ones_first() {
    let x = array![[5.0, 0.0, 1.0], [5.0, 0.0, 2.0], [5.0, 1.0, 2.0], [5.0, 1.0, 4.0]];
    let y = Target::numbered(vec![0, 0, 1, 1], 2);
    for offset in [0.0, 1.7e9] {
        let scores = f_scores((&x + offset).view(), &y);
        assert_close(&scores, &[f64::NAN, f64::INFINITY, 1.8], 1e-14, "F");
    }
    assert_eq!(SelectKBest::fit(x.view(), &y, 1).columns, [1]);
    assert_eq!(SelectKBest::fit(x.view(), &y, 2).columns, [1, 2]);
    assert_eq!(SelectKBest::best(&[3.0, 3.0, 3.0, f64::NAN], 2).columns, [1, 2]);
}

#[test]
fn hopeless_tables_say_why() {
    let prepare = |x: Array2<f64>, categorical, pipeline: Pipeline| {
        let (y, split) = (Target::Values(vec![0.0; x.nrows()]), every_third_row(x.nrows()));
        pipeline.prepare(&Dataset { categorical, ..Dataset::new(x, y) }, &split)
    };
    let plain = Pipeline::default();
    assert_refused(prepare(array![[1.0], [f64::NAN]], vec![], plain), "No column is left");
    assert_refused(prepare(Array2::zeros((3, 0)), vec![], plain), "No column is left");
    assert_refused(prepare(array![[1.0]], vec![], plain), "no rows to train on");
    assert_refused(prepare(array![[f64::INFINITY], [1.0]], vec![], plain), "too large");
    assert_refused(
        prepare(array![[0.0], [1.0]], vec![], Pipeline { keep: Some(0), ..plain }),
        "`keep` must leave",
    );
    let identifiers = Array2::from_shape_fn((10_000, 1), |(row, _)| row as f64);
    assert_refused(prepare(identifiers, vec![0], plain), "10,000 rows have 6,666 columns");
}

fn any_cell() -> impl Strategy<Value = f64> {
    prop_oneof![4 => (0..5).prop_map(f64::from), 1 => Just(f64::NAN)]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn test_rows_shape_nothing_that_is_fitted(
        cells in prop::collection::vec(any_cell(), 60),
        scale: bool,
        keep in prop::option::of(1..8usize),
    ) {
        let x = Array2::from_shape_vec((15, 4), cells).unwrap();
        let y = Target::numbered((0..15).map(|row| row % 2).collect(), 2);
        let data = Dataset { categorical: vec![1], ..Dataset::new(x, y) };
        let with_tests = |test| {
            Pipeline { scale, keep }.prepare(&data, &Split { train: (0..9).collect(), test }).unwrap()
        };
        let (few, many) = (with_tests(vec![9]), with_tests((9..15).collect()));
        let alone = Pipeline { scale, keep }.prepare(&data.select(&Vec::from_iter(0..9)), &Split { train: (0..9).collect(), test: vec![] });
        prop_assert_eq!(&many.train, &alone.unwrap().train);
        prop_assert_eq!(few.test.row(0), many.test.row(0));
    }
}
