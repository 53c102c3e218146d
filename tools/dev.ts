// Serves a quick build. When a source changes, builds again and reloads the open pages.

import type { IncomingMessage, ServerResponse } from "node:http";
import { relative } from "node:path";
import { watch } from "chokidar";
import { local, ROOT } from "./command.ts";
import { serveCourse } from "./serve.ts";
import { buildSite, writeFolder } from "./site.ts";
import { setUpToolchain } from "./toolchain.ts";
import { buildWasm, type Core } from "./wasm.ts";

/** Not dist/, which must never hold the script that reloads. */
const FOLDER = local("build", "dev");
const CORE_SOURCES = ["src", "crates", "Cargo.toml"];
const SHELL_SOURCES = ["www", "index.html", "embed.html", "workbench.html"];
const RELOAD = '<script>new EventSource("/reload").onmessage = () => location.reload()</script>';
/** Milliseconds. An editor may save a file in several steps. */
const SETTLE = 50;

const pages = new Set<ServerResponse>();
let core: Promise<Core> | undefined;
let latest = Promise.resolve();
let timer: ReturnType<typeof setTimeout> | undefined;
let queued = false;

function subscribe(request: IncomingMessage, response: ServerResponse): void {
  if (request.url !== "/reload") {
    response.writeHead(404).end();
    return;
  }
  response.writeHead(200, { "Content-Type": "text/event-stream" }).flushHeaders();
  pages.add(response.on("close", () => pages.delete(response)));
}

async function rebuild(): Promise<void> {
  queued = false;
  const began = performance.now();
  try {
    core ??= buildWasm("quick");
    const site = await buildSite(await core);
    for (const name of Object.keys(site)) if (name.endsWith(".html")) site[name] += RELOAD;
    writeFolder(FOLDER, site);
    for (const page of pages) page.write("data: built\n\n");
    console.log(`Built in ${((performance.now() - began) / 1000).toFixed(1)} s: ${url}`);
  } catch (error) {
    console.error(`${(error as Error).message}\nWaiting for the next change.`);
  }
}

/** One build runs at a time, and one more covers all the changes made meanwhile. */
function enqueue(): void {
  if (!queued) latest = latest.then(rebuild);
  queued = true;
}

setUpToolchain();
// Not isolated, since a quick build has no threads.
const url = await serveCourse(FOLDER, {}, subscribe);
const sources = [...CORE_SOURCES, ...SHELL_SOURCES].map((name) => local(name));
watch(sources, { ignoreInitial: true })
  .on("all", (_, path) => {
    if (CORE_SOURCES.some((name) => relative(ROOT, path).startsWith(name))) core = undefined;
    clearTimeout(timer);
    timer = setTimeout(enqueue, SETTLE);
  })
  .on("ready", enqueue);
