// Starts workers. They come from blobs, because a worker's URL cannot be on another origin.

import { SCRIPT_URL } from "../home.ts";
import { CORES } from "./budget.ts";
import { Slot, type Supervisor } from "./slot.ts";

/** Milliseconds. wasm-bindgen-rayon never reports a thread that fails to load. */
const THREADS_PATIENCE = 5000;

let workerUrl: string | undefined;
let threadedBuild: Promise<[string, WebAssembly.Module]> | undefined;

export function threadsAreAllowed(): boolean {
  return window.crossOriginIsolated && SCRIPT_URL !== undefined;
}

export function launchWorker(module: WebAssembly.Module, supervisor: Supervisor): Slot {
  workerUrl ??= scriptUrl(WORKER_SOURCE);
  const start = { type: "start", module, lanes: 1 } as const;
  return new Slot(new Worker(workerUrl), start, "workers", supervisor);
}

export async function launchThreads(supervisor: Supervisor): Promise<Slot> {
  threadedBuild ??= Promise.all([
    fetchBeside("overtune-threads.js").then(scriptUrl),
    fetchBeside(`overtune-threads-${BUILD_ID}.wasm`).then((bytes) => WebAssembly.compile(bytes)),
  ]);
  const [url, module] = await threadedBuild;
  const worker = new Worker(url, { type: "module", name: BUILD_ID });
  const start = { type: "start", module, lanes: CORES } as const;
  const slot = new Slot(worker, start, "threads", supervisor);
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
