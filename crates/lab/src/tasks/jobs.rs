use std::rc::Rc;

use super::task::{decode, encode_task};
use super::task_cache::Want;
use super::{FileSizes, Task, TaskCache, WorkerCache};

/// The means to get tasks done.
#[derive(Clone, Copy)]
pub struct Jobs<'a>(Mode<'a>);

#[derive(Clone, Copy)]
enum Mode<'a> {
    Here(&'a WorkerCache),
    Queued(&'a TaskCache, Want),
}

impl<'a> Jobs<'a> {
    /// Runs each task on the spot, so that nothing is ever pending.
    pub fn here(cache: &'a WorkerCache) -> Self {
        Self(Mode::Here(cache))
    }

    /// Notes each task in the cache, for workers to run.
    pub fn queued(cache: &'a TaskCache) -> Self {
        Self(Mode::Queued(cache, Want::Now))
    }

    /// The same jobs, held back until the user presses Run.
    pub fn on_demand(self) -> Self {
        self.wanting(Want::OnDemand)
    }

    /// Whether on-demand work is still waiting for the user to press Run.
    pub fn awaits_run(self) -> bool {
        matches!(self.0, Mode::Queued(cache, _) if !cache.released())
    }

    /// Whether the workers hold a table of the user's.
    pub fn has_table(self) -> bool {
        self.files().table.is_some()
    }

    pub fn files(self) -> FileSizes {
        match self.0 {
            Mode::Here(cache) => cache.files().sizes(),
            Mode::Queued(cache, _) => cache.files(),
        }
    }

    /// The task's outcome, or `None` while it is pending. Tasks start in the order asked.
    pub fn ask<T: Task>(self, task: &T) -> Option<Rc<T::Outcome>> {
        match self.0 {
            Mode::Here(cache) => Some(Rc::new(task.run(cache))),
            Mode::Queued(cache, want) => {
                let size = || [task.seconds(), task.bytes(), task.shared_bytes()];
                let decoded = |bytes: &[u8]| Rc::new(decode::<T::Outcome>(bytes)) as _;
                let encoded = encode_task(task, cache.new_rows());
                cache.look_up(encoded, want, &size, &decoded)?.downcast().ok()
            }
        }
    }

    /// The outcome if an earlier view had it computed; never starts work.
    pub fn peek<T: Task>(self, task: &T) -> Option<Rc<T::Outcome>> {
        match self.0 {
            Mode::Here(_) => None,
            Mode::Queued(..) => self.wanting(Want::IfKnown).ask(task),
        }
    }

    /// Asks for all of the tasks, and gives the outcomes that have arrived, in task order.
    pub fn gather<T: Task>(self, tasks: impl IntoIterator<Item = T>) -> Vec<Rc<T::Outcome>> {
        tasks.into_iter().filter_map(|task| self.ask(&task)).collect()
    }

    /// What `make` gives, worked out once in a pass however many scenes want it. An experiment
    /// may share one value, and its scenes must then have no settings of their own.
    pub fn shared<T: 'static>(self, make: impl Fn() -> T) -> Rc<T> {
        match self.0 {
            Mode::Here(_) => Rc::new(make()),
            Mode::Queued(cache, _) => {
                cache.shared(&|| Rc::new(make())).downcast().expect("a pass shares one value")
            }
        }
    }

    fn wanting(self, want: Want) -> Self {
        match self.0 {
            Mode::Here(_) => self,
            Mode::Queued(cache, _) => Self(Mode::Queued(cache, want)),
        }
    }
}
