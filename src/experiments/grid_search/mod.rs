//! Reading a response surface: a real grid search, beside the true scores that it is trying to find.

mod boundary;
mod figures;

use crate::python;
use chart::Role;
use lab::tasks::{Jobs, Runner};
use lab::{
    Experiment, Hint, Kind, Note, Place, Preset, Range, Setting, SettingValues, Stat, Table, View,
    row,
};
use ml::data::{Bundled, TaskType};
use ml::learn::{Config, Pipeline};
use ml::split::Splitter;
use ml::{Error, Result, stats};
use tuning::{Finding, Model, Objective, Selection, Space, Strategy, Trial, Tuner};

use self::boundary::Boundary;
use super::parts::{self, surface};
use crate::scoring::{Fits, FoldSizes, PooledScorer, Source};

/// More would leave cells too small to read or to choose.
const MAX_CELLS: usize = 900;
const MAX_REFINEMENTS: usize = 6;
const FRESH_ROWS: usize = 2000;
const SET_ASIDE: f64 = 0.4;
/// Wide enough to show underfitting and overfitting on either side of the ridge.
const SVC_SPACE: &str =
    r#"{"C": {"geomspace": [0.01, 1000, 6]}, "gamma": {"geomspace": [0.01, 100, 5]}}"#;

pub static EXPERIMENT: Experiment = Experiment {
    name: "grid-search",
    title: "Reading a response surface",
    presets: &[
        Preset {
            label: "A grid that stops short",
            settings: &[
                ("learner", "svc"),
                ("space", r#"{"C": [0.1, 1, 10], "gamma": [10, 30, 100]}"#),
            ],
        },
        Preset {
            label: "The one-SE rule",
            settings: &[("learner", "tree"), ("space", ""), ("selection", "one-se")],
        },
        Preset {
            label: "Two kernels",
            settings: &[
                ("learner", "svc"),
                (
                    "space",
                    r#"[{"kernel": ["rbf"], "C": [0.1, 1, 10], "gamma": [0.1, 1, 10]}, {"kernel": ["poly"], "C": [0.1, 1, 10], "degree": [2, 3, 5]}]"#,
                ),
            ],
        },
    ],
    tasks: &[Runner::of::<FoldSizes>(), Runner::of::<Fits>(), Runner::of::<Boundary>()],
    handlers: &lab::untyped::Handlers { settings, view, python },
    reads_file: false,
};

fn settings() -> Vec<Setting> {
    let moons = |setting: Setting| setting.only_with_words("dataset", &["moons"]);
    vec![
        moons(lab::untyped::number("rows", "Rows", Range::whole(20, 10_000).slider(40.0, 600.0), "100")).help("The size of the dataset."),
        moons(lab::untyped::number("noise", "Noise", Range::real(0.0, 5.0, 0.01).slider(0.0, 0.6), "0.3"))
            .help("The SD of the blur on the two moons."),
        parts::learner().resets(&["space", "cell", "refinements"]),
        lab::untyped::choice("selection", "Winner", Selection::OPTIONS)
            .help("The best mean, or the most regularised cell within one standard error of it."),
        lab::untyped::new("space", "Grid", Kind::Space, "")
            .help("The values to try, shaped like scikit-learn's param_grid. Each learner has a default.")
            .resets(&["cell"])
            .more(),
        lab::untyped::number("refinements", "Refinements", Range::whole(0, MAX_REFINEMENTS), "0")
            .help("How many further grids follow, each around the last one's winner.")
            .resets(&["cell"])
            .more(),
        lab::untyped::choice("dataset", "Dataset", &[("moons", "Two moons"), ("iris", "Iris"), ("wine", "Wine")])
            .help("For real data, 40% of the rows are set aside to stand in for the truth.")
            .more(),
        parts::folds("Folds", "5").named("folds").help("The folds that score each cell.").more(),
        lab::untyped::number("cell", "Chosen cell", Range::whole(1, 100_000), "")
            .help("The row of the candidates table whose folds and boundary are shown; the winner if not given.")
            .place(Place::Nowhere),
        Setting::seed().named("seed"),
    ]
}

fn space_json(settings: &SettingValues) -> &str {
    match settings.word("space") {
        "" if settings.has("learner", "svc") => SVC_SPACE,
        given => given,
    }
}

fn setup<'a>(settings: &SettingValues, jobs: Jobs<'a>) -> Result<(PooledScorer<'a>, Tuner)> {
    let seed = settings.seed();
    let source = match settings.word("dataset") {
        "moons" => Source::Moons {
            rows: settings.whole("rows"),
            noise: settings.number("noise"),
            seed,
            fresh: FRESH_ROWS,
        },
        name => Source::Bundled { name: name.into(), set_aside: SET_ASIDE, seed },
    };
    let model = Model {
        pipeline: Pipeline { scale: true, keep: None },
        ..Model::classifier(settings.word("learner"), seed)?
    };
    let space = Space::parse(space_json(settings), model.learner)?;
    let cells = space.grid_size()?;
    if cells > MAX_CELLS {
        return Err(Error::setting(
            "space",
            format!("must have at most {MAX_CELLS} cells here, not {}", text::count(cells)),
        ));
    }
    let tuner = Tuner {
        strategy: Strategy::Refine { refinements: settings.whole("refinements") },
        selection: Selection::from_name(settings.word("selection")),
        ..Tuner::grid(
            space,
            Splitter::Stratified { folds: settings.whole("folds"), shuffle: Some(seed) },
        )
    };
    Ok((PooledScorer { source, model, jobs }, tuner))
}

