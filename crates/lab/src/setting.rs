//! A setting is declared once; its control, its validation and its reference entry follow from that.

use serde::Serialize;
use tsify::Tsify;

use crate::choice::Choice;
use crate::setting_type::SettingType;

/// Leaves room below 2³² for the repetition that is added to a seed.
const MAX_SEED: f64 = 4e9;

/// The numbers that a setting allows, and the part of them that its slider covers.
#[derive(Debug, Clone, Copy, Serialize, Tsify)]
pub struct Range {
    pub min: f64,
    pub max: f64,
    pub whole: bool,
    pub slider: (f64, f64),
    /// The slider's step; on a log slider, the smallest one.
    pub step: f64,
    pub log: bool,
}

impl Range {
    pub const fn whole(min: usize, max: usize) -> Self {
        Self { whole: true, ..Self::real(min as f64, max as f64, 1.0) }
    }

    pub const fn real(min: f64, max: f64, step: f64) -> Self {
        Self { min, max, whole: false, slider: (min, max), step, log: false }
    }

    pub const fn slider(mut self, low: f64, high: f64) -> Self {
        self.slider = (low, high);
        self
    }

    pub const fn log(mut self) -> Self {
        self.log = true;
        self
    }

    /// The nearest allowed multiple of the step; on a log scale, with two significant digits.
    pub fn snap(&self, value: f64) -> f64 {
        let rounded =
            |value: f64, digits: usize| format!("{value:.digits$e}").parse().unwrap_or(value);
        let coarse = if self.log { rounded(value, 1) } else { value };
        // Adding zero turns −0 into 0.
        rounded((coarse / self.step).round() * self.step, 11).min(self.max).max(self.min) + 0.0
    }
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Kind {
    /// A slider with a number field.
    Number {
        range: Range,
    },
    /// A number field with a "new seed" button.
    Seed {
        range: Range,
    },
    /// The step of a scene, which has its own controls.
    Step {
        range: Range,
    },
    Numbers {
        range: Range,
        most: usize,
    },
    /// One of these values, each with its label.
    Choice {
        options: Vec<(&'static str, &'static str)>,
    },
    Choices {
        options: Vec<(&'static str, &'static str)>,
    },
    Toggle,
    /// A name from the user's data. The view offers the options and checks the value.
    Name,
    Names,
    /// A search space as JSON. The view lists the parameters and checks the value.
    Space,
}

impl Kind {
    pub fn range(&self) -> Option<Range> {
        match *self {
            Self::Number { range }
            | Self::Seed { range }
            | Self::Step { range }
            | Self::Numbers { range, .. } => Some(range),
            _ => None,
        }
    }
}

/// Where a setting's control goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Place {
    Main,
    /// Behind "More settings".
    More,
    Nowhere,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Setting {
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    /// As it would be typed. An empty default makes the setting optional.
    pub default: &'static str,
    pub place: Place,
    /// The control is shown only while that setting has one of these values.
    pub only_with: Option<(&'static str, Vec<&'static str>)>,
    /// Settings that the reader's changing this one unsets, because they would no longer fit.
    pub resets: &'static [&'static str],
    /// It describes the reader's table, so a preset leaves it alone and a new file may unset it.
    pub about_table: bool,
    /// It chooses the table that stands in while there is no file.
    pub chooses_table: bool,
    /// It names columns, and so suits any table that has them.
    pub names_columns: bool,
}

impl Setting {
    /// The name, and the options of a choice, come from the field in [`Self::for_field`].
    pub fn new(label: &'static str, kind: Kind, default: &'static str) -> Self {
        Self {
            name: "",
            label,
            help: "",
            kind,
            default,
            place: Place::Main,
            only_with: None,
            resets: &[],
            about_table: false,
            chooses_table: false,
            names_columns: false,
        }
    }

    pub fn number(label: &'static str, range: Range, default: &'static str) -> Self {
        Self::new(label, Kind::Number { range }, default)
    }

    pub fn numbers(label: &'static str, range: Range, most: usize, default: &'static str) -> Self {
        Self::new(label, Kind::Numbers { range, most }, default)
    }

    /// The default is the first option, or unset if the field is an `Option`.
    pub fn choice(label: &'static str) -> Self {
        Self::new(label, Kind::Choice { options: Vec::new() }, "")
    }

    pub fn choices(label: &'static str, default: &'static str) -> Self {
        Self::new(label, Kind::Choices { options: Vec::new() }, default)
    }

    pub fn toggle(label: &'static str, default: bool) -> Self {
        Self::new(label, Kind::Toggle, if default { "true" } else { "false" })
    }

    pub fn step(label: &'static str) -> Self {
        Self::new(label, Kind::Step { range: Range::whole(0, 10_000) }, "").help(
            "The step of the scene: on a stage the first if not given, and on a sheet the last.",
        )
    }

    pub fn seed() -> Self {
        let range = Range { whole: true, ..Range::real(0.0, MAX_SEED, 1.0) };
        Self::new("Seed", Kind::Seed { range }, "0")
            .help("The same seed gives the same numbers, here and in Python.")
            .more()
    }

    /// Completes the declaration with what follows from its field's name and type.
    pub fn for_field<T: SettingType>(mut self, name: &'static str) -> Self {
        if let Kind::Choice { options } | Kind::Choices { options } = &mut self.kind {
            *options = T::options();
            if self.default.is_empty() && !T::OPTIONAL {
                self.default = options.first().expect("the field of a choice is a `Choice`").0;
            }
        }
        Self { name, ..self }
    }

    pub fn help(mut self, help: &'static str) -> Self {
        self.help = help;
        self
    }

    pub fn default(mut self, default: &'static str) -> Self {
        self.default = default;
        self
    }

    pub fn place(mut self, place: Place) -> Self {
        self.place = place;
        self
    }

    pub fn more(self) -> Self {
        self.place(Place::More)
    }

    pub fn only_with(self, setting: &'static str, values: &[impl Choice]) -> Self {
        let words = values.iter().map(|value| value.word()).collect();
        Self { only_with: Some((setting, words)), ..self }
    }

    pub fn about_table(mut self) -> Self {
        self.about_table = true;
        self.names_columns = matches!(self.kind, Kind::Name | Kind::Names);
        self
    }

    /// For a name that holds only in the table for which it was chosen, as a sheet's does.
    pub fn for_one_table(self) -> Self {
        Self { names_columns: false, ..self.about_table() }
    }

    pub fn chooses_table(self) -> Self {
        Self { chooses_table: true, ..self.about_table() }
    }

    pub fn resets(mut self, resets: &'static [&'static str]) -> Self {
        self.resets = resets;
        self
    }
}
