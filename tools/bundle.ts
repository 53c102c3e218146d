// Bundles the shell. The constants that are filled in here are declared in www/build.d.ts.

import { gzipSync } from "node:zlib";
import { type BuildOptions, build } from "esbuild";
import { local, ROOT } from "./command.ts";
import { fingerprint } from "./wasm.ts";

/** Lit notes its version on `globalThis`. This stand-in keeps that off the host's window. */
const PRIVATE_GLOBALS = {
  banner: { js: "((globalThis)=>{" },
  footer: { js: "})({crypto,trustedTypes:window.trustedTypes});" },
};

/** One entry point and all that it imports, minified. */
export async function bundle(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: [local(entry)],
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    legalComments: "eof",
    ...options,
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

/** `overtune.js`. */
export async function bundleScript(wasm: Buffer): Promise<string> {
  const define = constants({
    PACKED_WASM: pack(wasm),
    BUILD_ID: fingerprint(wasm),
    WORKER_SOURCE: await bundle("www/pool/worker.ts"),
    WIDGET_CSS: await bundle("www/widget/styles/index.css"),
  });
  return bundle("www/main.ts", { define, ...PRIVATE_GLOBALS });
}

/** `overtune-threads.js`, which serves only the script that was built with it. */
export function bundleThreads(wasm: Buffer, plainWasm: Buffer): Promise<string> {
  const define = constants({ PACKED_WASM: pack(wasm), BUILD_ID: fingerprint(plainWasm) });
  return bundle("www/pool/threads.ts", { define, format: "esm" });
}

function pack(wasm: Buffer): string {
  return gzipSync(wasm, { level: 9 }).toString("base64");
}

function constants(values: Record<string, string>): Record<string, string> {
  const entries = Object.entries(values);
  return Object.fromEntries(entries.map(([name, value]) => [name, JSON.stringify(value)]));
}
