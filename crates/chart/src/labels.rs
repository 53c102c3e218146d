//! Places labels inside the plot, clear of each other and, where it can, of lines and dots.

use plotters::style::text_anchor::HPos;

use super::frame::{Frame, TEXT};
use super::geometry::{Point, Rect, distance};
use super::item::spread;
use super::lettering::{self, LEADING};
use super::scene::{Font, Scene};
use super::{Anchor, Colour, Scale, Shape, Weight, cells};

/// How many pixels a label would rather move than lie across a mark.
const CROSSING_COST: f64 = 30.0;

/// `left` is where the plot's bounds begin.
pub fn draw(frame: &Frame, left: f64, scene: &mut Scene) {
    let size = TEXT * scene.theme.unit();
    // A label may rise beside the y axis's title, which is a line of its own above the plot.
    let has_title = !frame.figure.y.label.is_empty() && cells::keyed(frame.figure).is_none();
    let rise = size * if has_title { 2.2 } else { 0.5 };
    let room = Rect { top: frame.area.top - rise, ..frame.area };
    let title_end = left + lettering::width(&frame.figure.y.label, size);
    let mut obstacles = None;
    let title = Rect::spanning([left, room.top], [title_end, frame.area.top - size]);
    let mut taken: Vec<Rect> = has_title.then_some(title).into_iter().collect();
    for mark in &frame.figure.marks {
        let Shape::Label { at, text, anchor } = &mark.shape else { continue };
        let at = frame.point(*at);
        if !frame.area.grown(size).contains(at) {
            continue;
        }
        let bold = mark.weight == Weight::Strong;
        let breadth = if bold { 1.1 * size } else { size };
        let lines = broken(text, breadth, *anchor, frame);
        let extent = [lettering::widest(&lines, breadth), LEADING * size * lines.len() as f64];
        let obstacles: &Vec<_> = obstacles.get_or_insert_with(|| self::obstacles(frame));
        let crossings = |rect: Rect| {
            let crosses = |[from, to]: &&[Point; 2]| rect.clip_segment(*from, *to).is_some();
            if *anchor == Anchor::Centre { 0 } else { obstacles.iter().filter(crosses).count() }
        };
        let cost = |rect, moved: f64| moved + if crossings(rect) > 0 { CROSSING_COST } else { 0.0 };
        let mut best: Option<(f64, Rect, HPos)> = None;
        for (rect, align, moved) in places(at, *anchor, extent, room, size) {
            let is_free = taken.iter().all(|other| other.intersection(rect).is_none());
            let to_beat = best.map_or(f64::INFINITY, |best| best.0);
            if is_free && moved < to_beat && cost(rect, moved) < to_beat {
                best = Some((cost(rect, moved), rect, align));
            }
        }
        let Some((_, rect, align)) = best else { continue };
        taken.push(rect);
        // In a crowd of dots, a halo is not enough.
        if crossings(rect) > 3 {
            scene.rect(rect, (Colour(scene.theme.paper), 0.75));
        }
        let x = match align {
            HPos::Left => rect.left,
            HPos::Center => rect.centre()[0],
            HPos::Right => rect.right,
        };
        let colour = mark.role.text_colour(&scene.theme);
        scene.lines(&lines, [x, rect.centre()[1]], Font { size, colour, bold, align, halo: true });
    }
}

/// Over a named slot, a label takes two lines if that keeps it within the slot.
fn broken(text: &str, size: f64, anchor: Anchor, frame: &Frame) -> Vec<String> {
    if matches!((&frame.figure.x.scale, anchor), (Scale::Bands(_), Anchor::Above | Anchor::Below)) {
        let lines = lettering::wrapped(text, size, frame.x.pixel(1.0) - frame.x.pixel(0.0), 2);
        if !lines.iter().any(|line| line.ends_with('…')) {
            return lines;
        }
    }
    lettering::wrapped(text, size, frame.area.width(), 3)
}

/// Places for a label of this extent, each with how its text aligns and how far it has strayed.
fn places(
    at: Point,
    anchor: Anchor,
    extent: Point,
    room: Rect,
    size: f64,
) -> Vec<(Rect, HPos, f64)> {
    let [width, height] = extent;
    let centres = Rect::around(
        room.centre(),
        (room.width() - width).max(0.0),
        (room.height() - height).max(0.0),
    );
    // A side is a direction from the point, and the cost of not being the side that was asked for.
    let sides: &[[f64; 3]] = match anchor {
        Anchor::Above => &[[0.0, -1.0, 0.0], [-1.0, -1.0, 8.0], [1.0, -1.0, 8.0], [0.0, 1.0, 24.0]],
        Anchor::Below => &[[0.0, 1.0, 0.0], [1.0, 1.0, 8.0], [-1.0, 1.0, 8.0], [0.0, -1.0, 24.0]],
        Anchor::Left => &[[-1.0, 0.0, 0.0], [1.0, 0.0, 24.0]],
        Anchor::Right => &[[1.0, 0.0, 0.0], [-1.0, 0.0, 24.0]],
        Anchor::Centre => &[[0.0, 0.0, 0.0]],
    };
    let mut places = Vec::new();
    for &[across, down, cost] in sides {
        let gap = if down == 0.0 { 0.85 * size } else { 0.3 * size };
        let x = at[0] + across * (width / 2.0 + gap);
        let y = at[1] + down * (height / 2.0 + 0.45 * size);
        for step in [0, -1, 1, -2, 2, -3, 3, -4, 4, -6, 6] {
            let centre = centres.nearest([x, y + f64::from(step) * 0.65 * size]);
            // Widths are estimates, so the text holds on to the side that it must not drift from.
            let align = match if centre[0] == x { across } else { centre[0] - x } {
                0.0 => HPos::Center,
                ..0.0 => HPos::Right,
                _ => HPos::Left,
            };
            let rect = Rect::around(centre, width, height);
            let hides_point = anchor != Anchor::Centre && rect.contains(at);
            let slid = distance([x, y], [x + (centre[0] - x) / 8.0, centre[1]]);
            places.push((rect, align, cost + slid + if hides_point { CROSSING_COST } else { 0.0 }));
        }
    }
    places
}

/// The prominent marks, as segments.
fn obstacles(frame: &Frame) -> Vec<[Point; 2]> {
    let mut segments = Vec::new();
    for mark in frame.figure.marks.iter().filter(|mark| mark.weight != Weight::Faint) {
        let diagonals = |margin: f64| {
            let items = spread(&mark.items(frame.figure), 200);
            let rects = items.iter().map(|item| frame.rect(item).grown(margin));
            rects.map(|rect| [[rect.left, rect.top], [rect.right, rect.bottom]]).collect::<Vec<_>>()
        };
        match &mark.shape {
            Shape::Line(points) => {
                let points = spread(points, 200);
                let pairs = points.windows(2);
                segments.extend(pairs.map(|pair| [frame.point(pair[0]), frame.point(pair[1])]));
            }
            Shape::Vertical(_) | Shape::Horizontal(_) => segments.extend(diagonals(0.0)),
            Shape::Dots(_) | Shape::Rings(_) | Shape::Means(_) => segments.extend(diagonals(2.0)),
            _ => {}
        }
    }
    segments
}
