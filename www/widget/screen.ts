// Puts a model on screen, at most once a frame, and keeps it in step with the host's look.

import { html, render } from "lit/html.js";
import { type Context, UiState } from "./context.ts";
import { receive } from "./controls/file.ts";
import type { Model } from "./model.ts";
import { clicker } from "./navigation.ts";
import { Picture } from "./picture.ts";
import { message } from "./report.ts";
import { sheet } from "./sheet.ts";
import { stage } from "./stage.ts";
import { applyTheme, forPrint, ThemeWatcher } from "./theme.ts";

/** While results stream in, drawing them gets this share of the page's thread. */
const THREAD_SHARE = 0.12;
const SHORTEST_PAUSE = 60;
/** Figures that are left when a frame has taken this many milliseconds wait for the next. */
const LONGEST_FRAME = 20;
/** Milliseconds. The time left counts down even while no task ends. */
const COUNTDOWN = 1000;

let styles: CSSStyleSheet | undefined;

export class Screen {
  printing = false;
  /** The container that sizes everything in it. */
  readonly #box = document.createElement("div");
  readonly #host: HTMLElement;
  readonly #root = document.createElement("div");
  readonly #themes = new ThemeWatcher(this.#root, () => this.update(true));
  readonly #sizes = new ResizeObserver(() => {
    // A slide's font follows its size.
    this.#themes.forget();
    this.update(true);
  });
  readonly #drawn: () => void;
  readonly #present: () => void;
  #listening: AbortController | undefined;
  #context: Context | undefined;
  #frame: number | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #countdown: ReturnType<typeof setTimeout> | undefined;
  #nextDraw = 0;
  #motion: number | undefined;
  #width = 0;

  /** `present` is called when printing or the full screen calls for another layout. */
  constructor(host: HTMLElement, drawn: () => void, present: () => void) {
    this.#present = present;
    this.#host = host;
    this.#drawn = drawn;
    if (!styles) {
      styles = new CSSStyleSheet();
      styles.replaceSync(WIDGET_CSS);
    }
    const shadow = host.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [styles];
    shadow.append(this.#box);
    this.#box.className = "box";
    this.#box.append(this.#root);
    // Until it has started it has no controls, and Tab would pass over it.
    this.#root.tabIndex = 0;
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
      this.printing = printing;
      this.#present();
      this.#draw();
    };
    addEventListener("beforeprint", print(true), { signal });
    addEventListener("afterprint", print(false), { signal });
    // No ResizeObserver sees a deck rescale its slides. The last two events are reveal.js's.
    for (const type of ["resize", "overviewhidden", "slidetransitionend"]) {
      addEventListener(type, () => this.update(true), { signal });
    }
    this.#host.addEventListener("fullscreenchange", this.#present, { signal });
    const key = (event: KeyboardEvent): void => this.#context && clicker(this.#context, event);
    addEventListener("keydown", key, { signal, capture: true });
    for (const type of ["paste", "dragover", "dragleave", "drop"] as const) {
      addEventListener(type, (event) => this.#context && receive(this.#context, event), { signal });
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

  show(model: Model): void {
    const kept = this.#context?.model === model ? this.#context : undefined;
    if (!kept) this.#context?.ui.pause();
    this.#context = {
      host: this.#host,
      model,
      hidden: model.presentation.hidden,
      ui: kept?.ui ?? new UiState(() => this.update(true)),
      pictures: kept?.pictures ?? new Map(),
      theme: this.#themes.theme,
    };
    this.#box.dataset.layout = model.presentation.layout;
    this.#themes.forget();
    if (this.#root.matches(":focus")) this.#root.tabIndex = -1;
    else this.#root.removeAttribute("tabindex");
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
          this.printing ? Number.POSITIVE_INFINITY : began + LONGEST_FRAME,
        );
      } catch (error) {
        model.run.fail(error);
        render(message(model.problem), this.#root);
      }
      this.setState(whole ? model.state : "running");
      clearTimeout(this.#countdown);
      if (model.state === "running")
        this.#countdown = setTimeout(() => this.update(true), COUNTDOWN);
    }
    this.#frame = undefined;
    this.#nextDraw = began + Math.max(SHORTEST_PAUSE, (performance.now() - began) / THREAD_SHARE);
    if (keptBack || !whole) this.update(!whole);
    if (whole) this.#drawn();
    this.#animate();
  }

  /** Between updates a transition needs only its canvases painted. */
  #animate(): void {
    const pictures = this.#host.isConnected ? [...(this.#context?.pictures.values() ?? [])] : [];
    const isMoving = pictures.some(({ moving }) => moving);
    this.#host.toggleAttribute("data-moving", isMoving);
    if (!isMoving || this.#frame !== undefined) return;
    this.#motion ??= requestAnimationFrame(() => {
      this.#motion = undefined;
      // A run that has been reopened has no pictures until its next view.
      if (this.#frame !== undefined || !this.#context?.model.page) return;
      for (const picture of pictures) if (picture.moving) picture.advance(performance.now());
      this.#animate();
    });
  }

  /** Returns whether every figure is up to date. */
  #paint(context: Context, deadline: number): boolean {
    const { model, pictures } = context;
    context.theme = this.printing ? forPrint(this.#themes.theme) : this.#themes.theme;
    applyTheme(this.#root, context.theme);
    const before = new Map(pictures);
    pictures.clear();
    for (const head of model.page?.pictures ?? []) {
      const key = model.scene ? "stage" : head.id;
      pictures.set(key, (before.get(key) ?? new Picture(context, head)).take(context, head));
    }
    const focused = this.#host.shadowRoot?.activeElement;
    render(model.scene ? stage(context) : sheet(context), this.#root);
    if (focused && !focused.isConnected) this.#keepFocus();
    this.#steady();
    this.#holdAnchor(context);
    const { top, bottom } = this.#host.getBoundingClientRect();
    const isSeen = bottom > 0 && top < innerHeight && !this.printing;
    const animate = isSeen && !model.dragged && !matchMedia("(prefers-reduced-motion)").matches;
    const all = [...pictures.values()];
    const isLate = (picture: Picture): boolean =>
      picture.paint(performance.now(), animate) &&
      picture !== all.at(-1) &&
      performance.now() > deadline;
    return !all.some(isLate);
  }

  /** A control that goes while it has the focus would send the keyboard to the top of the page. */
  #keepFocus(): void {
    const next = this.#root.querySelector<HTMLElement>(".forward, .question button, .held button");
    if (!next) this.#root.tabIndex = -1;
    (next ?? this.#root).focus({ preventScroll: true });
  }

  #holdAnchor({ model, ui }: Context): void {
    const { element, top = 0 } = ui.anchor ?? {};
    if (element?.isConnected)
      scrollBy({ top: element.getBoundingClientRect().top - top, behavior: "instant" });
    if (!model.stale) ui.anchor = undefined;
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
export function keepOwnKeys(event: KeyboardEvent): void {
  if (event.key === "Tab" || event.key === "Escape" || event.ctrlKey || event.metaKey) return;
  const target = event.target as Element;
  const isClicker = event.key.startsWith("Page") && target.closest("[data-layout=slide]");
  if (isClicker || target.matches(".root")) return;
  const used = target.matches("button, summary")
    ? /^( |Enter)$/
    : target.matches("select, [type=text], [type=number]")
      ? /./
      : /^( |Enter|Arrow.*|Home|End|Page.*)$/;
  if (used.test(event.key)) event.stopPropagation();
}
