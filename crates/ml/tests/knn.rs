//! k nearest neighbours.

use ml::data::Target;
use ml::learn::{Config, FitShape, Prepared};
use ml::random::Generator;
use ndarray::Array2;
use proptest::prelude::*;
use testing::learners::*;
use testing::*;

fn with_neighbours(count: i64) -> Config {
    Config::default().with("n_neighbors", count)
}

/// Gives each training row a target of its own, and compares the predictions with the means over
/// the first rows of a stable sort by distance.
fn assert_finds_the_nearest(train: Array2<f64>, test: Array2<f64>, count: usize) {
    let values = Generator::new(1).normals(train.nrows());
    let sides = sides(train, Target::Values(values.clone()), test);
    for p in [1, 2] {
        let mean_of_nearest = |query| {
            let distances: Vec<f64> = (sides.train.outer_iter())
                .map(|row| {
                    row.iter().zip(&query).map(|(a, b): (_, &f64)| (a - b).abs().powi(p)).sum()
                })
                .collect();
            let mut rows: Vec<usize> = (0..distances.len()).collect();
            rows.sort_by(|&one, &other| distances[one].total_cmp(&distances[other]));
            rows[..count].iter().map(|&row| values[row]).sum::<f64>() / count as f64
        };
        let expected: Vec<f64> =
            sides.test.outer_iter().map(|row| mean_of_nearest(row.to_vec())).collect();
        let config = with_neighbours(count as i64).with("p", i64::from(p));
        let (_, actual) = answers(fit_predict("knn", &sides, &[config]).remove(0));
        assert_close(&actual, &expected, 1e-12, &format!("p = {p}"));
    }
}

#[test]
fn predictions_are_scikit_learns() {
    assert_matches_fixture("knn", 1e-10);
}

#[test]
fn too_many_neighbours_fail_that_candidate_only() {
    let target = Target::numbered(vec![0, 0, 1, 1], 2);
    let sides =
        sides(one_column(&[2.0, 3.0, 12.0, 13.0]), target, one_column(&[0.0, 1.0, 10.0, 11.0]));
    let mut results = fit_predict("knn", &sides, &[7, 1, 3].map(with_neighbours));
    assert_refused(results.remove(0), "n_neighbors = 7 is more than the 4 training rows");
    for result in results {
        assert_eq!(answers(result).0, Some(vec![0, 0, 1, 1]));
    }
}

#[test]
fn tied_distances_go_to_the_earlier_row_and_tied_votes_to_the_lowest_class() {
    let sides = sides(
        one_column(&[1.0, -1.0, 1.0]),
        Target::numbered(vec![2, 1, 0], 3),
        one_column(&[0.0]),
    );
    let results = fit_predict("knn", &sides, &[1, 2, 3].map(with_neighbours));
    let winners: Vec<u32> =
        results.into_iter().flat_map(|result| answers(result).0.unwrap()).collect();
    assert_eq!(winners, [2, 1, 0]);
}

#[test]
fn rounding_does_not_break_a_tie() {
    // 0.3 - 0.2 is smaller than 0.2 - 0.1 in floating point. The far rows bring in each search.
    for (far_rows, columns) in [(0, 1), (100, 1), (100, 20)] {
        let value = |row: usize| [0.1, 0.3].get(row).copied().unwrap_or(row as f64);
        let train = Array2::from_shape_fn((2 + far_rows, columns), |(row, _)| value(row));
        let labels = (0..2 + far_rows).map(|row| u32::from(row > 0)).collect();
        let sides = sides(train, Target::numbered(labels, 2), Array2::from_elem((9, columns), 0.2));
        let configs = [with_neighbours(1), with_neighbours(2).with("weights", "distance")];
        for (result, share) in fit_predict("knn", &sides, &configs).into_iter().zip([0.0, 0.5]) {
            assert_eq!(answers(result), (Some(vec![0; 9]), vec![share; 9]));
        }
    }
}

#[test]
fn weighing_by_distance_counts_only_exact_matches_where_there_are_some() {
    let target = Target::Values(vec![10.0, 20.0, 90.0]);
    let sides = sides(one_column(&[0.0, 0.0, 3.0]), target, one_column(&[0.0, 1.0]));
    let config = with_neighbours(3).with("weights", "distance");
    assert_eq!(answers(fit_predict("knn", &sides, &[config]).remove(0)).1, [15.0, 30.0]);
}

#[test]
fn distances_that_overflow_are_reported() {
    for columns in [2, 20] {
        let x = Generator::new(0).normal_matrix(40, columns) * 1e200;
        let sides = sides(x.clone(), Target::Values(vec![0.0; 40]), x);
        let mut results = fit_predict("knn", &sides, &[2, 1].map(with_neighbours));
        assert_refused(results.remove(0), "too large to be finite");
        assert!(results[0].is_ok());
    }
}

#[test]
fn outliers_offsets_and_uneven_scales_do_not_hide_a_neighbour() {
    let distortions: [fn(usize, usize, f64) -> f64; 6] = [
        |_, _, value| value,
        |_, _, value| 1e9 + value,
        |_, _, value| 1e-120 * value,
        |_, _, value| (4.0 * value).exp(),
        |_, column, value| if column == 0 { 1e5 * value } else { value },
        |row, _, value| if row % 70 == 0 { 1e4 + value } else { value },
    ];
    for (seed, distort) in (0..).zip(distortions) {
        for (rows, columns) in [(2500, 3), (2500, 14), (500, 33)] {
            let mut generator = Generator::new(seed);
            let [train, test] = [rows, 75].map(|rows| {
                Array2::from_shape_fn((rows, columns), |(row, column)| {
                    distort(row, column, generator.normal())
                })
            });
            assert_finds_the_nearest(train, test, 3);
        }
    }
}

#[test]
fn sorted_rows_and_far_queries_give_any_number_of_neighbours() {
    let mut generator = Generator::new(0);
    let train = Array2::from_shape_fn((203, 17), |(row, _)| row as f64 + generator.normal());
    let test = Array2::from_shape_fn((19, 17), |(row, _)| (row as f64 - 5.0).powi(5));
    for count in [1, 50, 51, 202, 203] {
        assert_finds_the_nearest(train.clone(), test.clone(), count);
    }
}

#[test]
fn memory_is_bounded_on_a_tall_table() {
    for columns in [15, 100] {
        let shape = FitShape { train: 100_000, test: 100_000, columns, zeros: 0, classes: 2 };
        assert!(learner("knn").bytes(shape) <= 50e6);
    }
}

fn candidate() -> impl Strategy<Value = Config> {
    (1..30_i64, 1..3_i64, prop::sample::select(vec!["uniform", "distance"])).prop_map(
        |(count, p, weights)| with_neighbours(count).with("p", p).with("weights", weights),
    )
}

fn narrow_or_wide() -> impl Strategy<Value = Prepared> {
    prop_oneof![coarse_sides(400, 5), coarse_sides(200, 40)]
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn tied_and_duplicate_rows_are_taken_in_order(sides in narrow_or_wide(), count in 1..40_usize) {
        let count = count.min(sides.train.nrows());
        assert_finds_the_nearest(sides.train, sides.test, count);
    }

    #[test]
    fn batching_changes_nothing(sides in narrow_or_wide(), configs in prop::collection::vec(candidate(), 2..6)) {
        assert_batching_changes_nothing("knn", &sides, &configs);
    }
}
