//! The training, CV and true scores trace their curves as the slider moves.

use chart::{Anchor, Axis, Figure, Format, Input, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Action, Question, Result, STEP, SceneView, Step};

use super::picture::points;
use crate::experiments::cross_validation::problem::{Curves, Problem, highest};
use crate::experiments::cross_validation::scores::FRESH_ROWS;
use crate::experiments::cross_validation::settings::Settings;
use crate::experiments::parts::percent;

const NEXT: &str = "Show the best";

pub fn view(settings: &Settings, step: Step, jobs: Jobs) -> Result<SceneView> {
    let (problem, step) = (Problem::new(settings)?, step.up_to(1));
    let (hyperparameter, at, all) = (&problem.hyperparameter, problem.position, problem.unsplit());
    let (symbol, last) = (hyperparameter.symbol, hyperparameter.values.len() - 1);
    let picture = points(&problem, problem.boundary(&all, jobs)?.as_ref(), 0.36)
        .place([0.0, 0.08, 0.37, 0.86], [0.14, 0.0, 0.86, 0.36])
        .marks([problem.rows.stones(&all.train).size(0.75)]);

    let x =
        Axis::bands(hyperparameter.label, hyperparameter.values.iter().map(ToString::to_string));
    let y = Axis::linear("").format(Format::Percent(1));
    let mut figure = Figure::new("curves", format!("Accuracy by {symbol}"), x, y)
        .place([0.39, 0.0, 1.0, 1.0], [0.0, 0.38, 1.0, 1.0])
        .padding([0.0, 0.0, 3.6, 0.0])
        .input(Input::Drag(Settings::smoothness))
        .marks([Mark::new(Role::Neutral, Shape::Vertical(at as f64)).faint().key("slider")]);
    let asked = [0, last / 2, last];
    let mut question = Question {
        prompt: format!(
            "The line shows the training score for each {symbol}. What is the cross-validation score?"
        ),
        figure: "curves",
        at: asked.map(|at| at as f64).into(),
        answer: vec![f64::NAN; asked.len()],
        range: (0.4, 1.02),
    };

    let (mut caption, mut chosen) = (String::new(), at);
    if let Some(Curves { train, cv, truth }) = problem.curves(jobs)? {
        let least = [&train, &cv, &truth].into_iter().flatten().copied().fold(0.8, f64::min);
        figure.y = figure.y.clone().range(least - 0.03, 1.02);
        let end = if step == 0 { at } else { last };
        chosen = highest(&cv);
        let series = [
            (Role::Neutral, "training", &train),
            (Role::Truth, "true", &truth),
            (Role::Reported, "CV", &cv),
        ];
        for (role, name, scores) in series {
            let place = |at: usize| [at as f64, scores[at]];
            let marks = [
                Mark::new(role, Shape::Line((0..=end).map(place).collect())).strong().named(name),
                Mark::label(role, place(end), Anchor::Right, name).strong(),
            ];
            figure.marks.extend(marks.map(|mark| mark.given_if(role == Role::Neutral)));
            figure.marks.push(Mark::new(role, Shape::Dots(vec![place(at)])).strong());
        }
        caption = if step == 0 {
            format!(
                "At {}: training {}, [CV {}](reported), and [true {}](truth), measured on {} new rows. Move the slider to draw the curves.",
                problem.chosen(),
                percent(train[at]),
                percent(cv[at]),
                percent(truth[at]),
                text::count(FRESH_ROWS)
            )
        } else {
            let (by_training, by_cv) = (highest(&train), chosen);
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
            let second = match by_training == by_cv {
                true => "Here the training score makes the same choice.".into(),
                false => format!(
                    "The training score would choose {}, whose [true score is {}](truth).",
                    hyperparameter.describe(by_training),
                    percent(truth[by_training])
                ),
            };
            format!(
                "[CV chooses {}](reported), whose [true score is {}](truth). {second}",
                hyperparameter.describe(by_cv),
                percent(truth[by_cv])
            )
        };
        question.answer = asked.map(|at| cv[at]).into();
    }
    let figure = figure.summary(lab::caption::plain(&caption));
    let view = SceneView::new(caption, [picture, figure]).steps(step, &[NEXT]);
    let show_best = Action::new(NEXT, &[(STEP, "1"), (Settings::smoothness, &chosen.to_string())]);
    Ok(SceneView { primary: (step == 0).then_some(show_best), ..view }
        .question(question, &[Settings::smoothness])
        .hint(problem.slider()))
}
