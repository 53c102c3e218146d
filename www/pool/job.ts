// One run's queue of orders, and what has been learnt about how long they take.

import type { Sheet } from "../sheets.ts";

export interface Order {
  id: number;
  /** The experiment's own guess. */
  seconds: number;
  bytes: number;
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

export class RunLost extends Error {}

export class Job {
  static #count = 0;
  readonly id: number = Job.#count++;
  readonly client: Client;
  readonly table: Sheet[];
  newRows: Sheet[] = [];
  /** Worker seconds given to it. The job that has had least goes next. */
  served = 0;
  /** The most memory that a worker is expected to need for it. */
  bytes = 0;
  /** Where its latest batch ran. */
  path: Path | undefined;

  /** The most urgent last. */
  #queue: Order[] = [];
  #queuedGuess = 0;
  #wanted = new Set<number>();
  readonly #out = new Set<number>();
  readonly #deaths = new Map<number, number>();
  #measured = 0;
  #guessed = 0;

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

  get hasKilled(): boolean {
    return this.#deaths.size > 0;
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
      this.bytes = 0;
      this.#deaths.clear();
    }
    // A worker holds the file twice while it reads it.
    const file = 2 * [...this.table, ...this.newRows].reduce((sum, { text }) => sum + text.size, 0);
    for (const order of orders) this.bytes = Math.max(this.bytes, order.bytes + file);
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
      this.#out.add(next.id);
      orders.push(next);
      seconds += cost;
    }
    this.served += seconds;
    return { orders, seconds };
  }

  /** A batch that overruns comes back with its last orders undone. */
  finish(orders: Order[], outcomes: Uint8Array[], seconds: number): void {
    const done = orders.slice(0, outcomes.length);
    for (const order of done) this.#out.delete(order.id);
    this.giveBack(orders.slice(outcomes.length));
    // Older batches count for less, because later waves may be of another kind.
    this.#measured = 0.7 * this.#measured + Math.max(seconds, 1e-4);
    this.#guessed = 0.7 * this.#guessed + done.reduce((sum, order) => sum + order.seconds, 0);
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
