// What the page keeps on the reader's device. docs/course.md describes the format.

import type { Answer } from "../exercise/element.ts";
import { isObject, isText } from "../json.ts";

const KEY = "overtune-course";
const VERSION = 1;

export interface Saved {
  version: number;
  /** The id of the section or widget that was last read. */
  place?: string;
  /** The ids of the lessons that were read to their end. */
  read: string[];
  answers: Record<string, Answer>;
  /** All the settings of each widget that differs from the page's HTML. */
  widgets: Record<string, Record<string, string>>;
}

/** Why changes last only until the page is closed. */
export type Problem = "refused" | "newer" | "damaged";

export class Memory extends EventTarget {
  saved: Saved = empty();
  problem: Problem | undefined;
  #forgotten = false;

  constructor() {
    super();
    this.#read();
  }

  change(edit: (saved: Saved) => void): void {
    if (this.#forgotten) return;
    // Another tab, perhaps of a newer release, may have written since the last read.
    if (!this.problem) this.#read();
    edit(this.saved);
    if (!this.problem) this.#access(() => localStorage.setItem(KEY, JSON.stringify(this.saved)));
    this.dispatchEvent(new Event("change"));
  }

  /** Deletes the record, whatever it holds. Nothing more is saved until the page is loaded again. */
  forget(): void {
    this.#forgotten = true;
    this.#access(() => localStorage.removeItem(KEY));
  }

  #read(): void {
    this.#access(() => {
      const text = localStorage.getItem(KEY);
      const found = text === null ? empty() : parse(text);
      if (typeof found === "string") this.problem = found;
      else this.saved = found;
    });
  }

  /** Storage throws when it is blocked or full. */
  #access(use: () => void): void {
    try {
      use();
    } catch {
      this.problem = "refused";
    }
  }
}

function empty(): Saved {
  return { version: VERSION, read: [], answers: {}, widgets: {} };
}

function parse(text: string): Saved | Problem {
  let found: unknown;
  try {
    found = JSON.parse(text);
  } catch {
    return "damaged";
  }
  if (!isObject(found)) return "damaged";
  const { version, place = "", read, answers, widgets } = found;
  if (typeof version === "number" && version > VERSION) return "newer";
  const isValid =
    version === VERSION &&
    isText(place) &&
    Array.isArray(read) &&
    read.every(isText) &&
    holdsOnly(answers, isAnswer) &&
    holdsOnly(widgets, (settings) => holdsOnly(settings, isText));
  return isValid ? (found as unknown as Saved) : "damaged";
}

function isAnswer(value: unknown): boolean {
  const verdicts: unknown[] = [undefined, "right", "wrong", "shown"];
  return isObject(value) && isText(value.given) && verdicts.includes(value.verdict);
}

function holdsOnly(value: unknown, accepts: (item: unknown) => boolean): boolean {
  return isObject(value) && Object.values(value).every(accepts);
}

export const memory: Memory = new Memory();
