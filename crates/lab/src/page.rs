//! A view as the shell needs it: words and outlines at once, and the bulky parts on request.

use chart::{Figure, Input, Plot, Theme, Width};
use serde::Serialize;
use tsify::Tsify;

use super::export::Records;
use super::predict::{self, Prompt};
use super::{
    Experiment, Hint, Note, PredictSettings, Preset, Setting, SettingValues, Stat, Table,
    TypedSettings, View,
};

/// An experiment as it is declared.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct About {
    pub name: &'static str,
    pub title: &'static str,
    pub settings: Vec<Setting>,
    pub presets: &'static [Preset],
    pub reads_file: bool,
}

impl From<&Experiment> for About {
    fn from(experiment: &Experiment) -> Self {
        let Experiment { name, title, presets, reads_file, .. } = *experiment;
        Self { name, title, settings: experiment.all_settings(), presets, reads_file }
    }
}

#[derive(Debug, Serialize, Tsify)]
pub struct Page {
    pub stats: Vec<Stat>,
    pub takeaway: String,
    pub figures: Vec<FigureHead>,
    pub notes: Vec<Note>,
    pub tables: Vec<TableHead>,
    pub hints: Vec<Hint>,
    /// Present while a guess is awaited.
    pub prompt: Option<Prompt>,
    /// Whether a guess has been revealed.
    pub guessed: bool,
}

#[derive(Debug, Serialize, Tsify)]
pub struct FigureHead {
    pub id: &'static str,
    pub title: String,
    pub summary: String,
    pub width: Width,
    pub height: u32,
    /// The number that dragging sets.
    pub drags: Option<&'static str>,
    /// The list that a click adds to.
    pub appends: Option<&'static str>,
    /// Changes when the figure does.
    pub revision: u32,
}

#[derive(Debug, Serialize, Tsify)]
pub struct TableHead {
    pub name: &'static str,
    pub title: String,
    pub open: bool,
}

/// A finished run, for a program.
#[derive(Debug, Serialize, Tsify)]
pub struct Findings {
    pub tables: Vec<Records>,
    pub stats: Vec<Stat>,
    pub takeaway: String,
    pub notes: Vec<Note>,
}

impl From<&View> for Findings {
    fn from(view: &View) -> Self {
        Self {
            tables: view.tables.iter().map(Table::records).collect(),
            stats: view.stats.clone(),
            takeaway: view.takeaway.clone(),
            notes: view.notes.clone(),
        }
    }
}

struct Shown {
    figure: Figure,
    revision: u32,
    /// As last laid out.
    plot: Option<Plot>,
}

/// What a widget has on show, which can lag behind its session's latest view.
#[derive(Default)]
pub struct Display {
    figures: Vec<Shown>,
    tables: Vec<Table>,
    prompt: Option<Prompt>,
    revisions: u32,
}

impl Display {
    pub fn show(&mut self, mut view: View, settings: &SettingValues) -> Page {
        let asked = view.question.is_some() && PredictSettings::from_values(settings).predict;
        self.prompt = predict::apply(&mut view, settings);
        self.revisions += 1;

        let mut before = std::mem::take(&mut self.figures);
        for figure in view.figures {
            self.figures.push(match before.iter().position(|shown| shown.figure == figure) {
                Some(unchanged) => before.swap_remove(unchanged),
                None => Shown { figure, revision: self.revisions, plot: None },
            });
        }
        self.tables = view.tables;
        let head = |table: &Table| TableHead {
            name: table.name,
            title: table.title.clone(),
            open: view.open_tables.contains(&table.name),
        };
        Page {
            stats: view.stats,
            takeaway: view.takeaway,
            figures: self.figures.iter().map(Shown::head).collect(),
            notes: view.notes,
            tables: self.tables.iter().map(head).collect(),
            hints: view.hints,
            prompt: self.prompt.clone(),
            guessed: asked && self.prompt.is_none(),
        }
    }

    pub fn table(&self, name: &str) -> Option<&Table> {
        self.tables.iter().find(|table| table.name == name)
    }

    pub fn figure(&self, id: &str) -> Option<&Figure> {
        self.shown(id).map(|shown| &shown.figure)
    }

    pub fn plot(&self, id: &str) -> Option<&Plot> {
        self.shown(id)?.plot.as_ref()
    }

    pub fn lay_out(&mut self, id: &str, width: f64, height: f64, theme: &Theme) -> Option<&Plot> {
        let shown = self.figures.iter_mut().find(|shown| shown.figure.id == id)?;
        Some(shown.plot.insert(Plot::new(&shown.figure, width, height, theme)))
    }

    /// The `guess` setting after a stroke through this position. Strokes add up between views.
    pub fn sketch(&mut self, x: f64, y: f64) -> Option<String> {
        let [x, y] = self.plot(self.prompt.as_ref()?.figure)?.value_at(x, y);
        let prompt = self.prompt.as_mut()?;
        let guess = prompt.guess_at(x, y);
        prompt.values = guess.split(',').filter_map(|word| word.parse().ok()).collect::<Vec<_>>();
        Some(guess)
    }

    fn shown(&self, id: &str) -> Option<&Shown> {
        self.figures.iter().find(|shown| shown.figure.id == id)
    }
}

impl Shown {
    fn head(&self) -> FigureHead {
        let Figure { id, width, height, .. } = self.figure;
        let (drags, appends) = match self.figure.input {
            Some(Input::Drag(setting)) => (Some(setting), None),
            Some(Input::Append(setting)) => (None, Some(setting)),
            None => (None, None),
        };
        let (title, summary) = (self.figure.title.clone(), self.figure.summary.clone());
        FigureHead { id, title, summary, width, height, drags, appends, revision: self.revision }
    }
}
