//! Plane geometry in CSS pixels, with y growing downwards. plotters clamps what lies outside a
//! plot, which bends lines, so clipping is done here.

pub type Point = [f64; 2];

pub fn distance(from: Point, to: Point) -> f64 {
    let [across, down] = [to[0] - from[0], to[1] - from[1]];
    (across * across + down * down).sqrt()
}

pub fn mix(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

pub fn between(from: Point, to: Point, share: f64) -> Point {
    [mix(from[0], to[0], share), mix(from[1], to[1], share)]
}

pub fn is_finite(point: &Point) -> bool {
    point[0].is_finite() && point[1].is_finite()
}

/// The middle of the pixel that holds this coordinate, where a thin line is sharp.
pub fn crisp(coordinate: f64) -> f64 {
    coordinate.floor() + 0.5
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn spanning([x0, y0]: Point, [x1, y1]: Point) -> Self {
        Self { left: x0.min(x1), right: x0.max(x1), top: y0.min(y1), bottom: y0.max(y1) }
    }

    pub fn around([x, y]: Point, width: f64, height: f64) -> Self {
        Self::spanning([x - width / 2.0, y - height / 2.0], [x + width / 2.0, y + height / 2.0])
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(self) -> Point {
        [self.left.midpoint(self.right), self.top.midpoint(self.bottom)]
    }

    pub fn grown(self, margin: f64) -> Self {
        Self::around(
            self.centre(),
            (self.width() + 2.0 * margin).max(0.0),
            (self.height() + 2.0 * margin).max(0.0),
        )
    }

    pub fn rounded(self) -> Self {
        let corner = |x: f64, y: f64| [x.round(), y.round()];
        Self::spanning(corner(self.left, self.top), corner(self.right, self.bottom))
    }

    pub fn contains(self, [x, y]: Point) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    /// The point inside that is closest to this one.
    pub fn nearest(self, [x, y]: Point) -> Point {
        [x.min(self.right).max(self.left), y.min(self.bottom).max(self.top)]
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let (left, right) = (self.left.max(other.left), self.right.min(other.right));
        let (top, bottom) = (self.top.max(other.top), self.bottom.min(other.bottom));
        (left <= right && top <= bottom).then_some(Self { left, right, top, bottom })
    }

    /// Each side as an axis, a limit on it, and the direction that leads inside.
    fn sides(self) -> [(usize, f64, f64); 4] {
        [(0, self.left, 1.0), (0, self.right, -1.0), (1, self.top, 1.0), (1, self.bottom, -1.0)]
    }

    pub fn clip_segment(self, mut from: Point, mut to: Point) -> Option<[Point; 2]> {
        if !is_finite(&from) || !is_finite(&to) {
            return None;
        }
        for (axis, limit, inwards) in self.sides() {
            let [start, end] = [from, to].map(|point| (point[axis] - limit) * inwards);
            match (start < 0.0, end < 0.0) {
                (true, true) => return None,
                (true, false) => from = between(from, to, start / (start - end)),
                (false, true) => to = between(from, to, start / (start - end)),
                (false, false) => {}
            }
        }
        Some([from, to])
    }

    /// The visible parts of these segments, joined into paths wherever they meet.
    pub fn clip_paths(self, segments: &[[Point; 2]]) -> Vec<Vec<Point>> {
        let mut paths: Vec<Vec<Point>> = Vec::new();
        for [from, to] in segments.iter().filter_map(|&[from, to]| self.clip_segment(from, to)) {
            match paths.last_mut() {
                Some(path) if path.last() == Some(&from) => path.push(to),
                _ => paths.push(vec![from, to]),
            }
        }
        paths
    }

    /// Its outline, clockwise on the screen, with corners of this radius.
    pub fn corners(self, radius: f64) -> Vec<Point> {
        const ARC: [Point; 5] =
            [[1.0, 0.0], [0.924, 0.383], [0.707, 0.707], [0.383, 0.924], [0.0, 1.0]];
        let radius = radius.min(self.width() / 2.0).min(self.height() / 2.0);
        let Self { left, right, top, bottom } = self.grown(-radius);
        let arc = if radius > 0.0 { &ARC[..] } else { &ARC[..1] };
        let mut outline = Vec::with_capacity(4 * arc.len());
        for (turns, [x, y]) in
            [[right, bottom], [left, bottom], [left, top], [right, top]].into_iter().enumerate()
        {
            let turned = arc.iter().map(|&at| (0..turns).fold(at, |[dx, dy], _| [-dy, dx]));
            outline.extend(turned.map(|[dx, dy]| [x + radius * dx, y + radius * dy]));
        }
        outline
    }
}

/// The part of a polygon that is inside a convex, clockwise window (Sutherland and Hodgman).
pub fn clip_polygon(mut corners: Vec<Point>, window: &[Point]) -> Vec<Point> {
    for (a, b) in window.iter().zip(window.iter().cycle().skip(1)) {
        let depth = |[x, y]: Point| (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
        let mut kept = Vec::with_capacity(corners.len());
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let (start, end) = (depth(from), depth(to));
            if start >= 0.0 {
                kept.push(from);
            }
            if (start < 0.0) != (end < 0.0) {
                kept.push(between(from, to, start / (start - end)));
            }
        }
        corners = kept;
    }
    corners
}

/// The path without the points that are too close to the one before to be seen.
pub fn simplified(mut path: Vec<Point>) -> Vec<Point> {
    let end = path.last().copied();
    path.dedup_by(|next, kept| distance(*kept, *next) < 0.4);
    path.extend(end.filter(|end| path.last() != Some(end)));
    path
}

/// Enough of its points to keep a path within this distance of itself (Douglas and Peucker).
pub fn straightened(path: &[Point], tolerance: f64) -> Vec<Point> {
    let mut kept: Vec<Point> = path.first().copied().into_iter().collect();
    let mut stretches = vec![path];
    while let Some(stretch) = stretches.pop() {
        let [from, inner @ .., to] = stretch else { continue };
        let [across, down] = [to[0] - from[0], to[1] - from[1]];
        let scale = 1.0 / (across * across + down * down).max(1e-12);
        let mut furthest = (tolerance * tolerance, 0);
        for (index, point) in (1..).zip(inner) {
            let [x, y] = [point[0] - from[0], point[1] - from[1]];
            let share = ((x * across + y * down) * scale).clamp(0.0, 1.0);
            let [x, y] = [x - share * across, y - share * down];
            if x * x + y * y > furthest.0 {
                furthest = (x * x + y * y, index);
            }
        }
        match furthest.1 {
            0 => kept.push(*to),
            index => stretches.extend([&stretch[index..], &stretch[..=index]]),
        }
    }
    kept
}

/// The path cut into dashes of one length with gaps of another.
pub fn dashes(path: &[Point], dash: f64, gap: f64) -> Vec<Vec<Point>> {
    let mut pieces = Vec::new();
    let mut current: Vec<Point> = path.first().copied().into_iter().collect();
    let mut remaining = dash;
    for pair in path.windows(2) {
        let (length, mut done) = (distance(pair[0], pair[1]), 0.0);
        while length - done > remaining {
            done += remaining;
            current.push(between(pair[0], pair[1], done / length));
            let is_ending = current.len() > 1;
            remaining = if is_ending { gap } else { dash };
            if is_ending {
                pieces.push(std::mem::take(&mut current));
            }
        }
        remaining -= length - done;
        if !current.is_empty() {
            current.push(pair[1]);
        }
    }
    pieces.push(current);
    pieces
}

/// The boundary of these boxes without the stretches that two of them share.
pub fn outline(boxes: &[Rect]) -> Vec<[Point; 2]> {
    let mut edges = Vec::new();
    for upright in [true, false] {
        // A side adds one along its length and the opposite side takes one away, so shared ones cancel.
        let mut changes: Vec<(f64, f64, i32)> = Vec::new();
        for &Rect { left, right, top, bottom } in boxes {
            let [near, far, start, end] =
                if upright { [left, right, top, bottom] } else { [top, bottom, left, right] };
            changes.extend([(near, start, 1), (near, end, -1), (far, start, -1), (far, end, 1)]);
        }
        changes.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let (mut depth, mut previous) = (0, 0.0);
        for (line, along, change) in changes {
            if depth != 0 && along > previous {
                let point = |along| if upright { [line, along] } else { [along, line] };
                edges.push([point(previous), point(along)]);
            }
            (depth, previous) = (depth + change, along);
        }
    }
    edges
}
