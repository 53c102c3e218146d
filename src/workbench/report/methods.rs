//! The methods, written from the plan that was run, and the works that they cite.

use ml::learn::{Metric, Value};
use ml::split::Splitter;
use table::{ColumnRole, Description, quoted};
use text::{count, plural};
use tuning::{Selection, Space, Strategy, Values};

use crate::workbench::analysis::Run;
use crate::workbench::answer;
use crate::workbench::plan::TuningPlan;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
const MAX_LISTED: usize = 12;

/// Each starts with the name by which it is cited.
const REFERENCES: [&str; 6] = [
    "Bergstra, J. and Bengio, Y. (2012). Random search for hyper-parameter optimization. Journal \
     of Machine Learning Research 13, 281–305.",
    "Cawley, G. C. and Talbot, N. L. C. (2010). On over-fitting in model selection and subsequent \
     selection bias in performance evaluation. Journal of Machine Learning Research 11, 2079–2107.",
    "Li, L., Jamieson, K., DeSalvo, G., Rostamizadeh, A. and Talwalkar, A. (2018). Hyperband: a \
     novel bandit-based approach to hyperparameter optimization. Journal of Machine Learning \
     Research 18(185), 1–52.",
    "Nadeau, C. and Bengio, Y. (2003). Inference for the generalization error. Machine Learning \
     52, 239–281.",
    "Ojala, M. and Garriga, G. C. (2010). Permutation tests for studying classifier performance. \
     Journal of Machine Learning Research 11, 1833–1863.",
    "Snoek, J., Larochelle, H. and Adams, R. P. (2012). Practical Bayesian optimization of machine \
     learning algorithms. Advances in Neural Information Processing Systems 25.",
];

pub fn paragraphs(table: &Description, run: &Run) -> [String; 3] {
    let parts = [data(table, &run.plan), search(table, &run.plan), evaluation(table, run)];
    parts.map(|sentences| sentences.join(" "))
}

pub fn references(paragraphs: &[String]) -> Vec<&'static str> {
    let is_cited = |reference: &&str| {
        let citation = format!("({} ", reference.split(',').next().unwrap_or_default());
        paragraphs.iter().any(|paragraph| paragraph.contains(&citation))
    };
    REFERENCES.into_iter().filter(is_cited).collect()
}

fn data(table: &Description, plan: &TuningPlan) -> Vec<String> {
    let (layout, pipeline) = (&table.layout, plan.linear.pipeline);
    let kind = match table.classes.len() {
        0 => "a quantity".into(),
        classes => plural(classes, "class"),
    };
    let mut sentences = vec![format!(
        "The target {} ({kind}) was predicted from {}, on {}.",
        name(table, ColumnRole::Target),
        plural(table.features().count(), "feature"),
        plural(table.rows, "row"),
    )];
    let mut dropped = Vec::new();
    for (rows, why) in [
        (layout.skipped.len(), "that did not read as data"),
        (layout.rows - layout.rows_read, "outside a random subsample"),
        (table.unlabelled, "with no target"),
        (table.dropped, "with no group or no time"),
        (table.dropped_repeats, "that repeated an earlier row"),
    ] {
        dropped.extend((rows > 0).then(|| format!("{} {why}", plural(rows, "row"))));
    }
    sentences.push(match dropped.is_empty() {
        true => "No rows were dropped.".into(),
        false => format!("The analysis left out {}.", text::list(&dropped, "and")),
    });

    let has = |role, is_incomplete: bool| {
        table.columns.iter().any(|own| own.role == role && (own.missing > 0 || !is_incomplete))
    };
    let selection =
        format!("selection of the {} best columns by F score", pipeline.keep.unwrap_or(0));
    let mut unscaled = Vec::new();
    for (choice, workflow) in plan.learners.iter().zip(&plan.workflows) {
        unscaled.extend((!workflow.model.pipeline.scale).then(|| choice.noun()));
    }
    let scaling = match unscaled.is_empty() {
        true => "standardisation".into(),
        false => format!("standardisation for all learners but {}", text::list(&unscaled, "and")),
    };
    let mut steps = Vec::new();
    for (is_done, step) in [
        (has(ColumnRole::Quantity, true), "mean imputation of missing numbers"),
        (has(ColumnRole::Category, true), "a category for missing labels"),
        (has(ColumnRole::Category, false), "one-hot encoding"),
        (unscaled.len() < plan.learners.len(), &scaling),
        (pipeline.keep.is_some(), &selection),
    ] {
        steps.extend(is_done.then_some(step));
    }
    sentences.push(match steps.is_empty() {
        true => "The features were used without preprocessing.".into(),
        false => format!(
            "Preprocessing ({}) was fitted on the training rows of each fold alone.",
            text::list(&steps, "and")
        ),
    });
    sentences
}

