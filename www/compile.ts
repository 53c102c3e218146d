import { unpack } from "./lzma.ts";

/** Compiles the wasm that is inlined in this bundle. */
export async function compile(): Promise<WebAssembly.Module> {
  const binary = atob(PACKED_WASM);
  const packed = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) packed[index] = binary.charCodeAt(index);
  return WebAssembly.compile(await unpack(packed));
}
