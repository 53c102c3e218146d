//! The record of which tasks one widget wants and which outcomes it has.

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Want {
    Now,
    OnDemand,
    IfKnown,
}

/// A task that is waiting for a worker. Its id is never reused, so a late outcome cannot be
/// mistaken for another task's.
#[derive(Debug, Clone)]
pub struct Order {
    pub id: u32,
    pub task: Rc<[u8]>,
    pub seconds: f64,
    pub bytes: f64,
}

struct Entry {
    order: Order,
    outcome: Option<Rc<dyn Any>>,
    /// The last pass that asked for it.
    pass: u32,
}

#[derive(Default)]
struct Book {
    entries: HashMap<Rc<[u8]>, Entry>,
    /// Delivered, but not yet decoded: only the asker knows an outcome's type.
    inbox: HashMap<u32, Vec<u8>>,
    next_id: u32,
    pass: u32,
    pending: Vec<Order>,
    seconds_done: f64,
    released: bool,
    held: bool,
}

#[derive(Default)]
pub struct Ledger(RefCell<Book>);

impl Ledger {
    /// Starts a pass over the code that asks for tasks.
    pub fn begin(&mut self) {
        let book = self.0.get_mut();
        book.pass += 1;
        book.pending.clear();
        book.seconds_done = 0.0;
        book.held = false;
    }

    /// Forgets what the pass did not ask for.
    pub fn sweep(&mut self) {
        let book = self.0.get_mut();
        book.entries.retain(|_, entry| entry.pass == book.pass);
        book.inbox.clear();
    }

    /// Lets on-demand tasks run, or holds them again.
    pub fn release(&mut self, released: bool) {
        self.0.get_mut().released = released;
    }

    pub(super) fn released(&self) -> bool {
        self.0.borrow().released
    }

    pub fn deliver(&mut self, id: u32, outcome: Vec<u8>) {
        self.0.get_mut().inbox.insert(id, outcome);
    }

    /// What the pass asked for and did not get, in the order asked.
    pub fn pending(&self) -> Vec<Order> {
        self.0.borrow().pending.clone()
    }

    /// Whether the pass wanted on-demand work that has not been released.
    pub fn held(&self) -> bool {
        self.0.borrow().held
    }

    /// The finished share of the work that is known so far.
    pub fn progress(&self) -> f64 {
        let book = self.0.borrow();
        let left: f64 = book.pending.iter().map(|order| order.seconds).sum();
        if left > 0.0 { book.seconds_done / (book.seconds_done + left) } else { 1.0 }
    }

    pub(super) fn look_up(
        &self,
        task: Vec<u8>,
        want: Want,
        size: &dyn Fn() -> (f64, f64),
        decode: &dyn Fn(&[u8]) -> Rc<dyn Any>,
    ) -> Option<Rc<dyn Any>> {
        let book = &mut *self.0.borrow_mut();
        let starts = want == Want::Now || (want == Want::OnDemand && book.released);
        if starts && !book.entries.contains_key(task.as_slice()) {
            let (seconds, bytes) = size();
            let order = Order { id: book.next_id, task: task.as_slice().into(), seconds, bytes };
            book.next_id += 1;
            book.entries.insert(order.task.clone(), Entry { order, outcome: None, pass: 0 });
        }
        let outcome = book.entries.get_mut(task.as_slice()).and_then(|entry| {
            if let Some(bytes) = book.inbox.remove(&entry.order.id) {
                entry.outcome = Some(decode(&bytes));
            }
            if entry.pass != book.pass && (starts || entry.outcome.is_some()) {
                entry.pass = book.pass;
                match entry.outcome {
                    Some(_) => book.seconds_done += entry.order.seconds,
                    None => book.pending.push(entry.order.clone()),
                }
            }
            entry.outcome.clone()
        });
        book.held |= want == Want::OnDemand && !starts && outcome.is_none();
        outcome
    }
}
