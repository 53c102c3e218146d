//! Reading a grid search: its map of CV scores, beside the true scores that it estimates.

mod scenes;
mod search;
mod settings;
mod slice;

use crate::learners::Estimator;
use crate::python;
use chart::Role;
use lab::tasks::{Jobs, Runner};
use lab::{Experiment, Note, Preset, Result, Stat, Table, View, Work, row};
use ml::data::TaskType;
use tuning::{SearchFinding, Selection, Trial};

use self::search::Search;
use self::settings::{MAX_REFINEMENTS, SHORT_GRID, Settings, THREE_KERNELS};
use self::slice::{SliceRegions, SliceRows};
use super::parts::boundaries::Boundaries;
use super::parts::scenario::{self, MODEL_SELECTION, OwnTable};
use super::parts::{self, SelectionRule, surface};
use crate::scoring::{Fits, FoldSizes};

const PREFIX: &str = "model__";

pub static EXPERIMENT: Experiment = Experiment {
    name: "grid-search",
    title: "Reading a grid search",
    presets: &[
        Preset {
            label: "A grid that is too narrow",
            settings: &[(Settings::learner, "svc"), (Settings::space, SHORT_GRID)],
        },
        Preset {
            label: "A tree, with the one-SE rule",
            settings: &[
                (Settings::learner, "tree"),
                (Settings::space, ""),
                (Settings::selection, SelectionRule::OneSe.word()),
            ],
        },
        Preset {
            label: "Three kernels",
            settings: &[(Settings::learner, "svc"), (Settings::space, THREE_KERNELS)],
        },
    ],
    tasks: &[
        Runner::of::<FoldSizes>(),
        Runner::of::<Fits>(),
        Runner::of::<SliceRows>(),
        Runner::of::<SliceRegions>(),
        Runner::of::<Boundaries>(),
    ],
    handlers: &scenario::handlers!(view, scenes::SCENES, python),
    reads_file: true,
};

fn view(settings: &Settings, table: Option<&OwnTable>, jobs: Jobs) -> Result<View> {
    let search = Search::new(settings, table, jobs)?;
    let (Search { tuner, result, .. }, learner) = (&search, search.learner());
    let hints = vec![
        parts::space_hint(settings.space_json(search.choice, table).into(), learner),
        parts::learner_hint(scenario::default_learner(table)),
    ];
    let kind = scenario::truth_name(table);
    if result.rounds.is_empty() {
        return Ok(View { hints, ..View::default() });
    }

    let (trials, truths) = (search.trials(), search.truths()?);
    let mut candidates = surface::candidates(&tuner.space.names(), trials.iter().copied());
    candidates.add_column("true", &truths);
    let truth = result.winner_place().map_or(f64::NAN, |cell| truths[cell]);
    let best = truths.iter().copied().fold(f64::NAN, f64::max);
    let mut summary =
        Table::new("summary", "The winner", &["selected", "true", "best-true", "fits"]);
    summary.push(row![result.selected(), truth, best, result.fits()]);

    let takeaway = result.winner().map_or_else(String::new, |winner| {
        let close = match Selection::within_one_se(&trials).len() {
            1 => "No other cell is within one standard error of it.".into(),
            close => format!(
                "Of the {} cells, {close} are within one standard error of the best score.",
                trials.len()
            ),
        };
        let [reported, truth] = [winner.mean(), truth].map(|score| text::fixed(score, 3));
        format!(
            "The winner, {}, has a CV score of {reported} and a {kind} score of {truth}. {close}",
            winner.config
        )
    });
    let winner_se = result.winner().map_or(f64::NAN, Trial::se);
    Ok(View {
        work: Work::Seconds(search.scorer.search_seconds(tuner, &[])),
        stats: vec![
            Stat::new(
                Role::Reported,
                "The winner's CV score",
                text::fixed(result.selected(), 3),
                parts::plus_minus(winner_se, 3),
            ),
            Stat::new(
                Role::Truth,
                format!("Its {kind} score"),
                text::fixed(truth, 3),
                format!("best of any cell: {}", text::fixed(best, 3)),
            ),
            Stat::new(
                Role::Neutral,
                "Fits",
                text::count(result.fits()),
                text::plural(result.rounds.len(), "grid"),
            ),
        ],
        takeaway,
        notes: match result.winner() {
            Some(_) => notes(settings, &search, &parts::findings(tuner, result, learner)),
            None => Vec::new(),
        },
        tables: vec![summary, candidates],
        hints,
        ..View::default()
    })
}

