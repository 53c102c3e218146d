use text::{UNKNOWN, count, duration, fixed, list, percent, plural, short, signed};

#[test]
fn a_value_that_rounds_to_zero_has_no_minus_sign() {
    assert_eq!([fixed(-0.004, 2), fixed(-0.006, 2)], ["0.00", "−0.01"]);
    assert_eq!([signed(-0.004, 2), signed(-0.006, 2)], ["+0.00", "−0.01"]);
}

#[test]
fn an_undefined_value_is_never_shown_as_a_number() {
    for value in [f64::NAN, f64::INFINITY] {
        assert_eq!(
            [fixed(value, 2), signed(value, 2), percent(value, 0), short(value)],
            [UNKNOWN; 4]
        );
    }
}

#[test]
fn short_numbers_read_as_they_would_be_typed() {
    let values = [0.02, 54.94, 99.96, 1200.0, 10.0, 1e-5, -2.5e9, 0.0];
    assert_eq!(values.map(short), ["0.02", "54.9", "100", "1,200", "10", "1e-5", "−2.5e9", "0"]);
}

#[test]
fn counts_lists_and_durations_fit_a_sentence() {
    assert_eq!(count(1_234_567), "1,234,567");
    assert_eq!(
        [plural(1, "fit"), plural(2500, "fit"), plural(2, "class")],
        ["1 fit", "2,500 fits", "2 classes"]
    );
    assert_eq!([list(&["a"], "or"), list(&["a", "b", "c"], "or")], ["a", "a, b or c"]);
    assert_eq!([duration(90.0), duration(7200.0)], ["90\u{a0}s", "2\u{a0}h"]);
}
