use serde::Serialize;
use serde::de::DeserializeOwned;

use super::WorkerCache;

/// What any task may use without declaring it.
pub const BASE_BYTES: f64 = 1e6;
/// Settings whose tasks need more are refused. The page needs the rest of 1 GB.
pub const MAX_WORKER_BYTES: f64 = 8e8;

/// Says why, if a worker would need too much.
pub fn memory_excess(bytes: f64) -> Option<String> {
    let [needed, limit] = [bytes, MAX_WORKER_BYTES].map(|bytes| text::whole((bytes / 1e6).ceil()));
    (bytes > MAX_WORKER_BYTES).then(|| {
        format!("needs about {needed} MB of memory, and the limit in a web page is {limit} MB")
    })
}

/// A pure function call as data. Equal tasks have equal outcomes, so a task holds only what its
/// outcome depends on: whatever is left out can change without the work being done again.
pub trait Task: Serialize + DeserializeOwned {
    /// Tells task types apart on the way to a worker.
    const KIND: &'static str;
    /// Such a task is run again when the new rows change. All other outcomes are kept.
    const READS_NEW_ROWS: bool = false;
    type Outcome: Serialize + DeserializeOwned + 'static;

    fn run(&self, cache: &WorkerCache) -> Self::Outcome;

    /// Rough seconds on one core, for batching and progress.
    fn seconds(&self) -> f64;

    /// An upper bound of the memory of a worker that runs only tasks like this one, with what its
    /// cache holds. The user's files and [`BASE_BYTES`] are added to it.
    fn bytes(&self) -> f64;

    /// The part of [`Self::bytes`] that threads hold once: the user's parsed table.
    fn shared_bytes(&self) -> f64 {
        0.0
    }
}

/// Runs encoded tasks of one type.
#[derive(Clone, Copy)]
pub struct Runner {
    pub kind: &'static str,
    run: fn(&[u8], &WorkerCache) -> Vec<u8>,
}

impl Runner {
    pub const fn of<T: Task>() -> Self {
        Self { kind: T::KIND, run: |body, cache| encode(&decode::<T>(body).run(cache)) }
    }
}

/// Runs an encoded task with whichever runner knows its type.
pub fn perform<'a>(
    task: &[u8],
    runners: impl IntoIterator<Item = &'a Runner>,
    cache: &WorkerCache,
) -> Vec<u8> {
    let (kind, body) =
        postcard::take_from_bytes::<&str>(task).expect("a task starts with its kind");
    let runner = runners.into_iter().find(|runner| runner.kind == kind);
    (runner.unwrap_or_else(|| panic!("no experiment lists the task \"{kind}\"")).run)(body, cache)
}

/// `new_rows` counts the changes of the new rows. It comes last, where a worker does not read it.
pub(super) fn encode_task<T: Task>(task: &T, new_rows: u32) -> Vec<u8> {
    let mut bytes = encode(&(T::KIND, task));
    if T::READS_NEW_ROWS {
        bytes.extend(new_rows.to_le_bytes());
    }
    bytes
}

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("tasks and outcomes are plain data")
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("both ends are built from the same source")
}
