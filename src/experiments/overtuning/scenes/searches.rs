//! Twelve searches side by side, then a dot for every search, then their averages.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape, Swarm, Tile};
use lab::tasks::Jobs;
use lab::{Question, Result, SceneView, Step};
use ml::stats::Estimate;

use super::marks::{last_trial, staircases, trials_axis};
use crate::experiments::overtuning::search::{History, Leader};
use crate::experiments::overtuning::searches::Searches;
use crate::experiments::overtuning::settings::Settings;
use crate::experiments::parts::{self, percent, points};

const COLUMNS: usize = 4;
const LINES: usize = 3;

pub fn view(settings: &Settings, step: Step, jobs: Jobs) -> Result<SceneView> {
    let run_all = format!("Run {}", text::plural(settings.repetitions, "search"));
    let next = [&run_all, "Show the average"];
    let (step, trials) = (step.up_to(next.len()), settings.trials);
    let searches =
        Searches::gather(settings, if step == 0 { COLUMNS * LINES } else { usize::MAX }, jobs)?;
    let overtuned =
        searches.histories().filter(|(_, own)| own.better_leader(trials).is_some()).count();
    let tally =
        format!("{} of {}", text::count(overtuned), text::plural(searches.count(), "search"));
    let (caption, figure) = match step {
        0 => (
            "Each box is a search on new data, with its [validation score](reported) and [true score](truth). A ring marks an earlier leader that was better.".into(),
            boxes(&searches, trials),
        ),
        1 => (
            "Each dot is a search. Left of zero, it is overtuned: an earlier leader had a better [true score](truth) than the winner.".into(),
            changes(&searches, trials),
        ),
        _ => (gains(&searches, trials), averages(&searches, trials)),
    };
    let summary = format!("{} Overtuned: {tally}.", lab::caption::plain(&caption));
    let asked: Vec<usize> =
        [10].into_iter().filter(|&size| size < trials).chain([trials]).collect();
    let question = Question {
        prompt: "The line is the leader's average [validation score](reported). What happens to its [true score](truth) as the search goes on?".into(),
        figure: "curve",
        at: asked.iter().map(|&size| size as f64).collect(),
        answer: asked.iter().map(|&size| searches.truth(size).mean).collect(),
        range: (0.4, 0.9),
    };
    Ok(SceneView::new(caption, [figure.summary(summary)])
        .steps(step, &next)
        .question(question, &[Settings::repetitions, Settings::seed]))
}

fn gains(searches: &Searches, trials: usize) -> String {
    if searches.count() == 0 || trials == 1 {
        return "The lines are the leader's [validation score](reported) and its [true score](truth), on average.".into();
    }
    // The first trials bring most of the real gain, so a long search is read from the tenth.
    let from = if trials >= 20 { 10 } else { 1 };
    let change = |before: f64, after: f64| match after - before {
        0.0 => "does not change".into(),
        gain => format!("{} {}", if gain > 0.0 { "gains" } else { "loses" }, points(gain)),
    };
    format!(
        "From trial {from} to trial {}, the average [validation score](reported) {}. The [true score](truth) {}.",
        text::count(trials),
        change(searches.reported(from).mean, searches.reported(trials).mean),
        change(searches.truth(from).mean, searches.truth(trials).mean)
    )
}

/// All boxes share one scale, and each is centred on its own scores.
fn boxes(searches: &Searches, trials: usize) -> Figure {
    let extents: Vec<[f64; 2]> = (searches.histories())
        .map(|(_, own)| {
            let scores =
                own.leaders(usize::MAX).iter().flat_map(|leader| [leader.reported, leader.truth]);
            scores
                .fold([1.0, 0.0], |[low, high]: [f64; 2], score| [low.min(score), high.max(score)])
        })
        .collect();
    let span = extents.iter().map(|[low, high]| high - low).fold(0.01, f64::max);
    let centre =
        |repetition: usize| [(repetition % COLUMNS) as f64, -((repetition / COLUMNS) as f64)];
    let frames = searches.histories().map(|(repetition, _)| {
        let [x, y] = centre(repetition);
        Tile {
            edges: [x - 0.49, x + 0.49, y - 0.48, y + 0.48],
            fill: f64::NAN,
            text: String::new(),
        }
    });
    let tips = searches.histories().map(|(repetition, history)| tip(repetition, history, trials));
    let frames = Mark::new(Role::Ink, Shape::Tiles(frames.collect())).faint().named("A search");
    let mut marks = vec![frames.tips(tips.collect())];
    for ((repetition, history), [low, high]) in searches.histories().zip(extents) {
        let [x, y] = centre(repetition);
        let place = |[trial, score]: [f64; 2]| {
            let across = libm::log(trial) / libm::log(last_trial(trials));
            [x + 0.8 * (across - 0.5), y + 0.76 * (score - low.midpoint(high)) / span]
        };
        let [reported, truth, gap] = staircases(history.leaders(trials), trials, repetition, place);
        marks.extend([gap, reported.staggered(), truth.staggered()]);
        let better =
            history.better_leader(trials).map(|leader| place([leader.trial as f64, leader.truth]));
        marks.extend(better.map(|at| Mark::new(Role::Ink, Shape::Rings(vec![at])).size(0.75)));
    }
    Figure::blank("boxes", "Each search", [-0.5, COLUMNS as f64 - 0.5], [0.5 - LINES as f64, 0.5])
        .marks(marks)
}

