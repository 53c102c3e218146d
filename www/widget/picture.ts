// One canvas and all that stands for it: its description and its numbers as tables.

import { guard } from "lit/directives/guard.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Lab, PictureHead, Theme } from "../core.ts";
import type { Context } from "./context.ts";
import { Pointer } from "./pointer.ts";
import { folded, grid } from "./tables.ts";

/** A download's size in pixels does not depend on the screen that it was made on. */
const EXPORT_SIZE = [900, 432] as const;
/** Device pixels to a CSS pixel. More than this costs memory and shows nothing. */
const MAX_DENSITY = 3;
/** A transition began this many milliseconds ago, so that its first frame already differs. */
const FRAME = 16;

export class Picture {
  context: Context;
  head: PictureHead;
  readonly canvas: HTMLCanvasElement = document.createElement("canvas");
  /** Whether it is in a transition, as of the last time that it was painted. */
  moving = false;
  readonly #pointer: Pointer = new Pointer(this);
  /** Whatever the canvas depends on besides its figures, as of the last layout. */
  #surroundings: unknown[] = [];
  #revision = -1;

  constructor(context: Context, head: PictureHead) {
    this.context = context;
    this.head = head;
    this.canvas.ariaHidden = "true";
    this.canvas.addEventListener("contextrestored", () => {
      this.#surroundings = [];
      this.context.ui.update();
    });
  }

  get lab(): Lab {
    return this.context.model.run.lab;
  }

  take(context: Context, head: PictureHead): this {
    if (head.id !== this.head.id) this.#pointer.forget();
    this.context = context;
    this.head = head;
    return this;
  }

  plot(titleId: string): TemplateResult {
    const { id, summary, pointer } = this.head;
    return html`<div
        class="plot ${pointer}" tabindex="0"
        role="application" aria-roledescription="chart" aria-labelledby=${titleId}
        aria-describedby="summary-${id} keys-${id}"
        @keydown=${this.#pointer.key} @blur=${this.#pointer.clear}
      >${this.canvas}${this.#pointer.overlay}</div>
      <p id="summary-${id}" class="unseen">${summary}</p>
      <span id="keys-${id}" hidden>${this.#pointer.instructions}</span>`;
  }

  description(): unknown {
    const { id, summary, revision, empty } = this.head;
    if (empty) return nothing;
    const tables = (): unknown =>
      this.lab
        .pictureTables(id)
        .map((cells) => html`<p class="small">${cells.title}</p>${grid(cells)}`);
    return folded(
      this.context,
      `data ${id}`,
      "The picture as text and numbers",
      () => html`<p class="summary">${summary}</p>${guard([this.lab, revision], tables)}`,
    );
  }

  /** Does nothing unless the picture is moving or has changed. Returns whether it drew. */
  paint(now: number, animate: boolean): boolean {
    const { canvas, lab, head } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    if (width === 0 || height === 0) {
      this.moving = false;
      return false;
    }
    // The box on screen differs from the layout's when an ancestor is scaled, as slides are.
    const scale = canvas.getBoundingClientRect().width / width;
    const density = Math.min(MAX_DENSITY, Math.max(0.5, scale * devicePixelRatio));
    const [across, down] = [Math.round(width * density), Math.round(height * density)];
    const surroundings = [lab, this.context.theme, width, across];
    const isSame = surroundings.every((own, index) => own === this.#surroundings[index]);
    const isNew = head.revision !== this.#revision;
    if (isSame && !isNew && canvas.height === down) return this.moving && this.advance(now);

    // New words may take a line from the picture, and that does not interrupt its motion.
    const moves = animate && isSame && (isNew || this.moving);
    this.#surroundings = surroundings;
    this.#revision = head.revision;
    if (canvas.width !== across) canvas.width = across;
    if (canvas.height !== down) canvas.height = down;
    lab.layOut(head.id, width, height, this.context.theme, moves ? now - FRAME : undefined);
    // For the gallery and the tests.
    if ("inspect" in this.context.host.dataset)
      canvas.dataset.faults = lab.faults(head.id).join("\n");
    this.#pointer.refresh();
    return this.advance(now);
  }

  /** Paints the frame for this time. */
  advance(now: number): true {
    this.moving = this.lab.paint(this.head.id, this.canvas, now);
    return true;
  }

  svg(): string {
    const theme: Theme = { ...this.context.theme, size: 16 };
    return this.lab.svg(this.head.id, ...EXPORT_SIZE, theme);
  }
}
