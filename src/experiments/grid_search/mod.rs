//! Reading a response surface: a real grid search, beside the true scores that it estimates.

mod boundary;
mod figures;
mod settings;

use crate::learners::Estimator;
use crate::python;
use chart::Role;
use lab::tasks::{Jobs, Runner};
use lab::{Error, Experiment, Handlers, Hint, Note, Preset, Result, Stat, Table, View, row};
use ml::data::TaskType;
use ml::learn::{Config, LearnerKind, Pipeline};
use ml::split::Splitter;
use ml::stats;
use tuning::{Finding, Model, Objective, Selection, Strategy, Trial, Tuner};

use self::boundary::BoundaryTask;
use self::figures::ScoredGrid;
use self::settings::{DatasetName, MAX_REFINEMENTS, Settings};
use super::parts::{self, SelectionRule, surface};
use crate::scoring::{Fits, FoldSizes, PooledScorer, Source};

/// More would leave cells too small to read or to choose.
const MAX_CELLS: usize = 900;
const FRESH_ROWS: usize = 2000;
const TEST_SHARE: f64 = 0.4;
/// Wide enough to show underfitting and overfitting on either side of the ridge.
const SVC_SPACE: &str =
    r#"{"C": {"geomspace": [0.01, 1000, 6]}, "gamma": {"geomspace": [0.01, 100, 5]}}"#;
const TWO_KERNELS: &str = concat!(
    r#"[{"kernel": ["rbf"], "C": [0.1, 1, 10], "gamma": [0.1, 1, 10]}, "#,
    r#"{"kernel": ["poly"], "C": [0.1, 1, 10], "degree": [2, 3, 5]}]"#,
);

pub static EXPERIMENT: Experiment = Experiment {
    name: "grid-search",
    title: "Reading a response surface",
    presets: &[
        Preset {
            label: "A grid that stops short",
            settings: &[
                (Settings::learner, "svc"),
                (Settings::space, r#"{"C": [0.1, 1, 10], "gamma": [10, 30, 100]}"#),
            ],
        },
        Preset {
            label: "The one-SE rule",
            settings: &[
                (Settings::learner, "tree"),
                (Settings::space, ""),
                (Settings::selection, SelectionRule::OneSe.word()),
            ],
        },
        Preset {
            label: "Two kernels",
            settings: &[(Settings::learner, "svc"), (Settings::space, TWO_KERNELS)],
        },
    ],
    tasks: &[Runner::of::<FoldSizes>(), Runner::of::<Fits>(), Runner::of::<BoundaryTask>()],
    handlers: &Handlers::<Settings> { view, scenes: &[], python },
    reads_file: false,
};

fn space_json(settings: &Settings) -> &str {
    let learner = settings.learner;
    let default = if learner.0 == LearnerKind::Svc { SVC_SPACE } else { learner.default_grid() };
    settings.space.as_deref().unwrap_or(default)
}

fn setup<'a>(settings: &Settings, jobs: Jobs<'a>) -> Result<(PooledScorer<'a>, Tuner)> {
    let seed = settings.seed;
    let source = match settings.dataset {
        DatasetName::Moons => {
            Source::Moons { rows: settings.rows, noise: settings.noise, seed, fresh: FRESH_ROWS }
        }
        DatasetName::Iris | DatasetName::Wine => {
            Source::Bundled { name: settings.dataset.word().into(), set_aside: TEST_SHARE, seed }
        }
    };
    let model = Model {
        pipeline: Pipeline { scale: true, keep: None },
        ..Model::classifier(settings.learner.0, seed)
    };
    let space = parts::parse_space(space_json(settings), model.learner, true)?;
    let cells = space.grid_size()?;
    if cells > MAX_CELLS {
        return Err(Error::setting(
            Settings::space,
            format!("must have at most {MAX_CELLS} cells here, not {}", text::count(cells)),
        ));
    }
    let tuner = Tuner {
        strategy: Strategy::Refine { refinements: settings.refinements },
        selection: settings.selection.value(),
        ..Tuner::grid(space, Splitter::Stratified { folds: settings.folds, shuffle: Some(seed) })
    };
    Ok((PooledScorer { source, model, jobs }, tuner))
}

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let (scorer, tuner) = setup(settings, jobs)?;
    let learner = scorer.model.learner;

    let hints = vec![Hint {
        automatic: Some(space_json(settings).into()),
        parameters: learner.parameters().iter().map(Into::into).collect(),
        ..Hint::on(Settings::space)
    }];
    let search = tuner.search(&scorer, &[])?;
    let Some(objective) = Objective::new(&scorer, &[], tuner.folds)? else {
        return Ok(View { hints, ..View::default() });
    };

    let trials = search.finalists();
    let configs: Vec<Config> = trials.iter().map(|trial| trial.config.clone()).collect();
    let is_last = search.rounds.len() > settings.refinements;
    let truths =
        if is_last { objective.true_scores(&configs) } else { vec![f64::NAN; configs.len()] };
    let winner = search.winner_place();
    let picked = settings.cell.map(|cell| cell - 1).filter(|&cell| cell < trials.len());
    let grid = ScoredGrid { trials, truths, winner, chosen: picked.or(winner) };
    let boundary = grid.chosen.and_then(|cell| {
        jobs.ask(&BoundaryTask {
            source: scorer.source.clone(),
            model: scorer.model,
            config: configs[cell].clone(),
        })
    });

    let names = tuner.space.names();
    let mut candidates = surface::candidates(&names, grid.trials.iter().copied());
    candidates.add_column("true", &grid.truths);
    let truth = winner.map_or(f64::NAN, |cell| grid.truths[cell]);
    let best =
        stats::argmax(grid.truths.iter().copied()).map_or(f64::NAN, |cell| grid.truths[cell]);
    let mut summary =
        Table::new("summary", "The winner", &["selected", "true", "best-true", "fits"]);
    summary.push(row![search.selected(), truth, best, search.fits()]);

    let close = Selection::within_one_se(&grid.trials).len();
    let takeaway = search.winner().map_or_else(String::new, |winner| {
        let near_ties = match close {
            1 => "No other cell is within one standard error of it.".into(),
            _ => format!(
                "Of the {} cells, {close} are within one standard error of the best, too close to \
                 call.",
                grid.trials.len()
            ),
        };
        let [reported, truth] = [winner.mean(), truth].map(|score| text::fixed(score, 3));
        format!(
            "The winner, {}, reports {reported} and truly scores {truth}. {near_ties}",
            winner.config
        )
    });
    let winner_se = search.winner().map_or(f64::NAN, Trial::se);
    Ok(View {
        stats: vec![
            Stat::new(
                Role::Reported,
                "Winner's CV score",
                text::fixed(search.selected(), 3),
                parts::plus_minus(winner_se, 3),
            ),
            Stat::new(
                Role::Truth,
                "Its true score",
                text::fixed(truth, 3),
                format!("best cell: {}", text::fixed(best, 3)),
            ),
            Stat::new(
                Role::Neutral,
                "Fits",
                text::count(search.fits()),
                text::plural(search.rounds.len(), "grid"),
            ),
        ],
        takeaway,
        figures: figures::all(&grid, learner, boundary.as_deref(), settings),
        notes: if winner.is_some() {
            notes(settings, &tuner, &parts::findings(&tuner, &search, learner))
        } else {
            Vec::new()
        },
        tables: vec![summary, candidates],
        hints,
        question: figures::question(&grid),
        ..View::default()
    })
}

