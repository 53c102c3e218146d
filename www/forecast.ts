// How long a run will take by the clock: the core's seconds of work, over the lanes that can share it.

import { CORES, largest } from "./pool/budget.ts";
import type { Job, Order } from "./pool/job.ts";
import { pool } from "./pool/pool.ts";

export class Forecast {
  readonly #job: Job;
  /** On one core, as the tasks declare it. */
  #work: number | undefined;
  #lanes = CORES;
  #longest = 0;

  constructor(job: Job) {
    this.#job = job;
  }

  /** `work` is that of these orders and of all that will follow them. */
  update(orders: Order[], work: number | undefined): void {
    this.#work = work;
    this.#longest = orders.reduce((most, order) => Math.max(most, order.seconds), 0);
    // Work that waits for Run has no orders yet, and will hold the table that earlier ones held.
    if (orders.length > 0) this.#lanes = pool.lanesFor(this.#job, largest(orders));
  }

  /** From the declarations alone, so that a run cannot change its mind about waiting. */
  get declared(): number | undefined {
    if (this.#work === undefined) return undefined;
    return Math.max(this.#work / this.#lanes, this.#longest);
  }

  /** At the pace that this run's tasks have had so far. */
  get secondsLeft(): number | undefined {
    const { declared } = this;
    return declared && declared * this.#job.pace * (1 - this.shareUnderWay);
  }

  /** Of the work that is left, the share that running tasks have probably done. */
  get shareUnderWay(): number {
    return this.#work ? Math.min(1, this.#job.secondsUnderWay / this.#work) : 0;
  }
}
