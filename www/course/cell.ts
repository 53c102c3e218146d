// Finds one number in an experiment's results.

import type { run } from "../api.ts";

declare const Overtune: { run: typeof run };

const ADDRESS = /^([\w-]+)(?:\[([\w-]+)=(.+)\])?\.([\w-]+)$/;

/** Reads cells of one experiment, running it once for each set of settings. */
export class Cells {
  readonly #experiment: string;
  readonly #runs = new Map<string, ReturnType<typeof run>>();

  constructor(experiment: string) {
    this.#experiment = experiment;
  }

  /**
   * `settings` is written like a URL's query. `address` is `table.column` for the last row, or
   * `table[column=value].column` for the row that holds that value.
   */
  async read(settings: string, address: string): Promise<number> {
    const [, table = "", key, wanted, column = ""] = ADDRESS.exec(address) ?? [];
    const rows = (await this.#run(settings)).tables[table];
    const value = rows?.findLast((row) => !key || String(row[key]) === wanted)?.[column];
    if (typeof value !== "number" || Number.isNaN(value)) {
      throw new Error(`"${this.#experiment}" has no number at ${address}.`);
    }
    return value;
  }

  #run(settings: string): ReturnType<typeof run> {
    if (typeof Overtune === "undefined") {
      throw new Error("The file overtune.js did not load. Reload the page.");
    }
    const running =
      this.#runs.get(settings) ??
      Overtune.run(this.#experiment, Object.fromEntries(new URLSearchParams(settings)));
    this.#runs.set(settings, running);
    running.catch(() => this.#runs.delete(settings));
    return running;
  }
}
