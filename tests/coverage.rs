//! How often the workbench's interval holds the final model's true score, and how often it calls
//! noise better than the baseline. `docs/workbench.md` has the command for the full study.

mod common;

use common::{column, finish, session, table};
use lab::tasks::WorkerCache;
use lab::{Value, View};
use ml::data::Target;
use ml::learn::{Metric, Prediction};
use ml::random::Generator;
use rayon::prelude::*;
use serde_json::{Value as Json, json};

const FEATURES: usize = 5;
const FRESH_ROWS: usize = 4_000;

/// How a table is drawn. The target follows one feature and the square of another.
#[derive(Clone, Copy)]
struct Population {
    rows: usize,
    /// Rows with a standard normal score above this are class 1. `None` makes the score the target.
    threshold: Option<f64>,
    /// Rows of one subject share most of their features and of their noise.
    rows_per_subject: usize,
}

const EVEN: Population = Population { rows: 100, threshold: Some(0.0), rows_per_subject: 1 };
const UNEVEN: Population = Population { threshold: Some(0.52), ..EVEN };
const RARE: Population = Population { rows: 250, threshold: Some(1.41), ..EVEN };
const QUANTITY: Population = Population { threshold: None, ..EVEN };

fn cases() -> Vec<(Population, Json)> {
    let small = Population { rows: 40, ..EVEN };
    let subjects = |own| Population { rows: 160, rows_per_subject: 4, ..own };
    let few_subjects = Population { rows: 120, rows_per_subject: 15, ..QUANTITY };
    vec![
        (EVEN, json!({"learner": "logistic,svc,boosting", "metric": "accuracy"})),
        (small, json!({"learner": "knn", "metric": "accuracy"})),
        (UNEVEN, json!({"learner": "logistic", "metric": "accuracy"})),
        (UNEVEN, json!({"learner": "tree", "metric": "f1"})),
        (
            EVEN,
            json!({"learner": "forest", "metric": "roc-auc", "space": {"n_estimators": [30], "max_depth": [2, 6]}}),
        ),
        (RARE, json!({"learner": "logistic", "metric": "roc-auc"})),
        (RARE, json!({"learner": "logistic,tree", "metric": "balanced-accuracy"})),
        (subjects(EVEN), json!({"learner": "svc", "metric": "accuracy", "groups": "subject"})),
        (
            subjects(QUANTITY),
            json!({"learner": "ridge,knn", "metric": "rmse", "groups": "subject"}),
        ),
        (few_subjects, json!({"learner": "ridge", "metric": "rmse", "groups": "subject"})),
        (QUANTITY, json!({"learner": "ridge,boosting", "metric": "r2"})),
        (EVEN, json!({"learner": "svc", "metric": "accuracy", "repeats": 1})),
        (
            Population { rows: 300, ..EVEN },
            json!({"learner": "logistic", "metric": "roc-auc", "estimate": "holdout"}),
        ),
    ]
}

/// A file, and its targets. `signal` is the share of the score's variance that the features explain.
fn draw(population: Population, signal: f64, random: &mut Generator) -> (Vec<u8>, Vec<f64>) {
    let shared: f64 = if population.rows_per_subject > 1 { 0.6 } else { 0.0 };
    let (mut file, mut targets, mut subject) =
        ("subject,a,b,c,d,e,y\n".to_string(), vec![], vec![]);
    for row in 0..population.rows {
        if row % population.rows_per_subject == 0 {
            subject = random.normals(FEATURES + 1);
        }
        let mix = |common: &f64| shared.sqrt() * common + (1.0 - shared).sqrt() * random.normal();
        let x: Vec<f64> = subject.iter().map(mix).collect();
        let pattern = 0.88 * x[0] + (x[1] * x[1] - 1.0) / 3.0;
        let score = signal.sqrt() * pattern + (1.0 - signal).sqrt() * x[FEATURES];
        let target = population.threshold.map_or(score, |least| f64::from(score > least));
        let cells: Vec<String> = x[..FEATURES].iter().map(|cell| format!("{cell:.4}")).collect();
        file += &format!("s{},{},{target}\n", row / population.rows_per_subject, cells.join(","));
        targets.push(target);
    }
    (file.into(), targets)
}

