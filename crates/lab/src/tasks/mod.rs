//! Work that can be handed to another thread, and the means to ask for it.
//!
//! Code that needs a result asks [`Jobs`] for a [`Task`] and carries on without it if it is not
//! there yet. Running that same code again once outcomes have arrived yields the next wave of
//! tasks and a fuller answer, so no result can depend on the order in which tasks finished.

mod jobs;
mod task;
mod task_cache;
mod user_files;
mod worker_cache;

pub use jobs::Jobs;
pub use task::{BASE_BYTES, MAX_WORKER_BYTES, Runner, Task, memory_excess, perform};
pub use task_cache::{PendingTask, TaskCache};
pub use user_files::{FileSizes, Sheet, UserFiles};
pub use worker_cache::{Store, WorkerCache};
