// Starts workers. They come from blobs, because a worker's URL cannot be on another origin.

import { loadCore } from "../core.ts";
import { SCRIPT_URL } from "../home.ts";
import { Slot, type Supervisor } from "./slot.ts";

/** Milliseconds. wasm-bindgen-rayon never reports a thread that fails to load. */
const THREADS_PATIENCE = 5000;

let workerUrl: string | undefined;
let threadsUrl: Promise<string> | undefined;
let threadsModule: Promise<WebAssembly.Module> | undefined;

export function threadsAreAllowed(): boolean {
  return window.crossOriginIsolated && SCRIPT_URL !== undefined;
}

export function launchWorker(supervisor: Supervisor): Slot {
  workerUrl ??= scriptUrl(WORKER_SOURCE);
  return new Slot(new Worker(workerUrl), loadCore(), "workers", supervisor);
}

export async function launchThreads(supervisor: Supervisor): Promise<Slot> {
  threadsUrl ??= fetchBeside("overtune-threads.js").then(scriptUrl);
  threadsModule ??= fetchBeside(`overtune-threads-${BUILD_ID}.wasm`).then(WebAssembly.compile);
  // If the script is missing too, no slot will be there to hear of this.
  threadsModule.catch(() => {});
  const worker = new Worker(await threadsUrl, { type: "module", name: BUILD_ID });
  const slot = new Slot(worker, threadsModule, "threads", supervisor);
  setTimeout(() => slot.ready || supervisor.died(slot, "it did not start"), THREADS_PATIENCE);
  return slot;
}

async function fetchBeside(name: string): Promise<ArrayBuffer> {
  const url = new URL(name, SCRIPT_URL);
  const response = await fetch(url, { signal: AbortSignal.timeout(THREADS_PATIENCE) });
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return response.arrayBuffer();
}

export function scriptUrl(source: BlobPart): string {
  return URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
}
