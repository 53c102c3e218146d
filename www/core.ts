// The Rust core on the page's own thread, where it plans and draws but runs no tasks.

import init from "../build/plain/overtune.js";
import { compile } from "./compile.ts";
import { reason } from "./errors.ts";

export * from "../build/plain/overtune.js";
export { reason };

let loading: Promise<WebAssembly.Module> | undefined;

/** Nothing else in this module works until this has resolved. */
export function loadCore(): Promise<WebAssembly.Module> {
  loading ??= instantiate().catch((error: unknown) => {
    throw new Error(
      "Overtune needs WebAssembly with SIMD, which this browser or page refuses. A page with a " +
        `Content Security Policy must allow 'wasm-unsafe-eval' in script-src. (${reason(error)})`,
    );
  });
  return loading;
}

async function instantiate(): Promise<WebAssembly.Module> {
  const module = await compile();
  await init({ module_or_path: module });
  return module;
}
