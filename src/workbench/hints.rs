//! What the search's controls learn from the table: defaults to show, and controls to hide.

use lab::{Choice, Hint, Tunable};
use ml::learn::class_weight;

use super::analysis::Analysis;
use super::choices::MetricName;
use super::settings::SearchSettings;
use super::{defaults, spaces};

/// The parameters that have no use with a quantity.
const FOR_CLASSES: [&str; 2] = [class_weight::PARAMETER.name, "criterion"];

pub fn hints(analysis: &Analysis, settings: &SearchSettings) -> Vec<Hint> {
    let hide = |setting, hidden| Hint { hidden, ..Hint::on(setting) };
    let Some(table) = analysis.loaded.table() else {
        return vec![hide(SearchSettings::positive, true)];
    };
    let default = |setting, word: &str| Hint { automatic: Some(word.into()), ..Hint::on(setting) };
    let needs_positive = table.classes.len() == 2 && settings.metric == Some(MetricName::F1);
    let learners = spaces::learners(table, settings);
    let words: Vec<&str> = learners.iter().map(|choice| choice.word()).collect();
    let metric = settings.metric.map_or(defaults::metric(table), MetricName::value);
    let mut parameters = Vec::new();
    for &choice in &learners {
        let all = choice.learner().parameters().iter();
        let usable =
            all.filter(|own| !table.classes.is_empty() || !FOR_CLASSES.contains(&own.name));
        parameters.extend(
            usable.map(|own| Tunable { name: spaces::axis_name(choice, own.name), ..own.into() }),
        );
    }
    let mut hints = vec![
        Hint {
            options: table.classes.iter().take(2).map(|class| class.name.clone()).collect(),
            automatic: defaults::positive(table).map(|class| table.classes[class].name.clone()),
            ..hide(SearchSettings::positive, !needs_positive)
        },
        default(SearchSettings::learner, &words.join(",")),
        default(SearchSettings::metric, defaults::metric(table).name()),
        default(SearchSettings::splitter, defaults::splitter(table).word()),
        Hint { max: Some(table.width() as f64), ..default(SearchSettings::keep_features, "All") },
        Hint {
            parameters,
            ..default(SearchSettings::space, &spaces::default_space(&learners, metric, settings))
        },
    ];
    if let Some(plan) = analysis.run.as_ref().map(|run| &run.plan) {
        let counts = [
            (SearchSettings::folds, plan.tuner().folds.count()),
            (SearchSettings::outer_folds, plan.outer_folds()),
            (SearchSettings::repeats, plan.repeats()),
        ];
        hints.extend(counts.map(|(setting, count)| default(setting, &count.to_string())));
    }
    hints
}
