// The threaded build. One worker runs this module and takes the page's requests; wasm-bindgen-rayon
// then loads it again in a nested worker for each thread, and calls its exports there.

import init, { initThreadPool, TaskWorker } from "../../build/threads/overtune.js";
import { reason } from "../errors.ts";
import type { Reply } from "./protocol.ts";
import { reply, serve } from "./serve.ts";

export { wbg_rayon_start_worker } from "../../build/threads/overtune.js";

export default function joinPool(
  module: WebAssembly.Module,
  memory: WebAssembly.Memory,
): Promise<unknown> {
  // A thread that traps does so inside a promise.
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    reply({ type: "failed", reason: reason(event.reason) });
  });
  return init({ module_or_path: module, memory });
}

/** Each thread reports its own batches, so none waits for another. This passes the reports on. */
class Thread extends Worker {
  constructor(_copy: string | URL, options?: WorkerOptions) {
    // From this very address, the module that the thread then imports is already loaded.
    super(import.meta.url, options);
    this.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
      if (data.type === "done" || data.type === "failed") reply(data);
    });
  }
}

serve(async ({ module, lanes }) => {
  if (self.name !== BUILD_ID) throw new Error("The threaded build belongs to another version.");
  self.Worker = Thread;
  await init({ module_or_path: module });
  await initThreadPool(lanes);
  return TaskWorker;
});
