//! Notes about the set-up and the result, beyond the verdict and the checks.

use lab::Note;
use ml::learn::Metric;
use table::{ColumnRole, Description, quoted};
use tuning::{SearchFinding, Selection, Strategy, Verdict};

use super::analysis::Run;
use super::answer::{self, score};
use super::choices::SplitterName;
use super::plan::TuningPlan;
use super::settings::SearchSettings;
use super::{defaults, spaces};
use crate::experiments::parts;
use crate::strategies::StrategyKind;

/// With this share in one class, accuracy can miss a model that ranks the rows well.
const UNEVEN_SHARE: f64 = 0.65;

pub fn notes(table: &Description, run: &Run, settings: &SearchSettings) -> Vec<Note> {
    let chance = run.chance.as_ref().and_then(answer::chance_sentence);
    let sentences = [answer::learners_sentence(run), answer::tuning_sentence(run), chance];
    let mut notes: Vec<Note> = sentences.into_iter().flatten().map(Note::info).collect();
    notes.extend(about_estimate(table, run));
    notes.extend(about_final_model(run));
    notes.extend(about_plan(table, &run.plan, settings));
    notes
}

/// A program has no step at which the target is shown and confirmed.
pub fn guessed_target(table: &Description) -> Option<Note> {
    let names = table.targets.iter().map(|&at| &table.columns[at].name);
    let target = &table.column(ColumnRole::Target)?.name;
    let others: Vec<String> =
        names.filter(|name| *name != target).map(|name| quoted(name)).collect();
    Some(Note::warning(format!(
        "No target was given, so {} is predicted. If you meant {}, choose it as the target.",
        quoted(target),
        text::list(&[others, vec!["another column".into()]].concat(), "or")
    )))
}

/// What to know before the run.
pub fn about_plan(table: &Description, plan: &TuningPlan, settings: &SearchSettings) -> Vec<Note> {
    let notes = [
        rare_class(table, plan),
        metric(table, plan, settings),
        folds(table, plan),
        fewer_folds(plan, settings),
        unused_space(plan, settings),
    ];
    notes.into_iter().flatten().collect()
}

/// What the verdict may have missed.
pub fn about_estimate(table: &Description, run: &Run) -> Option<Note> {
    hidden_by_accuracy(table, run).or_else(|| hidden_by_ranking(table, run))
}

/// ROC AUC judges a ranking, which can be good while the rare class is hardly ever the answer.
fn hidden_by_ranking(table: &Description, run: &Run) -> Option<Note> {
    if run.plan.metric() != Metric::RocAuc || run.verdict()? != Verdict::Better {
        return None;
    }
    let rare = usize::from(table.classes[1].rows < table.classes[0].rows);
    let answers = &run.out_of_fold.as_ref()?.confusion()[rare];
    let (found, rows) = (answers[rare], answers[0] + answers[1]);
    (2 * found < rows).then(|| {
        let name = quoted(&table.classes[rare].name);
        let text = format!(
            "This score is for ranking the rows. The model answers {name} for only {} of the {} \
             that are {name}, so use its probabilities, not its answers.",
            text::count(found),
            text::plural(rows, "row")
        );
        let balanced = [(SearchSettings::metric, Metric::BalancedAccuracy.name())];
        Note::warning(text).action("Give both classes the same weight", &balanced)
    })
}

fn hidden_by_accuracy(table: &Description, run: &Run) -> Option<Note> {
    let is_missed = matches!(run.verdict()?, Verdict::Unclear | Verdict::NoBetter)
        && run.plan.metric() == Metric::Accuracy
        && defaults::majority_share(table) >= UNEVEN_SHARE
        && !defaults::has_rare_class(table);
    is_missed.then(|| {
        let text = "One class is much larger, so accuracy can miss a model that finds the smaller.";
        offer_metric(Note::info(text), table)
    })
}

