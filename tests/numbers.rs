//! Reading numbers, against the standard library's correctly rounded parser.

mod common;

use overtune::text;
use proptest::prelude::*;

fn assert_reads_as_standard(written: &str) {
    // Every NaN counts as the same one.
    let bits = |number: f64| if number.is_nan() { u64::MAX } else { number.to_bits() };
    assert_eq!(text::number(written).map(bits), written.parse().ok().map(bits), "{written:?}");
}

#[test]
fn awkward_spellings_and_the_edges_of_the_range_read_alike() {
    let malformed = "|-|.|-.|+|1..2|--1|1-|1e|e1|1e+| 1|1 |1_0|0x10|1,5|١";
    let special = "-0|-0.0|1.|.5|+.5|007|inf|-Infinity|NaN|1E5|1e400|1e-400";
    let hard = "9007199254740993|999999999999999|.99999999999999|2.2250738585072011e-308|\
        4.9e-324|2.4703282292062327e-324|1.7976931348623158e308|1e22|1e23|\
        1.00000000000000011102230246251565404236316680908203126";
    [malformed, special, hard].join("|").split('|').for_each(assert_reads_as_standard);
}

proptest! {
    #![proptest_config(common::seeded(5000))]

    #[test]
    fn decimals_read_alike(written in r"[-+]?[0-9]{0,18}(\.[0-9]{0,18})?([eE][-+]?[0-9]{1,3})?") {
        assert_reads_as_standard(&written);
    }

    #[test]
    fn short_cells_read_alike(written in "[-0-9.]{0,16}") {
        assert_reads_as_standard(&written);
    }

    #[test]
    fn every_number_reads_back_as_written(number in any::<f64>()) {
        prop_assert_eq!(text::number(&format!("{number:e}")), Some(number));
        prop_assert_eq!(text::number(&number.to_string()), Some(number));
    }
}
