//! No result depends on how its tasks were scheduled.

use lab::tasks::WorkerCache;
use lab::{Session, View};
use ml::random::Generator;
use overtune::experiments::{EXPERIMENTS, perform};
use rayon::prelude::*;
use serde_json::json;

use crate::common::{self, finish, session};
use crate::flaws::Flaws;
use crate::{all_scenes, quick};

fn digest(view: &View) -> String {
    format!("{:?}", (&view.tables, &view.takeaway, &view.notes, &view.stats))
}

fn digest_with_scenes(view: &View, session: &Session) -> String {
    let scenes: Vec<_> = session.scenes().iter().map(|scene| &scene.view).collect();
    format!("{} {scenes:?}", digest(view))
}

#[test]
fn batch_size_and_completion_order_change_nothing() {
    let flaws = Flaws::default();
    EXPERIMENTS.par_iter().for_each(|experiment| {
        let start = || {
            let mut session = session(experiment.name, &quick(experiment)).unwrap();
            session.show(all_scenes(experiment, true));
            session
        };
        let mut in_order = start();
        let view = finish(&mut in_order, &WorkerCache::default()).unwrap();
        let expected = digest_with_scenes(&view, &in_order);
        for (seed, parts) in [(1, 8), (2, 2)] {
            let (mut session, mut random) = (start(), Generator::new(seed));
            let workers = [WorkerCache::default(), WorkerCache::default()];
            for wave in 0usize.. {
                let (view, status) = session.advance().unwrap();
                if wave.is_power_of_two() {
                    flaws.check(&session, &view, status.pending.is_empty());
                }
                let waiting = status.pending.len();
                if waiting == 0 {
                    let is_same = digest_with_scenes(&view, &session) == expected;
                    flaws.require(is_same, experiment.name, "depends on the order of its tasks");
                    break;
                }
                for place in random.permutation(waiting).into_iter().take(waiting.div_ceil(parts)) {
                    let task = &status.pending[place];
                    session.deliver(task.id, perform(&task.task, &workers[place % 2]));
                }
            }
        }
    });
    flaws.assert_none();
}

#[test]
fn a_late_outcome_never_reaches_a_newer_run() {
    let cache = WorkerCache::default();
    let settings =
        |seed: u32| [("seed".to_string(), json!(seed)), ("repetitions".to_string(), json!(100))];
    let mut session = session("optimism", &json!({})).unwrap();
    session.configure(&settings(1)).unwrap();
    let stale = session.advance().unwrap().1.pending;
    session.configure(&settings(2)).unwrap();
    session.advance().unwrap();
    stale.iter().for_each(|task| session.deliver(task.id, perform(&task.task, &cache)));
    let expected = common::run("optimism", json!({"seed": 2, "repetitions": 100}));
    assert!(digest(&finish(&mut session, &cache).unwrap()) == digest(&expected));
}

#[test]
fn moving_the_noise_or_shrinking_the_grid_needs_no_new_work() {
    let mut session = session("optimism", &json!({"candidates": 1000})).unwrap();
    finish(&mut session, &WorkerCache::default()).unwrap();
    session.configure(&[("noise".into(), json!(0.02)), ("candidates".into(), json!(37))]).unwrap();
    let (view, status) = session.advance().unwrap();
    assert!(status.pending.is_empty());
    assert!(
        digest(&view) == digest(&common::run("optimism", json!({"noise": 0.02, "candidates": 37})))
    );
}
