//! How a view or a scene asks for tasks.

use std::rc::Rc;

use super::task::{decode, encode_task};
use super::task_cache::Want;
use super::{FileSizes, Task, TaskCache};

/// The means to get tasks done.
#[derive(Clone, Copy)]
pub struct Jobs<'a> {
    cache: &'a TaskCache,
    want: Want,
}

impl<'a> Jobs<'a> {
    /// Notes each task in the cache, for workers to run.
    pub fn queued(cache: &'a TaskCache) -> Self {
        Self { cache, want: Want::Now }
    }

    /// The same jobs, held back until the user presses Run.
    pub fn on_demand(self) -> Self {
        Self { want: Want::OnDemand, ..self }
    }

    /// Whether on-demand work is still waiting for the user to press Run.
    pub fn awaits_run(self) -> bool {
        !self.cache.released()
    }

    /// Whether the workers hold a table of the user's.
    pub fn has_table(self) -> bool {
        self.files().table.is_some()
    }

    pub fn files(self) -> FileSizes {
        self.cache.files()
    }

    /// The task's outcome, or `None` while it is pending. Tasks start in the order asked.
    pub fn ask<T: Task>(self, task: &T) -> Option<Rc<T::Outcome>> {
        let size = || [task.seconds(), task.bytes(), task.shared_bytes()];
        let decoded = |bytes: &[u8]| Rc::new(decode::<T::Outcome>(bytes)) as _;
        let encoded = encode_task(task, self.cache.new_rows());
        self.cache.look_up(encoded, self.want, &size, &decoded)?.downcast().ok()
    }

    /// The outcome if an earlier view had it computed; never starts work.
    pub fn peek<T: Task>(self, task: &T) -> Option<Rc<T::Outcome>> {
        Self { want: Want::IfKnown, ..self }.ask(task)
    }

    /// Asks for all of the tasks, and gives the outcomes that have arrived, in task order.
    pub fn gather<T: Task>(self, tasks: impl IntoIterator<Item = T>) -> Vec<Rc<T::Outcome>> {
        tasks.into_iter().filter_map(|task| self.ask(&task)).collect()
    }

    /// What `make` gives, worked out once in a pass however many scenes want it. An experiment
    /// may share one value, and its scenes must then have no settings of their own.
    pub fn shared<T: 'static>(self, make: impl Fn() -> T) -> Rc<T> {
        self.cache.shared(&|| Rc::new(make())).downcast().expect("a pass shares one value")
    }
}
