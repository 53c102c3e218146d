//! When nesting is worth its cost: both estimates of a tuned forest, then both on many datasets.

mod design;
mod knn;
mod settings;

use std::rc::Rc;

use crate::python;
use chart::{Axis, Figure, Format, Mark, Role, Shape};
use lab::tasks::{Jobs, Runner};
use lab::{Experiment, Handlers, Note, Preset, Question, Result, Stat, Table, View, row};
use ml::learn::LearnerKind;
use ml::stats;
use ml::stats::Estimate;
use tuning::{Model, NestedCv, SubSpace, Values};

use self::design::{HOLDOUT, NESTED, SplitDesign, TEST_SHARE};
use self::knn::{EstimateErrors, KnnErrorsTask};
use self::settings::Settings;
use crate::scoring::{Fits, FoldSizes, PooledScorer};

pub static EXPERIMENT: Experiment = Experiment {
    name: "nested-vs-holdout",
    title: "When nesting is worth its cost",
    presets: &[
        Preset { label: "Very few rows", settings: &[(Settings::rows, "60,120,240")] },
        Preset {
            label: "Another dataset",
            settings: &[(Settings::seed, "1"), (Settings::rows, "300,1200")],
        },
    ],
    tasks: &[Runner::of::<FoldSizes>(), Runner::of::<Fits>(), Runner::of::<KnnErrorsTask>()],
    handlers: &Handlers::<Settings> {
        view,
        scenes: &[],
        python: |settings, _| Ok(python::script(include_str!("script.py"), settings, &[])),
    },
    reads_file: false,
};

struct ForestResult {
    rows: usize,
    nested: NestedCv,
    holdout: NestedCv,
    /// Of the hold-out's winner, refitted on all rows.
    truth: f64,
}

impl ForestResult {
    fn run(design: SplitDesign, trees: usize, jobs: Jobs) -> Result<Self> {
        let scorer = PooledScorer {
            source: design.source(),
            model: Model::classifier(LearnerKind::Forest, design.seed),
            jobs,
        };
        let tuner = design.tuner(SubSpace::new([
            ("max_depth", Values::of([3_i64, 6, 12])),
            ("min_samples_leaf", Values::of([1_i64, 5, 20])),
            ("n_estimators", Values::of([trees])),
        ]));
        let [folds, single] = design.outer();
        let holdout = tuner.nested_cv(&scorer, single)?.checked()?;
        let truth = holdout
            .folds
            .first()
            .map_or(Ok(f64::NAN), |fold| tuner.true_score(&scorer, &fold.search))?;
        Ok(Self {
            rows: design.rows,
            nested: tuner.nested_cv(&scorer, folds)?.checked()?,
            holdout,
            truth,
        })
    }

    fn means(&self) -> [f64; 2] {
        [&self.nested, &self.holdout].map(|result| result.estimate().mean)
    }

