//! Plots as standalone SVG files.

use plotters_svg::SVGBackend;

use super::drawing::{Align, Drawing, Font, printable};
use super::panel::TEXT;
use super::render::OVERSAMPLE;
use super::text_fit::{self, LEADING};
use super::{Colour, Plot, Role};

/// plotters-svg divides every font size by this.
const FONT_SHRINKAGE: f64 = 1.24;

/// The words above a plot in a file.
pub struct Heading<'a> {
    pub title: &'a str,
    pub caption: &'a str,
}

/// The drawing's elements, [`OVERSAMPLE`] times too large.
fn elements(drawing: &Drawing) -> String {
    let mut drawn = String::new();
    drawing
        .paint_with(&mut SVGBackend::with_string(&mut drawn, (0, 0)), FONT_SHRINKAGE)
        .expect("writing to a string cannot fail");
    // plotters' own outer element cannot scale the drawing down.
    let body = drawn.split_once('\n').unwrap_or_default().1;
    body.trim_end().trim_end_matches("</svg>").into()
}

fn document([width, height]: [f64; 2], body: &str) -> String {
    let [across, down] = [width, height].map(|length| length * f64::from(OVERSAMPLE));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {across} {down}\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\n\
         {body}</svg>\n"
    )
}

impl Plot {
    /// Its final state, under its heading, on its own paper.
    pub fn svg(&self, Heading { title, caption }: Heading) -> String {
        let (theme, [width, height]) = (&self.drawing().theme, self.size());
        let (unit, ink) = (theme.unit(), Role::Ink.text_colour(theme));
        let margin = (16.0 * unit).round();
        let (mut head, mut bottom) = (Drawing::new(theme), margin);

        let plain = Font::new(TEXT * unit, ink, Align::Left);
        for (text, font) in
            [(title, Font { bold: true, size: 18.0 * unit, ..plain }), (caption, plain)]
        {
            let lines = text_fit::wrapped(text, text_fit::BOLD * font.size, width, 4);
            let depth = LEADING * font.size * lines.len() as f64;
            head.lines(&lines, [margin, bottom + depth / 2.0], font);
            bottom = (bottom + depth + 4.0 * unit).round();
        }

        let top = (bottom + 6.0 * unit).round();
        let [left, down] = [margin, top].map(|length| length * f64::from(OVERSAMPLE));
        let summaries: Vec<&str> = self.figures().map(|figure| figure.summary.as_str()).collect();
        let body = format!(
            "<title>{}</title>\n<desc>{}</desc>\n<rect width=\"100%\" height=\"100%\" fill=\"{}\"/>\n\
             {}<g transform=\"translate({left} {down})\">\n{}</g>\n",
            escaped(title),
            escaped(summaries.join(" ").trim()),
            Colour(theme.paper),
            elements(&head),
            elements(self.drawing()),
        );
        document([width + 2.0 * margin, top + height + margin], &body)
    }
}

/// For the text of an XML or HTML element, and not for an attribute.
pub fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
