// What the instructor has given the page, and how far marking has come.

import { reason } from "../errors.ts";
import { canonical } from "../homework/seeds.ts";
import type { Named } from "./files.ts";
import { type Homework, openHomework } from "./homework.ts";
import { type Key, keyFor, type Marked, mark } from "./marks.ts";
import { readHandIn } from "./read.ts";
import { type Sorted, sortOut, type Upload } from "./submissions.ts";

/** Enough students at a time to keep every worker busy. */
const AT_ONCE = 2 * navigator.hardwareConcurrency;
const PAGE = /\.(x?html?|q?md)$/i;

export class Session {
  homework: Homework | undefined;
  /** Why the last file that was offered as the homework is not in use. */
  problem = "";
  isOpening = false;
  uploads: Upload[] = [];
  sorted: Sorted = { submissions: [], reports: [] };

  readonly #changed: () => void;
  #page: string | undefined;
  readonly #tables: File[] = [];
  #openings = 0;
  /** By student. They depend on the homework and the id alone. */
  #keys = new Map<string, Key>();
  #running: AbortController | undefined;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  get done(): number {
    return this.sorted.submissions.filter(({ student }) => this.#keys.has(canonical(student)))
      .length;
  }

  /** Nothing until every student has been marked. */
  get marked(): Marked[] | undefined {
    const { homework, sorted } = this;
    if (!homework || this.done < sorted.submissions.length) return undefined;
    return sorted.submissions.map((own) =>
      mark(homework, own, this.#keys.get(canonical(own.student)) ?? []),
    );
  }

  /** Takes the homework's page, its tables, or both. */
  async open(files: File[]): Promise<void> {
    const opening = ++this.#openings;
    this.isOpening = true;
    this.#changed();
    let outcome: Homework | string;
    try {
      const [page, second] = files.filter(({ name }) => PAGE.test(name));
      if (second) throw new Error("Give one HTML page at a time.");
      this.#tables.push(...files.filter((file) => file !== page));
      this.#page = (await page?.text()) ?? this.#page;
      outcome = await openHomework(this.#page ?? "", this.#tables);
    } catch (error) {
      outcome = reason(error);
    }
    if (opening !== this.#openings) return;
    this.isOpening = false;
    this.problem = typeof outcome === "string" ? outcome : "";
    if (typeof outcome === "string") return this.#changed();
    this.homework = outcome;
    this.#keys = new Map();
    await this.resume();
  }

  /** A file that is given again counts once. */
  async add(files: Named[]): Promise<void> {
    const read = files.map(async ([name, file]) => ({ name, contents: await readHandIn(file) }));
    const added = await Promise.all(read);
    const all = [...this.uploads, ...added];
    this.uploads = [...new Map(all.map((upload) => [JSON.stringify(upload), upload])).values()];
    await this.resume();
  }

  async remove(...uploads: Upload[]): Promise<void> {
    this.uploads = this.uploads.filter((own) => !uploads.includes(own));
    await this.resume();
  }

  stop(): void {
    this.#running?.abort();
    this.#running = undefined;
    this.#changed();
  }

  async resume(): Promise<void> {
    const { homework } = this;
    if (homework) this.sorted = sortOut(homework, this.uploads);
    this.stop();
    if (!homework) return;
    this.#running = new AbortController();
    const { signal } = this.#running;
    const students = this.sorted.submissions.map(({ student }) => student);
    const waiting = students.filter((student) => !this.#keys.has(canonical(student))).values();
    const work = async (): Promise<void> => {
      for (const student of waiting) {
        const key = await keyFor(homework, student, signal);
        if (signal.aborted) return;
        this.#keys.set(canonical(student), key);
        this.#changed();
      }
    };
    this.#changed();
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    if (!signal.aborted) this.stop();
  }
}
