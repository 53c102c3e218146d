// The tooltip and its marker. They follow the pointer without a redraw of the widget.

import type { Hit } from "../core.ts";

export class Tooltip {
  readonly element: HTMLElement = document.createElement("div");
  readonly #tip = this.element.appendChild(document.createElement("div"));
  readonly #marker = this.element.appendChild(document.createElement("div"));
  readonly #escape: (event: KeyboardEvent) => void;

  constructor(dismiss: () => void) {
    this.element.className = "overlay";
    this.#tip.className = "tip";
    this.#tip.part.add("tooltip");
    this.#marker.className = "marker";
    this.#escape = (event) => {
      if (event.key !== "Escape") return;
      if (this.element.isConnected) event.stopPropagation();
      dismiss();
    };
  }

  set spoken(spoken: boolean) {
    this.#tip.ariaLive = spoken ? "polite" : "off";
  }

  /** `width` is the picture's. */
  show(hit: Hit | undefined, width: number): void {
    const text = hit?.text ?? "";
    this.element.classList.toggle("shown", text !== "");
    if (this.#tip.textContent !== text) this.#tip.textContent = text;
    // On the window, because a tooltip under the mouse has no focus.
    if (text === "") removeEventListener("keydown", this.#escape, true);
    else addEventListener("keydown", this.#escape, true);
    if (!hit) return;

    const { offsetWidth: across, offsetHeight: down } = this.#tip;
    const beside = [hit.x + 14, hit.x - 14 - across].find((x) => x >= 0 && x + across <= width);
    const left = beside ?? Math.max(0, Math.min(width - across, hit.x - across / 2));
    const above = hit.y - 12 - down;
    this.#tip.style.translate = `${left}px ${above >= -8 ? above : hit.y + 12}px`;
    this.#marker.style.translate = `${hit.x}px ${hit.y}px`;
  }
}
