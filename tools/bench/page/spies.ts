// Watches frames, canvases, workers and long tasks from outside the product.

import type { Reply, Request } from "../../../www/pool/protocol.ts";

export const seen = {
  /** When a chart was last drawn. */
  drawn: 0,
  /** In seconds. The browser reports no task shorter than 50 ms. */
  longestTask: 0,
  /** Each finished batch, with the start of each of its tasks as text, which names its kind. */
  batches: [] as { kinds: string[]; seconds: number }[],
};

const unfinished = new Map<Worker, Map<number, Uint8Array[]>>();
let frameBegan = { stamp: 0, at: 0 };

export function workersAreBusy(): boolean {
  return [...unfinished.values()].some((batches) => batches.size > 0);
}

/** Waits until the next frame has been painted, and gives the milliseconds that it took. */
export function frame(): Promise<number> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - frameBegan.at);
      port2.postMessage(null);
    });
  });
}

const request = requestAnimationFrame;
window.requestAnimationFrame = (callback) =>
  request((stamp) => {
    if (stamp !== frameBegan.stamp) frameBegan = { stamp, at: performance.now() };
    callback(stamp);
  });

const { clearRect } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.clearRect = function (...box) {
  seen.drawn = performance.now();
  clearRect.apply(this, box);
};

new PerformanceObserver((list) => {
  const lengths = list.getEntries().map(({ duration }) => duration / 1000);
  seen.longestTask = Math.max(seen.longestTask, ...lengths);
}).observe({ type: "longtask" });

window.Worker = class extends Worker {
  constructor(url: string | URL, options?: WorkerOptions) {
    super(url, options);
    const batches = new Map<number, Uint8Array[]>();
    unfinished.set(this, batches);
    this.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
      if (data.type !== "done") return;
      const tasks = batches.get(data.batch)?.slice(0, data.outcomes.length) ?? [];
      const kinds = tasks.map((task) => String.fromCharCode(...task.subarray(0, 12)));
      seen.batches.push({ kinds, seconds: data.seconds });
      batches.delete(data.batch);
    });
  }

  override postMessage(message: Request, transfer?: unknown): void {
    if (message.type === "batch") unfinished.get(this)?.set(message.batch, message.tasks);
    super.postMessage(message, transfer as Transferable[]);
  }

  override terminate(): void {
    unfinished.delete(this);
    super.terminate();
  }
};
