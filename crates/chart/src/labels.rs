//! Places labels inside their figure, clear of other text and, where it can, of lines and dots.

use super::drawing::{Align, Drawing, Element, Font, Primitive};
use super::geometry::{Point, Rect, distance};
use super::panel::{Panel, TEXT};
use super::text_fit::{self, LEADING};
use super::{Anchor, Mark, Scale, Shape, Weight};

/// How far a label would rather move than lie across a mark, in multiples of the text's size.
const CROSSING_COST: f64 = 6.0;
/// The same for a faint dot, which does not make the label hard to read.
const FAINT_COST: f64 = 2.0;
/// A paler element is a backdrop, which a label may lie on.
const PROMINENT: f64 = 0.46;

/// A prominent element, as a label sees it.
enum Obstacle {
    Segment(Point, Point),
    Area(Rect),
}

pub struct Labeller {
    obstacles: Vec<Obstacle>,
    faint_dots: Vec<Rect>,
    /// What went wrong, in words.
    pub faults: Vec<String>,
}

impl Labeller {
    pub fn new(drawing: &Drawing) -> Self {
        let paper = drawing.theme.shade(0.0);
        let is_prominent =
            |Element { paint, .. }: &&Element| paint.1 > PROMINENT && paint.0.contrast(paper) > 2.7;
        let mut obstacles = Vec::new();
        for element in drawing.elements.iter().filter(is_prominent) {
            match element.primitive {
                Primitive::Path { ref points, .. } => {
                    obstacles
                        .extend(points.windows(2).map(|pair| Obstacle::Segment(pair[0], pair[1])));
                }
                Primitive::Circle { centre, radius, .. } => {
                    obstacles.push(Obstacle::Area(Rect::around(
                        centre,
                        1.8 * radius,
                        1.8 * radius,
                    )));
                }
                Primitive::Rect { rect, stroke: 0.0, .. } if rect.width() * rect.height() > 0.0 => {
                    obstacles.push(Obstacle::Area(rect));
                }
                _ => {}
            }
        }
        let faint = drawing.elements.iter().filter(|element| element.paint.1 > 0.2);
        let faint_dots = faint.filter_map(|element| match element.primitive {
            Primitive::Circle { centre, radius, .. } => {
                Some(Rect::around(centre, 1.8 * radius, 1.8 * radius))
            }
            _ => None,
        });
        Self { obstacles, faint_dots: faint_dots.collect(), faults: Vec::new() }
    }

    fn crosses(&self, rect: Rect) -> bool {
        self.obstacles.iter().any(|obstacle| match *obstacle {
            Obstacle::Segment(from, to) => rect.clip_segment(from, to).is_some(),
            Obstacle::Area(area) => rect.intersection(area).is_some(),
        })
    }

    pub fn draw(&mut self, mark: &Mark, key: u64, panel: &Panel, drawing: &mut Drawing) {
        let Shape::Label { at, text, anchor } = &mark.shape else { return };
        let (size, at) = (TEXT * drawing.theme.unit(), panel.point(*at));
        if text.is_empty() || !panel.bounds.grown(size).contains(at) {
            return;
        }
        let lines = lines(mark, text, *anchor, panel, drawing);
        let width = lines.iter().map(|(line, font)| font.width(line)).fold(0.0, f64::max);
        let height = lines.iter().map(|(_, font)| LEADING * font.size).sum();
        let is_fixed = matches!(anchor, Anchor::Centre | Anchor::Start | Anchor::End);
        let taken: Vec<Rect> = drawing.texts().map(|(_, rect)| rect).collect();

        let mut best: Option<(f64, Rect, Align, bool)> = None;
        for (rect, align, moved) in places(at, *anchor, [width, height], panel.bounds, size) {
            let to_beat = best.map_or(f64::INFINITY, |best| best.0);
            let letters = rect.grown(-0.1 * size);
            if moved < to_beat && taken.iter().all(|other| other.intersection(letters).is_none()) {
                let crosses = !is_fixed && self.crosses(letters);
                let touches = || {
                    !is_fixed
                        && self.faint_dots.iter().any(|dot| dot.intersection(letters).is_some())
                };
                let cost = moved
                    + size
                        * if crosses {
                            CROSSING_COST
                        } else if touches() {
                            FAINT_COST
                        } else {
                            0.0
                        };
                best = if cost < to_beat { Some((cost, rect, align, crosses)) } else { best };
            }
        }
        let Some((_, rect, align, crosses)) = best else {
            return self.faults.push(format!("{text:?} has no room"));
        };
        if crosses {
            self.faults.push(format!("{text:?} lies on a mark"));
        }
        let x = match align {
            Align::Left => rect.left,
            Align::Centre => rect.centre()[0],
            Align::Right => rect.right,
        };
        drawing.begin(key);
        let mut top = rect.top;
        for (line, font) in lines {
            let y = top + LEADING * font.size / 2.0;
            drawing.text(&line, [x, y], Font { align, halo: crosses, ..font });
            top += LEADING * font.size;
        }
    }
}

