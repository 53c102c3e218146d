//! The training, CV and true scores trace their curves as the slider moves.

use chart::{Anchor, Axis, Figure, Format, Input, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Action, Question, Result, STEP, SceneView, Step};

use super::picture::{points, training_errors};
use crate::experiments::cross_validation::problem::{Curves, Problem, highest};
use crate::experiments::cross_validation::scores::FRESH_ROWS;
use crate::experiments::cross_validation::settings::Settings;
use crate::experiments::parts::percent;
use crate::experiments::parts::scenario::{OwnTable, guess_floor};

const NEXT: &str = "Show the best";

pub fn view(
    settings: &Settings,
    table: Option<&OwnTable>,
    step: Step,
    jobs: Jobs,
) -> Result<SceneView> {
    let (mut problem, step) = (Problem::new(settings, table)?, step.up_to(1));
    let curves = problem.curves(jobs)?;
    if let (Some(curves), 1, None) = (&curves, step, settings.smoothness) {
        problem.position = highest(&curves.cv);
    }
    let (hyperparameter, at, all) = (&problem.hyperparameter, problem.position, problem.unsplit());
    let (symbol, last) = (hyperparameter.symbol, hyperparameter.values.len() - 1);
    let boundary = problem.boundary(&all, jobs)?;
    let errors = boundary.as_ref().filter(|_| !problem.rows.has_boundary());
    // A table's picture needs the width for the names of its columns.
    let [left, right] = if table.is_some() { [0.0, 1.0] } else { [0.14, 0.86] };
    let picture = points(&problem, boundary.as_ref(), 0.36)
        .place([0.0, 0.08, 0.37, 0.86], [left, 0.0, right, 0.36])
        .marks([problem.rows.stones(&all.train).size(0.75)])
        .marks(errors.map(|own| training_errors(&problem, own).size(0.6)));

    let x =
        Axis::bands(hyperparameter.label, hyperparameter.values.iter().map(ToString::to_string));
    let y = Axis::linear(if problem.is_quantity() { "R²" } else { "" }).format(Format::Percent(1));
    let mut figure = Figure::new("curves", problem.title(), x, y)
        .place([0.39, 0.0, 1.0, 1.0], [0.0, 0.38, 1.0, 1.0])
        .padding([0.0, 0.0, 3.6, 0.0])
        .input(Input::Drag(Settings::smoothness))
        .marks([Mark::new(Role::Neutral, Shape::Vertical(at as f64)).faint().key("slider")]);
    let mut asked = vec![0, last / 2, last];
    asked.dedup();
    let mut question = Question {
        prompt: format!(
            "The line shows the training score for each {symbol}. What is the cross-validation score?"
        ),
        figure: "curves",
        at: asked.iter().map(|&at| at as f64).collect(),
        answer: vec![f64::NAN; asked.len()],
        range: (if table.is_some() { 0.0 } else { 0.4 }, 1.02),
    };

    let mut caption = String::new();
    if let Some(Curves { train, cv, truth }) = curves {
        let least = [&train, &cv, &truth].into_iter().flatten().copied().fold(0.8, f64::min);
        figure.y = figure.y.clone().range(least - 0.03, 1.02);
        let end = if step == 0 { at } else { last };
        let series = [
            (Role::Neutral, "training", &train),
            (Role::Truth, "true", &truth),
            (Role::Reported, "CV", &cv),
        ];
        for (role, name, scores) in series.into_iter().filter(|own| !own.2[0].is_nan()) {
            let place = |at: usize| [at as f64, scores[at]];
            let marks = [
                Mark::new(role, Shape::Line((0..=end).map(place).collect())).strong().named(name),
                Mark::label(role, place(end), Anchor::Right, name).strong(),
            ];
            figure.marks.extend(marks.map(|mark| mark.given_if(role == Role::Neutral)));
            figure.marks.push(Mark::new(role, Shape::Dots(vec![place(at)])).strong());
        }
        caption = if step == 0 && table.is_some() {
            format!(
                "At {}: training {} and [CV {}](reported). Move the slider to draw the curves.",
                problem.chosen(),
                percent(train[at]),
                percent(cv[at])
            )
        } else if step == 0 {
            format!(
                "At {}: training {}, [CV {}](reported), and [true {}](truth), measured on {} new rows. Move the slider to draw the curves.",
                problem.chosen(),
                percent(train[at]),
                percent(cv[at]),
                percent(truth[at]),
                text::count(FRESH_ROWS)
            )
        } else {
            let (by_training, by_cv) = (highest(&train), highest(&cv));
            let best = [by_cv as f64, cv[by_cv]];
            figure.marks.extend([
                Mark::new(Role::Reported, Shape::Rings(vec![best])).strong(),
                Mark::label(
                    Role::Reported,
                    [best[0], best[1] - 0.12 * (1.0 - least)],
                    Anchor::Below,
                    "best\u{a0}CV",
                )
                .strong(),
            ]);
            let outcome = |at: usize| match table {
                Some(_) => format!("with [a CV score of {}](reported)", percent(cv[at])),
                None => format!("whose [true score is {}](truth)", percent(truth[at])),
            };
            let second = match by_training == by_cv {
                true => "Here the training score makes the same choice.".into(),
                false => format!(
                    "The training score would choose {}, {}.",
                    hyperparameter.describe(by_training),
                    outcome(by_training)
                ),
            };
            let unknown = if table.is_some() { "; its true score is not known" } else { "" };
            let first = hyperparameter.describe(by_cv);
            format!("[CV chooses {first}](reported), {}{unknown}. {second}", outcome(by_cv))
        };
        if table.is_some() {
            question.range.0 = guess_floor(&cv);
        }
        question.answer = asked.iter().map(|&at| cv[at]).collect();
    }
    let figure = figure.summary(lab::caption::plain(&caption));
    let view = SceneView::new(caption, [picture, figure]).steps(step, &[NEXT]);
    let show_best = Action::new(NEXT, &[(STEP, "1"), (Settings::smoothness, "")]);
    Ok(SceneView { primary: (step == 0).then_some(show_best), ..view }
        .question(question, &[Settings::smoothness])
        .hint(problem.slider()))
}