fn search(table: &Description, plan: &TuningPlan) -> Vec<String> {
    let (tuner, metric) = (plan.tuner(), plan.metric());
    let (mut learners, mut estimators) = (Vec::new(), Vec::new());
    for (choice, workflow) in plan.learners.iter().zip(&plan.workflows) {
        learners.push(format!("{} ({})", choice.noun(), space(&workflow.tuner.space)));
        estimators
            .extend(choice.estimator(table.task_type(), plan.linear.seed).map(|own| own.call));
    }
    let up_to = |trials| format!("up to {}", plural(trials, "candidate"));
    let strategy = match tuner.strategy {
        Strategy::Grid => "grid search".into(),
        Strategy::Refine { .. } => {
            "grid search, followed by a second grid around its winner".into()
        }
        Strategy::Random { trials } => {
            format!("random search (Bergstra and Bengio, 2012) of {}", up_to(trials))
        }
        Strategy::Sobol { trials } => format!("a Sobol sequence of {}", up_to(trials)),
        Strategy::Halving { trials, factor, .. } => {
            format!("successive halving of {}, with a factor of {factor}", up_to(trials))
        }
        Strategy::Hyperband { factor, .. } => {
            format!("Hyperband (Li et al., 2018) with a factor of {factor}")
        }
        Strategy::Bayesian { trials, .. } => format!(
            "Bayesian optimisation (Snoek et al., 2012) of {}, with a Gaussian process and \
             expected improvement",
            up_to(trials)
        ),
    };
    let variant = match table.classes.as_slice() {
        [_, _] if metric == Metric::F1 => {
            format!(" for the class {}", quoted(&table.classes[plan.linear.positive as usize].name))
        }
        _ if metric == Metric::F1 => " (the mean over classes)".into(),
        _ => String::new(),
    };
    let winner = match tuner.selection {
        Selection::Best => "the candidate with the best mean score",
        Selection::OneSe => "the simplest candidate within one standard error of the best",
    };
    let is_several = learners.len() > 1;
    let mut sentences = vec![
        format!(
            "The {} {}, following scikit-learn's {}.",
            if is_several { "learners were" } else { "learner was" },
            text::list(&learners, "and"),
            text::list(&estimators, "and"),
        ),
        format!(
            "{} was tuned by {strategy}. Candidates were scored by {}{variant} in {}, and the \
             winner was {winner}.",
            if is_several { "Each" } else { "It" },
            metric.label(),
            splitter(tuner.folds, table),
        ),
    ];
    sentences.extend(
        is_several.then(|| "The same inner scores then chose among the learners' winners.".into()),
    );
    sentences
}

