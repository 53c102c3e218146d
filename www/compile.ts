/** Compiles the wasm that is inlined in this bundle. */
export async function compile(): Promise<WebAssembly.Module> {
  const binary = atob(PACKED_WASM);
  const packed = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) packed[index] = binary.charCodeAt(index);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}
