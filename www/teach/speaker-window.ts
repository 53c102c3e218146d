// The notes in a window of their own, for the screen that only the speaker sees.

import { element, one } from "../course/dom.ts";

export class SpeakerWindow {
  readonly #press: (key: string) => void;
  readonly #position = element("span");
  readonly #clock = element("span");
  readonly #notes = element("main");
  #window: Window | null = null;

  /** `press` hands a key on to the slides. */
  constructor(press: (key: string) => void) {
    this.#press = press;
    addEventListener("pagehide", () => this.#window?.close());
  }

  show(position: string, notes: string): void {
    this.#position.textContent = `Slide ${position}`;
    this.#notes.innerHTML = notes;
  }

  open(): void {
    if (this.#window?.closed === false) return void this.#window.focus();
    // An empty window shares this page's origin, even on file://.
    this.#window = open("", "", "popup,width=640,height=720");
    if (!this.#window) return void alert("Allow pop-up windows for this page, and try again.");
    const page = this.#window.document;
    page.title = "Speaker notes";
    page.head.append(one("head style").cloneNode(true));
    page.body.className = "speaker";
    page.body.append(element("header", {}, this.#position, this.#clock), this.#notes);
    page.addEventListener("keydown", (event) => {
      if (!/^(Page.*|Arrow.*|Home|End| |b|\.)$/.test(event.key)) return;
      event.preventDefault();
      this.#press(event.key);
    });

    const began = Date.now();
    const tick = (): void => {
      this.#clock.textContent = `${Math.floor((Date.now() - began) / 60_000)} min`;
    };
    tick();
    this.#window.setInterval(tick, 1000);
  }
}
