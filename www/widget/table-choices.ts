// Which of the reader's choices about a table go with them to the next file.

import type { Examination, Setting } from "../core.ts";
import type { Run } from "../run.ts";
import { same } from "./changes.ts";
import type { Given, Model } from "./model.ts";

/** The settings about a table as they are to be for a file, and what the core found with them. */
export interface Fit {
  given: Given;
  found: Examination;
  /** Columns that the choices name, and the file lacks. */
  absent: string[];
}

export class TableChoices {
  /** Whether the author has given a file, to which their settings then belong. */
  hasAuthorsFile = false;
  readonly #model: Model;
  /** From the author or a link. */
  readonly #arrived: Given;
  /** The reader's last choices, which outlast a wrong file, and the columns that they were for. */
  #chosen: Given;
  #chosenFor: string[] | undefined;
  /** What the file on show left of them. */
  #left: Given;
  #awaitsColumns = false;

  constructor(model: Model) {
    this.#model = model;
    this.#arrived = this.#chosen = this.#left = this.#now();
  }

  /**
   * A choice that names a column stays while the column exists. One that says how to read a file
   * stays only for the same table, since it could misread another without any error.
   */
  async fit(candidate: Run): Promise<Fit> {
    const { source, run, start } = this.#model;
    if (!same(this.#now(), this.#left)) this.#chosen = this.#left = this.#now();
    if (source && !run.error && same(this.#chosen, this.#left)) {
      this.#chosenFor = run.lab.examine()?.columns ?? this.#chosenFor;
    }
    const chosen = this.#only(this.#chosen, (setting) => !setting?.choosesTable);
    const earlier = this.#chosenFor;
    if (earlier) {
      const fit = await this.#trim(candidate, chosen);
      const columns = new Set(fit.found.columns);
      if (2 * earlier.filter((name) => columns.has(name)).length > earlier.length) return fit;
    }
    const naming = this.#only(chosen, (setting) => setting?.namesColumns);
    const tied = [...naming.keys()].flatMap((name) => this.#withDependents(name));
    const stays = ([name, text]: [string, string]): boolean =>
      tied.includes(name) ||
      this.#expects(start, name, text) ||
      (!earlier && this.#expects(this.#arrived, name, text));
    return this.#trim(candidate, new Map([...chosen].filter(stays)));
  }

  /** Once a question about the file has been answered, and its columns are known at last. */
  refit(): Fit | undefined {
    const found = this.#awaitsColumns ? this.#model.run.lab.examine() : undefined;
    if (!found?.columns) return undefined;
    [this.#chosen, this.#chosenFor] = [this.#now(), found.columns];
    return this.#without(this.#chosen, found);
  }

  /** Notes that the file is on show, and gives all of the settings for it. */
  adopt({ given, found }: Fit): Given {
    this.#left = given;
    this.#awaitsColumns = !found.columns;
    return new Map([...this.#only(this.#model.given, (setting) => !setting?.aboutTable), ...given]);
  }

  async #trim(run: Run, given: Given): Promise<Fit> {
    const fit = this.#without(given, await run.examine(given));
    if (same(fit.given, given)) return fit;
    const next = await this.#trim(run, fit.given);
    return { ...next, absent: [...fit.absent, ...next.absent] };
  }

  #without(from: Given, found: Examination): Fit {
    const given = new Map(from);
    const absent: string[] = [];
    for (const { setting, text, columns } of found.unfit) {
      // The core says which of the author's columns is missing.
      if (columns.length > 0 && this.#expects(this.#model.start, setting, from.get(setting)))
        continue;
      absent.push(...columns);
      if (text) given.set(setting, text);
      else for (const name of this.#withDependents(setting)) given.delete(name);
    }
    return { given, found, absent };
  }

  /** Settings that choose no table were written for the one that the reader brings. */
  #expects(settings: Given, name: string, text: string | undefined): boolean {
    const choosing = this.#only(settings, (setting) => setting?.choosesTable);
    return !this.hasAuthorsFile && choosing.size === 0 && settings.get(name) === text;
  }

  #withDependents(name: string): string[] {
    return [name, ...(this.#model.setting(name)?.resets ?? [])];
  }

  #now(): Given {
    return this.#only(this.#model.given, (setting) => setting?.aboutTable);
  }

  #only(given: Given, test: (setting: Setting | undefined) => boolean | undefined): Given {
    return new Map([...given].filter(([name]) => test(this.#model.setting(name))));
  }
}
