// Writes the static site to dist/. With --quick: less optimisation, no threads and no npm package.

import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { bundleThreads } from "./bundle.ts";
import { fail, local } from "./command.ts";
import { buildPackage } from "./package.ts";
import { buildSite, type Files, writeFolder } from "./site.ts";
import { setUpToolchain } from "./toolchain.ts";
import { buildWasm } from "./wasm.ts";

async function buildRelease(): Promise<Files> {
  // Each variant has long steps that use one core, so the two are built side by side.
  const [plain, threads] = await Promise.all([buildWasm("plain"), buildWasm("threads")]);
  const site = await buildSite(plain);
  const script = site["overtune.js"];
  console.log(`overtune.js is ${Math.ceil(gzipSync(script).length / 1000)} KB gzipped.`);
  return { ...site, ...(await buildPackage(script)), ...(await bundleThreads(threads, plain)) };
}

const { quick } = parseArgs({ options: { quick: { type: "boolean" } } }).values;

setUpToolchain();
const files = quick ? buildWasm("quick").then(buildSite) : buildRelease();
writeFolder(local("dist"), await files.catch(fail));
console.log("The site is in dist/.");