/// Empty until the run has finished.
pub fn about_final_model(run: &Run) -> Vec<Note> {
    let Some(chosen) = run.final_model.chosen.filter(|_| run.is_finished()) else {
        return Vec::new();
    };
    let (plan, search) = (&run.plan, &run.final_model.searches[chosen]);
    let workflow = &plan.workflows[chosen];
    let note = |finding: &SearchFinding| match finding {
        SearchFinding::Edge { .. } if workflow.tuner.strategy == Strategy::Grid => parts::note(
            finding,
        )
        .action("Search a wider range", &[(SearchSettings::strategy, StrategyKind::Refine.word())]),
        _ => parts::note(finding),
    };
    let mut notes = unseen_categories(run);
    notes.push(Note::info(format!(
        "The winner's own score is {}. The same folds chose the winner, so do not report that score.",
        score(plan.metric(), search.selected())
    )));
    // An edge matters only if the score is still clearly rising there.
    let finalists = search.finalists();
    let close = Selection::within_one_se(&finalists);
    let matters = |finding: &&SearchFinding| match finding {
        SearchFinding::Edge { name, value, .. } => {
            close.iter().all(|&at| finalists[at].config.get(name) == Some(value))
        }
        _ => true,
    };
    let all = parts::findings(&workflow.tuner, search, workflow.model.learner);
    notes.extend(all.iter().filter(matters).map(note));
    let config = |search: &tuning::SearchResult| search.winner().map(|trial| trial.config.clone());
    let differs = |fold: &&tuning::Comparison| {
        fold.chosen() != Some(chosen) || config(&fold.workflows[chosen].search) != config(search)
    };
    let (others, folds) =
        (run.evaluation.folds.iter().filter(differs).count(), run.evaluation.folds.len());
    if others > 0 && !plan.is_holdout() {
        notes.push(Note::info(format!(
            "{others} of the {folds} outer folds chose another winner. That is normal: the estimate \
             describes the whole search, not one winner."
        )));
    }
    if workflow.tuner.strategy.has_rungs() {
        notes.push(Note::info(
            "Each candidate is drawn at its last rung. Those that were dropped early had fewer \
             rows, and look worse than they are.",
        ));
    }
    notes
}

pub fn unseen_categories(run: &Run) -> Vec<Note> {
    let sets = run.final_model.predictions.iter().flat_map(|sets| sets.iter());
    let note = |(column, cells): &(String, usize)| {
        Note::warning(format!(
            "{} has an unseen category in {} to predict. The model treats it as none of those that \
             it knows.",
            quoted(column),
            text::plural(*cells, "row")
        ))
    };
    sets.flat_map(|set| &set.unseen).map(note).collect()
}

fn rare_class(table: &Description, plan: &TuningPlan) -> Option<Note> {
    let (names, counts): (Vec<_>, Vec<_>) =
        table.classes.iter().map(|class| (class.name.clone(), class.rows)).unzip();
    let finest = if plan.outer_folds() > plan.tuner().folds.count() {
        plan.outer[0]
    } else {
        plan.tuner().folds
    };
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

fn metric(table: &Description, plan: &TuningPlan, settings: &SearchSettings) -> Option<Note> {
    let class = table.classes.iter().max_by_key(|class| class.rows)?;
    let share = text::percent(defaults::majority_share(table), 0);
    let most = format!("{share} of the rows are {}", quoted(&class.name));
    match plan.metric() {
        Metric::Accuracy if defaults::has_rare_class(table) => {
            let text =
                format!("{most}, so mistakes on the other rows change accuracy very little.");
            Some(offer_metric(Note::warning(text), table))
        }
        metric if settings.metric.is_none() && defaults::has_rare_class(table) => {
            Some(Note::info(format!(
                "{most}, so always giving that answer would look accurate. The score is {} instead.",
                metric.label()
            )))
        }
        Metric::F1 if table.classes.len() > 2 => {
            Some(Note::info("With more than two classes, F1 is the mean of the F1 of each class."))
        }
        _ => None,
    }
}

fn offer_metric(note: Note, table: &Description) -> Note {
    let metric = defaults::rare_class_metric(table);
    note.action(format!("Use {}", metric.label()), &[(SearchSettings::metric, metric.name())])
}

/// Whether the folds respect the groups, and what they can show.
fn folds(table: &Description, plan: &TuningPlan) -> Option<Note> {
    match (plan.splitter, table.column(ColumnRole::Groups)) {
        (SplitterName::Time, _) => Some(Note::info(
            "Each fold trains on earlier rows and tests on later ones. There is one way to do that, \
             so nothing is repeated. The interval describes the periods that were tested: it cannot \
             allow for a future that differs from them.",
        )),
        (splitter, Some(groups)) if !splitter.uses_groups() => Some(
            Note::warning(format!(
                "The folds ignore {}, so one group can have both training rows and test rows.",
                quoted(&groups.name)
            ))
            .action("Split by group", &[(SearchSettings::splitter, "")]),
        ),
        _ => None,
    }
}

fn unused_space(plan: &TuningPlan, settings: &SearchSettings) -> Option<Note> {
    let names: Vec<&str> =
        spaces::unused(&plan.learners, settings).into_iter().map(|own| own.noun()).collect();
    (!names.is_empty()).then(|| {
        Note::info(format!(
            "The search space also has values for {}, which this run does not use.",
            text::list(&names, "and")
        ))
    })
}

fn fewer_folds(plan: &TuningPlan, settings: &SearchSettings) -> Option<Note> {
    let (outer, inner) = (plan.outer_folds(), plan.tuner().folds.count());
    let is_reduced =
        |given: Option<usize>, used| given.is_none() && (2..defaults::FOLDS).contains(&used);
    (is_reduced(settings.outer_folds, outer) || is_reduced(settings.folds, inner)).then(|| {
        let outer = if plan.is_holdout() { String::new() } else { format!("{outer} outer and ") };
        Note::info(format!("This table supports only {outer}{inner} inner folds."))
    })
}
