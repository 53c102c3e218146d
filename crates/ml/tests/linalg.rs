use ml::learn::linalg::{dot, products};
use ndarray::{Array2, s};
use proptest::prelude::*;

fn matrix() -> impl Strategy<Value = Array2<f64>> {
    (1..14_usize, prop_oneof![1..9_usize, 2_700..2_703_usize], 0.1..9.0).prop_map(
        |(rows, columns, step): (_, _, f64)| {
            Array2::from_shape_fn((rows, columns), |(row, column)| {
                (step * (1 + row * columns + column) as f64).sin()
            })
        },
    )
}

proptest! {
    #![proptest_config(testing::seeded(64))]

    #[test]
    fn every_entry_is_the_dot_product_whatever_the_blocking(a in matrix(), skip in 0..3_usize) {
        let b = a.slice(s![skip.min(a.nrows())..;-1, ..]);
        let all = products(a.view(), b);
        for ((row, column), &value) in all.indexed_iter() {
            prop_assert_eq!(value, dot(&a.row(row).to_vec(), &b.row(column).to_vec()));
            prop_assert!((value - a.row(row).dot(&b.row(column))).abs() < 1e-9);
        }
    }
}
