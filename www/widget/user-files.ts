// A widget's two files: its table, and the new rows to predict. A file of the reader's that is
// refused replaces nothing.

import { reason } from "../core.ts";
import type { Run } from "../run.ts";
import { type Sheet, sheetsOf } from "../sheets.ts";
import type { Model } from "./model.ts";
import { type Fit, TableChoices } from "./table-choices.ts";

export interface Source {
  name: string;
  contents: Blob;
  /** Where it was fetched from, unless it is the reader's own. */
  url?: string;
  /** Cells from the clipboard, which the reader does not have as a file. */
  isPasted?: boolean;
}

/** Gives a file, or none to take the present one away. */
export type Opener = () => Promise<Source | undefined>;

class UserFile {
  source: Source | undefined;
  sheets: Sheet[] = [];
  /** Why the last file was not taken, or what had to change for it. */
  notice = "";
  #loading: AbortController | undefined;

  get isLoading(): boolean {
    return this.#loading !== undefined;
  }

  /** The last call wins. `take` calls `commit` unless it refuses the file by throwing. */
  async load(
    open: Opener,
    take: (sheets: Sheet[], commit: () => void) => Promise<void> | void,
  ): Promise<void> {
    this.#loading?.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    this.notice = "";
    try {
      const source = await open();
      const sheets = source ? await sheetsOf(source.contents, signal) : [];
      signal.throwIfAborted();
      await take(sheets, () => {
        signal.throwIfAborted();
        [this.source, this.sheets] = [source, sheets];
      });
    } catch (error) {
      if (!signal.aborted) this.notice = reason(error);
    }
    if (!signal.aborted) this.#loading = undefined;
  }
}

export class UserFiles {
  readonly table = new UserFile();
  readonly newRows = new UserFile();
  /** The table that the author gave could not be had, and no other may stand in for it. */
  #lacksAuthorsTable = false;
  readonly #model: Model;
  readonly #changed: () => void;
  #choices: TableChoices | undefined;

  constructor(model: Model, changed: () => void) {
    this.#model = model;
    this.#changed = changed;
  }

  get problem(): string | undefined {
    return (this.#lacksAuthorsTable && this.table.notice) || undefined;
  }

  /** The first call notes the settings with which the reader arrived. */
  choices(): TableChoices {
    this.#choices ??= new TableChoices(this.#model);
    return this.#choices;
  }

  /** The author's table, for which the settings stay as they are. */
  async loadAuthors(open: Opener): Promise<void> {
    const model = this.#model;
    this.#lacksAuthorsTable = true;
    await this.#announce(
      this.table.load(open, (sheets, commit) => {
        commit();
        this.#lacksAuthorsTable = false;
        this.choices().hasAuthorsFile = sheets.length > 0;
        model.reopen();
        model.replace(new Map(model.given));
      }),
    );
  }

  /** The reader's table is read in a run of its own, which replaces the present one if all is well. */
  async loadReaders(open: Opener): Promise<void> {
    const model = this.#model;
    let candidate: Run | undefined;
    const load = this.table.load(open, async (sheets, commit) => {
      candidate = model.newRun(sheets);
      const fit = await this.choices().fit(candidate);
      if (fit.found.refusal) throw new Error(fit.found.refusal);
      commit();
      this.#lacksAuthorsTable = false;
      model.reopen(candidate);
      candidate = undefined;
      this.#adopt(fit);
    });
    await this.#announce(load);
    candidate?.free();
  }

  /** The search is not run again. */
  async loadNewRows(open: Opener): Promise<void> {
    const model = this.#model;
    await this.#announce(
      this.newRows.load(open, (sheets, commit) => {
        commit();
        const wasStopped = model.run.state === "stopped";
        model.run.setNewRows(sheets);
        // The result is another one, and is announced again.
        model.given = new Map(model.given);
        if (!wasStopped) model.proceed(false);
      }),
    );
  }

  /** After each new view. */
  viewed(): void {
    const fit = this.choices().refit();
    if (fit) this.#adopt(fit);
  }

  #adopt(fit: Fit): void {
    const names = [...new Set(fit.absent)].map((name) => `"${name}"`);
    const listed = names.length > 5 ? [...names.slice(0, 4), "others"] : names;
    if (this.table.source && names.length > 0) {
      this.table.notice =
        `This table has no column ${new Intl.ListFormat("en", { type: "disjunction" }).format(listed)}, ` +
        `so your choices about ${names.length > 1 ? "them" : "it"} do not apply.`;
    }
    this.#model.replace(this.choices().adopt(fit));
  }

  async #announce(load: Promise<void>): Promise<void> {
    this.#changed();
    await load;
    this.#changed();
  }
}
