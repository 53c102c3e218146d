//! What the search's controls learn from the table: defaults to show, and controls to hide.

use lab::Hint;
use table::Description;

use super::choices::MetricName;
use super::plan;
use super::settings::SearchSettings;

pub fn hints(table: Option<&Description>, settings: &SearchSettings) -> Vec<Hint> {
    let hide = |setting, hidden| Hint { hidden, ..Hint::on(setting) };
    let Some(table) = table else { return vec![hide(SearchSettings::positive, true)] };
    let default = |setting, word: &str| Hint { automatic: Some(word.into()), ..Hint::on(setting) };
    let needs_positive = table.classes.len() == 2 && settings.metric == Some(MetricName::F1);
    let learner = plan::learner(table, settings);
    vec![
        Hint {
            options: table.classes.iter().take(2).map(|class| class.name.clone()).collect(),
            automatic: plan::default_positive(table).map(|class| table.classes[class].name.clone()),
            ..hide(SearchSettings::positive, !needs_positive)
        },
        default(SearchSettings::learner, plan::default_learner(table).0.name()),
        default(SearchSettings::metric, plan::default_metric(table).name()),
        default(SearchSettings::splitter, plan::default_splitter(table).word()),
        Hint { max: Some(table.width() as f64), ..default(SearchSettings::keep_features, "All") },
        Hint {
            parameters: learner.learner().parameters().iter().map(Into::into).collect(),
            ..default(SearchSettings::space, &plan::default_space(learner, settings))
        },
    ]
}
