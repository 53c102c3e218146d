//! Runs a lesson on the author's table, in place of its simulated rows.

mod fits;
mod plane;
mod python;
mod table;

use lab::tasks::{Jobs, Runner};
use lab::{
    Error, Hint, Result, SceneView, Setting, SettingValues, Step, TypedSettings, View, Work,
};

use self::fits::TableFits;
use self::plane::DrawRows;
pub use self::plane::Plane;
pub use self::python::MODEL_SELECTION;
pub use self::table::{
    OwnTable, SET_ASIDE, default_learner, guess_floor, model, new_data, score_name, truth_name,
};
use crate::learners::LearnerChoice;
use crate::user_table::{self, DescribeNewRows, DescribeTask, LoadedTable, Refusal, TableSettings};

/// What a lesson on a table asks for, besides its own tasks.
pub const TASKS: &[Runner] = &[
    Runner::of::<DescribeTask>(),
    Runner::of::<DescribeNewRows>(),
    Runner::of::<DrawRows>(),
    Runner::of::<TableFits>(),
];

/// The table's settings that a lesson lacks: it has no bundled table, and its folds ignore time.
const WORKBENCH_ONLY: [&str; 2] = [TableSettings::sample, TableSettings::order];
const READING: &str = "Reading the table…";

/// The settings of an experiment that can take a table.
pub trait Lesson: TypedSettings {
    /// Those that only its simulated rows use.
    const SIMULATED: &'static [&'static str];
    /// Those whose controls are shown only with a table, or once they are given.
    const QUIET: &'static [&'static str];

    fn learner(&self) -> Option<LearnerChoice>;

    /// If it sets test rows aside before all else, the seed that picks them.
    fn set_aside_seed(&self) -> Option<u32> {
        None
    }
}

/// A lesson's own settings, and those that read a table.
pub struct Scenario<S> {
    own: S,
    request: Request,
}

/// Apart from [`Scenario`], so that its code is not repeated for each lesson.
struct Request {
    table: TableSettings,
    changed: Vec<&'static str>,
    simulated: &'static [&'static str],
    quiet: &'static [&'static str],
    learner: Option<LearnerChoice>,
    set_aside_seed: Option<u32>,
}

enum Status {
    Reading,
    Refused(Refusal),
    /// With no table, the rows are simulated.
    Ready(Option<Box<OwnTable>>),
}

/// Makes a scene's view of a function that also takes the table.
macro_rules! on_table {
    ($view:path) => {
        |scenario, step, jobs| Scenario::scene(scenario, step, jobs, $view)
    };
}
pub(crate) use on_table;

/// Makes a lesson's [`lab::Handlers`] of a `view` and a `python` that also take the table.
macro_rules! handlers {
    ($view:path, $scenes:path, $python:path) => {
        lab::Handlers::<$crate::experiments::parts::scenario::Scenario<_>> {
            view: |scenario, jobs| scenario.view(jobs, $view),
            scenes: $scenes,
            python: |scenario, jobs| scenario.python(jobs, $python),
        }
    };
}
pub(crate) use handlers;

fn table_declarations() -> Vec<Setting> {
    let mut all = TableSettings::declarations();
    all.retain(|setting| !WORKBENCH_ONLY.contains(&setting.name));
    all
}

impl<S: Lesson> TypedSettings for Scenario<S> {
    fn declarations() -> Vec<Setting> {
        [S::declarations(), table_declarations()].concat()
    }

    fn from_values(values: &SettingValues) -> Self {
        let own = S::from_values(values);
        let (table, changed) = table_settings(values);
        let (learner, set_aside_seed) = (own.learner(), own.set_aside_seed());
        let (simulated, quiet) = (S::SIMULATED, S::QUIET);
        Self { own, request: Request { table, changed, simulated, quiet, learner, set_aside_seed } }
    }

    fn to_values(&self) -> SettingValues {
        self.own.to_values().chain(self.request.table.to_values())
    }
}

/// With the names of all settings that differ from their defaults.
fn table_settings(values: &SettingValues) -> (TableSettings, Vec<&'static str>) {
    let defaults =
        SettingValues::parse(TableSettings::declarations(), &[]).expect("the defaults are valid");
    let changed = values.changes().into_iter().map(|change| change.0).collect();
    (TableSettings::from_values(&values.clone().chain(defaults)), changed)
}

