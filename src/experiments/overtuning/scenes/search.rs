//! One search: trees are tried, the leader's validation score climbs, and its true score wanders.

use chart::{Anchor, Axis, Figure, Format, Mark, Orientation, Role, Shape};
use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};

use super::marks::{staircases, trials_axis};
use crate::experiments::overtuning::search::{History, Leader};
use crate::experiments::overtuning::searches::Searches;
use crate::experiments::overtuning::settings::Settings;
use crate::experiments::parts::{new_seed, percent};

const NEXT: [&str; 2] = ["Follow the leader", "Show true scores"];

pub fn view(settings: &Settings, step: Step, jobs: Jobs) -> Result<SceneView> {
    let (searches, step, trials) =
        (Searches::gather(settings, 1, jobs)?, step.up_to(NEXT.len()), settings.trials);
    let history = searches.histories().next().map(|(_, history)| history);
    let caption = match history.filter(|_| step > 0) {
        None => format!(
            "Each dot is a decision tree with random hyperparameters. Every tree is scored on the same {} [validation rows](reported).",
            text::count(settings.validation_rows)
        ),
        Some(_) if step == 1 => "The leader is the best tree so far. [Its validation score](reported) can only go up, so the search always looks useful.".into(),
        Some(history) => verdict(history, trials),
    };
    let mut y = Axis::linear("Accuracy").format(Format::Percent(1));
    if let Some(history) = history {
        // At the last step the axis closes in on the leaders.
        let leaders = history.leaders(usize::MAX).iter().flat_map(|own| [own.reported, own.truth]);
        let trees = history.scores.iter().copied().filter(|_| step < 2);
        let extent = |[low, high]: [f64; 2], score: f64| [low.min(score), high.max(score)];
        let [low, high] = leaders.chain(trees).fold([1.0, 0.0], extent);
        y = y.range(low - 0.025, high + 0.02);
    }
    let figure = Figure::new("search", "One search", trials_axis("Trial", trials), y)
        .padding([0.0, 0.0, 6.8, 0.0])
        .marks(history.into_iter().flat_map(|history| marks(history, trials, step)))
        .summary(lab::caption::plain(&caption));
    Ok(SceneView::new(caption, [figure])
        .steps(step, &NEXT)
        .buttons("Search", (step == 2).then(|| new_seed("Another search", settings.seed))))
}

fn verdict(history: &History, trials: usize) -> String {
    let winner = history.winner(trials);
    let truth = percent(winner.truth);
    match (history.better_leader(trials), history.leaders(trials).len()) {
        (Some(better), _) => format!(
            "The winner's [true score](truth) is {truth}, but the leader at trial {} had {}. This loss is called overtuning.",
            better.trial,
            percent(better.truth)
        ),
        (None, 1) => {
            format!("The first tree is still the leader. [Its true score](truth) is {truth}.")
        }
        (None, _) => format!(
            "The winner's [true score](truth) is {truth}, and no earlier leader was better. Try another search."
        ),
    }
}

fn marks(history: &History, trials: usize, step: usize) -> Vec<Mark> {
    let (leaders, winner, end) = (history.leaders(trials), history.winner(trials), trials as f64);
    let leads = |trial: &usize| step > 0 && leaders.iter().any(|leader| leader.trial == *trial);
    let (leading, rest): (Vec<usize>, Vec<usize>) = (1..=trials).partition(leads);
    let trees = |role, own: Vec<usize>| {
        let points = own.iter().map(|&trial| [trial as f64, history.scores[trial - 1]]).collect();
        let tips = own
            .iter()
            .map(|&trial| format!("Trial {trial}: {}", percent(history.scores[trial - 1])));
        Mark::new(role, Shape::Dots(points)).tips(tips.collect()).key("tree").ids(own)
    };
    let rest = trees(Role::Neutral, rest).named("A tree").staggered();
    if step == 0 {
        return vec![rest];
    }
    let [reported, truth, gap] = staircases(leaders, trials, 0, |at| at);
    let headline = |role, score, words| {
        Mark::headline(role, [end, score], Anchor::Right, &percent(score), words)
    };
    let mut marks = vec![
        rest.faint().size(if step == 1 { 1.2 } else { 0.8 }),
        reported.strong().staggered(),
        trees(Role::Reported, leading).named("A leader").strong(),
        headline(Role::Reported, winner.reported, "validation"),
    ];
    if step == 2 {
        let at = |score: fn(&Leader) -> f64| {
            leaders.iter().map(move |leader| [leader.trial as f64, score(leader)])
        };
        marks.insert(0, gap);
        marks.extend([
            truth.strong().staggered(),
            Mark::new(Role::Truth, Shape::Dots(at(|leader| leader.truth).collect()))
                .named("A leader's true score")
                .strong()
                .staggered()
                .origins(at(|leader| leader.reported)),
            headline(Role::Truth, winner.truth, "true"),
        ]);
        if let Some(better) = history.better_leader(trials) {
            let at = [better.trial as f64, better.truth];
            // Above and to the left is empty, since the leader's score only climbs.
            let side = if at[0] > libm::pow(end, 0.4) { Anchor::Left } else { Anchor::Right };
            let text = format!("trial {}:\ntrue {}", better.trial, percent(better.truth));
            let label = |text: String, lift| {
                Mark::label(Role::Ink, [at[0], at[1] + lift], side, text).strong()
            };
            marks.extend([
                Mark::new(Role::Ink, Shape::Rings(vec![at])).size(1.25),
                label(text.replace('\n', " "), 0.016).only(Orientation::Wide),
                label(text, 0.018).only(Orientation::Narrow),
            ]);
        }
    }
    marks
}
