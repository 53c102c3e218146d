//! A duration as a bar on a scale of everyday units.

use chart::{Anchor, Axis, Figure, Mark, Role, Shape};

const UNITS: [(&str, f64); 5] = [
    ("second", 1.0),
    ("minute", 60.0),
    ("hour", 3600.0),
    ("day", 86_400.0),
    ("year", 31_557_600.0),
];
const START: f64 = -0.5;
const END: f64 = UNITS.len() as f64 - 0.5;

/// The units are evenly spaced, and the scale is logarithmic between each two.
fn place(seconds: f64) -> f64 {
    let below = UNITS[1..UNITS.len() - 1].iter().filter(|unit| unit.1 <= seconds).count();
    let (from, to) = (UNITS[below].1, UNITS[below + 1].1);
    (below as f64 + libm::log(seconds / from) / libm::log(to / from)).clamp(START + 0.05, END)
}

pub fn clock(role: Role, fits: f64, seconds_per_fit: f64) -> Figure {
    let seconds = fits * seconds_per_fit;
    let noun = if fits == 1.0 { "fit" } else { "fits" };
    let reading = format!("{} {noun}: {}", text::whole(fits), text::duration(seconds));
    let bar = |end| Shape::Boxes(vec![[START, end, 0.04, 0.3]]);
    let ticks = (0..UNITS.len()).map(|slot| [slot as f64, 0.0, slot as f64, 0.34]);
    let x = Axis::bands("", UNITS.map(|unit| unit.0));
    let each = text::duration(seconds_per_fit);
    Figure::new("time", "Time on one core", x, Axis::linear("").range(0.0, 1.0).bare())
        .marks([
            Mark::new(Role::Neutral, bar(END)).faint(),
            Mark::new(role, bar(place(seconds)))
                .named("Time")
                .tips(vec![reading.clone()])
                .key("time"),
            Mark::new(Role::Ink, Shape::Segments(ticks.collect())),
            Mark::label(role, [START, 0.7], Anchor::Start, &reading).strong().size(1.5),
        ])
        .marks(
            Mark::label(Role::Ink, [END, 0.66], Anchor::End, format!("at {each} for each fit"))
                .faint()
                .or_when_narrow(format!("at {each} each")),
        )
        .summary(format!("{reading}, at {each} for each fit."))
}
