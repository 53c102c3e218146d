//! What `www/compile.ts` calls. The instance is used once and dropped, so nothing is freed.

use std::alloc::{GlobalAlloc, Layout};
use std::arch::wasm32::{memory_grow, memory_size};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::Unpacker;

const PAGE_BYTES: usize = 1 << 16;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Copies the packed bytes to this address.
    fn fill(address: *mut u8);
    fn deliver(address: *const u8, length: usize);
}

#[unsafe(no_mangle)]
extern "C" fn open(length: usize) -> Box<Unpacker<'static>> {
    let packed = vec![0; length].leak();
    // SAFETY: the page writes the `length` bytes that it announced.
    unsafe { fill(packed.as_mut_ptr()) };
    Box::new(Unpacker::new(packed))
}

#[unsafe(no_mangle)]
extern "C" fn step(unpacker: &mut Unpacker) {
    if let Some(wasm) = unpacker.step().map(Vec::leak) {
        // SAFETY: the page only reads.
        unsafe { deliver(wasm.as_ptr(), wasm.len()) };
    }
}

/// Hands out fresh memory and takes none back, which spares the page a real allocator's code.
struct Spendthrift(AtomicUsize);

#[global_allocator]
static ALLOCATOR: Spendthrift = Spendthrift(AtomicUsize::new(0));

// SAFETY: there is one thread. Each block is aligned, lies within pages grown here, and is new.
unsafe impl GlobalAlloc for Spendthrift {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let limit = memory_size::<0>() * PAGE_BYTES;
        let free = Some(self.0.load(Relaxed)).filter(|&free| free > 0).unwrap_or(limit);
        let start = free.next_multiple_of(layout.align());
        let end = start + layout.size();
        if end > limit && memory_grow::<0>((end - limit).div_ceil(PAGE_BYTES)) == usize::MAX {
            return null_mut();
        }
        self.0.store(end, Relaxed);
        start as *mut u8
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}
