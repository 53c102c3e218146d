// A worker's message loop, the same for both builds.

import type { TaskWorker } from "../../build/plain/overtune.js";
import { reason } from "../errors.ts";
import type { Reply, Request } from "./protocol.ts";

type Start = Extract<Request, { type: "start" }>;

export function serve(start: (request: Start) => Promise<typeof TaskWorker>): void {
  const workers = new Map<number, TaskWorker>();
  let Started: typeof TaskWorker;

  async function handle(request: Request): Promise<void> {
    if (request.type === "start") {
      const lock = holdLock();
      Started = await start(request);
      reply({ type: "ready", lock: await lock });
    } else if (request.type === "open") {
      const worker = new Started();
      for (const { isNewRows, name, text } of request.sheets) {
        worker.addSheet(isNewRows, name, new Uint8Array(text));
        release(text);
      }
      workers.set(request.job, worker);
    } else if (request.type === "batch") {
      workers.get(request.job)?.submit(request.batch, request.tasks);
    } else if (request.type === "close") {
      workers.get(request.job)?.free();
      workers.delete(request.job);
    }
  }

  addEventListener("message", ({ data }: MessageEvent<Request>) => {
    handle(data).catch((error: unknown) => reply({ type: "failed", reason: reason(error) }));
  });
}

export function reply(message: Reply): void {
  postMessage(message);
}

/** Frees a buffer now, by sending it nowhere. A busy worker would collect it only much later. */
function release(buffer: ArrayBuffer): void {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(buffer, [buffer]);
  port2.close();
}

/** A worker that is killed fires no event, but its locks are released. Not every page has locks. */
function holdLock(): Promise<string | undefined> {
  return new Promise<string>((held, refused) => {
    const name = `overtune-worker-${crypto.randomUUID()}`;
    const forever = (): Promise<never> => new Promise(() => held(name));
    navigator.locks.request(name, forever).catch(refused);
  }).catch(() => undefined);
}
