//! Writes the report's HTML. All text passes through [`Html::element`], which escapes it.

use chart::{Figure, Heading, Plot, Theme, escaped};

const PLOT_WIDTH: f64 = 720.0;
/// The policy forbids every script and every request.
const HEAD: &str = "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
    <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
    <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n";

pub struct Html {
    text: String,
    figures: usize,
}

impl Html {
    pub fn new(title: &str) -> Self {
        let mut html = Self { text: HEAD.into(), figures: 0 };
        html.element("title", title);
        html.markup("<style>\n");
        html.markup(include_str!("report.css"));
        html.markup("</style>\n<main>\n");
        html
    }

    pub fn finish(mut self) -> String {
        self.markup("</main>\n</html>\n");
        self.text
    }

    /// It takes only literals, so that nothing of the user's can become markup.
    pub fn markup(&mut self, markup: &'static str) {
        self.text += markup;
    }

    /// `tag` may have attributes after its name.
    pub fn element(&mut self, tag: &'static str, text: &str) {
        let name = tag.split(' ').next().unwrap_or(tag);
        self.text += &format!("<{tag}>{}</{name}>\n", escaped(text));
    }

    pub fn paragraph(&mut self, text: &str) {
        self.element("p", text);
    }

    /// The first cell of each row is its heading.
    pub fn table(&mut self, columns: &[&str], rows: &[Vec<String>]) {
        self.markup("<div class=\"table\"><table>\n<thead><tr>");
        for column in columns {
            self.element("th", column);
        }
        self.markup("</tr></thead>\n");
        for row in rows {
            self.markup("<tr>");
            for (at, cell) in row.iter().enumerate() {
                self.element(if at == 0 { "th scope=\"row\"" } else { "td" }, cell);
            }
            self.markup("</tr>\n");
        }
        self.markup("</table></div>\n");
    }

    /// Nothing, if there are no figures. The chart's renderer escapes their text.
    pub fn figure(&mut self, figures: &[Figure], height: f64, caption: &str) {
        if figures.is_empty() {
            return;
        }
        self.figures += 1;
        let plot = Plot::new(figures, PLOT_WIDTH, height, &Theme::default());
        self.markup("<figure>\n");
        self.text += &plot.svg(Heading { title: "", caption: "" });
        self.element("figcaption", &format!("Figure {}. {caption}", self.figures));
        self.markup("</figure>\n");
    }
}
