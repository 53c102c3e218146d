// Writes the static site to dist/. With --quick: no threads and little optimisation.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { bundle, bundleScript, bundleThreads } from "./bundle.ts";
import { local } from "./command.ts";
import { buildCourse } from "./course.ts";
import { buildPackage } from "./package.ts";
import { setUpToolchain } from "./toolchain.ts";
import { buildWasm } from "./wasm.ts";

const quick = parseArgs({ options: { quick: { type: "boolean" } } }).values.quick ?? false;

setUpToolchain();
const wasm = buildWasm("plain", quick);
const embedScript = await bundle("www/embed.ts");
const script = await bundleScript(wasm);
const files: Record<string, string> = {
  "overtune.js": script,
  ...(await buildCourse(script)),
  ...(await buildPackage(script)),
  "embed.html": readFileSync(local("embed.html"), "utf8").replace(
    "/* www/embed.ts */",
    () => embedScript,
  ),
};
if (!quick) files["overtune-threads.js"] = await bundleThreads(buildWasm("threads", false), wasm);

rmSync(local("dist"), { recursive: true, force: true });
mkdirSync(local("dist"));
for (const [name, text] of Object.entries(files)) {
  writeFileSync(local("dist", name), text);
  console.log(`dist/${name}: ${(gzipSync(text).length / 1000).toFixed(1)} KB gzipped`);
}
