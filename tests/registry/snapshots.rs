//! Each scene's last step, with the defaults, against its picture in `tests/registry/snapshots`.
//!
//! After a change that is meant, record the pictures again and look at those that differ:
//!
//! ```sh
//! UPDATE_EXPECT=1 cargo test --test registry snapshots
//! ```

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use expect_test::expect_file;

use crate::defaults::{LESSONS, Lesson};

/// Without the attributes that only repeat SVG's own defaults.
fn compact(svg: &str) -> String {
    let defaults = [r#" opacity="1""#, r#" stroke="none""#, r#" stroke-width="0""#];
    defaults.iter().fold(svg.into(), |svg, attribute| svg.replace(attribute, ""))
}

#[test]
fn scenes_match_their_pictures() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/registry/snapshots");
    fs::create_dir_all(&folder).unwrap();
    let mut unused: BTreeSet<_> =
        fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    for Lesson { experiment, pictures } in &LESSONS.0 {
        for (scene, svg) in pictures {
            let path = folder.join(format!("{}.{scene}.svg", experiment.name));
            unused.remove(&path);
            expect_file![path].assert_eq(&compact(svg));
        }
    }
    assert!(unused.is_empty(), "these belong to no scene, so delete them: {unused:#?}");
}
