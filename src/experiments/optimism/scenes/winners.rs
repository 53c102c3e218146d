//! The search is repeated, and each winner drops into a pile.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape, Swarm};
use lab::tasks::Jobs;
use lab::{Hint, Result, SceneView, Step};
use ml::stats::mean;

use crate::experiments::optimism::one_search::{OneSearch, scale, truth_label};
use crate::experiments::optimism::settings::Settings;
use crate::experiments::optimism::tasks;
use crate::experiments::parts::{percent, points};

const SEARCHES: [usize; 3] = [1, 10, 1000];
/// The heights of the latest search, and of the top of the pile.
const SEARCH_AT: f64 = 0.8;
const PILE_TOP: f64 = 0.52;

pub fn view(settings: &Settings, step: Step, jobs: Jobs) -> Result<SceneView> {
    let (noise, candidates) = (settings.score_noise()?, settings.candidates);
    let counts = SEARCHES.map(|count| count.min(settings.repetitions));
    let next = [counts[1], counts[2]].map(|count| format!("Run {}", text::plural(count, "search")));
    let step = step.up_to(next.len());
    let mut winners = tasks::gather(jobs, noise, settings).winners(candidates);
    winners.truncate(counts[step]);
    let scores: Vec<f64> = winners.iter().map(|winner| winner.0).collect();
    let latest = OneSearch::new(noise, settings.seed + counts[step] as u32 - 1, candidates);
    let (centre, sd, top) = (noise.centre(), scale(noise), [latest.winner.measured, SEARCH_AT]);

    let pile = Mark::new(Role::Reported, Shape::Swarm(Swarm::piled(scores.clone(), 0.0, PILE_TOP)));
    let mut marks = vec![
        Mark::new(Role::Truth, Shape::Segments(vec![[centre, 0.0, centre, 1.0]]))
            .strong()
            .key("truth"),
        latest.swarm(|scores| Swarm::horizontal(scores, SEARCH_AT, 0.36)),
        pile.named("A winner")
            .key("winner")
            .staggered()
            .origins(scores.iter().map(|&score| [score, SEARCH_AT])),
        Mark::label(
            Role::Truth,
            [centre, 0.1],
            Anchor::Left,
            truth_label(noise).replace(": ", "\n"),
        )
        .strong(),
    ];
    marks.extend(latest.winner_at(Role::Reported, top));
    let name = if step == 0 { "winner" } else { "latest winner" };
    marks.push(Mark::label(Role::Reported, top, Anchor::Above, name).strong());

    let too_high = winners.iter().filter(|(measured, truth)| measured > truth).count();
    let excess =
        mean(&winners.iter().map(|(measured, truth)| measured - truth).collect::<Vec<_>>());
    let caption = match winners.len() {
        0 | 1 => "One search is at the top. [Its winner](reported) drops to the floor, and we keep it there.".into(),
        count => {
            let average = mean(&scores);
            marks.push(Mark::new(Role::Ink, Shape::Segments(vec![[average, 0.0, average, PILE_TOP]])));
            marks.push(Mark::label(Role::Ink, [average, PILE_TOP], Anchor::Above, format!("average {}", percent(average))).strong());
            format!(
                "In {} of {}, [the winner](reported) scores above its [true score](truth). On average it is {} too {}.",
                text::count(too_high),
                text::plural(count, "search"),
                points(excess),
                if excess < 0.0 { "low" } else { "high" }
            )
        }
    };
    let x = Axis::linear("Measured score")
        .format(Format::Percent(1))
        .include(&[centre - 3.2 * sd, centre + 4.8 * sd]);
    let figure = Figure::new(
        "winners",
        "The winner of each search",
        x,
        Axis::linear("").range(0.0, 1.0).bare(),
    )
    .marks(marks)
    .summary(lab::caption::plain(&caption));
    Ok(SceneView::new(caption, [figure])
        .steps(step, &next.each_ref().map(String::as_str))
        .hint(Hint::on(Settings::candidates).label("Models in each search").slider(1.0, 1000.0)))
}
