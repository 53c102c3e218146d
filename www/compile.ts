// Compiles the wasm that is inlined in this script.

export async function compile(): Promise<WebAssembly.Module> {
  const gzipped = new Response(fromBase64(GZIPPED_WASM)).body;
  const wasm = gzipped?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(wasm).arrayBuffer());
}

/** Not a `data:` URL, which a page's Content Security Policy may forbid. */
function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
