// Puts a model on screen, at most once a frame, and keeps it in step with the host's look.

import { html, render } from "lit/html.js";
import { Chart } from "./chart.ts";
import { type Context, Interface } from "./context.ts";
import { layout, message } from "./layout.ts";
import type { Model } from "./model.ts";
import { applyTheme, forPrint, ThemeWatcher } from "./theme.ts";

/** While results stream in, drawing them gets this share of the page's thread. */
const THREAD_SHARE = 0.12;
const SHORTEST_PAUSE = 60;
/** Figures that are left when a frame has taken this many milliseconds wait for the next. */
const LONGEST_FRAME = 20;

let styles: CSSStyleSheet | undefined;

export class Screen {
  readonly #host: HTMLElement;
  readonly #root = document.createElement("div");
  readonly #themes = new ThemeWatcher(this.#root, () => this.update(true));
  readonly #sizes = new ResizeObserver(() => this.update(true));
  readonly #drawn: () => void;
  #listening: AbortController | undefined;
  #context: Context | undefined;
  #frame: number | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #nextDraw = 0;
  #printing = false;
  #width = 0;

  constructor(host: HTMLElement, drawn: () => void) {
    this.#host = host;
    this.#drawn = drawn;
    if (!styles) {
      styles = new CSSStyleSheet();
      styles.replaceSync(WIDGET_CSS);
    }
    const shadow = host.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [styles];
    shadow.append(this.#root);
    this.#root.className = "root";
    this.#root.append(this.#themes.probe);
    for (const type of ["keydown", "keypress", "keyup"] as const) {
      this.#root.addEventListener(type, keepOwnKeys);
    }
    render(html`<div class="waiting"></div>`, this.#root);
  }

  connect(): void {
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    const print = (printing: boolean) => (): void => {
      this.#printing = printing;
      this.#draw();
    };
    addEventListener("beforeprint", print(true), { signal });
    addEventListener("afterprint", print(false), { signal });
    // No ResizeObserver sees a deck rescale its slides. The last two events are reveal.js's.
    for (const type of ["resize", "overviewhidden", "slidetransitionend"]) {
      addEventListener(type, () => this.update(true), { signal });
    }
    this.#watchDensity(signal);
    this.#sizes.observe(this.#root);
    this.#themes.forget();
  }

  disconnect(): void {
    this.#listening?.abort();
    this.#sizes.disconnect();
    this.#context?.ui.pause();
  }

  show(model: Model, hidden: string[]): void {
    const kept = this.#context?.model === model ? this.#context : undefined;
    if (!kept) this.#context?.ui.pause();
    this.#context = {
      host: this.#host,
      model,
      hidden: new Set(hidden),
      ui: kept?.ui ?? new Interface(() => this.update(true)),
      charts: kept?.charts ?? new Map(),
      theme: this.#themes.theme,
    };
    this.update(true);
  }

  /** Shows why there can be no widget. */
  refuse(reason: string): void {
    this.#context = undefined;
    render(message(reason), this.#root);
    this.setState("error");
  }

  setState(state: string): void {
    if (this.#host.dataset.state !== state) this.#host.dataset.state = state;
  }

  /** What is not urgent waits until drawing has had no more than its share of the thread. */
  update(urgent: boolean): void {
    if (this.#frame !== undefined || !this.#context) return;
    const wait = this.#nextDraw - performance.now();
    if (urgent || wait <= 0) this.#frame = requestAnimationFrame(() => this.#draw());
    else this.#timer ??= setTimeout(() => this.update(true), wait);
  }

  #draw(): void {
    const began = performance.now();
    const context = this.#context;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    let keptBack = false;
    let whole = true;
    if (context && this.#host.isConnected) {
      const { model } = context;
      try {
        keptBack = model.refresh();
        whole = this.#paint(
          context,
          this.#printing ? Number.POSITIVE_INFINITY : began + LONGEST_FRAME,
        );
      } catch (error) {
        model.run.fail(error);
        render(message(model.problem), this.#root);
      }
      this.setState(whole ? model.state : "running");
    }
    this.#frame = undefined;
    this.#nextDraw = began + Math.max(SHORTEST_PAUSE, (performance.now() - began) / THREAD_SHARE);
    if (keptBack || !whole) this.update(!whole);
    if (whole) this.#drawn();
  }

  /** Returns whether every figure is up to date. */
  #paint(context: Context, deadline: number): boolean {
    const { model, charts, hidden } = context;
    context.theme = this.#printing ? forPrint(this.#themes.theme) : this.#themes.theme;
    applyTheme(this.#root, context.theme);
    const figures = model.page?.figures.filter(({ id }) => !hidden.has(id)) ?? [];
    const before = new Map(charts);
    charts.clear();
    for (const figure of figures) {
      const chart = before.get(figure.id) ?? new Chart(context, figure);
      charts.set(figure.id, chart.take(context, figure));
    }
    render(layout(context), this.#root);
    this.#steady();
    const all = [...charts.values()];
    return !all.some(
      (chart) => chart.paint() && chart !== all.at(-1) && performance.now() > deadline,
    );
  }

  /** Text above the figures may grow but not shrink, or they would jump as its words change. */
  #steady(): void {
    const blocks = [...this.#root.querySelectorAll<HTMLElement>(".stats, .takeaway")];
    if (this.#width !== this.#root.clientWidth)
      for (const { style } of blocks) style.minHeight = "";
    this.#width = this.#root.clientWidth;
    const heights = blocks.map((block) => getComputedStyle(block).height);
    for (const [index, { style }] of blocks.entries()) style.minHeight = heights[index] ?? "";
  }

  #watchDensity(signal: AbortSignal): void {
    const changed = (): void => {
      this.update(true);
      this.#watchDensity(signal);
    };
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    density.addEventListener("change", changed, { signal, once: true });
  }
}

/** Hosts cannot see focus inside a shadow root, and would take these keys for their shortcuts. */
function keepOwnKeys(event: KeyboardEvent): void {
  if (event.key === "Tab" || event.key === "Escape" || event.ctrlKey || event.metaKey) return;
  const target = event.target as Element;
  const used = target.matches("button, summary")
    ? /^( |Enter)$/
    : target.matches("select, [type=text], [type=number]")
      ? /./
      : /^( |Enter|Arrow.*|Home|End|Page.*)$/;
  if (used.test(event.key)) event.stopPropagation();
}
