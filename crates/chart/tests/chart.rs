//! What the renderer draws, read back from its SVG, and what the pointer and keyboard find.

mod common;

use chart::*;
use common::*;
use proptest::prelude::*;

fn tick_labels(axis: Axis, width: f64) -> Vec<String> {
    let figure = figure(axis, Axis::linear("").bare(), []);
    let svg = drawn(&Plot::new(std::slice::from_ref(&figure), width, 200.0, &Theme::default()));
    texts(&svg).into_iter().map(|text| text.0).collect()
}

#[test]
fn ticks_are_round_and_thin_out() {
    let linear = |low, high| Axis::linear("").range(low, high);
    assert_eq!(tick_labels(linear(0.0, 1.0), 400.0), ["0", "0.2", "0.4", "0.6", "0.8", "1.0"]);
    assert_eq!(tick_labels(linear(0.0, 1.0), 180.0), ["0", "0.5", "1.0"]);
    let signed = linear(-0.01, 0.01).format(Format::Points(0));
    assert_eq!(tick_labels(signed, 200.0), ["−1", "0", "+1"]);
    assert_eq!(tick_labels(linear(0.0, 2.0).format(Format::Whole), 900.0), ["0", "1", "2"]);
    let log = |low, high| Axis::log("").range(low, high);
    assert_eq!(tick_labels(log(1.0, 1e4), 700.0), ["1", "10", "100", "1,000", "10,000"]);
    assert_eq!(tick_labels(log(1e-10, 1.0), 210.0), ["10⁻⁹", "10⁻⁶", "10⁻³", "10⁰"]);
}

#[test]
fn band_names_wrap_and_numbers_are_never_cut() {
    let words = Axis::bands("", ["winner's own score", "nested", "fresh test"]);
    assert_eq!(tick_labels(words, 350.0), ["winner&apos;s own", "score", "nested", "fresh test"]);
    let names: Vec<String> = (0..20).map(|n| format!("0.00{n:02}")).collect();
    let shown = tick_labels(Axis::bands("", &names), 300.0);
    assert!((3..8).contains(&shown.len()) && shown.iter().all(|label| names.contains(label)));
}

#[test]
fn a_line_that_leaves_the_plot_keeps_its_slope() {
    let line = Mark::new(Role::Truth, Shape::Line(vec![[0.0, 0.0], [1.0, 4.0]]));
    let plot = plot(&unit_square([line]));
    let svg = drawn(&plot);
    let end = attribute(elements_in(&svg, Role::Truth)[0], "points").trim().rsplit(' ').next();
    let (x, y) = end.unwrap().split_once(',').unwrap();
    testing::assert_close(
        &plot.value_at("test", [pixels(x), pixels(y)]).unwrap(),
        &[0.25, 1.0],
        0.005,
        "exit",
    );
}

#[test]
fn touching_boxes_share_one_outline() {
    let edges = |boxes: &[[f64; 4]]| {
        let figure = unit_square([Mark::new(Role::Truth, Shape::Outlines(boxes.into()))]);
        elements_in(&drawn(&plot(&figure)), Role::Truth).len()
    };
    assert_eq!(edges(&[[0.1, 0.3, 0.1, 0.3], [0.4, 0.6, 0.1, 0.3]]), 8);
    assert_eq!(edges(&[[0.1, 0.3, 0.1, 0.3], [0.3, 0.6, 0.1, 0.3]]), 6);
}

#[test]
fn crowds_take_few_calls() {
    let values = (0..64 * 64).map(|cell| f64::from(cell % 64 + cell / 64)).collect();
    let slope = Field { columns: 64, values, extent: [0.0, 1.0, 0.0, 1.0] };
    let svg = drawn(&plot(&unit_square([Mark::new(Role::Truth, Shape::Backdrop(slope))])));
    assert_eq!(["<rect", "<polygon"].map(|shape| svg.matches(shape).count()), [1, 12]);
    let pile = Mark::new(Role::Truth, Shape::Dots(vec![[0.5, 0.5]; 5000]));
    assert_eq!(elements_in(&drawn(&plot(&unit_square([pile]))), Role::Truth).len(), 1);
}

