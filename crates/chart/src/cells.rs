//! Heat maps, backdrops and decision regions.

use super::drawing::{Align, Drawing, Font};
use super::geometry::{Point, Rect};
use super::panel::{Panel, TEXT};
use super::{Cells, Colour, Figure, Format, Mark, Ramp, Role, Shape, Theme, text_fit};

/// A backdrop has few shades, so that it reads as contours and its cells merge into long runs.
const BACKDROP_SHADES: f64 = 16.0;

/// From nearly the paper, through the role's colour, towards the ink: lightness alone gives the order.
fn score_colour(share: f64, colour: Colour, theme: &Theme) -> Colour {
    // Most of the ramp goes to the best scores, which are the ones worth telling apart.
    match share * (0.25 + 0.75 * share * share) {
        depth @ ..0.8 => Colour(theme.paper).mix(colour, 0.07 + 0.93 * depth / 0.8),
        depth => colour.mix(Colour(theme.ink), 1.4 * (depth - 0.8)),
    }
}

fn colours(cells: &Cells, role: Role, theme: &Theme) -> Vec<Option<Colour>> {
    let (paper, own) = (Colour(theme.paper), role.colour(theme));
    let share = |value: f64, from: f64, to: f64| match (value - from) / (to - from) {
        share if share.is_nan() => 0.5,
        share => share.clamp(0.0, 1.0),
    };
    let mut last: Option<(f64, Colour)> = None;
    let mut colour = |value: f64| {
        let colour = match (last, cells.ramp) {
            (Some((same, colour)), _) if same == value => colour,
            (_, Ramp::Scores { worst, best }) => {
                score_colour(share(value, worst, best), own, theme)
            }
            (_, Ramp::Backdrop { low, high }) => {
                let shade = (share(value, low, high) * BACKDROP_SHADES).round() / BACKDROP_SHADES;
                paper.mix(own, 0.03 + 0.33 * shade)
            }
            (_, Ramp::Classes) => paper.mix(Role::Class(value as u32).colour(theme), 0.2),
        };
        last = Some((value, colour));
        colour
    };
    cells.values.iter().map(|&value| value.is_finite().then(|| colour(value))).collect()
}

pub fn draw(cells: &Cells, mark: &Mark, key: u64, panel: &Panel, drawing: &mut Drawing) {
    let (columns, rows) = (cells.columns, cells.rows());
    if rows == 0 {
        return;
    }
    let corner = |column, row| panel.point(cells.corner(panel.figure, column, row));
    let xs: Vec<f64> = (0..=columns).map(|column| corner(column, 0)[0].round()).collect();
    let ys: Vec<f64> = (0..=rows).map(|row| corner(0, row)[1].round()).collect();
    if xs.iter().chain(&ys).any(|edge| edge.is_nan()) {
        return;
    }
    let colours = colours(cells, mark.role, &drawing.theme);
    let lines: Vec<&[Option<Colour>]> = colours.chunks_exact(columns).collect();
    let mut row = 0;
    for alike in lines.chunk_by(|one, other| one == other) {
        let (next_row, mut column) = (row + alike.len(), 0);
        for run in alike[0].chunk_by(|one, other| one == other) {
            let next = column + run.len();
            // Reaching under the cells that are painted later leaves no seam at any zoom.
            let reach = |edges: &[f64], at: usize, is_covered: bool| {
                edges[at]
                    + if is_covered { (edges[at + 1] - edges[at]).clamp(-1.0, 1.0) } else { 0.0 }
            };
            let beside = alike[0].get(next).is_some_and(Option::is_some);
            let beyond =
                lines.get(next_row).is_some_and(|line| !line[column..next].contains(&None));
            let far = [reach(&xs, next, beside), reach(&ys, next_row, beyond)];
            let visible = Rect::spanning([xs[column], ys[row]], far).intersection(panel.area);
            if let (Some(colour), Some(rect)) = (run[0], visible) {
                drawing.begin((key, [row, next_row, column, next]));
                drawing.rect(rect, (colour, 1.0));
            }
            column = next;
        }
        row = next_row;
    }
    if matches!(cells.ramp, Ramp::Scores { .. }) {
        drawing.begin((key, "values"));
        print_values(cells, mark, &colours, panel, drawing);
    }
}

/// With fewer decimals if that makes them fit, and otherwise not at all.
fn print_values(
    cells: &Cells,
    mark: &Mark,
    colours: &[Option<Colour>],
    panel: &Panel,
    drawing: &mut Drawing,
) {
    let size = TEXT * drawing.theme.unit();
    let items = mark.items(panel.figure);
    let Some(cell) = items.first().map(|item| panel.rect(item)) else { return };
    if cell.height() < 1.3 * size || cell.width() < 2.0 * size {
        return;
    }
    let shorter = match cells.format() {
        Format::Fixed(decimals) => Format::Fixed(decimals - 1),
        format => format,
    };
    for format in [cells.format(), shorter] {
        let texts: Vec<String> =
            items.iter().map(|item| format.apply(cells.values[item.index])).collect();
        if text_fit::widest(&texts, size) + size / 2.0 > cell.width() {
            continue;
        }
        for (item, text) in items.iter().zip(&texts) {
            let centre = panel.rect(item).centre();
            if let Some(colour) = colours[item.index].filter(|_| panel.area.contains(centre)) {
                drawing.text(text, centre, Font::new(size, colour.opposite(), Align::Centre));
            }
        }
        return;
    }
}

/// The role of the figure's map of scores, and how its worst and best read.
pub fn keyed(figure: &Figure) -> Option<(Role, [String; 2])> {
    figure.marks.iter().find_map(|mark| match &mark.shape {
        Shape::Cells(cells @ Cells { ramp: Ramp::Scores { worst, best }, .. }) => {
            let [from, to] = [*worst, *best].map(|end| cells.format().apply(end));
            let is_passed = cells.values.iter().any(|value| (value - worst) * (best - worst) < 0.0);
            let sign = if !is_passed {
                ""
            } else if worst < best {
                "≤ "
            } else {
                "≥ "
            };
            Some((mark.role, [format!("{sign}{from}"), to]))
        }
        _ => None,
    })
}

/// Draws the key to the scores, ending at this point, and gives the width that it took.
pub fn draw_key(figure: &Figure, [right, y]: Point, drawing: &mut Drawing) -> f64 {
    const STEPS: u8 = 12;
    let Some((role, [worst, best])) = keyed(figure) else { return 0.0 };
    let unit = drawing.theme.unit();
    let (size, step, gap) = (TEXT * unit, (4.0 * unit).round(), 4.0 * unit);
    let (muted, colour) = (drawing.theme.muted(), role.colour(&drawing.theme));
    let end = (right - text_fit::width(&best, size) - gap).round();
    let start = end - step * f64::from(STEPS);
    for index in (0..STEPS).map(f64::from) {
        let shade = score_colour(index / f64::from(STEPS - 1), colour, &drawing.theme);
        let rect = Rect::spanning([start + index * step, y - gap], [end, y + gap]);
        drawing.rect(rect.rounded(), (shade, 1.0));
    }
    drawing.text(&worst, [start - gap, y], Font::new(size, muted, Align::Right));
    drawing.text(&best, [end + gap, y], Font::new(size, muted, Align::Left));
    right - start + text_fit::width(&worst, size) + 5.0 * gap
}
