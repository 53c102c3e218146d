//! What pointing at a figure does to a setting.

/// For the whole figure.
#[derive(Debug, Clone, PartialEq)]
pub enum Input {
    /// Dragging anywhere sets this number to x.
    Drag(&'static str),
    /// A click adds x to this list of numbers.
    Append(&'static str),
    /// A click where there is nothing to choose makes this edit.
    Click(Edit),
}

/// A setting's new text, in which `{x}` and `{y}` stand for the pointer's place in data units.
#[derive(Debug, Clone, PartialEq)]
pub struct Edit {
    pub setting: &'static str,
    pub template: String,
}

impl Edit {
    pub fn new(setting: &'static str, template: impl Into<String>) -> Self {
        Self { setting, template: template.into() }
    }

    /// Four significant digits are finer than any pointer, and keep links short.
    pub fn text_at(&self, [x, y]: [f64; 2]) -> String {
        let short = |value: f64| format!("{value:.3e}").parse().unwrap_or(value).to_string();
        self.template.replace("{x}", &short(x)).replace("{y}", &short(y))
    }
}
