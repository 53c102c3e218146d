//! A run's results as tables.

use chart::Format;
use lab::{Choice, Table, row};
use ml::learn::Config;
use table::Description;
use tuning::{Interval, TestScores};

use super::analysis::Run;
use super::chance::ChanceTest;
use super::plan::TuningPlan;
use super::{answer, predictions};
use crate::experiments::parts::surface;

pub fn tables(table: &Description, run: &Run) -> Vec<Table> {
    let mut tables = vec![summary(run), learners(run), outer(run), candidates(run)];
    tables.extend(run.chance.as_ref().map(permutations));
    tables.extend(run.out_of_fold.as_ref().map(|rows| predictions::out_of_fold(table, rows)));
    let new = run.final_model.predictions.as_ref().filter(|sets| !sets.is_empty());
    tables.extend(new.map(|sets| predictions::of_new_rows(table, sets)));
    tables
}

fn summary(run: &Run) -> Table {
    let columns =
        ["selected", "nested", "fits", "baseline", "low", "high", "verdict", "learner", "p-value"];
    let mut table = Table::new("summary", "Summary", &columns);
    let Interval { mean, low, high } = run.estimate();
    table.push(row![
        run.final_model.selected(),
        mean,
        run.fits(),
        run.evaluation.baseline.mean(),
        low,
        high,
        run.verdict().map(answer::verdict_word),
        run.final_model.chosen.map(|chosen| run.plan.learners[chosen].word()),
        run.chance.as_ref().map(ChanceTest::p_value),
    ]);
    table
}

fn learners(run: &Run) -> Table {
    let evaluation = &run.evaluation;
    let pending = TestScores::default();
    let leader = run.leader().map_or(&pending, |leader| &evaluation.learners[leader]);
    let others =
        [("baseline", &evaluation.baseline), ("linear", &evaluation.linear), ("best", leader)];
    let mut columns = ["learner", "nested", "low", "high", "chosen"].map(String::from).to_vec();
    columns.extend(
        others
            .iter()
            .flat_map(|(name, _)| ["", "-low", "-high"].map(|end| format!("vs-{name}{end}"))),
    );
    let mut table = Table::new("learners", "Each learner on the same folds", &columns);
    let mut push = |name: &str, scores: &TestScores, chosen: Option<usize>| {
        let cells = |own: Interval| row![own.mean, own.low, own.high];
        let gains = others.iter().flat_map(|(_, other)| cells(run.gain(scores, other))).collect();
        table.push([row![name], cells(run.interval(scores)), row![chosen], gains].concat());
    };
    for (at, scores) in evaluation.learners.iter().enumerate() {
        push(run.plan.learners[at].word(), scores, Some(evaluation.times_chosen(at)));
    }
    push("untuned-linear", &evaluation.linear, None);
    push("baseline", &evaluation.baseline, None);
    table
}

/// Every parameter that some learner tunes.
fn parameter_names(plan: &TuningPlan) -> Vec<&str> {
    let mut names = Vec::new();
    for name in plan.workflows.iter().flat_map(|workflow| workflow.tuner.space.names()) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

fn outer(run: &Run) -> Table {
    let (plan, names) = (&run.plan, parameter_names(&run.plan));
    let (before, after) = (["fold", "repeat", "learner"], ["score", "baseline"]);
    let mut table =
        surface::parameter_table("outer", "Each outer fold's winner", &before, &names, &after);
    let pending = Config::default();
    for (at, fold) in run.evaluation.folds.iter().enumerate() {
        let winner = fold.chosen().and_then(|chosen| fold.workflows[chosen].search.winner());
        let learner = fold.chosen().map(|chosen| plan.learners[chosen].word());
        let place = row![fold.step.1 + 1, at / plan.outer_folds() + 1, learner];
        let cells =
            surface::parameter_cells(&names, winner.map_or(&pending, |trial| &trial.config));
        table.push([place, cells, row![fold.score(), run.evaluation.baseline.folds[at]]].concat());
    }
    table
}

fn candidates(run: &Run) -> Table {
    let (plan, searches) = (&run.plan, &run.final_model.searches);
    let trials = searches.iter().flat_map(|search| search.trials());
    let mut table = surface::candidates(&parameter_names(plan), trials);
    let has_rungs = plan.tuner().strategy.has_rungs();
    table.columns.extend(has_rungs.then(|| ("rows".into(), Format::Whole)));
    table.columns.push(("learner".into(), Format::Whole));
    let mut rows = table.rows.iter_mut();
    for (learner, search) in plan.learners.iter().zip(searches) {
        for round in &search.rounds {
            for row in rows.by_ref().take(round.trials.len()) {
                row.extend(has_rungs.then(|| round.rows.into()));
                row.push(learner.word().into());
            }
        }
    }
    table
}

fn permutations(test: &ChanceTest) -> Table {
    let mut table =
        Table::new("permutations", "Scores with shuffled targets", &["permutation", "score"]);
    test.null.iter().enumerate().for_each(|(at, &score)| table.push(row![at + 1, score]));
    table
}
