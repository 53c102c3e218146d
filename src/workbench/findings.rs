//! Warnings and notes about the set-up and the result.

use lab::Note;
use ml::learn::Metric;
use ml::split::Splitter;
use ml::stats;
use table::{ColumnRole, ColumnType, Description, quoted};
use tuning::{Finding, Strategy};

use super::choices::SplitterName;
use super::plan::TuningPlan;
use super::results::{TuningResults, improvement, score};
use super::settings::SearchSettings;
use crate::experiments::parts;
use crate::strategies::StrategyKind;

/// With this share in one class, accuracy says little about the others.
const IMBALANCED_SHARE: f64 = 0.8;
/// A smaller share of repeated rows hardly moves a score.
const MAX_DUPLICATE_SHARE: f64 = 0.02;
const PERFECT_SCORE: f64 = 0.9995;

pub fn notes(
    table: &Description,
    plan: &TuningPlan,
    results: &TuningResults,
    settings: &SearchSettings,
) -> Vec<Note> {
    let mut notes = Vec::new();
    if results.finished() {
        notes.extend(
            [
                against_baseline(plan, results),
                perfect_score(plan, results),
                optimism(plan, results),
            ]
            .into_iter()
            .flatten(),
        );
        notes.extend(search_notes(plan, results));
    }
    let setup_notes = [
        duplicate_rows(table),
        rare_class(table, plan),
        class_imbalance(table, plan),
        dependent_rows(table, plan, settings),
    ];
    notes.extend(setup_notes.into_iter().flatten());
    notes
}

fn against_baseline(plan: &TuningPlan, results: &TuningResults) -> Option<Note> {
    let scores = results.nested.scores().into_iter().zip(&results.baseline);
    let gains: Vec<f64> =
        scores.map(|(tuned, &baseline)| improvement(plan.model.metric, tuned, baseline)).collect();
    let losses = gains.iter().filter(|&&improvement| improvement <= 0.0).count();
    if stats::mean(&gains) <= 0.0 {
        Some(Note::warning(
            "The tuned model does no better than the baseline: it has found nothing usable in \
             these columns.",
        ))
    } else {
        (losses > 0).then(|| {
            Note::warning(format!(
                "The tuned model fails to beat the baseline in {losses} of the {} outer folds, so \
                 its better mean may be only chance.",
                gains.len()
            ))
        })
    }
}

fn perfect_score(plan: &TuningPlan, results: &TuningResults) -> Option<Note> {
    (!plan.model.metric.is_error() && results.nested.estimate().mean >= PERFECT_SCORE).then(|| {
        Note::warning(
            "A perfect score often means data leakage. Check that no column reveals the target, \
             and leave out any that does.",
        )
    })
}

/// Groups keep a row and its copy in one fold.
fn duplicate_rows(table: &Description) -> Option<Note> {
    let are_many = table.duplicate_rows as f64 > MAX_DUPLICATE_SHARE * table.rows as f64;
    (are_many && table.position(ColumnRole::Groups).is_none()).then(|| {
        Note::warning(format!(
            "The table has {}. A model that is tested on a copy of a training row looks better \
             than it is, so remove any that are there by accident.",
            text::plural(table.duplicate_rows, "repeated row")
        ))
    })
}

fn optimism(plan: &TuningPlan, results: &TuningResults) -> Option<Note> {
    let metric = plan.model.metric;
    let (selected, estimate) = (results.search.selected(), results.nested.estimate().mean);
    // The gap must agree with the scores as they are shown.
    let shown = |score: f64| if metric.is_error() { score } else { (1e3 * score).round() / 1e3 };
    let (gap, reported) =
        (improvement(metric, shown(selected), shown(estimate)), score(metric, selected));
    let comparison = if gap > 0.0 && score(metric, gap) != score(metric, 0.0) {
        format!("is better than the estimate by {}", score(metric, gap))
    } else {
        "is no better than the estimate this time".into()
    };
    Some(Note::info(format!(
        "The winner's own score, {reported}, {comparison}. The same folds chose the winner, so do \
         not report that score."
    )))
}

