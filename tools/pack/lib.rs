//! A wasm module is packed as streams that each hold one kind of number. Opcodes follow one pattern
//! and offsets another, so LZMA makes them an eighth smaller apart than interleaved.
//!
//! The build runs `main.rs`. The page runs this library, itself compiled to a small wasm module.

#[cfg(target_arch = "wasm32")]
mod exports;
mod grammar;
mod join;
mod locals;
mod split;

use lzma_rust2::{Lzma2Options, Lzma2Reader, Lzma2Writer, LzmaOptions, Read, Write};

/// The page allocates the whole dictionary.
const DICTIONARY: u32 = 1 << 21;
/// A page decompresses this many bytes between one pause and the next.
const STEP: usize = 1 << 17;

pub fn pack(wasm: &[u8]) -> Vec<u8> {
    let streams = split::split(wasm);
    let lzma_options = LzmaOptions {
        dict_size: DICTIONARY,
        lc: 2,
        // Wasm has no alignment to exploit.
        pb: 0,
        nice_len: LzmaOptions::NICE_LEN_MAX,
        depth_limit: 512,
        ..LzmaOptions::with_preset(9)
    };
    let length = (streams.len() as u32).to_le_bytes().to_vec();
    let mut writer = Lzma2Writer::new(length, Lzma2Options { lzma_options, chunk_size: None });
    writer.write_all(&streams).and_then(|()| writer.finish()).expect("room in memory")
}

pub struct Unpacker<'a> {
    reader: Lzma2Reader<&'a [u8]>,
    streams: Vec<u8>,
    filled: usize,
}

impl<'a> Unpacker<'a> {
    pub fn new(packed: &'a [u8]) -> Self {
        let (&length, rest) = packed.split_first_chunk().expect("a length");
        let streams = vec![0; u32::from_le_bytes(length) as usize];
        Self { reader: Lzma2Reader::new(rest, DICTIONARY, None), streams, filled: 0 }
    }

    /// Does a few milliseconds of the work. The last step gives the module.
    pub fn step(&mut self) -> Option<Vec<u8>> {
        let Some(part) = self.streams[self.filled..].chunks_mut(STEP).next() else {
            return Some(join::join(&self.streams));
        };
        self.reader.read_exact(part).expect("LZMA");
        self.filled += part.len();
        None
    }
}
