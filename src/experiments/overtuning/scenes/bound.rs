//! Real optimism under σ√(2 ln m), and the three reasons why it lies lower.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape, Tile};
use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};
use ml::random::design::geomspace;
use ml::stats::{Maximum, argsort};

use super::marks::trials_axis;
use crate::experiments::overtuning::search::{Answers, History, Search};
use crate::experiments::overtuning::searches::Searches;
use crate::experiments::overtuning::settings::Settings;
use crate::experiments::parts::{self, points, signed_points};

const NEXT: [&str; 4] = ["Show the formula", "Why so high?", "Second reason", "Third reason"];
const SHARED_STEP: usize = 3;
/// The answers that are drawn.
const TREES: usize = 20;
const MAX_ROWS: usize = 50;

pub fn view(settings: &Settings, step: Step, jobs: Jobs) -> Result<SceneView> {
    let (step, trials) = (step.up_to(NEXT.len()), settings.trials);
    let rows = settings.validation_rows.min(MAX_ROWS);
    let answers = (step == SHARED_STEP)
        .then(|| jobs.ask(&Answers { search: Search::new(settings, 0), trees: TREES, rows }))
        .flatten()
        .map(|outcome| (*outcome).clone())
        .transpose()?;
    let searches = Searches::gather(settings, usize::MAX, jobs)?;
    let maximum = Maximum::normal();
    // What multiplies the expected maximum, as each reason is taken into account.
    let noises = [
        searches.noise(),
        searches.estimate(|history| history.own_noise).mean,
        searches.estimate(History::effective_noise).mean,
    ];
    let expected =
        |noise: f64, size: usize| if size == 1 { 0.0 } else { noise * maximum.expected(size) };
    let [independent, shared, different] = noises.map(|noise| points(expected(noise, trials)));
    let (optimism, bound) = (searches.optimism(trials).mean, searches.bound(trials));
    let real = format!("{}{}", if optimism < 0.0 { "−" } else { "" }, points(optimism));
    let caption = match step {
        _ if searches.count() == 0 => {
            "[Optimism](reported) is the validation score minus the true score.".into()
        }
        0 => format!(
            "[Optimism](reported) is the validation score minus the true score. After {} it is {real}, on average.",
            text::plural(trials, "trial")
        ),
        1 => format!(
            "With {} validation rows, the noise σ is {}. For {}, [the formula](theory) gives {}.",
            text::count(settings.validation_rows),
            points(searches.noise()),
            text::plural(trials, "trial"),
            points(bound)
        ),
        2 => format!(
            "First, the formula is only an upper bound. For equally good trees with independent mistakes, [theory](theory) gives {independent}."
        ),
        SHARED_STEP => format!(
            "Second, the trees often get the same rows wrong, and luck that they share picks no winner. Now [theory](theory) gives {shared}."
        ),
        _ => format!(
            "Third, real differences between trees also decide who wins. Now [theory](theory) gives {different}, and [real searches](reported) give {real}."
        ),
    };

    let (end, sizes) = (trials as f64, parts::log_steps(trials, 16));
    let mut marks = vec![Mark::new(Role::Truth, Shape::Horizontal(0.0)).strong()];
    let measured = |size: &usize| [*size as f64, 0.0, searches.optimism(*size).mean];
    let band: Vec<[f64; 3]> = sizes.iter().map(measured).collect();
    marks.push(Mark::new(Role::Reported, Shape::Band(band.clone())).faint());

    // The bound leaves its first point vertically, so its points crowd there.
    let along = geomspace(1e-4, 1.0, 60).into_iter().map(|share| share * libm::log(end));
    let sd = searches.noise();
    let formula = along.map(|log| [libm::exp(log), sd * (2.0 * log).sqrt()]).collect();
    let curve = |noise| sizes.iter().map(|&size| [size as f64, expected(noise, size)]).collect();
    let theories: [(&str, Vec<[f64; 2]>); 4] = [
        ("σ√(2 ln m)", formula),
        ("exact", curve(noises[0])),
        ("shared luck", curve(noises[1])),
        ("trees differ", curve(noises[2])),
    ];
    for (place, (name, line)) in theories.into_iter().enumerate().take(step) {
        let (at, is_latest) = (line[line.len() - 1], place + 1 == step);
        let (label, line) = (
            Mark::label(Role::Theory, at, Anchor::Right, name),
            Mark::new(Role::Theory, Shape::Line(line)).named(name),
        );
        marks.extend(match (is_latest, place) {
            // One line moves down from step to step, and leaves a faint copy at each.
            (true, _) => [line.strong().dashed().key("theory"), label.strong()],
            (false, 0) => [line.dashed(), label],
            (false, _) => [line.faint(), label],
        });
    }
    let result = Mark::headline(
        Role::Reported,
        [end, optimism / 2.0],
        Anchor::Right,
        &signed_points(optimism),
        "measured",
    );
    marks.extend([
        Mark::new(Role::Reported, Shape::Line(band.iter().map(|at| [at[0], at[2]]).collect()))
            .strong()
            .named("Measured optimism"),
        Mark::new(
            Role::Reported,
            Shape::Means(vec![[end, optimism, searches.optimism(trials).se]]),
        ),
        result,
    ]);
    let top = searches.bound(trials.max(100));
    let y = Axis::linear("Optimism, in points").format(Format::Points(1)).include(&[0.0, top]);
    let figure = Figure::new(
        "bound",
        "Optimism by the number of trials",
        trials_axis("Trials, m", trials),
        y,
    )
    .padding([0.0, 0.0, 6.6, 0.0])
    .marks(marks)
    .summary(lab::caption::plain(&caption));
    let figures = match answers {
        Some(answers) => {
            vec![mistakes(&answers), figure.place([0.42, 0.0, 1.0, 1.0], [0.0, 0.36, 1.0, 1.0])]
        }
        None => vec![figure],
    };
    Ok(SceneView::new(caption, figures).steps(step, &NEXT))
}

/// A line for each tree and a column for each validation row, the hardest first.
fn mistakes(answers: &[Vec<bool>]) -> Figure {
    let rows = answers[0].len();
    let right: Vec<f64> =
        (0..rows).map(|row| answers.iter().filter(|own| own[row]).count() as f64).collect();
    let mut wrong = Vec::new();
    for (column, row) in argsort(&right).into_iter().enumerate() {
        let trees = answers.iter().enumerate().filter(|(_, own)| !own[row]);
        wrong.extend(trees.map(|(tree, _)| Tile::at(column as f64 + 0.5, tree as f64 + 0.5, 0.7)));
    }
    let hard = right.iter().filter(|&&count| 2.0 * count < answers.len() as f64).count();
    let x = Axis::linear("Validation rows, hardest first").range(-1.5, rows as f64 + 1.5).bare();
    let y = Axis::linear("").range(-1.0, answers.len() as f64 + 1.0).bare();
    Figure::new("mistakes", "Each tree's mistakes", x, y)
        .heading(Role::Ink, format!("The mistakes of {TREES} trees"))
        .border(Role::Neutral)
        .padding([0.0, 0.0, 0.0, 0.4])
        .place([0.0, 0.0, 0.38, 1.0], [0.0, 0.0, 1.0, 0.35])
        .marks([Mark::new(Role::Ink, Shape::Tiles(wrong))])
        .summary(format!(
            "Most of the {TREES} trees are wrong on {hard} of these {rows} validation rows."
        ))
}
