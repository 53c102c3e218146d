// What every part of the widget is drawn from.

import type { Theme } from "../core.ts";
import type { Model } from "./model.ts";
import type { Picture } from "./picture.ts";

export interface Context {
  host: HTMLElement;
  model: Model;
  /** The words of the `hide` attribute. */
  hidden: Set<string>;
  ui: UiState;
  /** Those on show: on a sheet by id, and on a stage the only one. */
  pictures: Map<string, Picture>;
  theme: Theme;
}

const NOTICE_MILLISECONDS = 5000;

/** State that belongs to the controls alone, and is in no link. */
export class UiState {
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
  /** The point that the guess's slider sets. */
  guessPoint = 0;
  /** When the main button was last pressed, if that was to reveal or to run. */
  revealedAt: number | undefined;
  /** A button that stays where it is on the screen while the widget above it changes height. */
  anchor: { element: Element; top: number } | undefined;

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
