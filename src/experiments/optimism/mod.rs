//! The winner's score is too good: pick the best of many noisy scores, and see by how much.

mod figures;
mod simulation;

use crate::python;
use chart::{Format, Role};
use lab::tasks::{Jobs, Runner};
use lab::{Experiment, Note, Preset, Question, Range, Setting, Settings, Stat, Table, View, row};
use ml::{Error, Result};

use self::simulation::Simulate;
use super::parts;
use crate::simulation::{Noise, Searches, Summary, Theory};

const MAX_CANDIDATES: usize = 100_000;
/// The end of the noise slider. The axes are sized for it, so they hold still while it moves.
const SLIDER_NOISE: f64 = 0.02;

pub static EXPERIMENT: Experiment = Experiment {
    name: "optimism",
    title: "The winner's score is too good",
    settings,
    presets: &[
        Preset { label: "A 7⁵ grid", settings: &[("candidates", "16807")] },
        Preset {
            label: "500 validation rows",
            settings: &[("noise-model", "binomial"), ("candidates", "1000")],
        },
        Preset {
            label: "Some really are better",
            settings: &[("spread", "0.012"), ("candidates", "1000")],
        },
    ],
    tasks: &[Runner::of::<Simulate>()],
    view,
    python: |settings, _| Ok(python::script(include_str!("script.py"), settings, &[])),
    reads_file: false,
};

fn settings() -> Vec<Setting> {
    let normal = |setting: Setting| setting.only_with("noise-model", &["normal"]);
    let sd = Range::real(0.0, 1.0, 0.0005).slider(0.0, SLIDER_NOISE);
    let rows = Range::whole(1, 1_000_000).slider(160.0, 10_000.0).log();
    vec![
        Setting::number("candidates", "Grid size m", Range::whole(1, MAX_CANDIDATES).log(), "100")
            .help("How many candidates are scored before the best is picked."),
        normal(Setting::number("noise", "Noise σ", sd, "0.01"))
            .help("The SD of a measured score about the true one."),
        Setting::number("validation-rows", "Validation rows", rows, "500")
            .help("Each score is the share of this many rows that the candidate gets right.")
            .only_with("noise-model", &["binomial"]),
        Setting::choice(
            "noise-model",
            "Noise model",
            &[("normal", "Normal"), ("binomial", "Binomial")],
        )
        .help("Normal noise of a chosen size, or the noise of counting right answers.")
        .more(),
        Setting::number(
            "true-score",
            "True score",
            Range::real(0.0, 1.0, 0.01).slider(0.5, 0.95),
            "0.7",
        )
        .help("How good the candidates really are, on average.")
        .more(),
        normal(Setting::number("spread", "Real spread τ", sd, "0"))
            .help("The SD of the true scores. At 0 all candidates are equally good.")
            .more(),
        normal(Setting::number("correlation", "Correlation ρ", Range::real(0.0, 1.0, 0.01), "0"))
            .help("The share of the noise variance that all candidates have in common.")
            .more(),
        parts::repetitions(20_000, 5000.0, "2000"),
        Setting::seed(),
    ]
}

/// 1, 2, 5, 10, 20, 50 and so on.
fn round_sizes() -> impl DoubleEndedIterator<Item = usize> {
    (0..6)
        .flat_map(|power| [1, 2, 5].map(|lead| lead * 10usize.pow(power)))
        .filter(|&size| size <= MAX_CANDIDATES)
}

fn read_noise(settings: &Settings) -> Result<Noise> {
    let truth = settings.number("true-score");
    if settings.has("noise-model", "normal") {
        let [sd, correlation, spread] =
            ["noise", "correlation", "spread"].map(|name| settings.number(name));
        return Ok(Noise::Normal { truth, sd, correlation, spread });
    }
    if truth == 0.0 || truth == 1.0 {
        return Err(Error::setting("true-score", "must be above 0 and below 1 for binomial noise"));
    }
    Ok(Noise::Binomial { truth, rows: settings.whole("validation-rows") })
}

fn view(settings: &Settings, jobs: Jobs) -> Result<View> {
    let (noise, candidates) = (read_noise(settings)?, settings.whole("candidates"));
    let theory = Theory::new(noise);
    let searches = simulation::gather(jobs, noise, settings);
    let (optimism, gain) = (theory.optimism(candidates), theory.gain(candidates));
    let simulated = searches.summary(candidates);
    let in_sigmas = |excess: f64| format!("{}σ", text::fixed(excess / noise.sd(), 2));

    let reported = Stat::new(
        Role::Reported,
        "Winner's reported score",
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
        "With one candidate there is nothing to pick, and its score is right on average.".into()
    } else if noise.sd() == 0.0 {
        "Without noise, every score is the true one and the winner's is not flattered.".into()
    } else if gain > 0.0 {
        format!(
            "Searching helps and flatters: the best of {pool} really is {} better than average, and looks a further {} better than it is.",
            text::fixed(gain, 3),
            text::fixed(optimism, 3)
        )
    } else {
        format!(
            "The best of {pool} equally good candidates looks {} better than it is. The textbook figure, {}, is only an upper bound.",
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
    if matches!(noise, Noise::Binomial { .. })
        && settings.number("spread") + settings.number("correlation") > 0.0
    {
        notes.push(Note::info(
            "Spread and correlation belong to the normal model and play no part here.",
        ));
    }

    let asked = [1, 10, 100, 1000, 10_000, 100_000];
    let question = Question {
        prompt: format!(
            "Every score has noise of σ = {}. Sketch how far the winner's score lies above its true score as the grid grows.",
            text::short(noise.sd())
        ),
        figure: "curve",
        at: asked.map(|size| size as f64).into(),
        answer: asked.map(|size| theory.optimism(size)).into(),
        range: (0.0, figures::highest_optimism(noise)),
    };
    Ok(View {
        stats,
        takeaway,
        figures: vec![
            figures::curve(&theory, &searches, candidates),
            figures::one_search(noise, settings.seed(), candidates),
            figures::winners(&theory, &searches, candidates),
        ],
        notes,
        tables: tables(&theory, &searches, candidates),
        question: Some(question),
        instant: true,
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
