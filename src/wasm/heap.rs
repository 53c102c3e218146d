//! The standard allocator has one lock, for which threads would queue at every small allocation.
//! This keeps each thread's freed blocks for its own reuse.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr::null_mut;

/// Blocks come in powers of two from this size, which is also their alignment.
const SMALLEST: usize = 16;
const SIZES: usize = 11;
/// The most that a thread keeps of each size.
const KEPT_BYTES: usize = 1 << 18;

/// Freed blocks, each starting with the address of the next.
struct Spares {
    first: Cell<*mut u8>,
    bytes: Cell<usize>,
}

thread_local! {
    // wasm-bindgen allocates a new thread's storage before this exists. It is then read from the
    // lowest addresses, which nothing uses, so it is found empty and nothing is written.
    static SPARES: [Spares; SIZES] =
        const { [const { Spares { first: Cell::new(null_mut()), bytes: Cell::new(0) } }; SIZES] };
}

/// The place of a small layout's size, and the block that serves it.
fn block_for(layout: Layout) -> Option<(usize, Layout)> {
    let size = layout.size().max(SMALLEST).checked_next_power_of_two()?;
    let place = (size / SMALLEST).ilog2() as usize;
    let block = Layout::from_size_align(size, SMALLEST).ok()?;
    (place < SIZES && layout.align() <= SMALLEST).then_some((place, block))
}

struct Reusing;

#[global_allocator]
static ALLOCATOR: Reusing = Reusing;

// SAFETY: every block comes from `System` and goes back to it with the same layout. A kept block is
// owned by one thread's list, and is large and aligned enough to hold an address.
unsafe impl GlobalAlloc for Reusing {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some((place, block)) = block_for(layout) else {
            return unsafe { System.alloc(layout) };
        };
        SPARES.with(|all| {
            let Spares { first, bytes } = &all[place];
            if first.get().is_null() {
                return unsafe { System.alloc(block) };
            }
            bytes.set(bytes.get() - block.size());
            first.replace(unsafe { first.get().cast::<*mut u8>().read() })
        })
    }

    unsafe fn dealloc(&self, address: *mut u8, layout: Layout) {
        let Some((place, block)) = block_for(layout) else {
            return unsafe { System.dealloc(address, layout) };
        };
        SPARES.with(|all| {
            let Spares { first, bytes } = &all[place];
            if bytes.get() >= KEPT_BYTES {
                return unsafe { System.dealloc(address, block) };
            }
            bytes.set(bytes.get() + block.size());
            unsafe { address.cast::<*mut u8>().write(first.replace(address)) };
        });
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if block_for(layout).is_none() {
            return unsafe { System.alloc_zeroed(layout) };
        }
        let address = unsafe { self.alloc(layout) };
        if !address.is_null() {
            unsafe { address.write_bytes(0, layout.size()) };
        }
        address
    }

    unsafe fn realloc(&self, address: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let wanted = unsafe { Layout::from_size_align_unchecked(size, layout.align()) };
        match (block_for(layout), block_for(wanted)) {
            (None, None) => unsafe { System.realloc(address, layout, size) },
            (had, needed) if had == needed => address,
            _ => unsafe {
                let moved = self.alloc(wanted);
                if !moved.is_null() {
                    moved.copy_from_nonoverlapping(address, layout.size().min(size));
                    self.dealloc(address, layout);
                }
                moved
            },
        }
    }
}