#[test]
fn labels_stay_inside_and_apart() {
    let label = |text| Mark::label(Role::Ink, [1.0, 1.0], Anchor::Right, text);
    let svg = drawn(&plot(&unit_square(["label a", "label b", "label c"].map(label))));
    let placed: Vec<_> = texts(&svg).into_iter().filter(|text| text.0.contains("label")).collect();
    assert_eq!(placed.len(), 3);
    for (index, (_, [x, y])) in placed.iter().enumerate() {
        assert!(*x <= 400.0 && *y > 6.0);
        assert!(placed[..index].iter().all(|other| (other.1[1] - y).abs() >= 12.0));
    }
}

#[test]
fn a_hit_on_lines_reads_every_series() {
    let figure = unit_square([
        Mark::new(Role::Reported, Shape::Band(vec![[0.0, 0.1, 0.3], [0.5, 0.5, 0.7]])).named("a"),
        Mark::new(Role::Reported, Shape::Line(vec![[0.0, 0.2], [0.5, 0.6]])).named("a"),
        Mark::new(Role::Truth, Shape::Line(vec![[0.0, 0.0], [1.0, 0.8]])).named("b"),
    ]);
    let plot = plot(&figure);
    let [x, y] = plot.position_of("test", [0.5, 0.6]).unwrap();
    let hit = plot.hit([x + 9.0, y - 40.0]).unwrap();
    assert_eq!(hit.text, "x: 0.5\na: 0.6 (0.5 to 0.7)\nb: 0.4");
    assert_eq!((hit.x, hit.patch.len(), plot.stops().len()), (x, 0, 3));
}

#[test]
fn a_cell_is_chosen_by_pointer_or_keyboard_even_under_a_ring() {
    let picks = ["b", "c", "d"].map(String::from).into();
    let tiles =
        [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|[x, y]| Tile::at(x, y, 0.5).text("0.600"));
    let map =
        Mark::new(Role::Reported, Shape::Tiles(tiles.into())).named("score").picks("cell", picks);
    let ring = Mark::new(Role::Ink, Shape::Rings(vec![[0.0, 1.0]])).named("winner");
    let plot =
        plot(&figure(Axis::bands("C", ["1", "10"]), Axis::bands("k", ["3", "5"]), [map, ring]));
    let [x, y] = plot.position_of("test", [0.0, 1.0]).unwrap();
    assert_eq!(plot.hit([x, y]).unwrap().patch, [("cell".into(), "c".into())]);
    let first = plot.stops().remove(0);
    assert_eq!(
        (first.text.as_str(), first.patch[0].1.as_str()),
        ("score: 0.600\nC: 10\nk: 3", "b")
    );
    assert_eq!(plot.stops().len(), 4);
}

#[test]
fn the_file_escapes_text_and_keeps_its_size() {
    let awkward = "<b>&\u{1}";
    let dots = Mark::new(Role::Truth, Shape::Dots(vec![[0.0, 0.0]])).named(awkward);
    let figure =
        Figure::new("test", awkward, Axis::bands(awkward, [awkward]), Axis::linear(awkward));
    let svg = plot(&figure.summary(awkward).marks([dots]))
        .svg(Heading { title: awkward, caption: awkward });
    assert!(!svg.contains("<b>") && !svg.contains('\u{1}'));
    assert_eq!(svg.matches("&lt;b&gt;&amp;").count(), 7);
    assert_eq!(pixels(attribute(svg.rsplit("<text").next().unwrap(), "font-size")).round(), 14.0);
}

#[test]
fn a_data_table_is_bounded_and_keeps_short_marks_whole() {
    let many = (0..=5000).map(|n| [f64::from(n) / 5000.0, 0.5]).collect();
    let table = unit_square([
        Mark::new(Role::Neutral, Shape::Dots(many)).named("candidate"),
        Mark::new(Role::Truth, Shape::Means(vec![[0.5, 0.25, 0.01]])).named("mean"),
        Mark::new(Role::Ink, Shape::Horizontal(0.1)),
    ])
    .data_table();
    assert_eq!(table.title, "Title (400 of 5,002 rows)");
    assert_eq!(table.rows[398], ["candidate", "1", "0.5"]);
    assert_eq!(table.rows[399], ["mean", "0.5", "0.25 ± 0.01"]);
}

