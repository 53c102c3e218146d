// One run's queue of orders, and what has been learnt about how long they take.

import type { Sheet } from "../sheets.ts";
import { largest, type Need, NO_NEED } from "./budget.ts";

export interface Order {
  id: number;
  /** The experiment's own guess. */
  seconds: number;
  /** The peak of a worker that runs it, with one copy of the user's files. */
  bytes: number;
  /** The part of that which threads hold once. */
  sharedBytes: number;
}

export type Path = "workers" | "threads";

export interface Client {
  task(id: number): Uint8Array;
  deliver(orders: Order[], outcomes: Uint8Array[]): void;
  fail(error: unknown): void;
}

/** A batch lasts about this many seconds. */
export const BATCH = 0.05;
/** Until a time has been measured, batches are small; that also brings the first result early. */
const FIRST_BATCH = 0.008;
/** Below this, messages would cost more than the work. */
const SMALLEST_BATCH = 0.001;
const ATTEMPTS = 3;
/** Seconds of work that are taken to have gone as declared, so that a cold start sets no pace. */
const PACE_PRIOR = 2;
/** A task that is running is never taken to have done more of its work than this. */
const NEARLY_DONE = 0.95;

export class RunLost extends Error {}

export class Job {
  static #count = 0;
  readonly id: number = Job.#count++;
  readonly client: Client;
  readonly table: Sheet[];
  newRows: Sheet[] = [];
  /** Worker seconds given to it. The job that has had least goes next. */
  served = 0;
  /** The most memory that any of its tasks is expected to need. */
  need: Need = NO_NEED;
  /** Where its latest batch ran. */
  path: Path | undefined;

  /** The most urgent last. */
  #queue: Order[] = [];
  #queuedGuess = 0;
  #wanted = new Set<number>();
  /** The orders that workers have, and when each was sent. */
  readonly #out = new Map<number, { order: Order; sentAt: number }>();
  readonly #deaths = new Map<number, number>();
  /** What its tasks have turned out to need, if that is more than they declared. */
  #found: Need = NO_NEED;
  #measured = 0;
  #guessed = 0;
  /** The same two, summed since the queue was last empty. */
  #total = { measured: 0, guessed: 0 };

  constructor(client: Client, table: Sheet[]) {
    this.client = client;
    this.table = table;
  }

  get queued(): number {
    return this.#queue.length;
  }

  get queuedSeconds(): number {
    return this.#queuedGuess * this.#correction;
  }

  /** A worker is sent a copy of the files, which lasts until its garbage is collected. */
  get #fileBytes(): number {
    return [...this.table, ...this.newRows].reduce((sum, { text }) => sum + text.size, 0);
  }

  get hasKilled(): boolean {
    return this.#deaths.size > 0;
  }

  /** Real seconds for each declared one, over the whole run. */
  get pace(): number {
    return (this.#total.measured + PACE_PRIOR) / (this.#total.guessed + PACE_PRIOR);
  }

  /** The declared seconds that the wanted orders which are out have probably done. */
  get secondsUnderWay(): number {
    let sum = 0;
    for (const { order, sentAt } of this.#out.values()) {
      const done = (performance.now() - sentAt) / 1000 / this.pace;
      if (this.wants(order)) sum += Math.min(done, NEARLY_DONE * order.seconds);
    }
    return sum;
  }

  get #correction(): number {
    return this.#guessed > 0 ? this.#measured / this.#guessed : 1;
  }

  /** Replaces the queue. */
  want(orders: Order[]): void {
    this.#wanted = new Set(orders.map((order) => order.id));
    this.#queue = [];
    this.#queuedGuess = 0;
    this.#enqueue(orders.filter((order) => !this.#out.has(order.id)));
    if (orders.length === 0) {
      this.need = this.#found = NO_NEED;
      this.#total = { measured: 0, guessed: 0 };
      this.#deaths.clear();
      return;
    }
    const { bytes, sharedBytes } = largest(orders);
    const file = this.#fileBytes;
    const declared = { bytes: bytes + file, sharedBytes: sharedBytes + file };
    this.need = largest([declared, this.#found]);
  }

  /** A memory that held this job alone, on so many lanes, has grown to this size. */
  grew(bytes: number, lanes: number): void {
    const { sharedBytes } = this.need;
    this.#found = { bytes: sharedBytes + (bytes - sharedBytes) / lanes, sharedBytes };
    this.need = largest([this.need, this.#found]);
  }

  wants(order: Order): boolean {
    return this.#wanted.has(order.id);
  }

  /** The next batch. They shrink as the queue does, so that all lanes finish together. */
  take(lanes: number): { orders: Order[]; seconds: number } {
    const share = Math.max(SMALLEST_BATCH, this.queuedSeconds / (2 * lanes));
    const most = Math.min(share, this.#guessed > 0 ? BATCH : FIRST_BATCH);
    const orders: Order[] = [];
    let seconds = 0;
    for (let next = this.#queue.at(-1); next; next = this.#queue.at(-1)) {
      const cost = next.seconds * this.#correction;
      if (orders.length > 0 && seconds + cost > most) break;
      this.#queue.pop();
      this.#queuedGuess -= next.seconds;
      this.#out.set(next.id, { order: next, sentAt: performance.now() });
      orders.push(next);
      seconds += cost;
    }
    this.served += seconds;
    return { orders, seconds };
  }

  /** Until its first batch is back, which reads the files, other workers can only do the same. */
  takeAgain(): { orders: Order[]; seconds: number } | undefined {
    const [first] = this.#out.values();
    const isReading = this.path === undefined && this.table.length > 0;
    return isReading && first ? { orders: [first.order], seconds: first.order.seconds } : undefined;
  }

  /** A batch that overruns comes back with its last orders undone. */
  finish(orders: Order[], outcomes: Uint8Array[], seconds: number): void {
    const done = orders.slice(0, outcomes.length);
    for (const order of done) this.#out.delete(order.id);
    this.giveBack(orders.slice(outcomes.length));
    // Older batches count for less, because later waves may be of another kind.
    const guessed = done.reduce((sum, order) => sum + order.seconds, 0);
    this.#measured = 0.7 * this.#measured + Math.max(seconds, 1e-4);
    this.#guessed = 0.7 * this.#guessed + guessed;
    this.#total.measured += seconds;
    this.#total.guessed += guessed;
    try {
      this.client.deliver(done, outcomes);
    } catch (error) {
      this.client.fail(error);
    }
  }

  giveBack(orders: Order[]): void {
    for (const order of orders) this.#out.delete(order.id);
    this.#enqueue(orders.filter((order) => this.wants(order)));
  }

  /** Notes that a worker died while running these orders, and gives up if that keeps happening. */
  blame(orders: Order[], reason: string): void {
    for (const { id } of orders.filter((order) => this.wants(order))) {
      const deaths = (this.#deaths.get(id) ?? 0) + 1;
      this.#deaths.set(id, deaths);
      if (deaths < ATTEMPTS) continue;
      const message = `The run was lost, because it failed ${ATTEMPTS} times (${reason}).`;
      this.client.fail(new RunLost(message));
      return;
    }
  }

  #enqueue(orders: Order[]): void {
    for (const order of orders.toReversed()) {
      this.#queue.push(order);
      this.#queuedGuess += order.seconds;
    }
  }
}
