//! The generators against NumPy's. Each case reads one stream, so a draw that takes one word too
//! many spoils everything after it.

use std::collections::HashSet;

use ml::random::{Binomial, Generator, RandomState};
use proptest::prelude::*;
use testing::*;

#[test]
fn generator_follows_default_rng() {
    let fixture = fixture("generators");
    let limits: Vec<u64> = parsed(&fixture["limits"]);
    let binomials: Vec<(u64, f64)> = parsed(&fixture["binomials"]);
    for case in items(&fixture["modern"]) {
        let mut generator = match case["entropy"].as_u64() {
            Some(seed) => Generator::new(seed),
            None => Generator::from_entropy(&labels(&case["entropy"])),
        };
        for (&limit, expected) in limits.iter().cycle().zip(items(&case["mixed"])) {
            assert_eq!((generator.integer(limit), generator.random()), parsed(expected));
        }
        assert_eq!(checksum(generator.permutation(1000)), case["permutation"]);

        let normals = generator.normal_matrix(1000, 200);
        let sampled: Vec<f64> = normals.iter().copied().step_by(5000).collect();
        let tails: Vec<f64> = normals.iter().copied().filter(|draw| draw.abs() > 3.6).collect();
        assert_close(&sampled, &numbers(&case["normals"]), 1e-14, "normals");
        assert_close(&tails, &numbers(&case["tails"]), 1e-14, "tails");

        for (&(trials, chance), expected) in binomials.iter().zip(items(&case["binomials"])) {
            let binomial = Binomial::new(trials, chance);
            let draws = [1, 0, 7, 49_992].map(|size| binomial.draws(&mut generator, size)).concat();
            assert_eq!(checksum(draws), *expected, "binomial({trials}, {chance})");
        }
    }
}

#[test]
fn random_state_follows_the_legacy_generator() {
    let fixture = fixture("generators");
    let limits: Vec<u64> = parsed(&fixture["limits"]);
    let samples: Vec<(u64, usize)> = parsed(&fixture["samples"]);
    for case in items(&fixture["legacy"]) {
        let mut random = RandomState::new(parsed(&case["seed"]));
        for (&limit, expected) in limits.iter().cycle().zip(items(&case["mixed"])) {
            let (integer, uniform, normal) = parsed(expected);
            assert_eq!((random.below(limit), random.uniform()), (integer, uniform));
            assert_close(&[random.normal()], &[normal], 1e-15, "normal");
        }
        assert_eq!(checksum(random.permutation(1000)), case["permutation"]);
        for (&(population, count), expected) in samples.iter().zip(items(&case["samples"])) {
            let sample = random.sample_without_replacement(population, count);
            assert_eq!(checksum(sample), *expected, "{count} of {population}");
        }
    }
}

#[test]
fn six_draws_from_one_to_three_repeat_themselves() {
    let mut random = RandomState::new(0);
    assert_eq!([(); 6].map(|()| 1 + random.below(3)), [1, 2, 1, 2, 2, 3]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn integers_stay_below_their_limit(seed: u32, limit: u64, shift in 0..64) {
        let limit = limit >> shift;
        prop_assert!(Generator::new(seed.into()).integer(limit) < limit.max(1));
        prop_assert!(RandomState::new(seed).below(limit) < limit.max(1));
    }

    #[test]
    fn any_binomial_ends_within_its_trials(
        seed: u64,
        trials: u64,
        shift in 0..64,
        chance in prop_oneof![0.0..=1.0, proptest::num::f64::ANY, Just(f64::NAN)],
    ) {
        let (binomial, mut generator) = (Binomial::new(trials >> shift, chance), Generator::new(seed));
        prop_assert!(binomial.draws(&mut generator, 20).iter().all(|&draw| draw <= trials >> shift));
    }

    #[test]
    fn samples_are_distinct(seed: u32, population in 0..400u64, count in 0..400usize) {
        let sample = RandomState::new(seed).sample_without_replacement(population, count);
        prop_assert!(sample.iter().all(|&draw| draw < population));
        prop_assert_eq!(HashSet::<u64>::from_iter(sample).len(), count.min(population as usize));
    }
}
