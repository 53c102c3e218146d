//! Each build's allocator.

#[cfg(not(feature = "threads"))]
mod plain;
#[cfg(feature = "threads")]
mod threads;