fn evaluation(table: &Description, run: &Run) -> Vec<String> {
    let (plan, metric) = (&run.plan, run.plan.metric());
    let outer = splitter(plan.outer[0], table);
    let mut sentences = vec![match (plan.is_holdout(), plan.repeats()) {
        (true, _) => format!(
            "The whole search was tested once, on {outer}. The 95% interval is a jackknife t \
             interval over blocks of the test rows."
        ),
        (false, repeats) => format!(
            "The whole search was tested by nested cross-validation (Cawley and Talbot, 2010), \
             with {outer} as the outer loop{}. The estimate is the mean of the {} outer scores, \
             and its 95% interval is the corrected resampled t interval (Nadeau and Bengio, 2003).",
            if repeats > 1 { format!(", repeated {repeats} times") } else { String::new() },
            count(repeats * plan.outer_folds()),
        ),
    }];
    let (shown, plain) = (run.estimate(), run.evaluation.model.interval());
    sentences.extend((shown.low < plain.low || shown.high > plain.high).then(|| {
        "The scores agreed more closely than chance allows, so it was widened to Wilson's interval."
            .into()
    }));
    sentences.push(format!(
        "A baseline ({}) and {} with default parameters were tested on the same rows, and \
         compared with the search by paired differences with the same kind of t interval.",
        answer::baseline_rule(metric),
        plan.linear_learner.noun(),
    ));
    sentences.extend(run.guessing.map(|score| format!("The verdict compares the search with the best F1 of guessing without the features, {}.", answer::score(metric, score))));
    sentences.push(match plan.permutations {
        0 => "No permutation test was run.".into(),
        permutations => format!(
            "In a permutation test (Ojala and Garriga, 2010), {} was run again on {} of the \
             target{}, with p = (1 + as good or better) / (1 + permutations).",
            if plan.repeats() > 1 { "the first repeat" } else { "the whole procedure" },
            plural(permutations, "permutation"),
            table.column(ColumnRole::Groups).map_or("", |_| " that respected the groups"),
        ),
    });
    sentences.push(format!(
        "The final model comes from the same search on all rows. The searches took {}, with seed \
         {}, in Overtune {VERSION}.",
        plural(run.fits(), "fit"),
        plan.linear.seed,
    ));
    sentences
}

fn name(table: &Description, role: ColumnRole) -> String {
    quoted(table.column(role).map_or("", |column| &column.name))
}

fn splitter(splitter: Splitter, table: &Description) -> String {
    let rows = match splitter {
        Splitter::Time { .. } | Splitter::TimeHoldout { .. } => {
            let order = table.order.map(|position| quoted(&table.columns[position].name));
            format!(
                " (earlier rows predict later ones, in the order of {})",
                order.as_deref().unwrap_or("the file")
            )
        }
        _ if splitter.uses_groups() => format!(" grouped by {}", name(table, ColumnRole::Groups)),
        _ => String::new(),
    };
    let stratified = match splitter {
        Splitter::Stratified { .. }
        | Splitter::StratifiedGroup { .. }
        | Splitter::Holdout { stratified: true, .. } => "stratified ",
        _ => "",
    };
    match splitter {
        Splitter::Holdout { test_share, .. }
        | Splitter::GroupHoldout { test_share, .. }
        | Splitter::TimeHoldout { test_share } => {
            format!("a {stratified}hold-out of {}{rows}", text::percent(test_share, 0))
        }
        _ => format!("{stratified}{}-fold cross-validation{rows}", splitter.count()),
    }
}

fn space(space: &Space) -> String {
    let mut parts = Vec::new();
    for part in &space.parts {
        let axes: Vec<String> =
            part.axes().iter().map(|(name, values)| axis(name, values)).collect();
        parts.push(if axes.is_empty() { "nothing tuned".into() } else { axes.join("; ") });
    }
    parts.join("; or ")
}

fn axis(name: &str, values: &Values) -> String {
    let (low, high) = values.ends().unwrap_or_default();
    let kind = match values {
        Values::List(list) if list.len() <= MAX_LISTED => {
            // In full, and with no comma among the thousands.
            let exact = |value: &Value| match value.number() {
                Some(number) if number != 1.0 => number.to_string(),
                _ => value.written(name),
            };
            return format!("{name}: {}", list.iter().map(exact).collect::<Vec<_>>().join(", "));
        }
        Values::List(list) => plural(list.len(), "value"),
        Values::Uniform(..) => "uniform".into(),
        Values::LogUniform(..) => "log-uniform".into(),
        Values::RandInt(..) => "whole numbers".into(),
    };
    format!("{name}: {kind} from {low} to {high}")
}
