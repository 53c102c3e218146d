// Writes the JavaScript that the Python package carries. Its build hook runs this.
// OVERTUNE_SCRIPT names an overtune.js to use in place of a new build.

import { readFileSync } from "node:fs";
import { bundle, bundleScript } from "./bundle.ts";
import { fail, local } from "./command.ts";
import { writeFolder } from "./site.ts";
import { setUpToolchain } from "./toolchain.ts";
import { buildWasm } from "./wasm.ts";

async function script(): Promise<string> {
  const { OVERTUNE_SCRIPT } = process.env;
  if (OVERTUNE_SCRIPT) return readFileSync(OVERTUNE_SCRIPT, "utf8");
  setUpToolchain();
  return bundleScript(await buildWasm("plain"));
}

writeFolder(local("python/src/overtune/static"), {
  "overtune.js": await script().catch(fail),
  "notebook.js": await bundle("www/notebook.ts", { format: "esm" }),
  LICENSE: readFileSync(local("LICENSE")),
});
