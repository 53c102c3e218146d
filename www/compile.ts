// Unpacks and compiles the wasm that is inlined in this bundle. See tools/pack.

interface Unpacker {
  memory: WebAssembly.Memory;
  open(length: number): number;
  step(state: number): void;
}

export async function compile(): Promise<WebAssembly.Module> {
  const packed = fromBase64(PACKED_WASM);
  let wasm: Uint8Array<ArrayBuffer> | undefined;
  const page = {
    fill: (address: number): void => new Uint8Array(memory.buffer, address).set(packed),
    deliver(address: number, length: number): void {
      wasm = new Uint8Array(memory.buffer, address, length);
    },
  };
  const gzipped = new Blob([fromBase64(UNPACKER)]).stream();
  const unpacker = new Response(gzipped.pipeThrough(new DecompressionStream("gzip")));
  const { instance } = await WebAssembly.instantiate(await unpacker.arrayBuffer(), { page });
  const { memory, open, step } = instance.exports as unknown as Unpacker;
  const state = open(packed.length);
  while (!wasm) {
    step(state);
    await pause();
  }
  return WebAssembly.compile(wasm);
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** Lets the page breathe. By message, since a hidden tab slows its timers. */
function pause(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = (): void => resolve(port1.close());
    port2.postMessage(null);
  });
}
