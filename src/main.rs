//! Links the wasm module. Link-time optimisation runs at the level of the last crate, so this empty
//! one lets it run for speed although `lib.rs` is compiled for size.

#![cfg_attr(target_arch = "wasm32", no_main)]

#[cfg(not(target_arch = "wasm32"))]
fn main() {
    println!("Overtune runs in a browser: use `npm start`.");
}