fn tip(repetition: usize, history: &History, trials: usize) -> String {
    let Leader { reported, truth, .. } = history.winner(trials);
    format!("Search {}: validation {}, true {}", repetition + 1, percent(reported), percent(truth))
}

/// How each winner compares with the best of the leaders before it.
fn changes(searches: &Searches, trials: usize) -> Figure {
    let change = |history: &History| history.change(trials);
    let reach = searches.histories().map(|(_, own)| change(own).abs()).fold(0.05, f64::max);
    let sides =
        [(true, Role::Ink, -1.0, "overtuned"), (false, Role::Neutral, 1.0, "not overtuned")];
    let marks = sides.into_iter().flat_map(|(is_overtuned, role, side, name)| {
        let own =
            || searches.histories().filter(move |(_, own)| (change(own) < 0.0) == is_overtuned);
        let swarm = Swarm::piled(own().map(|(_, own)| change(own)).collect(), 0.0, 0.8);
        let dots = Mark::new(role, Shape::Swarm(swarm))
            .named(name)
            .key("change")
            .ids(own().map(|(repetition, _)| repetition))
            .tips(own().map(|(repetition, own)| tip(repetition, own, trials)).collect())
            .staggered();
        let anchor = if is_overtuned { Anchor::Left } else { Anchor::Right };
        let count = text::count(own().count());
        [dots, Mark::headline(role, [0.04 * side * reach, 0.9], anchor, &count, name)]
    });
    let x = Axis::linear("Points that the winner gains")
        .format(Format::Points(1))
        .include(&[-0.6 * reach, 0.6 * reach]);
    Figure::new(
        "overtuned",
        "The winner against earlier leaders",
        x,
        Axis::linear("").range(0.0, 1.0).bare(),
    )
    .marks([Mark::new(Role::Truth, Shape::Vertical(0.0))])
    .marks(marks)
}

fn averages(searches: &Searches, trials: usize) -> Figure {
    let means =
        |size: usize| [size as f64, searches.truth(size).mean, searches.reported(size).mean];
    let band: Vec<[f64; 3]> = parts::log_steps(trials, 16).into_iter().map(means).collect();
    let ([end, truth, reported], [_, first, _]) = (means(trials), means(1));
    let line = |role, side: usize, name| {
        let points = band.iter().map(|at| [at[0], at[side]]).collect();
        Mark::new(role, Shape::Line(points)).strong().staggered().named(name)
    };
    let headline = |role, score, words| {
        Mark::headline(role, [end, score], Anchor::Right, &text::percent(score, 0), words)
    };
    let mean = |role, estimate: Estimate| {
        Mark::new(role, Shape::Means(vec![[end, estimate.mean, estimate.se]]))
    };
    let y = Axis::linear("The leader's accuracy, on average").format(Format::Percent(1));
    Figure::new(
        "curve",
        "The average leader",
        trials_axis("Trials", trials),
        y.include(&[first - 0.01, first + 0.14]),
    )
    .padding([0.0, 0.0, 5.4, 0.0])
    .marks([
        Mark::new(Role::Reported, Shape::Band(band.clone())).faint(),
        line(Role::Reported, 2, "Validation score").given(),
        line(Role::Truth, 1, "True score"),
        mean(Role::Reported, searches.reported(trials)).given(),
        mean(Role::Truth, searches.truth(trials)),
        headline(Role::Reported, reported, "validation").given(),
        headline(Role::Truth, truth, "true"),
    ])
}
