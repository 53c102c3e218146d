// One figure: its title and legend in HTML, its plot on a canvas, and its numbers as a table.

import { guard } from "lit/directives/guard.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { FigureHead, Lab, LegendEntry, Theme } from "../core.ts";
import type { Context } from "./context.ts";
import { icon } from "./icons.ts";
import { Pointer } from "./pointer.ts";
import { grid } from "./tables.ts";

/** A download's size in pixels does not depend on the screen that it was made on. */
const EXPORT_WIDTH = { full: 760, half: 480 };
/** Device pixels to a CSS pixel. More than this costs memory and shows nothing. */
const DENSEST = 4;

export class Chart {
  context: Context;
  figure: FigureHead;
  readonly canvas: HTMLCanvasElement = document.createElement("canvas");
  readonly #pointer: Pointer = new Pointer(this);
  /** Whatever the canvas depends on, as of the last time that it was painted. */
  #painted: unknown[] = [];

  constructor(context: Context, figure: FigureHead) {
    this.context = context;
    this.figure = figure;
    this.canvas.ariaHidden = "true";
    this.canvas.addEventListener("contextrestored", () => {
      this.#painted = [];
      this.context.ui.update();
    });
  }

  get lab(): Lab {
    return this.context.model.run.lab;
  }

  take(context: Context, figure: FigureHead): this {
    this.context = context;
    this.figure = figure;
    return this;
  }

  /** A half-width figure that has none beside it is `alone`, and takes the whole row. */
  template(alone: boolean): TemplateResult {
    const { id, title, summary, width, height, revision } = this.figure;
    const { ui, theme } = this.context;
    const open = ui.isOn(`data ${id}`);
    const table = (): TemplateResult => {
      const cells = this.lab.figureTable(id);
      const sampled = cells.title === title ? nothing : html`<p class="small">${cells.title}</p>`;
      return html`${grid(cells)}${sampled}`;
    };
    return html`<figure class=${alone ? "full" : width} part="figure" data-figure=${id} aria-labelledby="title-${id}">
      <div class="caption">
        <span class="title" id="title-${id}" part="figure-title">${title}</span>
        <button
          class="quiet square" aria-label="Data for ${title}" title="Show as text and a table"
          aria-expanded=${open} @click=${() => ui.set(`data ${id}`, !open)}
        >${icon("table")}</button>
        ${guard([this.lab, revision, theme], () => legend(this.lab.legend(id, theme)))}
      </div>
      <div class="body">
        <div
          class="plot ${this.#pointer.mode}" .style=${`--height: ${height / 16}em`} tabindex="0"
          role="application" aria-roledescription="chart" aria-labelledby="title-${id}"
          aria-describedby="summary-${id} keys-${id}"
          @keydown=${this.#pointer.key} @blur=${this.#pointer.clear}
        >${this.canvas}${this.#pointer.overlay}</div>
        <p id="summary-${id}" class=${open ? "summary" : "unseen"}>${summary}</p>
        <span id="keys-${id}" hidden>${this.#pointer.instructions}</span>
        ${open ? guard([this.lab, revision], table) : nothing}
      </div>
    </figure>`;
  }

  /** Does nothing unless the figure, its size or the theme has changed. Returns whether it drew. */
  paint(): boolean {
    const { canvas, lab, figure } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    if (width === 0 || height === 0) return false;
    // The box on screen differs from the layout's when an ancestor is scaled, as slides are.
    const scale = canvas.getBoundingClientRect().width / width;
    const density = Math.min(DENSEST, Math.max(0.5, scale * devicePixelRatio));
    const [across, down] = [Math.round(width * density), Math.round(height * density)];
    const inputs = [lab, figure.revision, this.context.theme, width, height, across, down];
    if (inputs.every((input, index) => input === this.#painted[index])) return false;
    this.#painted = inputs;

    if (canvas.width !== across) canvas.width = across;
    if (canvas.height !== down) canvas.height = down;
    lab.draw(figure.id, canvas, width, height, this.context.theme);
    this.#pointer.refresh();
    return true;
  }

  svg(): string {
    const { id, width, height } = this.figure;
    const theme: Theme = { ...this.context.theme, size: 16 };
    return this.lab.svg(id, EXPORT_WIDTH[width], height * 1.2, theme);
  }
}

function legend(entries: LegendEntry[]): unknown {
  if (entries.length === 0) return nothing;
  const entry = ({ name, swatch }: LegendEntry): TemplateResult =>
    html`<li><span aria-hidden="true">${unsafeHTML(swatch)}</span>${name}</li>`;
  return html`<ul class="legend" part="legend">${entries.map(entry)}</ul>`;
}
