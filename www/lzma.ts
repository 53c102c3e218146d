// Unpacks the core. Gzip would leave it a quarter larger, browsers unpack nothing better, and the
// decoders on npm are either several times slower than this one or several times its size.

/** Bytes to unpack between pauses, so that the page's thread is never held for long. */
const STRETCH = 128_000;

// Where each kind of adaptive probability starts in one table.
const IS_MATCH = 0;
const IS_LONG_REPEAT = IS_MATCH + 12 * 16;
const WHICH_REPEAT = IS_LONG_REPEAT + 12 * 16;
const SLOT = WHICH_REPEAT + 4 * 12;
const NEAR = SLOT + 4 * 64;
const ALIGN = NEAR + 128;
const LENGTH = ALIGN + 16;
const LENGTH_SIZE = 2 + 2 * 16 * 8 + 256;
const LITERAL = LENGTH + 2 * LENGTH_SIZE;

/** A range decoder. Its two registers are unsigned, and held as 32-bit integers for speed. */
class Bits {
  readonly #input: Uint8Array;
  readonly #odds: Uint16Array;
  #at = 18;
  #range = -1;
  #code: number;

  constructor(input: Uint8Array, probabilities: number) {
    this.#input = input;
    this.#odds = new Uint16Array(probabilities).fill(1024);
    this.#code = new DataView(input.buffer).getInt32(14);
  }

  bit(context: number): number {
    const odds = this.#odds[context] as number;
    const bit = this.#split(Math.imul(this.#range >>> 11, odds), false);
    this.#odds[context] = bit ? odds - (odds >> 5) : odds + ((2048 - odds) >> 5);
    return bit;
  }

  /** The highest bit first, each in the context of those before it. */
  tree(base: number, count: number): number {
    let node = 1;
    for (let left = count; left > 0; left--) node = (node << 1) | this.bit(base + node);
    return node - (1 << count);
  }

  reversedTree(base: number, count: number): number {
    const forward = this.tree(base, count);
    let value = 0;
    for (let bit = 0; bit < count; bit++) value = (value << 1) | ((forward >> bit) & 1);
    return value;
  }

  /** Bits that are as likely to be 0 as 1. */
  even(count: number): number {
    let value = 0;
    for (let left = count; left > 0; left--)
      value = (value << 1) | this.#split(this.#range >>> 1, true);
    return value;
  }

  #split(bound: number, evenly: boolean): number {
    const bit = this.#code >>> 0 < bound >>> 0 ? 0 : 1;
    if (bit) this.#code = (this.#code - bound) | 0;
    this.#range = bit && !evenly ? (this.#range - bound) | 0 : bound;
    if (this.#range >>> 24 === 0) {
      this.#range <<= 8;
      this.#code = (this.#code << 8) | (this.#input[this.#at++] as number);
    }
    return bit;
  }
}

/** The contents of an `.lzma` file that states its size and has no literal position bits. */
export async function unpack(input: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  const properties = input[0] as number;
  const [contextBits, positionMask] = [properties % 9, (1 << Math.floor(properties / 45)) - 1];
  const output = new Uint8Array(new DataView(input.buffer).getUint32(5, true));
  const bits = new Bits(input, LITERAL + (768 << contextBits));
  /** The last four distances, each less one. */
  const recent = new Int32Array(4);
  /** Sums up the kinds of the last few packets; below 7, the last was a literal. */
  let state = 0;

  /** Unpacks a literal or a match, and gives the position after it. */
  function packet(at: number): number {
    const phase = at & positionMask;
    if (!bits.bit(IS_MATCH + 16 * state + phase)) {
      const base = LITERAL + 768 * (at > 0 ? (output[at - 1] as number) >> (8 - contextBits) : 0);
      const guess = state < 7 ? -1 : (output[at - 1 - (recent[0] as number)] as number);
      output[at] = literal(bits, base, guess);
      state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
      return at + 1;
    }
    let count = 1;
    if (!bits.bit(WHICH_REPEAT + state)) {
      count = length(bits, LENGTH, phase);
      promote(recent, 3, distance(bits, count));
      state = state < 7 ? 7 : 10;
    } else {
      let which = 0;
      while (which < 3 && bits.bit(WHICH_REPEAT + 12 * (which + 1) + state)) which++;
      const isLong = which > 0 || bits.bit(IS_LONG_REPEAT + 16 * state + phase);
      promote(recent, which, recent[which] as number);
      if (isLong) count = length(bits, LENGTH + LENGTH_SIZE, phase);
      state = state >= 7 ? 11 : isLong ? 8 : 9;
    }
    const back = (recent[0] as number) + 1;
    for (let to = at; to < at + count; to++) output[to] = output[to - back] as number;
    return at + count;
  }

  for (let at = 0; at < output.length; await pause()) {
    for (const end = Math.min(output.length, at + STRETCH); at < end; ) at = packet(at);
  }
  return output;
}

/** After a match, the byte that would have continued it guides the bits until one differs. */
function literal(bits: Bits, base: number, guess: number): number {
  let node = 1;
  for (let agrees = guess >= 0, shift = 7; shift >= 0; shift--) {
    const expected = (guess >> shift) & 1;
    const bit = bits.bit(base + (agrees ? 256 << expected : 0) + node);
    agrees &&= bit === expected;
    node = (node << 1) | bit;
  }
  return node - 256;
}

function length(bits: Bits, base: number, phase: number): number {
  if (!bits.bit(base)) return 2 + bits.tree(base + 2 + 8 * phase, 3);
  if (!bits.bit(base + 1)) return 10 + bits.tree(base + 130 + 8 * phase, 3);
  return 18 + bits.tree(base + 258, 8);
}

function distance(bits: Bits, count: number): number {
  const slot = bits.tree(SLOT + 64 * Math.min(count - 2, 3), 6);
  if (slot < 4) return slot;
  const extra = (slot >> 1) - 1;
  const start = (2 | (slot & 1)) << extra;
  if (slot < 14) return start + bits.reversedTree(NEAR + start - slot, extra);
  return start + (bits.even(extra - 4) << 4) + bits.reversedTree(ALIGN, 4);
}

function promote(recent: Int32Array, from: number, value: number): void {
  for (let place = from; place > 0; place--) recent[place] = recent[place - 1] as number;
  recent[0] = value;
}

/** A message, because timers are slowed to one a second in a background tab. */
function pause(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
  });
}
