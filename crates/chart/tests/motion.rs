//! Transitions, frame by frame.

mod common;

use chart::*;
use common::*;

const END: f64 = 600.0;

fn blank(marks: impl IntoIterator<Item = Mark>) -> Figure {
    Figure::blank("test", "", [0.0, 1.0], [0.0, 1.0]).marks(marks)
}

fn dots(points: &[[f64; 2]]) -> Mark {
    Mark::new(Role::Truth, Shape::Dots(points.into())).key("dot")
}

fn between(from: &Figure, to: &Figure) -> Animation {
    let mut animation = Animation::default();
    animation.jump_to(plot(from).drawing().clone());
    animation.move_to(plot(to).drawing().clone(), 0.0);
    animation
}

/// Each dot's x and opacity.
fn frame(animation: &Animation, now: f64) -> Vec<(f64, f64)> {
    let svg = painted(&animation.frame(now).unwrap());
    let dot =
        |line: &str| (pixels(attribute(line, "cx")), attribute(line, "opacity").parse().unwrap());
    svg.lines().filter(|line| line.starts_with("<circle")).map(dot).collect()
}

#[test]
fn a_keyed_dot_travels_even_to_another_figure_and_is_there_within_600_ms() {
    let to = Figure::blank("other", "", [0.0, 1.0], [0.0, 1.0]).marks([dots(&[[0.9, 0.5]])]);
    let animation = between(&blank([dots(&[[0.1, 0.5]])]), &to);
    let path: Vec<f64> =
        (0..=6).map(|step| frame(&animation, 100.0 * f64::from(step))[0].0).collect();
    assert!(path.is_sorted() && path[0] < 42.0 && (150.0..300.0).contains(&path[3]), "{path:?}");
    assert!(animation.is_moving(200.0) && !animation.is_moving(END));
    assert_eq!(&animation.frame(END).unwrap(), plot(&to).drawing());
}

#[test]
fn items_enter_and_leave_by_their_ids() {
    let from = blank([dots(&[[0.2, 0.5], [0.5, 0.5]]).ids([1, 2])]);
    let animation = between(&from, &blank([dots(&[[0.5, 0.5], [0.8, 0.5]]).ids([2, 3])]));
    let [leaving, staying] = frame(&animation, 100.0)[..] else { panic!("two dots") };
    assert!(leaving.0 < 100.0 && leaving.1 < 0.6 && staying == (200.0, 1.0));
    let [staying, entering] = frame(&animation, 280.0)[..] else { panic!("two dots") };
    assert!(entering.0 > 300.0 && entering.1 < 0.6 && staying == (200.0, 1.0));
}

#[test]
fn an_interrupted_transition_goes_on_from_where_it_is() {
    let mut animation = between(&blank([dots(&[[0.1, 0.5]])]), &blank([dots(&[[0.9, 0.5]])]));
    let before = frame(&animation, 280.0);
    animation.move_to(plot(&blank([dots(&[[0.0, 0.5]])])).drawing().clone(), 280.0);
    assert_eq!(frame(&animation, 280.0), before);
    assert!(frame(&animation, 300.0)[0].0 < before[0].0);
}

#[test]
fn an_unchanged_picture_does_not_move() {
    let figure = blank([dots(&[[0.1, 0.5], [f64::NAN, 0.0]])]);
    assert!(!between(&figure, &figure).is_moving(0.0));
}

#[test]
fn ticks_slide_when_an_axis_turns_logarithmic() {
    let on = |axis: Axis| {
        Figure::new("test", "", axis.range(1.0, 100.0), Axis::linear("").bare())
            .marks([dots(&[[50.0, 0.5]])])
    };
    let animation = between(&on(Axis::linear("")), &on(Axis::log("")));
    let tick = |now| {
        texts(&painted(&animation.frame(now).unwrap()))
            .into_iter()
            .find(|text| text.0 == "100")
            .unwrap()
            .1[0]
    };
    let dot = |now| frame(&animation, now)[0].0;
    assert!(dot(0.0) < dot(280.0) && dot(280.0) < dot(END));
    assert!((tick(280.0) - tick(END)).abs() < 2.0);
}

#[test]
fn labels_stay_in_place_when_a_highlight_passes_along_them() {
    let row = |current: u8| {
        blank((1..=4).map(|fold| {
            let role = if fold == current { Role::Reported } else { Role::Ink };
            Mark::label(role, [0.2 * f64::from(fold), 0.5], Anchor::Centre, format!("fold {fold}"))
        }))
    };
    let (animation, still) = (between(&row(2), &row(3)), texts(&drawn(&plot(&row(3)))));
    for now in [0.0, 150.0, 300.0, 450.0] {
        assert_eq!(texts(&painted(&animation.frame(now).unwrap())), still);
    }
}
