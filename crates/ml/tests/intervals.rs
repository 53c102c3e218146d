//! The corrected resampled t interval, against SciPy's `t.ppf`.

use ml::stats::{corrected_half_width, sd};

#[test]
fn the_half_width_follows_nadeau_and_bengio() {
    for (count, folds, t) in
        [(2, 2, 12.706204736174694), (5, 5, 2.7764451051977934), (25, 5, 2.0638985616280245)]
    {
        let scores: Vec<f64> = (0..count).map(|at| f64::from(at).sin()).collect();
        let expected = t * sd(&scores) * (1.0 / f64::from(count) + 1.0 / (folds - 1) as f64).sqrt();
        testing::assert_close(
            &[corrected_half_width(&scores, folds, 0.95)],
            &[expected],
            1e-7,
            "half width",
        );
    }
}
