//! Guessing first: nothing gives the answer away, and the guess survives the reveal.

use chart::{Axis, Figure, Format, Mark, Role, Shape, Width};
use lab::predict::{Prompt, apply};
use lab::{Note, PredictSettings, Question, SettingValues, Stat, Table, TypedSettings, View};
use serde_json::{Value as Json, json};

fn view(at: &[f64], answer: &[f64]) -> View {
    let y = Axis::linear("Optimism").format(Format::Fixed(2)).range(0.0, 0.4);
    let figure =
        Figure::new("curve", "Curve", Axis::log("Candidates"), y).summary("secret").marks([
            Mark::new(Role::Reported, Shape::Line(vec![[1.0, 0.0], [1e4, 0.35]])).named("secret"),
            Mark::new(Role::Truth, Shape::Horizontal(0.0)).named("truth").given(),
        ]);
    let (at, answer) = (at.into(), answer.into());
    View {
        stats: vec![Stat::new(Role::Reported, "secret", "secret".into(), "")],
        takeaway: "A secret.".into(),
        figures: vec![Figure::new("other", "secret", Axis::default(), Axis::default()), figure],
        notes: vec![Note::info("secret")],
        tables: vec![Table::new("secret", "secret", &["secret"])],
        question: Some(Question {
            prompt: "?".into(),
            figure: "curve",
            at,
            answer,
            range: (0.0, 1.0),
        }),
        ..View::default()
    }
}

fn sketch() -> View {
    view(&[10.0, 100.0, 1000.0], &[0.1, 0.2, 0.3])
}

fn applied(mut view: View, given: Json) -> (View, Option<Prompt>) {
    let given: Vec<_> = given.as_object().unwrap().clone().into_iter().collect();
    let prompt =
        apply(&mut view, &SettingValues::parse(PredictSettings::declarations(), &given).unwrap());
    (view, prompt)
}

fn guessed_dots(figure: &Figure) -> &Shape {
    &figure.marks.iter().find(|mark| mark.name == "Your guess").unwrap().shape
}

#[test]
fn without_predict_nothing_changes() {
    let (view, prompt) = applied(sketch(), json!({ "guess": "0.5" }));
    assert!(prompt.is_none());
    assert_eq!((view.figures, view.takeaway), (sketch().figures, sketch().takeaway));
}

#[test]
fn the_question_gives_nothing_away_and_keeps_the_x_axis() {
    let (view, prompt) = applied(sketch(), json!({ "predict": true }));
    assert!(!format!("{view:?}").contains("secret") && view.question.is_none());
    assert_eq!(view.figures[0].ranges(), [(1.0, 1e4), (0.0, 1.0)]);
    assert_eq!(view.figures[0].marks[0].name, "truth");
    let prompt = prompt.unwrap();
    assert_eq!(prompt.labels, ["Candidates: 10", "Candidates: 100", "Candidates: 1,000"]);
    assert_eq!((prompt.values, prompt.step), (vec![0.0; 3], 0.01));
}

#[test]
fn the_pointer_moves_the_point_that_looks_nearest() {
    let (view, prompt) = applied(sketch(), json!({ "predict": true, "guess": "0.2,7" }));
    let dots = Shape::Dots(vec![[10.0, 0.2], [100.0, 1.0], [1000.0, 0.0]]);
    assert_eq!(guessed_dots(&view.figures[0]), &dots);
    let prompt = prompt.unwrap();
    assert_eq!(prompt.guess_at(40.0, 0.5712), "0.2,0.57,0");
    assert_eq!(prompt.guess_at(1.0, -3.0), "0,1,0");
}

#[test]
fn the_reveal_keeps_the_guess_in_sight_and_says_how_far_off_it_was() {
    let given = json!({ "predict": true, "revealed": true, "guess": "0.1,0.1,0.8" });
    let (revealed, prompt) = applied(sketch(), given);
    assert!(prompt.is_none() && revealed.figures[0].ranges()[1].1 > 0.8);
    assert_eq!(
        revealed.takeaway,
        "Your sketch was off by 0.20 on average, and at worst 0.50 too high (at 1,000). A secret."
    );
    let given = json!({ "predict": true, "revealed": true, "guess": "0.05" });
    assert_eq!(
        applied(view(&[10.0], &[0.25]), given.clone()).0.takeaway,
        "You guessed 0.05 and the result is 0.25, so you were 0.20 too low. A secret."
    );
    let waiting = applied(view(&[10.0], &[f64::NAN]), given).0;
    assert_eq!(waiting.takeaway, "A secret.");
    assert_eq!(guessed_dots(&waiting.figures[0]), &Shape::Dots(vec![[10.0, 0.05]]));
}

#[test]
fn the_reveal_brings_the_guessed_figures_row_to_the_top() {
    // A capital stands for a figure of full width.
    let cases = [
        ("A b curve d", "b curve A d"),
        ("a b curve d", "curve d a b"),
        ("a b curve D", "CURVE a b D"),
        ("a CURVE b", "CURVE a b"),
    ];
    for (before, after) in cases {
        let mut own = sketch();
        let figure = |name: &'static str| {
            let id = if name == "CURVE" { "curve" } else { name };
            let figure = Figure { id, ..own.figures[1].clone() };
            if name == name.to_lowercase() { figure.half() } else { figure }
        };
        own.figures = before.split(' ').map(figure).collect();
        let figures = applied(own, json!({ "predict": true, "revealed": true })).0.figures;
        let name = |figure: &Figure| match figure.width {
            Width::Full => figure.id.to_uppercase(),
            Width::Half => figure.id.into(),
        };
        assert_eq!(figures.iter().map(name).collect::<Vec<_>>().join(" "), after);
    }
}

#[test]
fn a_guess_on_bars_has_a_scale() {
    let mut bars = sketch();
    bars.figures[1].y.bare = true;
    assert!(!applied(bars, json!({ "predict": true })).0.figures[0].y.bare);
}
