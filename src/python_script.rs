//! A Python script under construction: its imports and its lines.

use crate::python;

const LINE_WIDTH: usize = 100;

#[derive(Default)]
pub struct Script {
    /// Lines that import from the standard library, which go first.
    standard_imports: Vec<&'static str>,
    /// Each is a module and a name, with a space between.
    imports: Vec<String>,
    pub body: String,
}

impl Script {
    /// Gives the call back, so that it can be used where it is imported.
    pub fn import<'a>(&mut self, module: &str, call: &'a str) -> &'a str {
        let import = format!("{module} {}", call.split('(').next().unwrap_or(call));
        if let Err(position) = self.imports.binary_search(&import) {
            self.imports.insert(position, import);
        }
        call
    }

    pub fn import_standard(&mut self, line: &'static str) {
        if !self.standard_imports.contains(&line) {
            let position = if line.starts_with("from") { self.standard_imports.len() } else { 0 };
            self.standard_imports.insert(position, line);
        }
    }

    pub fn line(&mut self, line: &str) {
        self.body.push_str(line);
        self.body.push('\n');
    }

    /// Ends what has been written, if anything, with two blank lines.
    pub fn gap(&mut self) {
        self.body.truncate(self.body.trim_end_matches('\n').len());
        self.body += if self.body.is_empty() { "" } else { "\n\n\n" };
    }

    /// A list or a call, on one line if it fits.
    pub fn wrapped(&mut self, open: &str, items: &[String], close: &str) {
        let whole = format!("{open}{}{close}", items.join(", "));
        if whole.len() <= LINE_WIDTH {
            return self.line(&whole);
        }
        self.line(open);
        let indent = &open[..open.len() - open.trim_start().len()];
        let (mut line, start) = (format!("{indent}   "), indent.len() + 3);
        for item in items {
            if line.len() > start && line.len() + item.len() + 2 > LINE_WIDTH {
                self.line(&line);
                line.truncate(start);
            }
            line += &format!(" {item},");
        }
        self.line(&line);
        self.line(&format!("{indent}{close}"));
    }

    pub fn finish(self) -> String {
        let standard = self.standard_imports.join("\n");
        let standard = if standard.is_empty() { standard } else { standard + "\n\n" };
        let mut script = format!(
            "\"\"\"Tune a model on a table, and estimate how well it will do on new \
             rows.\"\"\"\n\n{standard}import numpy as np\nimport pandas as pd"
        );
        let mut last = "";
        for (module, name) in self.imports.iter().filter_map(|key| key.split_once(' ')) {
            script += &if module == last {
                format!(", {name}")
            } else {
                format!("\nfrom {module} import {name}")
            };
            last = module;
        }
        script + "\n\n" + &self.body
    }
}

pub fn strings<'a>(texts: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    texts.into_iter().map(|text| python::string(text)).collect()
}
