// The page's one pool: which job's batch goes to which worker, and when workers come and go.

import { loadCore, reason } from "../core.ts";
import { BARE_BYTES, BUDGET_BYTES, CORES, lanesThatFit, type Need } from "./budget.ts";
import { BATCH, type Job, type Order, type Path } from "./job.ts";
import { launchThreads, launchWorker, threadsAreAllowed } from "./launch.ts";
import type { Slot, Supervisor } from "./slot.ts";

/** A worker that has grown past this is retired once its jobs end. Threads count as one. */
const LARGE_BYTES: Record<Path, number> = { workers: 96e6, threads: 320e6 };
/** Milliseconds that an unwanted batch may run on before its worker is ended. */
const GRACE = { stale: 300, stopped: 120 };
const IDLE_MILLISECONDS = 60_000;
const FAILED_STARTS = 3;
const EARLY_WORKERS = 2;

class Pool implements Supervisor {
  #hasLoaded = false;
  readonly #jobs = new Set<Job>();
  readonly #slots = new Set<Slot>();
  #threads: "wanted" | "launched" | "unavailable" = threadsAreAllowed() ? "wanted" : "unavailable";
  #failedStarts = 0;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  /** Must resolve before any job is assigned. Threads have a build to load too, so they start now. */
  async load(): Promise<void> {
    if (!this.#hasLoaded && this.#threads === "wanted") void this.#startThreads();
    this.#hasLoaded = true;
    await loadCore();
  }

  /** A job is on its way. The first workers can start while the core is compiled and plans it. */
  expectJob(): void {
    if (this.#threads !== "unavailable") return;
    try {
      const count = Math.min(CORES, EARLY_WORKERS) - this.#slots.size;
      for (let started = 0; started < count; started++) this.#slots.add(launchWorker(this));
    } catch {
      // The job tries again, and is told why workers are refused.
    }
  }

  /** Drops the job's orders and frees its data in the workers. */
  end(job: Job): void {
    for (const slot of this.#slots) slot.close(job);
    this.assign(job, []);
  }

  /** From now on the job wants these orders and no others. */
  assign(job: Job, orders: Order[]): void {
    job.want(orders);
    if (orders.length === 0) {
      this.#jobs.delete(job);
    } else if (!this.#jobs.has(job)) {
      // A newcomer goes next, but has no claim on the time that the others had before it came.
      const least = Math.min(...[...this.#jobs].map((other) => other.served));
      job.served = this.#jobs.size > 0 ? least - BATCH : 0;
      this.#jobs.add(job);
    }
    this.#condemn(job, orders.length > 0 ? GRACE.stale : GRACE.stopped);
    this.#dispatch();
  }

  /** How many of the job's tasks would run at once, if they needed this much. */
  lanesFor(job: Job, need: Need): number {
    return lanesThatFit(need, this.#pathFor(job, need));
  }

  freed(slot: Slot): void {
    if (slot.path === "workers") this.#failedStarts = 0;
    this.#dispatch();
  }

  died(slot: Slot, why: string): void {
    if (!this.#slots.has(slot)) return;
    const suspects = slot.running;
    this.#retire(slot);
    if (!slot.ready && slot.path === "threads") this.#threads = "unavailable";
    else if (!slot.ready && ++this.#failedStarts >= FAILED_STARTS) this.#refuse(why);
    for (const { job, orders } of suspects) job.blame(orders, why);
    this.#dispatch();
  }

  #dispatch(): void {
    while (this.#waiting().some((job) => this.#place(job)));
    for (const job of this.#waiting()) this.#recruit(job);
    for (const job of this.#jobs) this.#readAhead(job);

    for (const slot of this.#slots) {
      const unused = slot.batches.size === 0 && slot.jobs.size === 0;
      if (unused && slot.bytes > LARGE_BYTES[slot.path]) this.#retire(slot);
    }
    clearTimeout(this.#idleTimer);
    if (this.#jobs.size > 0) return;
    this.#idleTimer = setTimeout(() => {
      for (const slot of this.#slots) this.#retire(slot);
    }, IDLE_MILLISECONDS);
  }

  #waiting(): Job[] {
    return [...this.#jobs].filter((job) => job.queued > 0).sort((a, b) => a.served - b.served);
  }

  #pathFor(job: Job, need: Need = job.need): Path {
    const suits = !job.hasKilled && need.bytes <= BUDGET_BYTES;
    return suits && this.#threads !== "unavailable" ? "threads" : "workers";
  }

  /** Sends one batch if any slot can take it. */
  #place(job: Job): boolean {
    const path = this.#pathFor(job);
    // First those that hold the job's data, then those that have the memory already.
    const slots = [...this.#slots]
      .filter((slot) => slot.ready && slot.path === path && this.#affords(job, slot))
      .sort((a, b) => Number(b.jobs.has(job)) - Number(a.jobs.has(job)) || b.bytes - a.bytes);
    const slot =
      slots.find((slot) => slot.batches.size < slot.lanesFor(job)) ??
      slots.find((slot) => canQueueAhead(job, slot));
    if (!slot) return false;
    this.#makeRoom(job, slot);
    slot.send(job, job.take(lanesThatFit(job.need, path)));
    return true;
  }

  /** Idle workers read the job's table beside the first, and not after it. */
  #readAhead(job: Job): void {
    if (this.#pathFor(job) !== "workers") return;
    for (const slot of this.#slots) {
      const isIdle = slot.ready && slot.path === "workers" && slot.batches.size === 0;
      const fits = !slot.jobs.has(job) && this.#bytesWith(job, slot) <= BUDGET_BYTES;
      const again = isIdle && fits && job.takeAgain();
      if (again) slot.send(job, again);
    }
  }

  /** A job may go over the budget while nothing else runs, or a large one could never start. */
  #affords(job: Job, slot: Slot): boolean {
    if (this.#bytesWith(job, slot) <= BUDGET_BYTES) return true;
    const rivals = slot.rivalsOf(job);
    const isInTheWay = (other: Slot): boolean =>
      [...other.batches.values()].some((batch) => other !== slot || rivals.includes(batch.job));
    return ![...this.#slots].some(isInTheWay);
  }

  /** Of all workers, if this slot, or else a new one, took on the job. */
  #bytesWith(job: Job, slot?: Slot): number {
    const others = [...this.#slots].filter((other) => other !== slot);
    const own = slot?.bytesWith(job) ?? Math.max(BARE_BYTES, job.need.bytes);
    return others.reduce((sum, other) => sum + other.bytes, own);
  }

  /** Ends idle workers, and then frees the data of other jobs, which is sent again when wanted. */
  #makeRoom(job: Job, slot: Slot): void {
    const isOver = (): boolean => this.#bytesWith(job, slot) > BUDGET_BYTES;
    for (const other of this.#slots) if (other !== slot && isOver()) this.#retire(other);
    for (const other of slot.rivalsOf(job)) if (isOver()) slot.close(other);
  }

  /** Starts all the workers that fit: a first wave of one task is usually followed by many. */
  #recruit(job: Job): void {
    if (this.#pathFor(job) === "threads") {
      if (this.#threads === "wanted") void this.#startThreads();
      return;
    }
    const workers = [...this.#slots].filter((slot) => slot.path === "workers");
    const room = lanesThatFit(job.need, "workers") - workers.length;
    try {
      for (let count = room; count > 0; count--) {
        if (workers.length > 0 && this.#bytesWith(job) > BUDGET_BYTES) return;
        this.#slots.add(launchWorker(this));
      }
    } catch (error) {
      this.#refuse(reason(error));
    }
  }

  async #startThreads(): Promise<void> {
    this.#threads = "launched";
    try {
      this.#slots.add(await launchThreads(this));
    } catch {
      this.#threads = "unavailable";
      this.#dispatch();
    }
  }

  /** Gives the job's unwanted batches a moment to end by themselves, which keeps workers warm. */
  #condemn(job: Job, grace: number): void {
    for (const slot of this.#slots) {
      for (const batch of slot.batches.values()) {
        const unwanted = (): boolean => !batch.orders.some((order) => job.wants(order));
        if (batch.job !== job || batch.deadline || !unwanted()) continue;
        const end = (): void => {
          batch.deadline = undefined;
          if (!unwanted()) return;
          // One that waits behind wanted work is harmless until its turn comes.
          if (slot.running.includes(batch)) this.#retire(slot);
          else batch.deadline = setTimeout(end, grace);
          this.#dispatch();
        };
        batch.deadline = setTimeout(end, grace);
      }
    }
  }

  #retire(slot: Slot): void {
    slot.terminate();
    if (this.#slots.delete(slot) && slot.path === "threads") this.#threads = "wanted";
  }

  #refuse(why: string): void {
    this.#failedStarts = 0;
    const error = new Error(
      "Overtune needs web workers, which this browser or page refuses. A page with a Content " +
        `Security Policy must allow blob: in worker-src. (${why})`,
    );
    // Later, because a job that fails calls back into the pool.
    for (const job of this.#waiting()) {
      job.want([]);
      queueMicrotask(() => job.client.fail(error));
    }
  }
}

/**
 * A second batch behind a short one spares the lane its wait for the page. Near the end of the
 * queue it would instead leave one lane with work while others have none.
 */
function canQueueAhead(job: Job, slot: Slot): boolean {
  // An idle thread would take it at once, where there is no memory for another task.
  if (slot.batches.size >= 2 * slot.lanes || slot.lanesFor(job) < slot.lanes) return false;
  const ahead = Math.max(...slot.running.map((batch) => batch.seconds));
  return ahead <= 2 * BATCH && job.queuedSeconds > CORES * ahead && job.path !== undefined;
}

export const pool: Pool = new Pool();
