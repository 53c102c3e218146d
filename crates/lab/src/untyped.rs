//! Settings that are declared and read by name, for experiments without a settings struct.

use ml::Result;

use crate::tasks::Jobs;
use crate::{AnyHandlers, Kind, Range, Setting, SettingValues, View};

type Text = &'static str;

pub struct Handlers {
    pub settings: fn() -> Vec<Setting>,
    pub view: fn(&SettingValues, Jobs) -> Result<View>,
    pub python: fn(&SettingValues, Jobs) -> Result<String>,
}

impl AnyHandlers for Handlers {
    fn settings(&self) -> Vec<Setting> {
        (self.settings)()
    }

    fn view(&self, values: &SettingValues, jobs: Jobs) -> Result<View> {
        (self.view)(values, jobs)
    }

    fn python(&self, values: &SettingValues, jobs: Jobs) -> Result<String> {
        (self.python)(values, jobs)
    }
}

pub fn new(name: Text, label: Text, kind: Kind, default: Text) -> Setting {
    Setting { name, ..Setting::new(label, kind, default) }
}

pub fn number(name: Text, label: Text, range: Range, default: Text) -> Setting {
    new(name, label, Kind::Number { range }, default)
}

pub fn numbers(name: Text, label: Text, range: Range, most: usize, default: Text) -> Setting {
    new(name, label, Kind::Numbers { range, most }, default)
}

pub fn choice(name: Text, label: Text, options: &[(Text, Text)]) -> Setting {
    new(name, label, Kind::Choice { options: options.to_vec() }, options[0].0)
}

pub fn choices(name: Text, label: Text, options: &[(Text, Text)], default: Text) -> Setting {
    new(name, label, Kind::Choices { options: options.to_vec() }, default)
}

pub fn toggle(name: Text, label: Text, default: bool) -> Setting {
    Setting { name, ..Setting::toggle(label, default) }
}

impl Setting {
    pub fn named(self, name: Text) -> Self {
        Self { name, ..self }
    }

    pub fn only_with_words(self, setting: Text, words: &[Text]) -> Self {
        Self { only_with: Some((setting, words.to_vec())), ..self }
    }
}

impl crate::TypedSettings for SettingValues {
    fn declarations() -> Vec<Setting> {
        Vec::new()
    }

    fn from_values(values: &SettingValues) -> Self {
        values.clone()
    }

    fn to_values(&self) -> SettingValues {
        self.clone()
    }
}
