//! A real search: its validation score only climbs, while the true score of its leader levels off.

mod scenes;
mod search;
mod searches;
mod settings;

use chart::Role;
use lab::tasks::{Jobs, Runner};
use lab::{Completion, Experiment, Handlers, Note, Preset, Result, Stat, Table, View, row};

use self::search::{Answers, Search};
use self::searches::Searches;
use self::settings::Settings;
use super::parts::{self, percent};
use crate::python;

pub static EXPERIMENT: Experiment = Experiment {
    name: "overtuning",
    title: "Overtuning in a real search",
    presets: &[
        Preset { label: "1,000 validation rows", settings: &[(Settings::validation_rows, "1000")] },
        Preset { label: "A longer search", settings: &[(Settings::trials, "300")] },
        Preset { label: "Nothing to learn", settings: &[(Settings::label_noise, "1")] },
    ],
    tasks: &[Runner::of::<Search>(), Runner::of::<Answers>()],
    handlers: &Handlers::<Settings> {
        view,
        scenes: scenes::SCENES,
        python: |settings, _| {
            let space = python::space(&search::space(), "");
            Ok(python::script(include_str!("script.py"), settings, &[("space", space)]))
        },
    },
    reads_file: false,
};

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let (searches, trials) = (Searches::gather(settings, usize::MAX, jobs)?, settings.trials);
    let columns = [
        "trials",
        "reported",
        "true",
        "overtuned",
        "bound",
        "reported-se",
        "true-se",
        "overtuned-se",
    ];
    let mut curve = Table::new("curve", "The leader by the number of trials", &columns);
    for size in parts::round_sizes().take_while(|&size| size < trials).chain([trials]) {
        let (reported, truth, overtuned) =
            (searches.reported(size), searches.truth(size), searches.overtuned(size));
        curve.push(row![
            size,
            reported.mean,
            truth.mean,
            overtuned.mean,
            searches.bound(size),
            reported.se,
            truth.se,
            overtuned.se
        ]);
    }

    let (reported, truth, overtuned) =
        (searches.reported(trials), searches.truth(trials), searches.overtuned(trials));
    let share = text::percent(overtuned.mean, 0);
    let takeaway = match (searches.count(), trials) {
        (0, _) => String::new(),
        (_, 1) => "With one trial there is nothing to choose, so the validation score is right on average.".into(),
        _ => format!(
            "After {}, the winner has a validation score of {} and a true score of {}, on average. In {share} of the searches, an earlier leader was truly better.",
            text::plural(trials, "trial"),
            percent(reported.mean),
            percent(truth.mean)
        ),
    };
    Ok(View {
        stats: vec![
            parts::mean_stat(Role::Reported, "The winner's validation score", reported),
            parts::mean_stat(Role::Truth, "Its true score", truth),
            Stat::new(Role::Ink, "Overtuned searches", share, "an earlier leader was better"),
        ],
        takeaway,
        notes: vec![
            Note::info(
                "The leader is the tree with the best validation score so far. Its true score is measured on 2,000 new rows.",
            ),
            Note::info(
                "The theory assumes normal scores. Real scores are not normal, so its last curve is only an approximation.",
            ),
        ],
        tables: vec![curve],
        completion: Some(Completion {
            done: searches.count(),
            total: settings.repetitions,
            noun: "search",
        }),
        ..View::default()
    })
}
