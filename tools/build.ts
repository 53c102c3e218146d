// Writes the static site to dist/. With --quick: no threads and little optimisation.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { bundle, bundleScript, bundleThreads } from "./bundle.ts";
import { local } from "./command.ts";
import { buildCourse } from "./course.ts";
import { inline } from "./inline.ts";
import { buildPackage } from "./package.ts";
import { setUpToolchain } from "./toolchain.ts";
import { buildWasm } from "./wasm.ts";

const quick = parseArgs({ options: { quick: { type: "boolean" } } }).values.quick ?? false;

setUpToolchain();
// Linking and wasm-opt each use one core, so the two variants are built side by side.
const [wasm, threads] = await Promise.all([
  buildWasm("plain", quick),
  quick ? undefined : buildWasm("threads", false),
]);
const embedScript = await bundle("www/embed.ts");
const script = await bundleScript(wasm, await inline(wasm, quick));
const files: Record<string, string | Buffer> = {
  "overtune.js": script,
  ...(await buildCourse(script)),
  ...(await buildPackage(script)),
  "embed.html": readFileSync(local("embed.html"), "utf8").replace(
    "/* www/embed.ts */",
    () => embedScript,
  ),
  ...(threads && (await bundleThreads(threads, wasm))),
};

rmSync(local("dist"), { recursive: true, force: true });
mkdirSync(local("dist"));
for (const [name, contents] of Object.entries(files)) {
  writeFileSync(local("dist", name), contents);
  console.log(`dist/${name}: ${(gzipSync(contents).length / 1000).toFixed(1)} KB gzipped`);
}
