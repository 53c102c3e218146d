//! An allocator that counts each thread's bytes, so that tests can run side by side.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(bytes: isize) {
    HELD.set(HELD.get() + bytes);
    PEAK.set(PEAK.get().max(HELD.get()));
}

// SAFETY: every call goes on to `System` unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, address: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(address, layout) }
    }

    unsafe fn realloc(&self, address: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(address, layout, size) }
    }
}

/// The bytes of one worker or page, over the calls that it makes on this thread.
#[derive(Default)]
pub struct Meter {
    held: f64,
    pub peak: f64,
}

impl Meter {
    pub fn measure<T>(&mut self, call: impl FnOnce() -> T) -> T {
        let before = HELD.get();
        PEAK.set(before);
        let value = call();
        self.peak = self.peak.max(self.held + (PEAK.get() - before) as f64);
        self.held += (HELD.get() - before) as f64;
        value
    }
}
