//! The game: the reader searches a hidden curve, against Bayesian search with as many trials.

use chart::{Anchor, Axis, Figure, Format, Input, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};

use crate::experiments::bayesian::game::Standing;
use crate::experiments::bayesian::problem::TestFunction;
use crate::experiments::bayesian::settings::Settings;
use crate::experiments::bayesian::setup::Setup;
use crate::experiments::bayesian::trace::{TracedTrial, TrueCurveTask, best_trial};
use crate::experiments::parts::{new_seed, percent};

const STRIP: [f64; 4] = [0.0, 0.0, 1.0, 0.14];
const PLOT: [f64; 4] = [0.0, 0.14, 1.0, 1.0];

pub fn view(settings: &Settings, _: Step, jobs: Jobs) -> Result<SceneView> {
    let setup = Setup::new(settings)?;
    let (function, budget) = (setup.problem.function, settings.trials);
    let own = if setup.picks.is_empty() { None } else { setup.trace(jobs) };
    let tried: &[TracedTrial] = own.as_ref().map_or(&[], |trace| &trace.trials);
    let (model, curve) =
        (jobs.ask(&setup.trace_task(0)), jobs.ask(&TrueCurveTask(setup.one_dimensional())));
    let place = |trial: &TracedTrial| [function.value(trial.unit), trial.score];
    let dots = |trials: &[TracedTrial]| Shape::Dots(trials.iter().map(place).collect());
    let tips = tried.iter().zip(1..).map(|(trial, number)| {
        format!("Trial {number} at {}: {}", text::short(place(trial)[0]), percent(trial.score))
    });
    let own_dots = Mark::new(Role::Guess, dots(tried))
        .strong()
        .named("Your trial")
        .key("trial")
        .tips(tips.collect());
    let (figure, best) = (axes(function, tried), best_trial(tried));

    let ending = model.as_ref().zip(curve).filter(|_| tried.len() == budget);
    let standing = ending.as_ref().and_then(|(model, _)| {
        Some(Standing { reader: best?, model: best_trial(&model.trials)?, is_over: true })
    });
    if let Some(((model, curve), standing)) = ending.zip(standing) {
        let caption = standing.caption();
        // Its own colour is too close to the reader's, so Bayesian search is drawn in ink.
        let figure = figure.summary(lab::caption::plain(&caption)).marks([
            Mark::new(Role::Truth, Shape::Line(curve.to_vec()))
                .strong()
                .staggered()
                .named("True score")
                .key("truth"),
            Mark::new(Role::Ink, dots(&model.trials))
                .strong()
                .staggered()
                .named("A trial of Bayesian search"),
            own_dots,
            Mark::new(Role::Ink, Shape::Rings(vec![place(&standing.model)])).size(1.2),
            Mark::new(Role::Guess, Shape::Rings(vec![place(&standing.reader)])).size(1.2),
        ]);
        let words = caption.trim_start_matches(standing.verdict()).trim_start_matches(". ");
        return Ok(SceneView::new(words, [results(&standing), figure])
            .title(standing.verdict())
            .buttons("Game", [new_seed("Play again", settings.seed)]));
    }

    let [low, high] = function.score_limits();
    let (caption, marks) = match best {
        None => (
            format!(
                "The scores are hidden. You and Bayesian search each have {budget} trials to find \
                 the highest."
            ),
            vec![
                Mark::label(
                    Role::Guess,
                    [function.value(0.5), (low + high) / 2.0],
                    Anchor::Centre,
                    "Tap anywhere to try a value",
                )
                .strong(),
            ],
        ),
        Some(best) => (
            format!(
                "[Your best trial](guess) scores {}. Try a value near it, or try a part that you \
                 have not seen.",
                percent(best.score)
            ),
            vec![
                Mark::new(Role::Guess, Shape::Rings(vec![place(&best)])).size(1.2),
                Mark::label(Role::Guess, place(&best), Anchor::Above, percent(best.score)).strong(),
            ],
        ),
    };
    let stems = tried.iter().map(place).map(|[x, y]| [x, low.min(y), x, y]);
    let mut figure = figure
        .marks([Mark::new(Role::Guess, Shape::Segments(stems.collect())).faint(), own_dots])
        .marks(marks)
        .summary(format!(
            "The true curve is hidden. You have made {}.",
            text::plural(tried.len(), "trial")
        ));
    figure.input = (setup.picks.len() < budget).then_some(Input::Append(Settings::picks));
    let view = SceneView::new(caption, [unused(tried.len(), budget), figure]);
    Ok(SceneView { instant: setup.picks.is_empty(), ..view })
}

/// Its range depends on nothing that the reader has not seen.
fn axes(function: TestFunction, tried: &[TracedTrial]) -> Figure {
    let [low, high] = tried.iter().fold(function.score_limits(), |[low, high], trial| {
        [low.min(trial.score), high.max(trial.score)]
    });
    let y = Axis::linear("Score").format(Format::Percent(0)).range(low, high + 0.06 * (high - low));
    Figure::new("trials", "Your trials", function.axis(), y).place(PLOT, PLOT)
}

fn strip(marks: impl IntoIterator<Item = Mark>) -> Figure {
    Figure::blank("score", "The state of the game", [0.0, 1.0], [0.0, 1.0])
        .marks(marks)
        .place(STRIP, STRIP)
}

/// The trials that are left, as dots that travel to where the reader taps.
fn unused(used: usize, budget: usize) -> Figure {
    let left = format!("{} left", text::plural(budget - used, "trial"));
    let spacing = (0.5 / budget as f64).min(0.055);
    let waiting = (used..budget).map(|trial| [0.97 - spacing * (budget - 1 - trial) as f64, 0.55]);
    strip([
        Mark::headline(Role::Guess, [0.0, 0.55], Anchor::Start, &left, "").size(1.6),
        Mark::new(Role::Guess, Shape::Dots(waiting.collect()))
            .strong()
            .key("trial")
            .ids(used..budget),
    ])
    .summary(format!("{left}."))
}

fn results(Standing { reader, model, .. }: &Standing) -> Figure {
    let result = |role, x, anchor, name: &str, trial: &TracedTrial| {
        let words = format!("{name} {}", percent(trial.truth));
        Mark::headline(role, [x, 0.55], anchor, &words, "").size(1.6)
    };
    strip([
        result(Role::Guess, 0.0, Anchor::Start, "You", reader),
        result(Role::Ink, 1.0, Anchor::End, "Bayesian", model),
    ])
    .summary("The game is over.")
}
