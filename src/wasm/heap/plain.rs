//! The standard library's own allocator, called out of line and without sizes. As the standard
//! library calls it, a check of the block's size is copied to each of hundreds of places that free.

use std::alloc::{GlobalAlloc, Layout};

use dlmalloc::Dlmalloc;

#[cfg(target_feature = "atomics")]
compile_error!("This allocator has no lock: build with the `threads` feature.");

static mut HEAP: Dlmalloc = Dlmalloc::new();

struct Plain;

#[global_allocator]
static ALLOCATOR: Plain = Plain;

/// # Safety
/// No other borrow may be alive. There is one thread, and the allocator never calls itself.
unsafe fn heap() -> &'static mut Dlmalloc {
    let heap = &raw mut HEAP;
    unsafe { &mut *heap }
}

// SAFETY: dlmalloc lets `c_free` release a block from any of its methods.
unsafe impl GlobalAlloc for Plain {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { heap().malloc(layout.size(), layout.align()) }
    }

    #[inline(never)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { heap().calloc(layout.size(), layout.align()) }
    }

    #[inline(never)]
    unsafe fn realloc(&self, address: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { heap().realloc(address, layout.size(), layout.align(), size) }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, address: *mut u8, _: Layout) {
        unsafe { heap().c_free(address) }
    }
}
