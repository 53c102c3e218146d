//! Figures as standalone SVG files.

use plotters::style::text_anchor::HPos;
use plotters_svg::SVGBackend;

use super::frame::TEXT;
use super::geometry::Rect;
use super::legend::SWATCH;
use super::lettering::{self, LEADING};
use super::scene::{Font, OVERSAMPLE, Scene, printable};
use super::{Colour, Figure, Role, Theme, plot};

/// plotters-svg divides every font size by this.
const FONT_SHRINKAGE: f64 = 1.24;

/// The scene at this size, with these elements first.
pub fn markup(scene: &Scene, [width, height]: [f64; 2], preface: &str) -> String {
    let mut drawn = String::new();
    scene
        .draw(&mut SVGBackend::with_string(&mut drawn, (0, 0)), FONT_SHRINKAGE)
        .expect("writing to a string cannot fail");
    // plotters' own opening tag cannot scale the drawing down.
    let body = drawn.split_once('\n').unwrap_or_default().1;
    let [across, down] = [width, height].map(|length| length * f64::from(OVERSAMPLE));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {across} {down}\" stroke-linejoin=\"round\">\n{preface}{body}"
    )
}

/// The plot at this size, under its title and legend, on its own paper.
pub fn document(figure: &Figure, [width, height]: [f64; 2], theme: &Theme) -> String {
    let unit = theme.unit();
    let (margin, ink) = ((16.0 * unit).round(), Role::Ink.text_colour(theme));
    let mut scene = Scene::new(theme);

    let font = Font { bold: true, ..Font::new(15.0 * unit, ink, HPos::Left) };
    let title = lettering::wrapped(&figure.title, 1.1 * font.size, width, 3);
    let title_height = LEADING * font.size * title.len() as f64;
    scene.lines(&title, [margin, margin + title_height / 2.0], font);

    let font = Font::new(TEXT * unit, ink, HPos::Left);
    let [swatch, row] = SWATCH.map(|length| length * unit);
    let (mut x, mut bottom) = (f64::INFINITY, (margin + title_height + 4.0 * unit).round());
    for name in figure.listed_names() {
        let indent = swatch + 5.0 * unit;
        let shown = lettering::shortened(name, font.size, width - indent);
        let length = indent + lettering::width(&shown, font.size);
        if x + length > margin + width {
            (x, bottom) = (margin, bottom + row + 2.0 * unit);
        }
        figure.draw_swatch(
            name,
            Rect::spanning([x, bottom - row], [x + swatch, bottom]),
            &mut scene,
        );
        scene.text(&shown, [x + indent, bottom - row / 2.0], font);
        x += length + 12.0 * unit;
    }

    let top = (bottom + 6.0 * unit).round();
    plot::compose(
        figure,
        Rect::spanning([margin, top], [margin + width, top + height]),
        &mut scene,
    );
    let preface = format!(
        "<title>{}</title>\n<desc>{}</desc>\n<rect width=\"100%\" height=\"100%\" fill=\"{}\"/>\n",
        escaped(&figure.title),
        escaped(&figure.summary),
        Colour(theme.paper),
    );
    markup(&scene, [width + 2.0 * margin, top + height + margin], &preface)
}

fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