fn search_notes(plan: &TuningPlan, results: &TuningResults) -> Vec<Note> {
    let note = |finding: &Finding| match finding {
        Finding::Edge { .. } if plan.tuner.strategy == Strategy::Grid => parts::note(finding)
            .action(
                "Search a wider range",
                &[(SearchSettings::strategy, StrategyKind::Refine.word())],
            ),
        _ => parts::note(finding),
    };
    let mut notes: Vec<Note> = parts::findings(&plan.tuner, &results.search, plan.model.learner)
        .iter()
        .map(note)
        .collect();
    let final_winner = results.search.winner().map(|trial| &trial.config);
    let winners =
        results.nested.folds.iter().map(|fold| fold.search.winner().map(|trial| &trial.config));
    let others = winners.filter(|&winner| winner != final_winner).count();
    if others > 0 && !plan.is_holdout() {
        notes.push(Note::info(format!(
            "{others} of the {} outer folds chose another winner. That is normal: the estimate \
             describes the whole search, not one winner.",
            plan.outer.count()
        )));
    }
    if matches!(plan.tuner.strategy, Strategy::Halving { .. } | Strategy::Hyperband { .. }) {
        notes.push(Note::info(
            "Each candidate is drawn at its last rung. Those that were dropped early had fewer \
             rows, and look worse than they are.",
        ));
    }
    notes
}

fn rare_class(table: &Description, plan: &TuningPlan) -> Option<Note> {
    let (names, counts): (Vec<_>, Vec<_>) =
        table.classes.iter().map(|class| (class.name.clone(), class.rows)).unzip();
    let finest =
        if plan.outer.count() > plan.tuner.folds.count() { plan.outer } else { plan.tuner.folds };
    let scarce = || {
        let class = table.classes.iter().min_by_key(|class| class.rows)?;
        (class.rows < 2 * finest.count()).then(|| {
            let rows = text::plural(class.rows, "row");
            format!(
                "Class {} is rare, with only {rows}, so the scores say little about it.",
                quoted(&class.name)
            )
        })
    };
    finest.note(&names, &counts).or_else(scarce).map(Note::warning)
}

fn class_imbalance(table: &Description, plan: &TuningPlan) -> Option<Note> {
    let class = table.classes.iter().max_by_key(|class| class.rows)?;
    let share = class.rows as f64 / table.rows as f64;
    match plan.model.metric {
        Metric::Accuracy if share >= IMBALANCED_SHARE => Some(
            Note::warning(format!(
                "{} of the rows are {}, so mistakes on the other rows change accuracy very little.",
                text::percent(share, 0),
                quoted(&class.name)
            ))
            .action(
                "Use balanced accuracy",
                &[(SearchSettings::metric, Metric::BalancedAccuracy.name())],
            ),
        ),
        Metric::F1 if table.classes.len() > 2 => {
            Some(Note::info("With more than two classes, F1 is the mean of the F1 of each class."))
        }
        _ => None,
    }
}

/// Whether the folds respect the groups and the order in time.
fn dependent_rows(
    table: &Description,
    plan: &TuningPlan,
    settings: &SearchSettings,
) -> Option<Note> {
    let dated = table.features().find(|column| matches!(column.kind, ColumnType::Date { .. }));
    match (plan.tuner.folds, table.column(ColumnRole::Groups)) {
        (Splitter::Group { .. }, _) => None,
        (_, Some(groups)) => Some(
            Note::warning(format!(
                "The folds ignore {}, so one group can have both training rows and test rows.",
                quoted(&groups.name)
            ))
            .action("Split by group", &[(SearchSettings::splitter, SplitterName::Group.word())]),
        ),
        (Splitter::Time { .. }, None) => Some(Note::info(
            "The split assumes that the rows are in time order, the earliest first.",
        )),
        _ => dated.filter(|_| settings.splitter.is_none()).map(|column| {
            Note::info(format!(
                "{} holds dates. To predict the future, sort the rows by it and test on later \
                 ones.",
                quoted(&column.name)
            ))
            .action("Split in time order", &[(SearchSettings::splitter, SplitterName::Time.word())])
        }),
    }
}
