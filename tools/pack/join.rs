//! From the streams back to the module.

use crate::grammar::*;
use crate::locals::Locals;

struct Joiner<'a> {
    streams: &'a [u8],
    next: [usize; STREAMS],
    out: Vec<u8>,
}

pub fn join(streams: &[u8]) -> Vec<u8> {
    let word = |place: usize| u32::from_le_bytes(streams.as_chunks().0[place]) as usize;
    let next = std::array::from_fn(|stream| word(1 + stream));
    let mut joiner = Joiner { streams, next, out: Vec::with_capacity(word(0)) };
    for _ in 0..joiner.preamble() {
        let start = joiner.out.len();
        joiner.function();
        let body = joiner.out.split_off(start);
        write_number(&mut joiner.out, body.len());
        joiner.out.extend_from_slice(&body);
    }
    joiner.bytes(Stream::Rest, word(0) - joiner.out.len());
    joiner.out
}

impl Walk for Joiner<'_> {
    fn byte(&mut self, stream: Stream) -> u8 {
        let byte = self.take(stream);
        self.out.push(byte);
        byte
    }
}

impl Joiner<'_> {
    fn take(&mut self, stream: Stream) -> u8 {
        self.next[stream as usize] += 1;
        self.streams[self.next[stream as usize] - 1]
    }

    /// A browser swaps in optimised code only between calls.
    #[inline(never)]
    fn function(&mut self) {
        let mut locals = Locals::default();
        self.declarations();
        loop {
            match self.take(Stream::Opcodes) {
                LAST => return self.out.push(END),
                FRAME => self.local(LOCAL_GET, locals.frame.unwrap_or_default()),
                opcode @ LOCAL_GET..=LOCAL_TEE => {
                    let rank = read_number(|| self.take(Stream::Locals));
                    self.local(opcode, locals.take(rank));
                }
                kind => {
                    self.out.push(if matches!(kind, OFFSET | ADDRESS) { I32_CONST } else { kind });
                    self.immediates(kind);
                    match kind {
                        OFFSET => self.out.push(I32_ADD),
                        GLOBAL_SET => locals.note_global_set(),
                        _ => {}
                    }
                }
            }
        }
    }

    fn local(&mut self, opcode: u8, local: usize) {
        self.out.push(opcode);
        write_number(&mut self.out, local);
    }
}
