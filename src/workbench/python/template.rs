//! Fills in a Python template, keeping only the lines that one run needs.
//!
//! - `$name` gives the value.
//! - `$name{one}` gives the text if the name has a value, and `$name{one|other}` the other if not.
//! - `#if name` or `#if not name`, then perhaps `#else`, then `#end` do the same for whole lines.
//! - A line that imports moves to the top of the script.
//!
//! Values are never read as templates, so they may hold the user's text.

use crate::python_script::Script;

#[derive(Default)]
pub struct Variables(Vec<(&'static str, String)>);

impl Variables {
    pub fn set(&mut self, name: &'static str, value: &str) {
        self.0.push((name, value.into()));
    }

    /// Gives the name a value only if the condition holds.
    pub fn flag(&mut self, name: &'static str, condition: bool) {
        if condition {
            self.set(name, "");
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| *own == name).map(|(_, value)| value.as_str())
    }

    pub fn write(&self, script: &mut Script, template: &'static str) {
        let mut conditions = Vec::new();
        for line in template.lines() {
            if let Some(name) = line.strip_prefix("#if ") {
                let negated = name.strip_prefix("not ");
                conditions.push(self.has(negated.unwrap_or(name)) == negated.is_none());
            } else if line == "#else" || line == "#end" {
                let held = conditions.pop() == Some(true);
                conditions.extend((line == "#else").then_some(!held));
            } else if conditions.contains(&false) {
                continue;
            } else if line.starts_with("import ") || line.starts_with("from collections") {
                script.import_standard(line);
            } else if let Some(import) = line.strip_prefix("from ") {
                let import = self.fill(import);
                let (module, names) = import.split_once(" import ").expect("an import has names");
                names.split(", ").for_each(|name| _ = script.import(module, name));
            } else {
                script.line(&self.fill(line));
            }
        }
    }

    fn fill(&self, line: &str) -> String {
        let mut pieces = line.split('$');
        let mut filled = pieces.next().unwrap_or_default().to_string();
        for piece in pieces {
            let rest =
                piece.trim_start_matches(|own: char| own.is_ascii_alphanumeric() || own == '_');
            let value = self.get(&piece[..piece.len() - rest.len()]);
            let (text, rest) = match rest.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
                Some((texts, rest)) => {
                    let (with, without) = texts.split_once('|').unwrap_or((texts, ""));
                    (if value.is_some() { with } else { without }, rest)
                }
                None => (value.expect("a template names only known values"), rest),
            };
            filled += text;
            filled += rest;
        }
        filled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_needed_lines_are_kept_and_values_stay_text() {
        let mut values = Variables::default();
        values.set("name", "$other\n#end");
        values.flag("on", true);
        let template = "#if on\n#if off\nfrom a import unused\n#else\nf($name$on{, 1}$off{, 2|, 3})\n#end\n\
                        #end\n#if not on\nnever\n#end\nfrom b import c, d\n";
        let mut script = Script::default();
        values.write(&mut script, template);
        let text = script.finish();
        assert!(text.ends_with("pd\nfrom b import c, d\n\nf($other\n#end, 1, 3)\n"), "{text}");
    }
}
