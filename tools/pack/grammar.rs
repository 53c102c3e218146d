//! Which stream each byte of a module belongs to. Splitting and joining walk the same grammar.

#[derive(Clone, Copy)]
pub enum Stream {
    /// All but the functions' bodies.
    Rest,
    Opcodes,
    Locals,
    Offsets,
    Constants,
    Addresses,
    Calls,
    Branches,
    LongConstants,
    Floats,
    Declarations,
}

pub const STREAMS: usize = Stream::Declarations as usize + 1;
/// The module's length and each stream's start come first, as 32-bit words.
pub const HEADER_BYTES: usize = 4 * (1 + STREAMS);

const CODE_SECTION: u8 = 10;
pub const END: u8 = 0x0b;
pub const LOCAL_GET: u8 = 0x20;
pub const LOCAL_TEE: u8 = 0x22;
pub const GLOBAL_SET: u8 = 0x24;
pub const I32_CONST: u8 = 0x41;
pub const I32_ADD: u8 = 0x6a;

// Opcodes that wasm leaves free, for cases that are worth telling apart.
/// The `end` of a function, whose length then need not be stored.
pub const LAST: u8 = 0xf0;
/// A `local.get` of the pointer to the function's stack frame.
pub const FRAME: u8 = 0xf1;
/// An `i32.const` and the `i32.add` that adds it to that pointer.
pub const OFFSET: u8 = 0xf2;
/// An `i32.const` of three bytes or more.
pub const ADDRESS: u8 = 0xf3;

pub fn read_number(mut next: impl FnMut() -> u8) -> usize {
    let (mut value, mut shift) = (0, 0);
    loop {
        let byte = next();
        value |= usize::from(byte & 0x7f).wrapping_shl(shift);
        shift += 7;
        if byte < 0x80 {
            return value;
        }
    }
}

pub fn write_number(out: &mut Vec<u8>, mut value: usize) {
    while value > 0x7f {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

pub trait Walk {
    /// Moves the next byte between the module and a stream, and gives it.
    fn byte(&mut self, stream: Stream) -> u8;

    fn bytes(&mut self, stream: Stream, count: usize) {
        (0..count).for_each(|_| _ = self.byte(stream));
    }

    fn number(&mut self, stream: Stream) -> usize {
        read_number(|| self.byte(stream))
    }

    fn numbers(&mut self, stream: Stream, count: usize) {
        (0..count).for_each(|_| _ = self.number(stream));
    }

    /// Everything up to the first function. Gives how many there are.
    fn preamble(&mut self) -> usize {
        self.bytes(Stream::Rest, 8);
        loop {
            let (section, length) = (self.byte(Stream::Rest), self.number(Stream::Rest));
            if section == CODE_SECTION {
                return self.number(Stream::Rest);
            }
            self.bytes(Stream::Rest, length);
        }
    }

    /// A function's locals, as counts and types.
    fn declarations(&mut self) {
        let runs = self.number(Stream::Declarations);
        self.numbers(Stream::Declarations, 2 * runs);
    }

    /// What follows an opcode other than a local's, in the features that the build uses.
    fn immediates(&mut self, opcode: u8) {
        let (stream, count) = match opcode {
            // Blocks, globals, tables, the memory's size, references.
            0x02..=0x04 | 0x23..=0x26 | 0x3f | 0x40 | 0xd0 | 0xd2 => (Stream::Opcodes, 1),
            0x0c | 0x0d => (Stream::Branches, 1),
            0x0e => (Stream::Branches, self.number(Stream::Branches) + 1),
            0x10 => (Stream::Calls, 1),
            // `call_indirect` and a typed `select`.
            0x11 | 0x1c => (Stream::Opcodes, 2),
            0x28..=0x3e => return self.access(),
            I32_CONST => (Stream::Constants, 1),
            OFFSET => (Stream::Offsets, 1),
            ADDRESS => (Stream::Addresses, 1),
            0x42 => (Stream::LongConstants, 1),
            0x43 => return self.bytes(Stream::Floats, 4),
            0x44 => return self.bytes(Stream::Floats, 8),
            // Conversions, then bulk operations on one or two memories or tables.
            0xfc => match self.number(Stream::Opcodes) {
                ..8 => return,
                8 | 10 | 12 | 14 => (Stream::Opcodes, 2),
                _ => (Stream::Opcodes, 1),
            },
            0xfd => return self.vector(),
            _ => return,
        };
        self.numbers(stream, count);
    }

    /// A load's or a store's alignment and offset.
    fn access(&mut self) {
        self.byte(Stream::Opcodes);
        self.number(Stream::Offsets);
    }

    fn vector(&mut self) {
        let opcode = self.number(Stream::Opcodes);
        match opcode {
            ..=11 | 84..=93 => self.access(),
            // A constant or a shuffle.
            12 | 13 => self.bytes(Stream::Floats, 16),
            _ => {}
        }
        let has_lane = matches!(opcode, 21..=34 | 84..=91);
        self.bytes(Stream::Opcodes, has_lane.into());
    }
}