fn notes(settings: &Settings, tuner: &Tuner, findings: &[Finding]) -> Vec<Note> {
    let mut notes: Vec<Note> = findings.iter().map(parts::note).collect();
    let (cells, product) = (tuner.space.size().unwrap_or(0.0), tuner.space.product_size());
    if product > cells {
        notes.push(Note::info(format!(
            "The sub-grids have {} cells. One plain product of the same values would have {}, and \
             waste {} fits.",
            text::whole(cells),
            text::whole(product),
            text::whole((product - cells) * tuner.folds.count() as f64)
        )));
    }
    let done = settings.refinements;
    if done < MAX_REFINEMENTS {
        let on_edge = findings.iter().any(|finding| matches!(finding, Finding::Edge { .. }));
        let offer = if on_edge {
            "Refining extends the grid past that edge."
        } else {
            "A finer grid around the winner is more selection on the same folds."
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
    notes
}

fn python(settings: &Settings, jobs: Jobs) -> Result<String> {
    let (scorer, tuner) = setup(settings, jobs)?;
    // Refinement has no counterpart, so the script searches the grid that it has led to.
    let mut space = tuner.space.clone();
    for round in tuner.search(&scorer, &[])?.rounds.iter().filter(|round| !round.eligible) {
        space = round
            .best()
            .map_or_else(|| space.clone(), |best| space.around(&best.config, scorer.model.learner));
    }
    let estimator = settings.learner.estimator(TaskType::Classification, settings.seed);
    let Estimator { module, class, call } = estimator.expect("every learner classifies");
    let template = include_str!("script.py")
        .replace("from sklearn.svm import SVC", &format!("from {module} import {class}"));
    Ok(python::script(
        &template,
        settings,
        &[("model", call), ("grid", python::space(&space, "model__"))],
    ))
}