fn true_score(view: &View, metric: Metric, targets: Vec<f64>, is_quantity: bool) -> f64 {
    let new = table(view, "new-predictions");
    let number = |cell: &Value| cell.number().unwrap_or_else(|| cell.to_string().parse().unwrap());
    let numbers =
        |name| new.column(name).unwrap_or_default().into_iter().map(number).collect::<Vec<f64>>();
    let labels = |values: Vec<f64>| values.into_iter().map(|own| own as u32).collect();
    let (truth, prediction) = if is_quantity {
        (Target::Values(targets), Prediction::Values(numbers("prediction")))
    } else {
        let (predicted, scores) = (labels(numbers("prediction")), numbers("probability-1"));
        (
            Target::numbered(labels(targets), 2),
            Prediction::Classes { labels: predicted, scores, probabilities: vec![] },
        )
    };
    metric.score(&truth, &prediction, 1).unwrap()
}

/// Whether the interval holds the true score, and whether the scores alone say `better`.
fn trial(population: Population, settings: &Json, signal: f64, seed: u64) -> [bool; 2] {
    let mut random = Generator::new(seed);
    let (file, _) = draw(population, signal, &mut random);
    let fresh = Population { rows: FRESH_ROWS, rows_per_subject: 1, ..population };
    let (new_rows, targets) = draw(fresh, signal, &mut random);
    let mut settings = settings.clone();
    settings["target"] = "y".into();
    settings["folds"] = 3.into();
    let cache = WorkerCache::new(Some(file)).with_new_rows(new_rows);
    let view = finish(&mut session("workbench", &settings).unwrap(), &cache).unwrap();
    let metric = Metric::from_name(settings["metric"].as_str().unwrap()).unwrap();
    let truth = true_score(&view, metric, targets, population.threshold.is_none());
    let [low, high] = ["low", "high"].map(|end| column(&view, "summary", end)[0]);
    let verdict = table(&view, "summary").column("verdict").unwrap()[0].to_string();
    [(low..=high).contains(&truth), verdict == "better"]
}

/// For each case: the coverage with no signal, some and much, and the share of noise that is `better`.
fn study(datasets: u64) -> Vec<[f64; 4]> {
    let shares = |(place, (population, settings)): (usize, (Population, Json))| {
        let [noise, some, much] = [0.0, 0.3, 0.8].map(|signal| {
            let first = 10_000 * place as u64 + (signal * 10_000.0) as u64;
            let seeds = (first..first + datasets).into_par_iter();
            let trials: Vec<_> =
                seeds.map(|seed| trial(population, &settings, signal, seed)).collect();
            [0, 1].map(|at| trials.iter().filter(|own| own[at]).count() as f64 / datasets as f64)
        });
        let shares = [noise[0], some[0], much[0], noise[1]];
        println!("{shares:.3?} {} rows {settings}", population.rows);
        shares
    };
    cases().into_iter().enumerate().map(shares).collect()
}

fn assert_honest(cases: &[[f64; 4]]) {
    let mean = |at: usize| cases.iter().map(|own| own[at]).sum::<f64>() / cases.len() as f64;
    assert!((mean(0) + mean(1) + mean(2)) / 3.0 >= 0.9 && mean(3) <= 0.05, "{cases:?}");
}

#[test]
fn intervals_hold_the_truth_and_noise_is_rarely_better() {
    assert_honest(&study(2));
}

#[test]
#[ignore = "the full study takes several minutes"]
fn intervals_hold_the_truth_and_noise_is_rarely_better_in_the_full_study() {
    assert_honest(&study(100));
}
