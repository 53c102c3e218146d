//! Checked values for all of an experiment's settings.

use crate::error::{Error, Result};
use serde_json::Value as Json;

use crate::setting::{Kind, Range, Setting};
use crate::setting_type::SettingType;

/// Every value is held as a list of words in their standard spelling; an unset one is empty.
#[derive(Debug, Clone)]
pub struct SettingValues(Vec<(Setting, Vec<String>)>);

impl FromIterator<(Setting, Vec<String>)> for SettingValues {
    fn from_iter<I: IntoIterator<Item = (Setting, Vec<String>)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl SettingValues {
    /// These settings, followed by the others.
    pub fn chain(mut self, others: Self) -> Self {
        self.0.extend(others.0);
        self
    }

    /// Values may be text, as in attributes and URLs, or JSON's own types. Null means the default.
    pub fn parse(declared: Vec<Setting>, given: &[(String, Json)]) -> Result<Self> {
        let names: Vec<&str> = declared.iter().map(|setting| setting.name).collect();
        if let Some((name, _)) = given.iter().find(|(name, _)| !names.contains(&name.as_str())) {
            let known = text::list(&names, "and");
            return Err(Error::setting(name, format!("is not a setting here. There are {known}")));
        }
        let parsed = declared.into_iter().map(|setting| {
            let value =
                given.iter().rfind(|(name, value)| name == setting.name && !value.is_null());
            let words = setting.read(value.map_or(&setting.default.into(), |(_, value)| value))?;
            Ok((setting, words))
        });
        parsed.collect()
    }

    /// Each setting with its value as text that [`Self::parse`] reads back unchanged.
    pub fn texts(&self) -> Vec<(&'static str, String)> {
        let format = |setting: &Setting, words: &[String]| {
            let needs_quotes = |word: &String| word.contains([',', '[']) || word.trim() != word;
            match setting.kind {
                Kind::Names if words.iter().any(needs_quotes) => {
                    serde_json::Value::from(words).to_string()
                }
                _ => words.join(","),
            }
        };
        self.0.iter().map(|(setting, words)| (setting.name, format(setting, words))).collect()
    }

    /// The texts of the settings that differ from their defaults.
    pub fn changes(&self) -> Vec<(&'static str, String)> {
        let differs = |(setting, words): &(Setting, Vec<String>)| {
            setting.read(&setting.default.into()).is_ok_and(|default| default != *words)
        };
        self.0
            .iter()
            .zip(self.texts())
            .filter(|(entry, _)| differs(entry))
            .map(|(_, text)| text)
            .collect()
    }

    /// For [`settings!`](crate::settings), which reads each field by its own name.
    #[doc(hidden)]
    pub fn field<T: SettingType>(&self, name: &str) -> T {
        T::from_words(self.words(name))
            .unwrap_or_else(|| panic!("the type of \"{name}\" does not suit its declaration"))
    }

    pub fn words(&self, name: &str) -> &[String] {
        &self.entry(name).1
    }

    pub(super) fn kind(&self, name: &str) -> &Kind {
        &self.entry(name).0.kind
    }

    fn entry(&self, name: &str) -> &(Setting, Vec<String>) {
        let entry = self.0.iter().find(|(setting, _)| setting.name == name);
        entry.unwrap_or_else(|| panic!("\"{name}\" was not declared"))
    }
}

impl Setting {
    /// What the setting accepts, in words.
    pub fn allowed(&self) -> String {
        let values = |options: &[(&str, &str)], last_word| {
            text::list(&options.iter().map(|option| option.0).collect::<Vec<_>>(), last_word)
        };
        match &self.kind {
            Kind::Number { range } | Kind::Seed { range } | Kind::Step { range } => {
                format!("a {}", range.describe("number"))
            }
            Kind::Numbers { range, most } => {
                format!("a list of up to {most} {}", range.describe("numbers"))
            }
            Kind::Choice { options } => values(options, "or"),
            Kind::Choices { options } => format!("a list drawn from {}", values(options, "and")),
            Kind::Toggle => "true or false".into(),
            Kind::Name => "a name".into(),
            Kind::Names => "a list of names".into(),
            Kind::Space => "a search space in JSON".into(),
        }
    }

    fn read(&self, value: &Json) -> Result<Vec<String>> {
        let typed = as_text(value);
        self.standardise(value, &typed).ok_or_else(|| {
            let shown: String = typed.chars().take(60).collect();
            Error::setting(self.name, format!("must be {}, not \"{shown}\"", self.allowed()))
        })
    }

    fn standardise(&self, value: &Json, typed: &str) -> Option<Vec<String>> {
        let is_toggle = matches!(self.kind, Kind::Toggle);
        if !is_toggle && (typed.trim().is_empty() || typed == "[]") {
            return self.default.is_empty().then(Vec::new);
        }
        let option = |options: &[(&str, &str)], word: &str| {
            let found = options.iter().find(|option| option.0.eq_ignore_ascii_case(word.trim()));
            found.map(|option| option.0.to_string())
        };
        let one = |word: Option<String>| word.map(|word| vec![word]);
        match &self.kind {
            Kind::Number { range } | Kind::Seed { range } | Kind::Step { range } => {
                one(range.read(typed))
            }
            Kind::Numbers { range, most } => {
                let words = items(value, &[',', ' ']);
                let numbers = words.iter().map(|word| range.read(word));
                (1..=*most).contains(&words.len()).then(|| numbers.collect())?
            }
            Kind::Choice { options } => one(option(options, typed)),
            Kind::Choices { options } => {
                let words = items(value, &[',', ' ']);
                (!words.is_empty())
                    .then(|| words.iter().map(|word| option(options, word)).collect())?
            }
            // An attribute without a value is on, as in HTML.
            Kind::Toggle => match typed.trim().to_ascii_lowercase().as_str() {
                "" | "true" | "on" | "yes" | "1" => one(Some("true".into())),
                "false" | "off" | "no" | "0" => one(Some("false".into())),
                _ => None,
            },
            Kind::Name => one((!value.is_array() && !value.is_object()).then(|| typed.into())),
            Kind::Names => (!value.is_object()).then(|| items(value, &[','])),
            Kind::Space => one(Some(typed.into())),
        }
    }
}

impl Range {
    fn describe(&self, noun: &str) -> String {
        let (kind, format) = if self.whole {
            ("whole ", text::whole as fn(f64) -> String)
        } else {
            ("", text::short as _)
        };
        format!("{kind}{noun} from {} to {}", format(self.min), format(self.max))
    }

    fn read(&self, word: &str) -> Option<String> {
        let number = word.trim().parse::<f64>().ok()?;
        let fits =
            (self.min..=self.max).contains(&number) && (!self.whole || number.fract() == 0.0);
        // Adding zero turns −0 into 0.
        fits.then(|| (number + 0.0).to_string())
    }
}

fn as_text(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// The items of a JSON list, of a JSON list written as text, or of plain separated text.
fn items(value: &Json, separators: &[char]) -> Vec<String> {
    let typed = as_text(value);
    match serde_json::from_str(&typed) {
        Ok(Json::Array(items)) => items.iter().map(as_text).collect(),
        _ => typed
            .split(separators)
            .map(str::trim)
            .filter(|word| !word.is_empty())
            .map(String::from)
            .collect(),
    }
}