/// The latest grid, with each cell's true score.
struct Grid<'a> {
    trials: Vec<&'a Trial>,
    truths: Vec<f64>,
    winner: Option<usize>,
    chosen: Option<usize>,
}

fn view(settings: &SettingValues, jobs: Jobs) -> Result<View> {
    let (scorer, tuner) = setup(settings, jobs)?;
    let learner = scorer.model.learner;
    let automatic = Some(space_json(settings))
        .filter(|json| !json.is_empty())
        .unwrap_or(learner.default_space());
    let hints = vec![Hint {
        automatic: Some(automatic.into()),
        parameters: learner.parameters().iter().map(Into::into).collect(),
        ..Hint::on("space")
    }];
    let search = tuner.search(&scorer, &[])?;
    let Some(objective) = Objective::new(&scorer, &[], tuner.folds)? else {
        return Ok(View { hints, ..View::default() });
    };

    let trials = search.finalists();
    let configs: Vec<Config> = trials.iter().map(|trial| trial.config.clone()).collect();
    let is_last = search.rounds.len() > settings.whole("refinements");
    let truths =
        if is_last { objective.true_scores(&configs) } else { vec![f64::NAN; configs.len()] };
    let winner = search.winner_place();
    let picked =
        settings.optional("cell").map(|cell| cell as usize - 1).filter(|&cell| cell < trials.len());
    let grid = Grid { trials, truths, winner, chosen: picked.or(winner) };
    let boundary = grid.chosen.and_then(|cell| {
        jobs.ask(&Boundary {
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
        let company = match close {
            1 => "No other cell is within one standard error of it.".into(),
            _ => format!("Of the {} cells, {close} are within one standard error of the best, too close to call.", grid.trials.len()),
        };
        let [reported, truth] = [winner.mean(), truth].map(|score| text::fixed(score, 3));
        format!("The winner, {}, reports {reported} and truly scores {truth}. {company}", winner.config)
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

fn notes(settings: &SettingValues, tuner: &Tuner, findings: &[Finding]) -> Vec<Note> {
    let mut notes: Vec<Note> = findings.iter().map(parts::note).collect();
    let (cells, product) = (tuner.space.size().unwrap_or(0.0), tuner.space.product_size());
    if product > cells {
        notes.push(Note::info(format!(
            "The sub-grids have {} cells. One plain product of the same values would have {}, and waste {} fits.",
            text::whole(cells),
            text::whole(product),
            text::whole((product - cells) * tuner.folds.count() as f64)
        )));
    }
    let done = settings.whole("refinements");
    if done < MAX_REFINEMENTS {
        let on_edge = findings.iter().any(|finding| matches!(finding, Finding::Edge { .. }));
        let offer = if on_edge {
            "Refining extends the grid past that edge."
        } else {
            "A finer grid around the winner is more selection on the same folds."
        };
        notes.push(
            Note::info(offer)
                .action("Refine", &[("refinements", &(done + 1).to_string()), ("cell", "")]),
        );
    }
    notes.extend(
        Bundled::named(settings.word("dataset"))
            .map(|table| Note::info(format!("{}: {}", table.title, table.credit))),
    );
    notes
}

fn python(settings: &SettingValues, jobs: Jobs) -> Result<String> {
    let (scorer, tuner) = setup(settings, jobs)?;
    // Refinement has no counterpart, so the script searches the grid that it has led to.
    let mut space = tuner.space.clone();
    for round in tuner.search(&scorer, &[])?.rounds.iter().filter(|round| !round.eligible) {
        space = round
            .best()
            .map_or_else(|| space.clone(), |best| space.around(&best.config, scorer.model.learner));
    }
    let (module, call) = scorer
        .model
        .learner
        .counterpart(TaskType::Classification, settings.seed())
        .unwrap_or_default();
    let class = call.split('(').next().unwrap_or_default();
    let template = include_str!("script.py")
        .replace("from sklearn.svm import SVC", &format!("from {module} import {class}"));
    Ok(python::script(
        &template,
        settings,
        &[("model", call.clone()), ("grid", python::space(&space, "model__"))],
    ))
}
