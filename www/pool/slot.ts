// The page's end of one worker: a plain one with one lane, or the threaded one with a lane a core.

import { reason } from "../errors.ts";
import { BARE_BYTES, bytesOn, CORES, lanesThatFit } from "./budget.ts";
import type { Job, Order, Path } from "./job.ts";
import type { Reply, Request } from "./protocol.ts";

export interface Batch {
  job: Job;
  orders: Order[];
  /** Expected, not measured. */
  seconds: number;
  /** Set once nobody wants its outcomes. */
  deadline?: ReturnType<typeof setTimeout>;
}

export interface Supervisor {
  /** The slot has room for more. */
  freed(slot: Slot): void;
  died(slot: Slot, reason: string): void;
}

const SMALL_BYTES = 50e6;

export class Slot {
  readonly path: Path;
  readonly lanes: number;
  /** In the order sent. The first `lanes` of them are running. */
  readonly batches = new Map<number, Batch>();
  /** The jobs whose data the worker holds, and the bytes that each is expected to take. */
  readonly jobs = new Map<Job, number>();
  ready = false;
  /** Wasm memory never shrinks, so this is its size, or what its batches are expected to make it. */
  bytes = BARE_BYTES;

  readonly #worker: Worker;
  readonly #supervisor: Supervisor;
  readonly #life = new AbortController();
  /** Requests wait here, in order, behind one whose file is still being read. */
  readonly #outbox: { request?: Request }[] = [];
  #sent = 0;

  /** The worker boots while its module is still being compiled. */
  constructor(
    worker: Worker,
    module: Promise<WebAssembly.Module>,
    path: Path,
    supervisor: Supervisor,
  ) {
    this.path = path;
    this.lanes = path === "threads" ? CORES : 1;
    this.#worker = worker;
    this.#supervisor = supervisor;
    const options = { signal: this.#life.signal };
    worker.addEventListener("message", ({ data }) => this.#receive(data), options);
    worker.addEventListener("error", (event) => this.#fault(event), options);
    module.then(
      (module) => this.#post({ type: "start", module, lanes: this.lanes }),
      (error: unknown) => supervisor.died(this, reason(error)),
    );
  }

  get running(): Batch[] {
    return [...this.batches.values()].slice(0, this.lanes);
  }

  /** How many of the job's batches it may run at once. */
  lanesFor(job: Job): number {
    return Math.min(this.lanes, lanesThatFit(job.need, this.path));
  }

  /** Its memory once it has taken on this job. */
  bytesWith(job: Job): number {
    const beside = this.rivalsOf(job).reduce((sum, other) => sum + (this.jobs.get(other) ?? 0), 0);
    return Math.max(this.bytes, beside + this.#bytesFor(job));
  }

  /** The other large jobs that it holds. A small job is let in beside any, or it might never run. */
  rivalsOf(job: Job): Job[] {
    const isLarge = (one: Job): boolean => this.#bytesFor(one) > SMALL_BYTES;
    return isLarge(job) ? [...this.jobs.keys()].filter((one) => one !== job && isLarge(one)) : [];
  }

  send(job: Job, taken: Pick<Batch, "orders" | "seconds">): void {
    if (!this.jobs.has(job)) this.#open(job);
    this.bytes = this.bytesWith(job);
    this.jobs.set(job, this.#bytesFor(job));
    const batch = { job, ...taken };
    const tasks = batch.orders.map((order) => job.client.task(order.id));
    this.#post({ type: "batch", job: job.id, batch: this.#sent, tasks });
    this.batches.set(this.#sent++, batch);
  }

  close(job: Job): void {
    if (this.jobs.delete(job)) this.#post({ type: "close", job: job.id });
  }

  /** Ends the worker, and returns its unfinished orders to their queues. */
  terminate(): void {
    this.#life.abort();
    this.#worker.terminate();
    for (const { job, orders, deadline } of [...this.batches.values()].reverse()) {
      clearTimeout(deadline);
      job.giveBack(orders);
    }
    this.batches.clear();
  }

  #bytesFor(job: Job): number {
    return Math.max(this.jobs.get(job) ?? 0, bytesOn(job.need, this.lanesFor(job)));
  }

  #open(job: Job): void {
    const sheets = [
      ...job.table.map((sheet) => ({ ...sheet, isNewRows: false })),
      ...job.newRows.map((sheet) => ({ ...sheet, isNewRows: true })),
    ];
    if (sheets.length === 0) {
      this.#post({ type: "open", job: job.id, sheets: [] });
      return;
    }
    const place: { request?: Request } = {};
    this.#outbox.push(place);
    const reads = sheets.map(async (sheet) => ({ ...sheet, text: await sheet.text.arrayBuffer() }));
    Promise.all(reads).then(
      (read) => {
        place.request = { type: "open", job: job.id, sheets: read };
        this.#flush();
      },
      (error: unknown) => {
        const advice = "The file could not be read. If it has changed or moved, choose it again.";
        job.client.fail(new Error(`${advice} (${reason(error)})`));
        this.#supervisor.died(this, reason(error));
      },
    );
  }

  #post(request: Request): void {
    this.#outbox.push({ request });
    this.#flush();
  }

  #flush(): void {
    for (let next = this.#outbox[0]?.request; next; next = this.#outbox[0]?.request) {
      this.#outbox.shift();
      const moved = next.type === "open" ? next.sheets.map(({ text }) => text) : [];
      this.#worker.postMessage(next, moved);
    }
  }

  #receive(reply: Reply): void {
    if (reply.type === "failed") {
      this.#supervisor.died(this, reply.reason);
      return;
    }
    if (reply.type === "ready") {
      this.ready = true;
      if (reply.lock) this.#watch(reply.lock);
    } else {
      const batch = this.batches.get(reply.batch);
      if (!batch) return;
      this.batches.delete(reply.batch);
      clearTimeout(batch.deadline);
      if (reply.bytes > this.bytes) {
        this.bytes = reply.bytes;
        if (this.jobs.size === 1) batch.job.grew(reply.bytes, this.lanesFor(batch.job));
      }
      if (this.batches.size === 0) this.#settle(reply.bytes);
      batch.job.path = this.path;
      batch.job.finish(batch.orders, reply.outcomes, reply.seconds);
    }
    this.#supervisor.freed(this);
  }

  /** At rest its size is known, and may be far below what a file of unknown shape was allowed. */
  #settle(bytes: number): void {
    this.bytes = Math.max(BARE_BYTES, bytes);
    for (const [job, expected] of this.jobs) this.jobs.set(job, Math.min(expected, bytes));
  }

  #fault(event: ErrorEvent): void {
    // Otherwise the error would go on to the host's own handler.
    event.preventDefault();
    this.#supervisor.died(this, event.message ?? "it could not be loaded");
  }

  #watch(lock: string): void {
    const { signal } = this.#life;
    const released = (): void => {
      if (!signal.aborted) this.#supervisor.died(this, "it was ended from outside");
    };
    navigator.locks.request(lock, { signal }, released).catch(() => {});
  }
}
