//! Usage: overtune-xz FILE PACKED

use std::io::Write;

use lzma_rust2::{CheckType, XzOptions, XzWriter};

fn main() -> std::io::Result<()> {
    let paths: Vec<String> = std::env::args().skip(1).collect();
    let mut options = XzOptions::with_preset(9);
    options.set_check_sum_type(CheckType::Crc32);
    // The page allocates the whole dictionary, and wasm has no alignment for `pb` to exploit.
    options.lzma_options.dict_size = 1 << 21;
    options.lzma_options.pb = 0;
    let mut writer = XzWriter::new(Vec::new(), options)?;
    writer.write_all(&std::fs::read(&paths[0])?)?;
    std::fs::write(&paths[1], writer.finish()?)
}
