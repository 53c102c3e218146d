//! From a module to its streams.

use crate::grammar::*;
use crate::locals::Locals;

struct Splitter<'a> {
    rest: &'a [u8],
    streams: [Vec<u8>; STREAMS],
}

pub fn split(wasm: &[u8]) -> Vec<u8> {
    let mut splitter = Splitter { rest: wasm, streams: Default::default() };
    for _ in 0..splitter.preamble() {
        splitter.function();
    }
    splitter.bytes(Stream::Rest, splitter.rest.len());

    let (mut header, mut start) = ((wasm.len() as u32).to_le_bytes().to_vec(), HEADER_BYTES);
    for stream in &splitter.streams {
        header.extend((start as u32).to_le_bytes());
        start += stream.len();
    }
    [header, splitter.streams.concat()].concat()
}

impl Walk for Splitter<'_> {
    fn byte(&mut self, stream: Stream) -> u8 {
        let byte = self.take();
        self.streams[stream as usize].push(byte);
        byte
    }
}

impl Splitter<'_> {
    fn take(&mut self) -> u8 {
        *self.rest.split_off_first().expect("only instructions that grammar.rs knows")
    }

    fn function(&mut self) {
        let length = read_number(|| self.take());
        let left_at_end = self.rest.len() + 1 - length;
        let (mut locals, mut kind) = (Locals::default(), LAST);
        self.declarations();
        while self.rest.len() > left_at_end {
            kind = match self.take() {
                opcode @ LOCAL_GET..=LOCAL_TEE => self.local(opcode, &mut locals),
                I32_CONST => self.constant(kind),
                opcode => opcode,
            };
            self.streams[Stream::Opcodes as usize].push(kind);
            self.immediates(kind);
            match kind {
                OFFSET => _ = self.take(),
                GLOBAL_SET => locals.note_global_set(),
                _ => {}
            }
        }
        self.take();
        self.streams[Stream::Opcodes as usize].push(LAST);
    }

    fn local(&mut self, opcode: u8, locals: &mut Locals) -> u8 {
        let local = read_number(|| self.take());
        if opcode == LOCAL_GET && Some(local) == locals.frame {
            return FRAME;
        }
        let rank = locals.rank(local);
        write_number(&mut self.streams[Stream::Locals as usize], rank);
        locals.take(rank);
        opcode
    }

    fn constant(&self, previous: u8) -> u8 {
        let length = 1 + self.rest.iter().take_while(|&&byte| byte >= 0x80).count();
        match length {
            _ if previous == FRAME && self.rest[length] == I32_ADD => OFFSET,
            ..3 => I32_CONST,
            _ => ADDRESS,
        }
    }
}
