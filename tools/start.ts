// Serves the course as soon as the plain build is ready, and completes dist/ meanwhile.

import { fail, local, runAsync } from "./command.ts";
import { serveCourse } from "./serve.ts";
import { buildSite, writeFolder } from "./site.ts";
import { setUpToolchain } from "./toolchain.ts";
import { buildWasm } from "./wasm.ts";

setUpToolchain();
// First, so that a port that is in use is reported before the long step.
const url = await serveCourse(local("dist"));
writeFolder(local("dist"), await buildWasm("plain").then(buildSite).catch(fail));
console.log(`\nThe course is at ${url}\nBuilding the threaded core and the npm package meanwhile.`);

await runAsync(process.execPath, ["--import=tsx", "tools/build.ts"], {
  CARGO_TERM_QUIET: "true",
}).catch((error: Error) => console.error(`${error.message}The course works without threads.`));
