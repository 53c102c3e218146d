//! Several figures in one picture, swarms, boundaries and the check for clipped labels.

mod common;

use chart::*;
use common::*;

fn circles(svg: &str) -> Vec<[f64; 3]> {
    let circles = svg.lines().filter(|line| line.starts_with("<circle"));
    circles.map(|line| ["cx", "cy", "r"].map(|name| pixels(attribute(line, name)))).collect()
}

#[test]
fn figures_are_placed_for_the_orientation_and_fill_what_a_hidden_one_leaves() {
    let blank = |id| Figure::blank(id, "", [0.0, 1.0], [0.0, 1.0]);
    let figures = [
        blank("a").place([0.0, 0.0, 0.5, 1.0], [0.0, 0.0, 1.0, 0.5]),
        blank("b").place([0.5, 0.0, 1.0, 1.0], [0.0, 0.5, 1.0, 1.0]),
    ];
    let centre = |figures: &[Figure], width| {
        Plot::new(figures, width, 400.0, &Theme::default()).position_of("b", [0.5, 0.5])
    };
    assert_eq!(centre(&figures, 800.0), Some([600.0, 200.0]));
    assert_eq!(centre(&figures, 360.0), Some([180.0, 300.0]));
    assert_eq!(centre(&figures[1..], 800.0), Some([400.0, 200.0]));
}

#[test]
fn a_swarm_keeps_its_values_and_its_dots_apart() {
    let values: Vec<f64> = (0..150).map(|at| 0.5 + 0.2 * f64::from(at).sin()).collect();
    let swarm = Mark::new(Role::Truth, Shape::Swarm(Swarm::vertical(values.clone(), 0.5, 0.9)));
    let plot = plot(&unit_square([swarm]));
    let dots = circles(&drawn(&plot));
    let heights: Vec<f64> =
        dots.iter().map(|dot| plot.value_at("test", [dot[0], dot[1]]).unwrap()[1]).collect();
    testing::assert_close(&heights, &values, 0.001, "heights");
    for (index, [x, y, radius]) in dots.iter().enumerate() {
        assert!(
            dots[..index].iter().all(|other| (other[0] - x).hypot(other[1] - y) >= 2.0 * radius)
        );
    }
}

#[test]
fn a_boundary_follows_the_zero_of_its_field() {
    let at = |cell: i32| f64::from(cell) / 39.0 - 0.5;
    let values = (0..1600).map(|cell| 0.3 - at(cell % 40).hypot(at(cell / 40))).collect();
    let field = Field { columns: 40, values, extent: [0.0, 1.0, 0.0, 1.0] };
    let plot = plot(&unit_square([Mark::new(Role::Truth, Shape::Regions(field))]));
    let svg = drawn(&plot);
    let [boundary] = elements_in(&svg, Role::Truth)[..] else { panic!("one ring") };
    for point in attribute(boundary, "points").split_whitespace() {
        let (x, y) = point.split_once(',').unwrap();
        let [x, y] = plot.value_at("test", [pixels(x), pixels(y)]).unwrap();
        assert!(((x - 0.5).hypot(y - 0.5) - 0.3).abs() < 0.003, "{x}, {y}");
    }
}

#[test]
fn a_label_moves_off_a_mark_or_is_reported() {
    let label = || Mark::label(Role::Ink, [0.5, 0.5], Anchor::Above, "words");
    let rule = Mark::new(Role::Truth, Shape::Horizontal(0.56));
    assert_eq!(plot(&unit_square([rule, label()])).faults(), [""; 0]);
    let wall = Mark::new(Role::Truth, Shape::Boxes(vec![[0.0, 1.0, 0.0, 1.0]]));
    assert_eq!(plot(&unit_square([wall, label()])).faults(), ["\"words\" lies on a mark"]);
    let long = Mark::label(Role::Ink, [0.5, 0.5], Anchor::Centre, "m".repeat(60));
    assert!(!plot(&unit_square([long])).faults().is_empty());
}

#[test]
fn an_item_is_dragged_in_two_dimensions() {
    let edit = Edit::new("points", "3:{x}:{y}");
    let plot =
        plot(&unit_square([Mark::new(Role::Ink, Shape::Dots(vec![[0.2, 0.2]])).drags([edit])]));
    let at = |point| plot.position_of("test", point).unwrap();
    assert!(plot.handle_at(at([0.6, 0.6])).is_none());
    let (figure, edit) = plot.handle_at(at([0.22, 0.2])).unwrap();
    assert_eq!(edit.text_at(plot.value_at(figure, at([0.75, 0.5])).unwrap()), "3:0.75:0.5");
}