type SceneFn<S> = fn(&S, Option<&OwnTable>, Step, Jobs) -> Result<SceneView>;
type ViewFn<S, T> = fn(&S, Option<&OwnTable>, Jobs) -> Result<T>;

impl<S> Scenario<S> {
    pub fn scene(&self, step: Step, jobs: Jobs, scene: SceneFn<S>) -> Result<SceneView> {
        self.request.scene(jobs, &|table| scene(&self.own, table, step, jobs))
    }

    pub fn view(&self, jobs: Jobs, view: ViewFn<S, View>) -> Result<View> {
        self.request.view(jobs, &|table| view(&self.own, table, jobs))
    }

    pub fn python(&self, jobs: Jobs, python: ViewFn<S, String>) -> Result<String> {
        python(&self.own, self.request.finished(jobs)?.as_deref(), jobs)
    }
}

type OnTable<'a, T> = &'a dyn Fn(Option<&OwnTable>) -> Result<T>;

impl Request {
    fn scene(&self, jobs: Jobs, scene: OnTable<SceneView>) -> Result<SceneView> {
        match self.ask(jobs, &mut Vec::new()) {
            Status::Reading => Ok(SceneView::new(READING, [])),
            // The widget shows the message, as the reason why there is no result.
            Status::Refused(refusal) => Ok(SceneView::new("This cannot be run yet.", [])
                .buttons("Corrections", refusal.actions)),
            Status::Ready(table) => scene(table.as_deref()),
        }
    }

    fn view(&self, jobs: Jobs, view: OnTable<View>) -> Result<View> {
        let mut hints = Vec::new();
        let mut view = match self.ask(jobs, &mut hints) {
            Status::Reading => {
                View { takeaway: READING.into(), work: Work::Unknown, ..View::default() }
            }
            // In a widget, the reader needs the controls to put it right.
            Status::Refused(_) if jobs.awaits_run() => View::default(),
            Status::Refused(refusal) => return Err(refusal.error),
            Status::Ready(table) => {
                let mut view = view(table.as_deref())?;
                view.notes.extend(table.iter().flat_map(|table| table.notes()));
                view
            }
        };
        // The first hint on a setting is the one that counts.
        view.hints.splice(..0, hints);
        Ok(view)
    }

    fn finished(&self, jobs: Jobs) -> Result<Option<Box<OwnTable>>> {
        match self.ask(jobs, &mut Vec::new()) {
            Status::Reading => Err(Error::Data("The table is still being read.".into())),
            Status::Refused(refusal) => Err(refusal.error),
            Status::Ready(table) => Ok(table),
        }
    }

    fn ask(&self, jobs: Jobs, hints: &mut Vec<Hint>) -> Status {
        let (unused, problem): (Vec<&'static str>, _) = if jobs.has_table() {
            (self.simulated.into(), "is only for simulated rows, and here there is a table")
        } else {
            let names = table_declarations().into_iter().map(|setting| setting.name);
            (names.collect(), "is about a table, and there is none. Give one as \"src\"")
        };
        let quiet =
            self.quiet.iter().filter(|own| !jobs.has_table() && !self.changed.contains(own));
        hints
            .extend(unused.iter().chain(quiet).map(|name| Hint { hidden: true, ..Hint::on(name) }));
        if let Some(name) = unused.iter().find(|name| self.changed.contains(name)) {
            let refusal = Refusal::from(Error::setting(name, problem));
            return Status::Refused(refusal.action("Clear that setting", name, ""));
        }
        if !jobs.has_table() {
            return Status::Ready(None);
        }
        let preferred_task = table::preferred_task(self.learner);
        let Some(loaded) = LoadedTable::ask(&self.table, preferred_task, false, jobs) else {
            return Status::Reading;
        };
        hints.extend(user_table::hints(&loaded, &self.table));
        match OwnTable::ask(loaded, self, jobs) {
            Ok(None) => Status::Reading,
            Ok(Some(table)) => Status::Ready(Some(table.into())),
            Err(refusal) => Status::Refused(refusal),
        }
    }
}
