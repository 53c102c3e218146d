// What every part of the widget is drawn from.

import type { Theme } from "../core.ts";
import type { Chart } from "./chart.ts";
import type { Model } from "./model.ts";

export interface Context {
  host: HTMLElement;
  model: Model;
  /** The words of the `hide` attribute. */
  hidden: Set<string>;
  ui: Interface;
  /** The figures on show, by id. */
  charts: Map<string, Chart>;
  theme: Theme;
}

/** Parts that `hide` can name, besides settings, figures and tables. */
export const PARTS = ["controls", "presets", "stats", "takeaway", "notes", "tables", "toolbar"];

const OTHER_PARTS = ["more", "file", "python", "download", "link", "embed", "reset"];

/** The words of `hide` that name nothing at present. */
export function strayWords({ about, page }: Model, hidden: string[]): string[] {
  const known = [
    ...PARTS,
    ...OTHER_PARTS,
    ...about.settings.map(({ name }) => name),
    ...(page?.figures.map(({ id }) => id) ?? []),
    ...(page?.tables.map(({ name }) => `${name}-table`) ?? []),
  ];
  return hidden.filter((word) => !known.includes(word));
}

const NOTICE_MILLISECONDS = 5000;

/** State that belongs to the interface alone, and is in no link. */
export class Interface {
  readonly update: () => void;
  /** The toolbar's open drawer. */
  drawer: string | undefined;
  /** A line that confirms a copy. */
  notice = "";
  /** The link, when the clipboard would not take it. */
  link = "";
  /** What the embed snippet hides, once the reader has chosen. */
  embedHidden: Set<string> | undefined;
  /** In pixels, with the result on show: what an iframe needs. */
  fullHeight: number | undefined;
  player: ReturnType<typeof setTimeout> | undefined;

  readonly #flags = new Map<string, boolean>();
  #noticeTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(update: () => void) {
    this.update = update;
  }

  isOn(flag: string, atFirst = false): boolean {
    return this.#flags.get(flag) ?? atFirst;
  }

  set(flag: string, on: boolean): void {
    this.#flags.set(flag, on);
    this.update();
  }

  say(notice: string): void {
    this.notice = notice;
    clearTimeout(this.#noticeTimer);
    if (notice) this.#noticeTimer = setTimeout(() => this.say(""), NOTICE_MILLISECONDS);
    this.update();
  }

  pause(): void {
    clearTimeout(this.player);
    this.player = undefined;
    this.update();
  }
}