/// Over a named slot, a label takes more lines if that keeps it within the slot.
fn lines(
    mark: &Mark,
    text: &str,
    anchor: Anchor,
    panel: &Panel,
    drawing: &Drawing,
) -> Vec<(String, Font)> {
    let theme = &drawing.theme;
    let colour =
        if mark.weight == Weight::Faint { theme.muted() } else { mark.role.text_colour(theme) };
    let font = Font {
        bold: mark.weight == Weight::Strong,
        ..Font::new(TEXT * theme.unit(), colour, Align::Left)
    };
    let (first, rest, font) = match text.split_once('\n').unwrap_or((text, "")) {
        (number, words) if mark.size > 1.0 => {
            let large = Font { size: font.size * mark.size * panel.dot_scale(), ..font };
            (Some((number.to_string(), large)), words, Font { bold: false, ..font })
        }
        _ => (None, text, font),
    };
    let breadth = font.size * if font.bold { text_fit::BOLD } else { 1.0 };
    let in_slot =
        matches!((&panel.figure.x.scale, anchor), (Scale::Bands(_), Anchor::Above | Anchor::Below))
            .then(|| text_fit::wrapped(rest, breadth, panel.x.pixel(1.0) - panel.x.pixel(0.0), 3))
            .filter(|lines| !lines.iter().any(|line| line.ends_with('…')));
    let wrapped =
        in_slot.unwrap_or_else(|| text_fit::wrapped(rest, breadth, panel.bounds.width(), 4));
    first.into_iter().chain(wrapped.into_iter().map(|line| (line, font))).collect()
}

/// Places for a label of this extent, each with how its text aligns and how far it has strayed.
fn places(
    at: Point,
    anchor: Anchor,
    extent: Point,
    room: Rect,
    size: f64,
) -> Vec<(Rect, Align, f64)> {
    let [width, height] = extent;
    let centres = Rect::around(
        room.centre(),
        (room.width() - width).max(0.0),
        (room.height() - height).max(0.0),
    );
    // A side is a direction from the point, and the cost of not being the side that was asked for.
    let (sides, gap): (&[[f64; 3]], f64) = match anchor {
        Anchor::Above => {
            (&[[0.0, -1.0, 0.0], [-1.0, -1.0, 0.7], [1.0, -1.0, 0.7], [0.0, 1.0, 2.5]], size)
        }
        Anchor::Below => {
            (&[[0.0, 1.0, 0.0], [1.0, 1.0, 0.7], [-1.0, 1.0, 0.7], [0.0, -1.0, 2.5]], size)
        }
        Anchor::Left => (&[[-1.0, 0.0, 0.0], [1.0, 0.0, 2.5]], size),
        Anchor::Right => (&[[1.0, 0.0, 0.0], [-1.0, 0.0, 2.5]], size),
        Anchor::Centre => (&[[0.0; 3]], 0.0),
        Anchor::Start => (&[[1.0, 0.0, 0.0]], 0.0),
        Anchor::End => (&[[-1.0, 0.0, 0.0]], 0.0),
    };
    let mut places = Vec::new();
    for &[across, down, cost] in sides {
        let x = at[0] + across * (width / 2.0 + gap * if down == 0.0 { 0.85 } else { 0.2 });
        let y = at[1] + down * (height / 2.0 + 0.5 * gap);
        for step in [0, -1, 1, -2, 2, -3, 3, -4, 4, -6, 6, -8, 8] {
            let centre = centres.nearest([x, y + f64::from(step) * 0.4 * size]);
            // Widths are estimates, so the text holds on to the side that it must not drift from.
            let align = match if centre[0] == x { across } else { x - centre[0] } {
                0.0 => Align::Centre,
                side if (side < 0.0) == (centre[0] == x) => Align::Right,
                _ => Align::Left,
            };
            let rect = Rect::around(centre, width, height);
            let hides_point = gap > 0.0 && rect.contains(at);
            let slid = distance([x, y], [x + (centre[0] - x) / 8.0, centre[1]]);
            places.push((
                rect,
                align,
                slid + size * (cost + if hides_point { CROSSING_COST } else { 0.0 }),
            ));
        }
    }
    places
}
