//! Nested CV or one hold-out: both estimates on many datasets, then both for a tuned forest.

mod design;
mod forest;
mod knn;
mod scenes;
mod settings;

use crate::python;
use chart::Role;
use lab::tasks::{Jobs, Runner};
use lab::{Completion, Experiment, Handlers, Hint, Note, Preset, Result, Stat, Table, View, row};
use ml::stats::{Estimate, mean, sd};

use self::design::{HOLDOUT, NESTED};
use self::forest::ForestResult;
use self::knn::{KnnErrorsTask, TestedRowsTask};
use self::settings::Settings;
use crate::scoring::{Fits, FoldSizes};

pub static EXPERIMENT: Experiment = Experiment {
    name: "nested-vs-holdout",
    title: "Nested CV or one test set",
    presets: &[
        Preset { label: "Very few rows", settings: &[(Settings::rows, "60,120,240")] },
        Preset {
            label: "Another dataset",
            settings: &[(Settings::seed, "1"), (Settings::rows, "300,1200")],
        },
    ],
    tasks: &[
        Runner::of::<FoldSizes>(),
        Runner::of::<Fits>(),
        Runner::of::<KnnErrorsTask>(),
        Runner::of::<TestedRowsTask>(),
    ],
    handlers: &Handlers::<Settings> {
        view,
        scenes: scenes::SCENES,
        python: |settings, _| Ok(python::script(include_str!("script.py"), settings, &[])),
    },
    reads_file: false,
};

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let [nested, holdout] = knn::errors(settings, settings.repetitions, jobs)?;
    let sizes = ForestResult::of_each_size(settings, jobs)?;

    let mut summary = Table::new(
        "summary",
        "A tuned forest, estimated both ways",
        &["rows", "nested", "holdout", "nested-fits", "holdout-fits"],
    );
    for size in &sizes {
        let [nested, holdout] = size.means();
        summary.push(row![size.rows, nested, holdout, size.nested.fits(), size.holdout.fits()]);
    }
    let mut spread = Table::new(
        "spread",
        "Nearest neighbours on many datasets: the estimate minus the true score",
        &["estimate", "bias", "se", "sd"],
    );
    for (name, errors) in [("nested", &nested), ("holdout", &holdout)] {
        let bias = Estimate::of(errors);
        spread.push(row![name, bias.mean, bias.se, sd(errors)]);
    }

    let stat = |(role, name): (Role, &str), errors: &[f64]| {
        let detail = format!("nearest neighbours; mean error {}", text::signed(mean(errors), 3));
        Stat::new(role, format!("{name}: SD of its error"), text::fixed(sd(errors), 3), detail)
    };
    let cost = Stat::new(
        Role::Ink,
        "Forests fitted by nested CV",
        text::count(sizes[0].nested.fits()),
        format!("at each size; the hold-out fits {}", text::count(sizes[0].holdout.fits())),
    );
    let ratio = sd(&holdout) / sd(&nested);
    let takeaway = match ratio.is_finite() {
        false => String::new(),
        true => format!(
            "For nearest neighbours on {} rows, the SD of the hold-out's error is {} times that \
             of nested CV. Nested CV needs {} times as many fits.",
            text::count(settings.many_rows()),
            text::fixed(ratio, 1),
            settings.outer_folds
        ),
    };
    let gaps: Vec<f64> = sizes.iter().map(|size| size.gap() / size.holdout_se()).collect();
    let gap_note = gaps.iter().all(|gap| gap.is_finite()).then(|| {
        let gaps: Vec<String> = gaps.iter().map(|&gap| text::fixed(gap, 1)).collect();
        Note::info(format!(
            "For the forest, the two estimates differ by {} standard errors of the hold-out. \
             Chance alone often gives a difference of up to two.",
            text::list(&gaps, "and")
        ))
    });
    Ok(View {
        stats: vec![stat(NESTED, &nested), stat(HOLDOUT, &holdout), cost],
        takeaway,
        notes: gap_note.into_iter().collect(),
        tables: vec![summary, spread],
        hints: vec![Hint {
            automatic: Some(settings.rows[0].to_string()),
            ..Hint::on(Settings::dataset_rows)
        }],
        completion: Some(Completion {
            done: nested.len(),
            total: settings.repetitions,
            noun: "dataset",
        }),
        ..View::default()
    })
}