fn number() -> BoxedStrategy<f64> {
    let odd = [0.0, -0.0, 1.0, f64::NAN, f64::INFINITY, f64::MAX, f64::MIN, 5e-324, 1e-300, 1e17];
    prop_oneof![3 => -2.0..5.0, 2 => proptest::sample::select(odd.to_vec()), 1 => any::<f64>()]
        .boxed()
}

fn any_axis() -> impl Strategy<Value = Axis> {
    let names = proptest::collection::vec(".{0,30}", 0..40).prop_map(Scale::Bands);
    let scale = prop_oneof![Just(Scale::Linear), Just(Scale::Log), names];
    let formats = vec![Format::Short, Format::Whole, Format::Points(2), Format::Percent(0)];
    let parts =
        (scale, proptest::sample::select(formats), proptest::option::of((number(), number())));
    parts.prop_map(|(scale, format, range)| Axis { scale, format, range, ..Axis::linear("axis") })
}

fn any_mark() -> impl Strategy<Value = Mark> {
    let numbers =
        (proptest::collection::vec(number(), 0..13), [number(), number(), number(), number()]);
    (0..22, numbers, any::<bool>(), 0..4usize).prop_map(
        |(kind, (values, four), dashed, columns)| {
            let [a, b, ..] = four;
            let shape = match kind {
                0 => Shape::Line(values.as_chunks().0.into()),
                1 => Shape::Band(values.as_chunks().0.into()),
                2 => Shape::Dots(values.as_chunks().0.into()),
                3 => Shape::Rings(values.as_chunks().0.into()),
                4 => Shape::Means(values.as_chunks().0.into()),
                5 => Shape::Boxes(values.as_chunks().0.into()),
                6 => Shape::Outlines(values.as_chunks().0.into()),
                7 => Shape::Segments(values.as_chunks().0.into()),
                8 => Shape::Vertical(a),
                9 => Shape::Horizontal(a),
                10 => Shape::Dots(values.repeat(60).as_chunks().0.into()),
                11..=13 => Shape::Backdrop(Field { columns, values, extent: four }),
                14 => Shape::Stones(values.as_chunks().0.into()),
                15 => Shape::Swarm(Swarm::vertical(values, a, b)),
                16 => Shape::Swarm(Swarm::piled(values, a, b)),
                17 => Shape::Badges(Icon::Right, values.as_chunks().0.into()),
                18 => Shape::Tiles(vec![Tile { edges: four, fill: a, text: "1".into() }]),
                19 => Shape::Arrows(values.as_chunks().0.into()),
                20 => Shape::Regions(Field { columns, values, extent: four }),
                _ => Shape::Label { at: [a, b], text: "a label".into(), anchor: Anchor::Above },
            };
            let mark = Mark::new(Role::Honest, shape).named("mark");
            if dashed { mark.dashed() } else { mark }
        },
    )
}

proptest! {
    #![proptest_config(testing::seeded(1500))]

    #[test]
    fn anything_renders_with_finite_positions(
        (x, y) in (any_axis(), any_axis()),
        marks in proptest::collection::vec(any_mark(), 0..4),
        [width, height] in proptest::array::uniform2(prop_oneof![3 => 0.0..900.0, 1 => number()]),
        size in prop_oneof![Just(16.0), number()],
    ) {
        let (figure, theme) = (figure(x, y, marks), Theme { size, ..Theme::default() });
        let plot = Plot::new(std::slice::from_ref(&figure), width, height, &theme);
        let svg = plot.svg(Heading { title: "Title", caption: "" });
        prop_assert!(svg.trim_end().ends_with("</svg>") && !svg.contains("NaN"));
        prop_assert!(plot.value_at("test", [50.0, 50.0]).unwrap().iter().all(|value| value.is_finite()));
        let stops = plot.stops().into_iter();
        for hit in stops.chain(plot.hit([100.0, 100.0])) {
            prop_assert!(hit.x.is_finite() && hit.y.is_finite());
        }
        prop_assert!(figure.data_table().rows.len() <= 400);
    }
}
