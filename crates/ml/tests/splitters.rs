use ml::data::Target;
use ml::split::{Split, Splitter};
use proptest::prelude::*;
use testing::*;

fn tests_of(splitter: Splitter, y: &Target, groups: Option<&[u32]>) -> Vec<Vec<usize>> {
    splitter.split(y, groups).unwrap().into_iter().map(|split| split.test).collect()
}

#[test]
fn splits_and_refusals_are_scikit_learns() {
    for case in items(&fixture("splitters")) {
        let y = Target::numbered(labels(&case["labels"]), whole(&case["classes"]));
        let groups = labels(&case["groups"]);
        for expected in items(&case["results"]) {
            let splitter: Splitter = parsed(&expected["splitter"]);
            let splits = splitter.split(&y, Some(&groups)).ok();
            let sums =
                |split: &Split| [&split.train, &split.test].map(|rows| checksum(rows.clone()));
            let actual: Option<Vec<_>> = splits.as_ref().map(|all| all.iter().map(sums).collect());
            assert_eq!(actual, parsed(&expected["splits"]), "{splitter:?} on {} rows", y.rows());
            if let Some(splits) = splits {
                let subsample = splits[0].subsample(0.6, parsed(&case["seed"]));
                assert_eq!(checksum(subsample.train), expected["subsample"]);
            }
        }
    }
}

#[test]
fn a_class_smaller_than_the_folds_is_spread_and_named() {
    let y = Target::numbered(vec![0, 0, 0, 0, 0, 0, 0, 1, 1], 2);
    let splitter = Splitter::Stratified { folds: 3, shuffle: None };
    assert_eq!(tests_of(splitter, &y, None), [[0, 1, 2], [3, 4, 7], [5, 6, 8]]);
    let note = splitter.note(y.class_names(), &y.class_counts()).unwrap();
    assert!(note.starts_with("Class \"1\" has only 2 rows, fewer than the 3 folds"), "{note}");
    assert_eq!(splitter.note(y.class_names(), &[7, 3]), None);
    assert_eq!(splitter.note(y.class_names(), &[7, 0]), None);
}

#[test]
fn equal_groups_are_assigned_from_the_last() {
    let (y, groups) = (Target::Values(vec![0.0; 8]), [0, 0, 1, 1, 2, 2, 3, 3]);
    let tests = tests_of(Splitter::Group { folds: 2, shuffle: None }, &y, Some(&groups));
    assert_eq!(tests, [[2, 3, 6, 7], [0, 1, 4, 5]]);
}

#[test]
fn impossible_splits_say_why() {
    let y = Target::numbered(vec![0, 0, 1, 1, 2], 3);
    let stratified = |folds| Splitter::Stratified { folds, shuffle: None };
    let holdout = |test_share| Splitter::Holdout { test_share, stratified: true, seed: 0 };
    for (splitter, words) in [
        (stratified(1), "at least 2, not 1"),
        (stratified(6), "5 rows cannot be cut into 6 folds"),
        (stratified(3), "the largest has 2"),
        (Splitter::Time { folds: 5 }, "at least 6"),
        (Splitter::Time { folds: usize::MAX }, "cannot be cut"),
        (Splitter::Group { folds: 3, shuffle: None }, "2 groups cannot be cut into 3 folds"),
        (Splitter::GroupHoldout { test_share: 0.6, seed: 0 }, "of 2 groups leaves nothing"),
        (holdout(0.5), "\"2\" has only 1"),
        (holdout(0.0), "above 0 and below 1"),
        (holdout(f64::NAN), "above 0 and below 1"),
    ] {
        assert_refused(splitter.split(&y, Some(&[4, 4, 4, 9, 9])), words);
    }
    assert_refused(holdout(0.2).split(&y.select(&[0, 1, 2, 3]), None), "all 2 classes");
    assert_refused(Splitter::Group { folds: 2, shuffle: None }.split(&y, None), "`groups`");
    assert_refused(stratified(2).split(&Target::Values(vec![0.0; 4]), None), "needs classes");
}

fn any_splitter() -> impl Strategy<Value = Splitter> {
    (0..8usize, 0..8usize, any::<Option<u32>>(), -0.1..1.1, any::<bool>(), any::<u32>()).prop_map(
        |(kind, folds, shuffle, test_share, stratified, seed)| {
            [
                Splitter::Plain { folds, shuffle },
                Splitter::Stratified { folds, shuffle },
                Splitter::Group { folds, shuffle },
                Splitter::StratifiedGroup { folds, shuffle },
                Splitter::Time { folds },
                Splitter::Holdout { test_share, stratified, seed },
                Splitter::GroupHoldout { test_share, seed },
                Splitter::TimeHoldout { test_share },
            ][kind]
        },
    )
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn nothing_crosses_from_test_to_training(
        splitter in any_splitter(),
        rows in prop::collection::vec((0..4u32, 0..9u32), 0..60),
    ) {
        let (labels, groups): (Vec<u32>, Vec<u32>) = rows.into_iter().unzip();
        let (train, test) = splitter.sizes(labels.len());
        prop_assert!(train.max(test) <= labels.len());
        let y = Target::numbered(labels, 4);
        let Ok(splits) = splitter.split(&y, Some(&groups)) else { return Ok(()) };
        prop_assert_eq!(splits.len(), splitter.count());
        for (fold, split) in splits.iter().enumerate() {
            prop_assert_eq!(&splitter.nth_split(&y, Some(&groups), fold).unwrap(), split);
        }
        let mut tested = vec![false; groups.len()];
        for Split { train, test } in splits {
            prop_assert!(!train.is_empty() && !test.is_empty());
            for row in test {
                prop_assert!(!std::mem::replace(&mut tested[row], true));
                let is_apart = |&other: &usize| match splitter {
                    _ if splitter.uses_groups() => groups[other] != groups[row],
                    Splitter::Time { .. } | Splitter::TimeHoldout { .. } => other < row,
                    _ => other != row,
                };
                prop_assert!(train.iter().all(is_apart));
            }
        }
    }
}
