//! The mean of the winners traces a curve as the search grows, under σ√(2 ln m).

use chart::{Anchor, Axis, Figure, Format, Input, Mark, Role, Shape, Swarm};
use lab::tasks::Jobs;
use lab::{Hint, Question, Result, SceneView, Step};
use ml::random::design::geomspace;
use simulation::Theory;

use crate::experiments::optimism::settings::{MAX_CANDIDATES, Settings};
use crate::experiments::optimism::tasks;
use crate::experiments::parts::{self, points, signed_points};

const DRAWN_WINNERS: usize = 120;
const ASKED: [usize; 6] = [1, 10, 100, 1000, 10_000, 100_000];

pub fn view(settings: &Settings, step: Step, jobs: Jobs) -> Result<SceneView> {
    let (noise, candidates, step) = (settings.score_noise()?, settings.candidates, step.up_to(1));
    let (theory, searches) = (Theory::new(noise), tasks::gather(jobs, noise, settings));
    let (here, end, sd) = (candidates as f64, MAX_CANDIDATES as f64, noise.sd().max(0.001));
    let (optimism, bound) = (theory.optimism(candidates), theory.bound(candidates));
    let sizes = parts::log_steps(MAX_CANDIDATES, 60);
    let exact = |size: usize| [size as f64, theory.optimism(size)];
    let reached = sizes.iter().copied().filter(|&size| size < candidates).chain([candidates]);
    let winners = searches.winners(candidates).into_iter().take(DRAWN_WINNERS);
    let values = winners.map(|(measured, truth)| measured - truth).collect();
    let swarm = Swarm { values, horizontal: false, centre: here, limits: [here / 1.7, here * 1.7] };
    let side = if candidates > 3000 { Anchor::Left } else { Anchor::Right };
    let beside = if candidates > 3000 { here / 1.5 } else { here * 1.5 };

    let mut marks = vec![
        Mark::new(Role::Truth, Shape::Horizontal(0.0)).strong().key("truth").given(),
        Mark::new(Role::Reported, Shape::Swarm(swarm))
            .faint()
            .size(0.7)
            .named("A winner")
            .key("winner"),
        Mark::new(Role::Reported, Shape::Line(reached.map(exact).collect()))
            .strong()
            .staggered()
            .named("Average optimism"),
        Mark::new(Role::Reported, Shape::Means(vec![[here, optimism, f64::NAN]])).strong(),
        Mark::headline(
            Role::Reported,
            [beside, optimism - 0.7 * sd],
            side,
            &signed_points(optimism),
            "on average",
        ),
        Mark::label(Role::Truth, [end, 0.0], Anchor::Below, "true score").strong().given(),
    ];
    let models = text::plural(candidates, "model");
    let caption = if step == 0 {
        format!(
            "Each dot is [a winner](reported) out of {models}. Their average error is called optimism: watch it as you add models."
        )
    } else {
        let at = |size: f64| [size, noise.sd() * (2.0 * libm::log(size)).sqrt()];
        let line = geomspace(1e-4, libm::log(end), 60).into_iter().map(libm::exp).map(at);
        marks.extend([
            Mark::new(Role::Reported, Shape::Line(sizes.iter().copied().map(exact).collect()))
                .faint(),
            Mark::new(Role::Theory, Shape::Line(line.collect()))
                .dashed()
                .staggered()
                .named("Upper bound"),
            Mark::label(Role::Theory, at(end), Anchor::Above, "bound on the average:\nσ√(2 ln m)")
                .strong(),
        ]);
        let reading = format!("With {models}, the [optimism](reported) is {}.", points(optimism));
        match optimism <= bound {
            true => format!(
                "{reading} [The usual formula](theory) gives {}, and is only an upper bound.",
                points(bound)
            ),
            false => format!(
                "{reading} [The usual formula](theory) needs normal noise, and gives only {}.",
                points(bound)
            ),
        }
    };
    let x = Axis::log("Models tried, m").range(0.4, 2.5 * end).format(Format::Whole);
    let y = Axis::linear("Points above the true score")
        .format(Format::Points(1))
        .range(-0.8 * sd, 6.2 * sd);
    let figure = Figure::new("curve", "Optimism by the number of models", x, y)
        .input(Input::Drag(Settings::candidates))
        .marks(marks)
        .summary(format!(
            "Optimism grows ever more slowly with the number of models. With {models} it is {}.",
            points(optimism)
        ));
    let question = Question {
        prompt: format!(
            "Each score has noise of {}. How far above its true score is the winner, as more models are tried?",
            points(noise.sd())
        ),
        figure: "curve",
        at: ASKED.map(|size| size as f64).into(),
        answer: ASKED.map(|size| theory.optimism(size)).into(),
        range: (0.0, 10.0 * sd),
    };
    Ok(SceneView::new(caption, [figure])
        .steps(step, &["Show the formula"])
        .question(question, &[Settings::candidates, Settings::repetitions, Settings::seed])
        .hint(Hint::on(Settings::candidates).label("Models tried, m"))
        .instant())
}
