//! Usage: overtune-pack WASM PACKED

use overtune_pack::{Unpacker, pack};

fn main() -> std::io::Result<()> {
    let paths: Vec<String> = std::env::args().skip(1).collect();
    let wasm = std::fs::read(&paths[0])?;
    let packed = pack(&wasm);
    let mut unpacker = Unpacker::new(&packed);
    let unpacked = std::iter::repeat_with(|| unpacker.step()).flatten().next();
    assert!(unpacked == Some(wasm), "the module has an instruction that grammar.rs does not know");
    std::fs::write(&paths[1], packed)
}
