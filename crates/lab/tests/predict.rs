//! Guessing first: nothing gives the answer away, and a guess belongs to its question.

use chart::{Axis, Figure, Format, Mark, Role, Shape};
use lab::page::Page;
use lab::tasks::Jobs;
use lab::*;
use serde_json::{Value as Json, json};

settings! {
    struct Settings {
        signal: f64 = Setting::number("Signal", Range::real(0.0, 1.0, 0.1), "0"),
        marker: usize = Setting::number("Marker", Range::whole(0, 9), "0"),
    }
}

fn scene(settings: &Settings, _: Step, _: Jobs) -> Result<SceneView> {
    let y = Axis::linear("Optimism").format(Format::Fixed(2)).range(0.0, 0.4);
    let figure = Figure::new("curve", "secret", Axis::log("Models"), y).summary("secret").marks([
        Mark::new(Role::Reported, Shape::Line(vec![[1.0, 0.0], [1e4, 0.35]])).named("secret"),
        Mark::new(Role::Truth, Shape::Horizontal(0.0)).named("truth").given(),
    ]);
    let other = Figure::new("other", "secret", Axis::default(), Axis::default());
    let (at, answer) = (vec![10.0, 100.0, 1000.0], vec![0.1, 0.2, 0.3 + settings.signal]);
    let question = Question { prompt: "?".into(), figure: "curve", at, answer, range: (0.0, 1.0) };
    Ok(SceneView::new("A secret.", [other, figure]).question(question, &[Settings::marker]))
}

static EXPERIMENT: Experiment = Experiment {
    name: "test",
    title: "Test",
    presets: &[],
    tasks: &[],
    handlers: &Handlers::<Settings> {
        view: |_, _| {
            let (notes, tables) =
                (vec![Note::info("secret")], vec![Table::new("secret", "secret", &["secret"])]);
            Ok(View { takeaway: "secret".into(), notes, tables, ..View::default() })
        },
        scenes: &[Scene::new("curve", "secret", scene).asks()],
        python: |_, _| Ok(String::new()),
    },
    reads_file: false,
};

fn shown(given: Json) -> (Page, Display) {
    let mut session = Session::new(&EXPERIMENT);
    session.configure(&given.as_object().unwrap().clone().into_iter().collect::<Vec<_>>()).unwrap();
    session.show(Showing { scenes: vec!["curve".into()], sheet: false });
    let (view, mut display) = (session.advance().unwrap().0, Display::default());
    (display.show(view, &session, &[]), display)
}

fn said(mut given: Json) -> String {
    given["predict"] = json!(true);
    given["revealed"] = json!(true);
    shown(given).0.pictures[0].caption.iter().map(|span| span.text.as_str()).collect()
}

#[test]
fn without_predict_nothing_changes() {
    let (page, _) = shown(json!({"guess": "0.5"}));
    assert!(page.prompt.is_none() && page.question.is_none());
    assert_eq!((page.pictures[0].figures.len(), page.takeaway.as_str()), (2, "secret"));
}

#[test]
fn the_question_gives_nothing_away_and_keeps_the_x_axis() {
    let (page, display) = shown(json!({"predict": true}));
    let figures = &display.picture("curve").unwrap().figures;
    assert!(!format!("{figures:?}{}", serde_json::to_string(&page).unwrap()).contains("secret"));
    assert_eq!(figures[0].ranges(), [(1.0, 1e4), (0.0, 1.0)]);
    assert_eq!(figures[0].marks[0].name, "truth");
    let prompt = page.prompt.unwrap();
    let points: Vec<_> =
        prompt.points.iter().map(|point| (point.label.as_str(), point.value)).collect();
    assert_eq!(points, [("Models: 10", None), ("Models: 100", None), ("Models: 1,000", None)]);
    assert_eq!(prompt.range.step, 0.01);
}

#[test]
fn the_pointer_moves_the_point_that_looks_nearest_and_names_the_question() {
    let mut prompt = shown(json!({"predict": true, "signal": 0.2, "marker": 3})).0.prompt.unwrap();
    let patch = prompt.set_at([40.0, 0.5712]);
    assert_eq!(
        patch,
        [("guess".into(), ",0.57".into()), ("guess-for".into(), "curve;signal:0.2".into())]
    );
    assert_eq!(prompt.set_at([1.0, -3.0])[0].1, "0,0.57");
}

#[test]
fn only_real_guesses_are_graded_and_a_good_one_is_told_so() {
    assert_eq!(said(json!({})), "A secret.");
    assert_eq!(
        said(json!({"guess": ",0.21"})),
        "Your guess at 100, 0.21, was very good. A secret."
    );
    assert_eq!(said(json!({"guess": "0.1,0.2,0.3"})), "Your guesses were all very good. A secret.");
    assert_eq!(
        said(json!({"guess": "0.1,,0.8"})),
        "Your guess at 1,000, 0.80, was too high: the result is 0.30. A secret."
    );
}

#[test]
fn a_guess_belongs_to_its_question() {
    let after =
        |name: &str, value: f64| said(json!({"guess": "0.1", "guess-for": "curve", name: value}));
    assert_eq!(after("signal", 0.5), "A secret.");
    assert!(
        after("signal", 0.0).starts_with("Your guess")
            && after("marker", 4.0).starts_with("Your guess")
    );
}

#[test]
fn a_guess_off_the_axis_stays_in_sight_after_the_reveal() {
    let (_, display) = shown(json!({"predict": true, "revealed": true, "guess": ",,0.8"}));
    assert!(display.picture("curve").unwrap().figures[1].ranges()[1].1 > 0.8);
}

#[test]
fn a_bad_guess_is_named() {
    let error =
        Session::new(&EXPERIMENT).configure(&[("guess".into(), json!("high"))]).unwrap_err();
    assert_eq!(error.to_string(), "\"guess\" must be a list of up to 16 numbers, not \"high\".");
}

#[test]
fn only_a_role_makes_words_coloured() {
    let spans = caption::spans("[a](truth) and [b](c) [d");
    assert_eq!(
        spans.iter().map(|span| (span.text.as_str(), span.role)).collect::<Vec<_>>(),
        [("a", Some(Role::Truth)), (" and [b](c) [d", None)]
    );
}
