//! Round values along an axis, as many as have room for their labels.

use super::scale::PlacedAxis;
use super::text_fit::{self, LEADING};
use super::{Format, Scale};

pub struct Tick {
    pub pixel: f64,
    pub lines: Vec<String>,
}

/// How labels sit along an axis.
#[derive(Clone, Copy)]
pub enum Flow {
    SideBySide,
    /// One above the other, in a column of at most this width.
    Stacked(f64),
}

type Labelled = Vec<(f64, String)>;

pub fn ticks(placed: &PlacedAxis, flow: Flow, size: f64) -> Vec<Tick> {
    let (low, high) = (placed.range.0.min(placed.range.1), placed.range.0.max(placed.range.1));
    let format = placed.axis.format;
    let choices = match &placed.axis.scale {
        _ if placed.axis.bare => return Vec::new(),
        Scale::Bands(names) => return bands(placed, names, (low, high), flow, size),
        Scale::Log if high / low >= 5.0 => logarithmic(low, high, format),
        _ => linear(low, high, format),
    };
    // The densest choice that is airy wins; failing that, the sparsest one that does not collide.
    let fits = |labelled: &&Labelled, air: f64| {
        labelled.len() > 1
            && labelled.windows(2).all(|pair| {
                let half = |tick: &(f64, String)| match flow {
                    Flow::SideBySide => text_fit::width(&tick.1, size).max(air * size) / 2.0,
                    Flow::Stacked(_) => size / 2.0,
                };
                let apart = (placed.pixel(pair[1].0) - placed.pixel(pair[0].0)).abs();
                apart >= half(&pair[0]) + half(&pair[1]) + air * size
            })
    };
    let airy = choices.iter().find(|choice| choice.len() <= 11 && fits(choice, 1.6));
    let chosen = airy.filter(|choice| choice.len() > 2).or_else(|| {
        let tight = choices.iter().rfind(|choice| choice.len() > 2 && fits(choice, 0.6));
        tight.or_else(|| choices.iter().rfind(|choice| fits(choice, 0.4)))
    });
    let lone = || choices.iter().find(|choice| choice.len() == 1);
    let tick = |(value, label): &(f64, String)| Tick {
        pixel: placed.pixel(*value),
        lines: vec![label.clone()],
    };
    chosen.or_else(lone).into_iter().flatten().map(tick).collect()
}

fn power(exponent: i32) -> f64 {
    libm::pow(10.0, exponent.into())
}

/// Multiples of 1, 2 or 5 times a power of ten, from dense to sparse.
fn linear(low: f64, high: f64, format: Format) -> Vec<Labelled> {
    let finest = libm::log10((high - low) / 12.0).floor().clamp(-300.0, 305.0) as i32;
    let finest = if format == Format::Whole { finest.max(0) } else { finest };
    let mut choices = Vec::new();
    for exponent in finest..finest + 3 {
        for step in [1.0, 2.0, 5.0].map(|digit| digit * power(exponent)) {
            let (first, last) = ((low / step - 1e-9).ceil(), (high / step + 1e-9).floor());
            if last - first < 12.0 {
                let values = (0..(last - first + 1.0) as u8).map(|n| (first + f64::from(n)) * step);
                let largest = low.abs().max(high.abs());
                let labelled = |value| (value, linear_label(value, exponent, largest, format));
                choices.push(values.map(labelled).collect::<Vec<_>>());
            }
        }
    }
    choices
}

/// With the decimals that a step of this order of magnitude needs.
fn linear_label(value: f64, exponent: i32, largest: f64, format: Format) -> String {
    let decimals = |exponent: i32| (-exponent).max(0) as usize;
    match format {
        _ if value == 0.0 && !matches!(format, Format::Percent(_)) => "0".into(),
        _ if !(1e-4..1e7).contains(&largest) => {
            let digits = decimals(exponent - libm::log10(value.abs()).floor().max(-308.0) as i32);
            format!("{value:.digits$e}").replacen('-', "−", usize::from(value < 0.0))
        }
        Format::Percent(_) => text::percent(value, decimals(exponent + 2)),
        Format::Points(_) => text::signed(100.0 * value, decimals(exponent + 2)),
        _ if exponent >= 0 => text::whole(value),
        _ => text::fixed(value, decimals(exponent)),
    }
}

/// 1, 2 and 5 in each decade, then 1 and 3, then every decade, every second one, and so on.
fn logarithmic(low: f64, high: f64, format: Format) -> Vec<Labelled> {
    let (first, last) = (libm::log10(low).floor() as i32, libm::log10(high).ceil() as i32);
    let is_plain = low > 2e-5 && high < 5e6;
    let label = |digit: f64, exponent: i32| match digit * power(exponent) {
        value if is_plain => linear_label(value, exponent, 1.0, format),
        _ if digit == 1.0 => format!("10{}", superscript(exponent)),
        _ => format!("{digit}×10{}", superscript(exponent)),
    };
    let within: &[(&[f64], i32)] =
        if high / low < 300.0 { &[(&[1.0, 2.0, 5.0], 1), (&[1.0, 3.0], 1)] } else { &[] };
    let strides = [1, 2, 3, 5, 10, 20, 50, 100, 200].map(|stride| (&[1.0][..], stride));
    let mut choices = Vec::new();
    for &(digits, stride) in within.iter().chain(&strides) {
        let mut labelled = Vec::new();
        for exponent in (first..=last).filter(|exponent| exponent % stride == 0) {
            for &digit in digits {
                let value = digit * power(exponent);
                if value >= low * (1.0 - 1e-9) && value <= high * (1.0 + 1e-9) {
                    labelled.push((value, label(digit, exponent)));
                }
            }
        }
        choices.push(labelled);
    }
    choices
}

fn superscript(exponent: i32) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raise = |sign: char| sign.to_digit(10).map_or('⁻', |digit| DIGITS[digit as usize]);
    exponent.to_string().chars().map(raise).collect()
}

/// Words wrap and are then cut short, because each names its own slot. Numbers thin out instead,
/// because a shortened one misleads and a missing one can be inferred.
fn bands(
    placed: &PlacedAxis,
    names: &[String],
    range: (f64, f64),
    flow: Flow,
    size: f64,
) -> Vec<Tick> {
    let slot = placed.length() / (range.1 - range.0);
    let gap = size / 2.0;
    let are_numbers =
        names.iter().all(|name| !name.contains(' ') && name.contains(char::is_numeric));
    let widest = text_fit::widest(names, size);
    let least = match flow {
        Flow::SideBySide => gap + widest.min(size * if are_numbers { 7.0 } else { 3.0 }),
        Flow::Stacked(_) => size * 1.05,
    };
    let stride = (least / slot).ceil().max(1.0);
    let (room, max) = match flow {
        Flow::SideBySide => (stride * slot - gap, 3),
        Flow::Stacked(room) => (room, ((slot / (size * LEADING)) as usize).clamp(1, 3)),
    };
    let shown = names.iter().enumerate().step_by((stride as usize).max(1));
    shown
        .filter(|(slot, _)| (range.0..=range.1).contains(&(*slot as f64)))
        .map(|(slot, name)| Tick {
            pixel: placed.pixel(slot as f64),
            lines: text_fit::wrapped(name, size, room + 1e-6, max),
        })
        .collect()
}
