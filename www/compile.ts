import { XzReadableStream } from "xz-decompress";

/** Compiles the wasm that is inlined in this bundle. Gzip would leave it a quarter larger than xz. */
export async function compile(): Promise<WebAssembly.Module> {
  const binary = atob(PACKED_WASM);
  const packed = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) packed[index] = binary.charCodeAt(index);
  const wasm = new Response(new XzReadableStream(new Response(packed).body as ReadableStream));
  return WebAssembly.compile(await wasm.arrayBuffer());
}
