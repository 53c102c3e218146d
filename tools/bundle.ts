// Bundles the shell. The constants that are filled in here are declared in www/build.d.ts.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { gzipAsync } from "@gfx/zopfli";
import { type BuildOptions, build } from "esbuild";
import { local, ROOT } from "./command.ts";
import type { Core } from "./wasm.ts";

/** Lit notes its version on `globalThis`. This stand-in keeps that off the host's window. */
const PRIVATE_GLOBALS = "{crypto,trustedTypes:window.trustedTypes}";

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
export async function bundleScript(core: Core): Promise<string> {
  const define = constants({
    BUILD_ID: core.id,
    WORKER_SOURCE: await bundle("www/pool/worker.ts"),
    WORKBOOK_SOURCE: await bundle("www/workbook/worker.ts"),
    WIDGET_CSS: await bundle("www/widget/styles/index.css"),
    EXERCISE_CSS: await bundle("www/exercise/styles.css"),
  });
  const code = await bundle("www/main.ts", { define });
  const bytes = readFileSync(core.path);
  // Zopfli writes ordinary gzip, a twentieth smaller than zlib's, and takes a few seconds.
  const wasm = core.isQuick
    ? gzipSync(bytes, { level: 1 })
    : Buffer.from(await gzipAsync(bytes, { numiterations: 1 }));
  const values = `${PRIVATE_GLOBALS},"${wasm.toString("base64")}"`;
  return `((globalThis,GZIPPED_WASM)=>{\n${code}})(${values});\n`;
}

/** The threaded build, which serves only the script made with it. */
export async function bundleThreads(
  core: Core,
  plain: Core,
): Promise<Record<string, string | Buffer>> {
  const define = constants({ BUILD_ID: plain.id });
  return {
    "overtune-threads.js": await bundle("www/pool/threads.ts", { define, format: "esm" }),
    [`overtune-threads-${plain.id}.wasm`]: readFileSync(core.path),
  };
}

function constants(values: Record<string, string>): Record<string, string> {
  const entries = Object.entries(values);
  return Object.fromEntries(entries.map(([name, value]) => [name, JSON.stringify(value)]));
}
