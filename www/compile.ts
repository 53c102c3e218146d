import { XzReadableStream } from "xz-decompress";

/** Compiles the wasm that is inlined in this bundle. Gzip would leave it a quarter larger than xz. */
export async function compile(): Promise<WebAssembly.Module> {
  const binary = atob(PACKED_WASM);
  const packed = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) packed[index] = binary.charCodeAt(index);
  const wasm = new XzReadableStream(new Response(packed).body as ReadableStream);
  return WebAssembly.compile(await new Response(wasm.pipeThrough(pauses())).arrayBuffer());
}

/** Lets the page breathe after each chunk. By message, since a hidden tab slows its timers. */
function pauses(): TransformStream {
  const { port1, port2 } = new MessageChannel();
  return new TransformStream({
    transform: (chunk, output) =>
      new Promise((resolve) => {
        output.enqueue(chunk);
        port1.onmessage = () => resolve();
        port2.postMessage(null);
      }),
    flush: () => port1.close(),
  });
}
