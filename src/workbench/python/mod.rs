//! The same run as a pandas and scikit-learn script. The user's words appear only in string literals.

mod load;
mod search;

use crate::python;
use lab::tasks::Jobs;
use ml::{Error, Result};

use super::plan::Plan;
use super::reading::Reading;
use crate::workbench::settings::Settings;

const LINE_WIDTH: usize = 100;

pub fn script(settings: &Settings, jobs: Jobs) -> Result<String> {
    let reading = Reading::ask(settings, jobs)
        .ok_or_else(|| Error::Data("The table is still being read.".into()))?;
    let table = reading.exportable()?;
    let plan = Plan::new(table, settings).map_err(|obstacle| obstacle.error)?;
    let mut script = Script::default();
    load::write(&mut script, &reading, table, settings);
    search::write(&mut script, table, &plan);
    Ok(script.finish())
}

#[derive(Default)]
struct Script {
    /// From the standard library, which go first.
    standard_imports: &'static str,
    /// Each is a module and a name, with a space between.
    imports: Vec<String>,
    body: String,
}

impl Script {
    /// Gives the call back, so that it can be used where it is imported.
    fn import<'a>(&mut self, module: &str, call: &'a str) -> &'a str {
        let import = format!("{module} {}", call.split('(').next().unwrap_or(call));
        if let Err(position) = self.imports.binary_search(&import) {
            self.imports.insert(position, import);
        }
        call
    }

    fn line(&mut self, line: &str) {
        self.body.push_str(line);
        self.body.push('\n');
    }

    /// A list or a call, on one line if it fits.
    fn wrapped(&mut self, open: &str, items: &[String], close: &str) {
        let whole = format!("{open}{}{close}", items.join(", "));
        if whole.len() <= LINE_WIDTH {
            return self.line(&whole);
        }
        self.line(open);
        let mut line = String::from("   ");
        for item in items {
            if line.len() > 3 && line.len() + item.len() + 2 > LINE_WIDTH {
                self.line(&line);
                line.truncate(3);
            }
            line += &format!(" {item},");
        }
        self.line(&line);
        self.line(close);
    }

    fn finish(self) -> String {
        let mut script = format!(
            "\"\"\"Tune a model on a table, and estimate how well it will do on new \
             rows.\"\"\"\n\n{}import numpy as np\nimport pandas as pd",
            self.standard_imports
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

fn strings<'a>(texts: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    texts.into_iter().map(|text| python::string(text)).collect()
}