fn notes(
    settings: &Settings,
    Search { tuner, table, .. }: &Search,
    findings: &[SearchFinding],
) -> Vec<Note> {
    let mut notes: Vec<Note> = findings.iter().map(parts::note).collect();
    let (cells, product) = (tuner.space.size().unwrap_or(0.0), tuner.space.product_size());
    if product > cells {
        notes.push(Note::info(format!(
            "The sub-grids have {} cells. One full grid of the same values would have {}, and \
             need {} more fits.",
            text::whole(cells),
            text::whole(product),
            text::whole((product - cells) * tuner.folds.count() as f64)
        )));
    }
    let done = settings.refinements;
    if done < MAX_REFINEMENTS {
        let on_edge = findings.iter().any(|finding| matches!(finding, SearchFinding::Edge { .. }));
        let offer = if on_edge {
            "The next grid would reach past that edge."
        } else {
            "A finer grid around the winner chooses again on the same folds, which can add optimism."
        };
        notes.push(Note::info(offer).action(
            "Refine",
            &[(Settings::refinements, &(done + 1).to_string()), (Settings::cell, "")],
        ));
    }
    notes.extend(
        settings
            .dataset
            .bundled()
            .map(|table| Note::info(format!("{}: {}", table.title, table.credit))),
    );
    notes.extend(table.map(|table| {
        Note::info(format!(
            "For real data, the true score is not known. So {} were set aside before the search, \
             and the columns called \"true\" hold test scores on them, which have noise of their own.",
            text::plural(table.test_rows(), "row")
        ))
    }));
    notes
}

fn python(settings: &Settings, table: Option<&OwnTable>, jobs: Jobs) -> Result<String> {
    let search = Search::new(settings, table, jobs)?;
    // Refinement has no counterpart, so the script searches the grid that it has led to.
    let mut space = search.tuner.space.clone();
    for round in search.result.rounds.iter().filter(|round| !round.eligible) {
        space = round
            .best()
            .map_or_else(|| space.clone(), |best| space.around(&best.config, search.learner()));
    }
    let refit = match settings.selection {
        SelectionRule::Best => "refit = True".into(),
        SelectionRule::OneSe => {
            let rule = python::simplest(search.learner(), &space, PREFIX);
            format!("\n\n{}\n\nrefit = {rule}", python::SIMPLEST)
        }
    };
    if let Some(table) = table {
        let template = include_str!("table.py").replace("refit = ...", &refit);
        let body = python::script(&template, settings, &[("grid", python::space(&space, PREFIX))]);
        let splitters =
            [("holdout", table.holdout(settings.seed)), ("splitter", search.tuner.folds)];
        let imports = [("sklearn.base", "clone"), (MODEL_SELECTION, "GridSearchCV")];
        return Ok(table.script(&search.scorer.model, &splitters, &imports, &body));
    }
    let estimator = search.choice.estimator(TaskType::Classification, settings.seed);
    let Estimator { module, class, call } = estimator.expect("every learner classifies");
    let template = include_str!("script.py")
        .replace("from sklearn.svm import SVC", &format!("from {module} import {class}"))
        .replace("refit = ...", &refit);
    Ok(python::script(
        &template,
        settings,
        &[("model", call), ("grid", python::space(&space, PREFIX))],
    ))
}