    /// The binomial standard error of the hold-out's accuracy.
    fn holdout_se(&self) -> f64 {
        let score = self.means()[1];
        (score * (1.0 - score) / (TEST_SHARE * self.rows as f64).ceil()).sqrt()
    }
}

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let design = |rows, offset: u32| SplitDesign {
        rows,
        folds: settings.folds,
        outer_folds: settings.outer_folds,
        seed: settings.seed + offset,
    };
    let rows = &settings.rows;
    let errors = jobs.gather(
        (0..settings.repetitions as u32).map(|offset| KnnErrorsTask(design(rows[0], offset))),
    );
    let errors =
        EstimateErrors(errors.into_iter().map(Rc::unwrap_or_clone).collect::<Result<Vec<_>>>()?);
    let sizes: Vec<ForestResult> = rows
        .iter()
        .map(|&rows| ForestResult::run(design(rows, 0), settings.trees, jobs))
        .collect::<Result<_>>()?;

    let mut summary = Table::new(
        "summary",
        "A tuned forest, estimated both ways",
        &["rows", "nested", "holdout", "nested-fits", "holdout-fits"],
    );
    for size in &sizes {
        summary.push(row![
            size.rows,
            size.means()[0],
            size.means()[1],
            size.nested.fits(),
            size.holdout.fits()
        ]);
    }
    let mut spread = Table::new(
        "spread",
        "Estimate minus truth, over many datasets",
        &["estimate", "bias", "se", "sd"],
    );
    let [nested, holdout] = errors.by_estimate();
    for (name, errors) in [("nested", &nested), ("holdout", &holdout)] {
        let bias = Estimate::of(errors);
        spread.push(row![name, bias.mean, bias.se, stats::sd(errors)]);
    }

    let stat = |(role, name): (Role, &str), errors: &[f64], fits: usize| {
        let detail =
            format!("bias {}; {}", text::signed(stats::mean(errors), 3), text::plural(fits, "fit"));
        Stat::new(
            role,
            format!("{name}: SD of its error"),
            text::fixed(stats::sd(errors), 3),
            detail,
        )
    };
    let ratio = stats::sd(&holdout) / stats::sd(&nested);
    let takeaway = match ratio.is_finite() {
        false => String::new(),
        true => format!(
            "Neither estimate flatters by design. For kNN on {} rows the hold-out's error is {} \
             times as spread out as nested CV's, which costs {} times as much.",
            text::count(rows[0]),
            text::fixed(ratio, 1),
            settings.outer_folds
        ),
    };
    let gaps: Vec<f64> = sizes
        .iter()
        .map(|size| (size.means()[0] - size.means()[1]).abs() / size.holdout_se())
        .collect();
    let gap_note = gaps.iter().all(|gap| gap.is_finite()).then(|| {
        let gaps: Vec<String> = gaps.iter().map(|&gap| text::fixed(gap, 1)).collect();
        Note::info(format!(
            "For the forest, the two differ by {} standard errors of the hold-out. Under two \
             proves nothing about either.",
            text::list(&gaps, "and")
        ))
    });
    Ok(View {
        stats: vec![
            stat(NESTED, &nested, sizes[0].nested.fits()),
            stat(HOLDOUT, &holdout, sizes[0].holdout.fits()),
        ],
        takeaway,
        figures: vec![errors.figure(rows[0]), by_size(&sizes)],
        notes: gap_note.into_iter().collect(),
        tables: vec![summary, spread],
        question: Some(Question {
            prompt: "Over many datasets, how far above or below the truth does each estimate land \
                     on average?"
                .into(),
            figure: "errors",
            at: vec![0.0, 1.0],
            answer: vec![stats::mean(&nested), stats::mean(&holdout)],
            range: (-0.15, 0.15),
        }),
        ..View::default()
    })
}

fn by_size(sizes: &[ForestResult]) -> Figure {
    let slots = || sizes.iter().enumerate().map(|(slot, size)| (slot as f64, size));
    let truths = slots().map(|(x, size)| [x - 0.4, size.truth, x + 0.4, size.truth]);
    let folds = slots()
        .flat_map(|(x, size)| size.nested.scores().into_iter().map(move |score| [x - 0.16, score]));
    let nested = slots().map(|(x, size)| [x - 0.16, size.means()[0], f64::NAN]);
    let holdout = slots().map(|(x, size)| [x + 0.16, size.means()[1], size.holdout_se()]);
    let reading = |size: &ForestResult| {
        let [nested, holdout] = size.means().map(|mean| text::fixed(mean, 3));
        format!(
            "At {} rows: nested {nested}, hold-out {holdout}, true {}.",
            text::count(size.rows),
            text::fixed(size.truth, 3)
        )
    };
    let x = Axis::bands("Rows", sizes.iter().map(|size| text::count(size.rows)));
    Figure::new(
        "sizes",
        "A tuned forest on one dataset",
        x,
        Axis::linear("Accuracy").format(Format::Fixed(3)),
    )
    .half()
    .height(300)
    .marks([
        Mark::new(Role::Truth, Shape::Segments(truths.collect())).named("True score").dashed(),
        Mark::new(NESTED.0, Shape::Dots(folds.collect())).named("Outer fold").faint().unlisted(),
        Mark::new(NESTED.0, Shape::Means(nested.collect())).named(NESTED.1),
        Mark::new(HOLDOUT.0, Shape::Means(holdout.collect())).named("Hold-out ± 1 SE"),
    ])
    .summary(sizes.iter().map(reading).collect::<Vec<_>>().join(" "))
}
