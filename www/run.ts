// Drives one experiment: its orders go to the pool, and their outcomes come back to the core.

import { type Examination, Lab, type RunStatus, reason } from "./core.ts";
import { Forecast } from "./forecast.ts";
import { type Client, Job, type Order, type Path } from "./pool/job.ts";
import { pool } from "./pool/pool.ts";
import type { Sheet } from "./sheets.ts";

/** While workers have plenty to do, the core gets this share of the page's thread. */
const THREAD_SHARE = 0.1;
const SHORTEST_PAUSE = 40;
/** Settings that change within this many milliseconds of the last are being dragged. */
const DRAG = 100;
/** Milliseconds of rest before work starts on the upcoming scenes. */
const REST = 700;
/** A run that is expected to take more seconds than this waits to be started. */
const LONG_RUN = 20;
/** Meanwhile the scenes on show are still worked out, if that takes a core no more than this. */
const QUICK_SCENES = 3;

export type State = "running" | "stopped" | "held" | "done" | "error";

export class Run implements Client {
  readonly lab: Lab;
  state: State = "stopped";
  error: Error | undefined;
  progress = 0;
  /** Whether the latest view is worth showing before any outcome has arrived. */
  instant = false;
  hasOutcomes = false;
  /** Whether Run has been pressed for these settings. */
  started = false;
  /** Whether the scenes on show have all of their outcomes. */
  scenesDone = false;
  /** Scenes whose work is done while the run is at rest, so that they open and print at once. */
  upcoming: string[] = [];

  readonly forecast: Forecast;

  readonly #job: Job;
  #changed: () => void;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #nextAdvance = 0;
  /** The ids of the orders that the scenes on show are waiting for. */
  #sceneOrders = new Set<number>();
  #resumed = Number.NEGATIVE_INFINITY;
  #freed = false;
  #isExamining = false;

