//! The best score is too high: pick the best of many noisy scores, and see by how much.

mod one_search;
mod scenes;
mod settings;
mod tasks;

use crate::python;
use chart::{Format, Role};
use lab::tasks::{Jobs, Runner};
use lab::{Completion, Experiment, Handlers, Note, Preset, Result, Stat, Table, View, row};
use simulation::{Noise, Searches, Summary, Theory};

use self::settings::{NoiseModel, Settings, round_sizes};
use self::tasks::Simulate;
use super::parts;

pub static EXPERIMENT: Experiment = Experiment {
    name: "optimism",
    title: "The best score is too high",
    presets: &[
        Preset { label: "A very large grid", settings: &[(Settings::candidates, "16807")] },
        Preset {
            label: "500 validation rows",
            settings: &[
                (Settings::noise_model, NoiseModel::Binomial.word()),
                (Settings::candidates, "1000"),
            ],
        },
        Preset {
            label: "Some really are better",
            settings: &[(Settings::spread, "0.012"), (Settings::candidates, "1000")],
        },
    ],
    tasks: &[Runner::of::<Simulate>()],
    handlers: &Handlers::<Settings> {
        view,
        scenes: scenes::SCENES,
        python: |settings, _| Ok(python::script(include_str!("script.py"), settings, &[])),
    },
    reads_file: false,
};

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let (noise, candidates) = (settings.score_noise()?, settings.candidates);
    let theory = Theory::new(noise);
    let searches = tasks::gather(jobs, noise, settings);
    let (optimism, gain) = (theory.optimism(candidates), theory.gain(candidates));
    let simulated = searches.summary(candidates);
    let in_sigmas = |excess: f64| format!("{}σ", text::fixed(excess / noise.sd(), 2));

    let reported = Stat::new(
        Role::Reported,
        "The winner's measured score",
        text::fixed(noise.centre() + gain + optimism, 3),
        format!(
            "simulated: {} {}",
            text::fixed(simulated.reported.mean, 4),
            parts::plus_minus(simulated.reported.se, 4)
        ),
    );
    let real_gain = if gain > 0.0 {
        format!("{} from searching", text::signed(gain, 3))
    } else {
        "the same as all the others".into()
    };
    let size = if noise.sd() > 0.0 { in_sigmas(optimism) } else { String::new() };
    let stats = vec![
        reported,
        Stat::new(Role::Truth, "Its true score", text::fixed(noise.centre() + gain, 3), real_gain),
        Stat::new(Role::Ink, "Optimism", text::signed(optimism, 3), size),
    ];

    let (pool, bound) = (text::count(candidates), theory.bound(candidates));
    let takeaway = if candidates == 1 {
        "With one model there is nothing to pick, so its score is right on average.".into()
    } else if noise.sd() == 0.0 {
        "Without noise, every score is the true score, so the winner's is not too high.".into()
    } else if gain > 0.0 {
        format!(
            "The best of {pool} models really is {} better than the average model. Its measured score is another {} too high.",
            text::fixed(gain, 3),
            text::fixed(optimism, 3)
        )
    } else {
        format!(
            "The best of {pool} equally good models scores {} too high, on average. The usual formula gives {}, which is only an upper bound.",
            in_sigmas(optimism),
            in_sigmas(bound)
        )
    };
    let mut notes = Vec::new();
    if optimism > bound {
        notes.push(Note::warning(
            "These scores are too skewed for σ√(2 ln m), which is a bound for normal noise.",
        ));
    }
    if matches!(noise, Noise::Binomial { .. }) && settings.spread + settings.correlation > 0.0 {
        notes.push(Note::info(
            "Spread and correlation belong to the normal model and play no part here.",
        ));
    }

    Ok(View {
        stats,
        takeaway,
        notes,
        tables: tables(&theory, &searches, candidates),
        completion: Some(Completion {
            done: searches.winners(candidates).len(),
            total: settings.repetitions,
            noun: "search",
        }),
        ..View::default()
    })
}

fn tables(theory: &Theory, searches: &Searches, candidates: usize) -> Vec<Table> {
    let columns = ["candidates", "reported", "optimism", "se", "exact", "bound"];
    let mut curve =
        Table::new("curve", "Optimism by grid size", &columns).format("se", Format::Fixed(5));
    let mut gains =
        Table::new("gain", "The real gain from searching", &["candidates", "gain", "se", "exact"]);
    for size in round_sizes().filter(|&size| size < candidates).chain([candidates]) {
        let Summary { reported, optimism, gain } = searches.summary(size);
        curve.push(row![
            size,
            reported.mean,
            optimism.mean,
            optimism.se,
            theory.optimism(size),
            theory.bound(size)
        ]);
        gains.push(row![size, gain.mean, gain.se, theory.gain(size)]);
    }
    if theory.noise.spread() > 0.0 { vec![curve, gains] } else { vec![curve] }
}
