//! Reads a drawing back from its SVG. Each test program uses part of it.
#![allow(dead_code)]

use chart::*;

pub fn figure(x: Axis, y: Axis, marks: impl IntoIterator<Item = Mark>) -> Figure {
    Figure::new("test", "Title", x, y).marks(marks)
}

pub fn unit_square(marks: impl IntoIterator<Item = Mark>) -> Figure {
    figure(Axis::linear("x").range(0.0, 1.0), Axis::linear("y").range(0.0, 1.0), marks)
}

pub fn plot(figure: &Figure) -> Plot {
    Plot::new(std::slice::from_ref(figure), 400.0, 300.0, &Theme::default())
}

/// The plot alone, as a canvas would get it.
pub fn drawn(plot: &Plot) -> String {
    painted(plot.drawing())
}

pub fn painted(drawing: &Drawing) -> String {
    let mut svg = String::new();
    drawing.paint(&mut plotters_svg::SVGBackend::with_string(&mut svg, (0, 0))).unwrap();
    svg
}

pub fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    element.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap()
}

pub fn pixels(number: &str) -> f64 {
    number.parse::<f64>().unwrap() / f64::from(OVERSAMPLE)
}

/// Each text with its position. A halo's copies are in the paper's white.
pub fn texts(svg: &str) -> Vec<(String, [f64; 2])> {
    let inked = svg.split("<text").skip(1).filter(|text| attribute(text, "fill") != "#FFFFFF");
    let at = |text| ["x", "y"].map(|name| pixels(attribute(text, name)));
    inked.map(|text| (text.lines().nth(1).unwrap().into(), at(text))).collect()
}

pub fn elements_in(svg: &str, role: Role) -> Vec<&str> {
    let colour = role.colour(&Theme::default()).to_string().to_uppercase();
    svg.lines().filter(|line| line.contains(&colour)).collect()
}
