//! The record of which tasks one widget wants and which outcomes it has.

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::{BASE_BYTES, FileSizes};

/// Outcomes that are no longer asked for are kept up to this many encoded bytes, the latest first,
/// so that going back to a scene or a setting costs no work.
const SPARE_BYTES: usize = 4 << 20;
/// What an entry costs besides its task and its outcome.
const ENTRY_BYTES: usize = 500;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Want {
    Now,
    OnDemand,
    IfKnown,
}

/// A task that is waiting for a worker. Its id is never reused, so a late outcome cannot be
/// mistaken for another task's.
#[derive(Debug, Clone)]
pub struct PendingTask {
    pub id: u32,
    pub task: Rc<[u8]>,
    pub seconds: f64,
    /// The peak of its worker, and the part of it that threads hold once. Both count the files.
    pub bytes: f64,
    pub shared_bytes: f64,
}

struct Entry {
    task: PendingTask,
    outcome: Option<Rc<dyn Any>>,
    bytes: usize,
    /// The last pass that asked for it.
    pass: u32,
    on_demand: bool,
}

#[derive(Default)]
struct State {
    entries: HashMap<Rc<[u8]>, Entry>,
    /// Delivered, but not yet decoded: only the asker knows an outcome's type.
    inbox: HashMap<u32, Vec<u8>>,
    next_id: u32,
    pass: u32,
    pending: Vec<PendingTask>,
    seconds_done: f64,
    released: bool,
    held: bool,
    files: FileSizes,
    /// How many times the new rows have changed.
    new_rows: u32,
    /// What the pass has worked out once for all of its scenes.
    shared: Option<Rc<dyn Any>>,
}

#[derive(Default)]
pub struct TaskCache(RefCell<State>);

impl TaskCache {
    /// Starts a pass over the code that asks for tasks.
    pub fn begin(&mut self) {
        let state = self.0.get_mut();
        state.pass += 1;
        state.pending.clear();
        state.seconds_done = 0.0;
        state.held = false;
        state.shared = None;
    }

    /// Forgets what the pass did not ask for, but for a few outcomes. A run's are all kept until
    /// another run begins, so that going back to its settings restores its result.
    pub fn sweep(&mut self) {
        let state = self.0.get_mut();
        let is_kept =
            |entry: &Entry| entry.pass == state.pass || entry.on_demand && !state.released;
        state.entries.retain(|_, entry| entry.pass == state.pass || entry.outcome.is_some());
        let spare = state.entries.values().filter(|entry| !is_kept(entry));
        let mut sizes: Vec<(u32, usize)> = spare.map(|entry| (entry.pass, entry.bytes)).collect();
        ml::stats::sort_by_value(&mut sizes, |&(pass, _)| pass.into());
        let mut total = 0;
        let overflows = |&(_, bytes): &(u32, usize)| {
            total += bytes;
            total > SPARE_BYTES
        };
        if let Some((too_old, _)) = sizes.into_iter().rev().find(overflows) {
            state.entries.retain(|_, entry| entry.pass > too_old || is_kept(entry));
        }
        state.inbox.clear();
    }

    /// Lets on-demand tasks run, or holds them again.
    pub fn release(&mut self, released: bool) {
        self.0.get_mut().released = released;
    }

    pub(crate) fn released(&self) -> bool {
        self.0.borrow().released
    }

    pub fn set_files(&mut self, files: FileSizes) {
        self.0.get_mut().files = files;
    }

    pub fn files(&self) -> FileSizes {
        self.0.borrow().files
    }

    pub fn change_new_rows(&mut self) {
        self.0.get_mut().new_rows += 1;
    }

    pub(super) fn new_rows(&self) -> u32 {
        self.0.borrow().new_rows
    }

    pub fn deliver(&mut self, id: u32, outcome: Vec<u8>) {
        self.0.get_mut().inbox.insert(id, outcome);
    }

    /// What the pass asked for and did not get, in the order asked.
    pub fn pending(&self) -> Vec<PendingTask> {
        self.0.borrow().pending.clone()
    }

    /// Whether the pass wanted on-demand work that has not been released.
    pub fn held(&self) -> bool {
        self.0.borrow().held
    }

    /// The declared seconds of what the pass has asked for so far: done, then pending.
    pub fn seconds(&self) -> (f64, f64) {
        let state = self.0.borrow();
        (state.seconds_done, state.pending.iter().map(|task| task.seconds).sum())
    }

    pub(super) fn shared(&self, make: &dyn Fn() -> Rc<dyn Any>) -> Rc<dyn Any> {
        let known = self.0.borrow().shared.clone();
        let value = known.unwrap_or_else(make);
        self.0.borrow_mut().shared.insert(value).clone()
    }

    pub(super) fn look_up(
        &self,
        task: Vec<u8>,
        want: Want,
        size: &dyn Fn() -> [f64; 3],
        decode: &dyn Fn(&[u8]) -> Rc<dyn Any>,
    ) -> Option<Rc<dyn Any>> {
        let state = &mut *self.0.borrow_mut();
        let starts = want == Want::Now || (want == Want::OnDemand && state.released);
        if starts && !state.entries.contains_key(task.as_slice()) {
            let ([seconds, bytes, shared_bytes], files) = (size(), state.files.total());
            let pending = PendingTask {
                id: state.next_id,
                task: task.as_slice().into(),
                seconds,
                bytes: BASE_BYTES + files + bytes,
                shared_bytes: files + shared_bytes,
            };
            state.next_id += 1;
            state.entries.insert(
                pending.task.clone(),
                Entry {
                    task: pending,
                    outcome: None,
                    bytes: 0,
                    pass: 0,
                    on_demand: want == Want::OnDemand,
                },
            );
        }
        let outcome = state.entries.get_mut(task.as_slice()).and_then(|entry| {
            if let Some(bytes) = state.inbox.remove(&entry.task.id) {
                entry.outcome = Some(decode(&bytes));
                entry.bytes = ENTRY_BYTES + task.len() + bytes.len();
            }
            if entry.pass != state.pass && (starts || entry.outcome.is_some()) {
                entry.pass = state.pass;
                match entry.outcome {
                    Some(_) => state.seconds_done += entry.task.seconds,
                    None => state.pending.push(entry.task.clone()),
                }
            }
            entry.outcome.clone()
        });
        state.held |= want == Want::OnDemand && !starts && outcome.is_none();
        outcome
    }
}
