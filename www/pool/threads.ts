// The threaded build. One worker runs this module and takes the page's requests; wasm-bindgen-rayon
// then loads it again in a nested worker for each thread, and calls its exports there.

import init, { initThreadPool, TaskWorker } from "../../build/threads/overtune.js";
import type { Reply } from "./protocol.ts";
import { reply, serve } from "./serve.ts";

export { wbg_rayon_start_worker } from "../../build/threads/overtune.js";

export default function joinPool(
  module: WebAssembly.Module,
  memory: WebAssembly.Memory,
): Promise<unknown> {
  return init({ module_or_path: module, memory });
}

/** Each thread reports its own batches, so none waits for another. This passes the reports on. */
class Thread extends Worker {
  constructor(url: string | URL, options?: WorkerOptions) {
    super(url, options);
    this.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
      if (data.type === "done" || data.type === "failed") reply(data);
    });
  }
}

// A thread that traps does so inside a promise.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  reply({ type: "failed", reason: String(event.reason) });
});

serve(async ({ module, lanes }) => {
  if (self.name !== BUILD_ID) throw new Error("The threaded build belongs to another version.");
  self.Worker = Thread;
  await init({ module_or_path: module });
  await initThreadPool(lanes);
  return TaskWorker;
});