  /** `changed` is called after each new view, and when the run fails. */
  constructor(experiment: string, table: Sheet[], changed: () => void) {
    this.lab = new Lab(experiment);
    this.lab.setFiles(sizeOf(table));
    this.#job = new Job(this, table);
    this.forecast = new Forecast(this.#job);
    this.#changed = changed;
  }

  get path(): Path | undefined {
    return this.#job.path;
  }

  /** Starts on the lab's present settings, or goes on after a stop. */
  resume(): void {
    this.hasOutcomes = false;
    const dragged = performance.now() - this.#resumed < DRAG;
    this.#resumed = performance.now();
    this.#advance(dragged);
  }

  /** Reads the file with these settings, and does no more. */
  examine(given: Iterable<[string, string]>): Promise<Examination> {
    const changed = this.#changed;
    this.#isExamining = true;
    return new Promise<Examination>((resolve, reject) => {
      this.#changed = () => {
        const found =
          this.error instanceof WebAssembly.RuntimeError ? undefined : this.lab.examine();
        if (found) resolve(found);
        else if (this.error) reject(this.error);
      };
      this.lab.configure([...given]);
      this.resume();
    }).finally(() => {
      this.#changed = changed;
      this.#isExamining = false;
      // As after a view that waits for Run: the workers keep the file.
      if (this.state === "running") this.state = "held";
      this.#clearTimer();
      pool.assign(this.#job, []);
    });
  }

  /** Only the outcomes that depend on them are lost. They take effect at the next `resume`. */
  setNewRows(sheets: Sheet[]): void {
    if (sheets.length + this.#job.newRows.length === 0) return;
    this.stop();
    this.#job.newRows = sheets;
    this.lab.setFiles(sizeOf(this.#job.table), sizeOf(sheets));
    this.lab.changeNewRows();
  }

  stop(): void {
    this.#halt(this.state === "running" ? "stopped" : this.state);
  }

  free(): void {
    this.#halt("stopped");
    this.#freed = true;
    try {
      this.lab.free();
    } catch {
      // A lab that trapped is still borrowed, and can only be abandoned.
    }
  }

  /** A view may offer ways to mend settings from which no script, and so no result, follows. */
  whyNoResult(): string | undefined {
    try {
      return void this.lab.python();
    } catch (error) {
      return reason(error);
    }
  }

  task(id: number): Uint8Array {
    return this.lab.task(id);
  }

  deliver(orders: Order[], outcomes: Uint8Array[]): void {
    if (this.#freed || this.state === "error") return;
    for (const [index, order] of orders.entries()) {
      this.lab.deliver(order.id, outcomes[index] as Uint8Array);
    }
    if (this.state === "done" && this.#job.queued === 0) this.#prefetch();
    if (this.state !== "running" || !orders.some((order) => this.#job.wants(order))) return;
    this.hasOutcomes = true;
    const endsScene =
      orders.filter(({ id }) => this.#sceneOrders.delete(id)).length > 0 &&
      this.#sceneOrders.size === 0;
    // A scene is shown as soon as its outcomes are in. With the queue empty, only the next view
    // can say what the workers should do.
    if (endsScene || this.#job.queued === 0) this.#advance();
    else this.#timer ??= setTimeout(() => this.#advance(), this.#nextAdvance - performance.now());
  }

  fail(error: unknown): void {
    if (this.#freed) return;
    this.error = error instanceof Error ? error : new Error(reason(error));
    if (error instanceof WebAssembly.RuntimeError) {
      error.message = `These settings met a fault in Overtune itself (${reason(error)}).`;
    }
    this.#halt("error");
    this.#changed();
  }

  #advance(dragged = false): void {
    this.#clearTimer();
    const before = performance.now();
    try {
      const status = this.lab.advance();
      const { started, progress, instant, scenesDone } = status;
      const { orders, held } = this.#admit(status);
      this.error = undefined;
      this.progress = progress;
      this.state = orders.length > 0 ? "running" : held ? "held" : "done";
      this.instant = instant;
      this.started = started;
      this.scenesDone = scenesDone;
      this.#sceneOrders = new Set(orders.slice(0, status.sceneTasks).map(({ id }) => id));
      // An instant view needs the cores for its repaints more than for work that is about to go stale.
      const postponed = dragged && instant && orders.length > 0;
      if (postponed) this.#timer = setTimeout(() => this.#advance(), DRAG);
      // A run that waits for its button keeps its workers' caches, and so need not read its file again.
      if (this.state === "done" && !this.#isExamining) pool.end(this.#job);
      else pool.assign(this.#job, postponed ? [] : orders);
      if (this.state === "done" && this.upcoming.length > 0) {
        this.#timer = setTimeout(() => this.#prefetch(), REST);
      }
    } catch (error) {
      this.fail(error);
      return;
    }
    const cost = performance.now() - before;
    this.#nextAdvance = before + Math.max(SHORTEST_PAUSE, cost / THREAD_SHARE);
    this.#changed();
  }

  /** The orders that may run now, and whether more are waiting for Run. */
  #admit(status: RunStatus): { orders: Order[]; held: boolean } {
    const orders = unpack(status.tasks);
    this.forecast.update(orders, status.seconds);
    const isLong = (this.forecast.declared ?? 0) > LONG_RUN;
    if (status.started || status.held || !isLong) return { orders, held: status.held };
    const quick = status.sceneSeconds <= QUICK_SCENES ? status.sceneTasks : 0;
    return { orders: orders.slice(0, quick), held: true };
  }

  #prefetch(): void {
    this.#clearTimer();
    try {
      const tasks = unpack(this.lab.prefetch(this.upcoming));
      const seconds = tasks.reduce((sum, task) => sum + task.seconds, 0);
      if (tasks.length > 0 && seconds <= LONG_RUN) pool.assign(this.#job, tasks);
      else pool.end(this.#job);
    } catch (error) {
      this.fail(error);
    }
  }

  #halt(state: State): void {
    this.#clearTimer();
    this.state = state;
    pool.end(this.#job);
  }

  #clearTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}

function sizeOf(sheets: Sheet[]): number | undefined {
  return sheets.length > 0 ? sheets.reduce((sum, { text }) => sum + text.size, 0) : undefined;
}

function unpack(orders: Float64Array): Order[] {
  return Array.from({ length: orders.length / 4 }, (_, index) => ({
    id: orders[4 * index] as number,
    seconds: orders[4 * index + 1] as number,
    bytes: orders[4 * index + 2] as number,
    sharedBytes: orders[4 * index + 3] as number,
  }));
}
