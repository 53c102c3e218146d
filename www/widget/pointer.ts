// What the mouse, a finger and the keyboard do on a plot: read values, choose, drag and sketch.

import type { Probe, Range } from "../core.ts";
import type { Chart } from "./chart.ts";

type Point = [number, number];
type Mode = "read" | "drag" | "append" | "sketch";

const INSTRUCTIONS: Record<Mode, string> = {
  read: "Arrow keys move among the values. Enter chooses one, where that is possible.",
  drag: "Left and right move the marker. Up and down move among the values.",
  append: "Left and right move a cursor, and Enter adds a point there. Up and down read values.",
  sketch: "Use the sliders below the chart to set your guess.",
};
const MOVES: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Number.POSITIVE_INFINITY,
  Home: Number.NEGATIVE_INFINITY,
};
/** Key presses to cross the plot. */
const CURSOR_STEPS = 50;
/** Pixels between the points at which a quick stroke is sampled. */
const STROKE_STEP = 6;

export class Pointer {
  /** The tooltip and its marker. They follow the pointer without a redraw of the widget. */
  readonly overlay: HTMLElement = document.createElement("div");
  readonly #tip = this.overlay.appendChild(document.createElement("div"));
  readonly #marker = this.overlay.appendChild(document.createElement("div"));
  readonly #chart: Chart;
  /** What the tooltip is about, so that it can follow a figure that changes. */
  #subject: (() => Probe | undefined) | undefined;
  #item = -1;
  #cursor: number | undefined;
  #stroke: Point | undefined;

  constructor(chart: Chart) {
    this.#chart = chart;
    this.overlay.className = "overlay";
    this.#tip.className = "tip";
    this.#tip.part.add("tooltip");
    this.#marker.className = "marker";
    const { canvas } = chart;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("click", (event) => this.#click(event));
    canvas.addEventListener("lostpointercapture", () => {
      this.#stroke = undefined;
    });
    // A finger "leaves" when it lifts, which is just when its tooltip can first be seen.
    canvas.addEventListener(
      "pointerleave",
      (event) => event.pointerType === "touch" || this.clear(),
    );
    canvas.addEventListener("pointercancel", this.clear);
  }

  get mode(): Mode {
    const { figure, context } = this.#chart;
    if (context.model.page?.prompt?.figure === figure.id) return "sketch";
    return figure.drags ? "drag" : figure.appends ? "append" : "read";
  }

  get instructions(): string {
    return INSTRUCTIONS[this.mode];
  }

  readonly clear = (): void => this.#follow(undefined);

  readonly key = (event: KeyboardEvent): void => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { lab, figure } = this.#chart;
    const move = MOVES[event.key];
    const sideways = /Left|Right/.test(event.key) && /drag|append/.test(this.mode);
    if (event.key === "Escape" && this.#subject) {
      this.clear();
      event.stopPropagation();
    } else if (event.key === "Enter" || event.key === " ") {
      this.#choose(this.#subject?.());
    } else if (move && sideways) {
      this.#nudge(move);
    } else if (move) {
      this.#item = Math.max(0, Math.min(lab.items(figure.id) - 1, this.#item + move));
      this.#follow(() => this.#chart.lab.probeItem(figure.id, this.#item), true);
    } else return;
    event.preventDefault();
  };

  refresh(): void {
    const probe = this.#subject?.();
    const { canvas } = this.#chart;
    this.overlay.classList.toggle("shown", probe !== undefined);
    canvas.classList.toggle("choosable", (probe?.patch.length ?? 0) > 0);
    const text = probe?.text ?? "";
    if (this.#tip.textContent !== text) this.#tip.textContent = text;
    if (!probe) return;

    const { offsetWidth: width, offsetHeight: height } = this.#tip;
    const fitsBeside = [probe.x + 14, probe.x - 14 - width].find(
      (left) => left >= 0 && left + width <= canvas.clientWidth,
    );
    const left =
      fitsBeside ?? Math.max(0, Math.min(canvas.clientWidth - width, probe.x - width / 2));
    const above = probe.y - 12 - height;
    this.#tip.style.translate = `${left}px ${above >= -8 ? above : probe.y + 12}px`;
    this.#marker.style.translate = `${probe.x}px ${probe.y}px`;
  }

  #follow(subject: (() => Probe | undefined) | undefined, spoken = false): void {
    this.#subject = subject;
    this.#tip.ariaLive = spoken ? "polite" : "off";
    this.refresh();
  }

  #press(event: PointerEvent): void {
    if (event.button !== 0) return;
    if (this.mode === "drag" || this.mode === "sketch") {
      this.#chart.canvas.setPointerCapture(event.pointerId);
      this.#stroke = [event.offsetX, event.offsetY];
      this.clear();
      // A finger that comes down on a plot may be about to scroll the page.
      if (this.mode === "drag" && event.pointerType === "touch") return;
    }
    this.#move(event);
  }

  #move({ offsetX: x, offsetY: y }: MouseEvent): void {
    const { figure } = this.#chart;
    if (this.mode === "sketch") this.#sketch([x, y]);
    else if (this.#stroke) this.#drag(x);
    else this.#follow(() => this.#chart.lab.probe(figure.id, x, y));
  }

  #click({ offsetX: x, offsetY: y }: MouseEvent): void {
    const { lab, figure } = this.#chart;
    if (this.mode === "drag") this.#drag(x);
    else if (this.mode === "append") this.#choose(this.#addition(x));
    else this.#choose(lab.probe(figure.id, x, y));
  }

  #choose(probe: Probe | undefined): void {
    if (probe?.patch.length) this.#chart.context.model.change(probe.patch);
  }

  #sketch([x, y]: Point): void {
    if (!this.#stroke) return;
    const [fromX, fromY] = this.#stroke;
    const steps = Math.max(1, Math.ceil(Math.abs(x - fromX) / STROKE_STEP));
    let guess: string | undefined;
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      guess = this.#chart.lab.sketch(fromX + share * (x - fromX), fromY + share * (y - fromY));
    }
    this.#stroke = [x, y];
    if (guess) this.#chart.context.model.change([["guess", guess]]);
  }

  #drag(x: number): void {
    const { figure, context } = this.#chart;
    const text = this.#textAt(x);
    if (figure.drags && text) context.model.change([[figure.drags, text]]);
  }

  #nudge(direction: number): void {
    const { lab, figure, canvas, context } = this.#chart;
    const stride = (direction * canvas.clientWidth) / CURSOR_STEPS;
    if (figure.drags) {
      const now = context.model.values[figure.drags];
      let x = (lab.positionOf(figure.id, Number(now)) ?? 0) + stride;
      // Where whole numbers lie far apart, one stride may not reach the next.
      while (this.#textAt(x) === now && x > 0 && x < canvas.clientWidth) x += stride;
      this.#drag(x);
    } else {
      const x = (this.#cursor ?? canvas.clientWidth / 2) + stride;
      this.#cursor = lab.positionOf(figure.id, lab.valueAt(figure.id, x) ?? 0);
      this.#follow(() => this.#addition(this.#cursor ?? 0), true);
    }
  }

  #addition(x: number): Probe | undefined {
    const { figure, canvas, context } = this.#chart;
    const text = this.#textAt(x);
    if (!figure.appends || !text) return undefined;
    const list = [context.model.values[figure.appends], text].filter(Boolean).join(",");
    const patch: Probe["patch"] = [[figure.appends, list]];
    return { text: `Enter adds ${text}`, x, y: canvas.clientHeight / 2, patch };
  }

  /** The allowed value of the figure's setting that is nearest to this position. */
  #textAt(x: number): string | undefined {
    const { lab, figure, context } = this.#chart;
    const kind = context.model.setting(figure.drags ?? figure.appends ?? "")?.kind;
    const value = lab.valueAt(figure.id, x);
    return kind && "range" in kind && value !== undefined ? snap(value, kind.range) : undefined;
  }
}

function snap(value: number, { min, max, step, log }: Range): string {
  const coarse = log ? Number(value.toPrecision(2)) : value;
  const stepped = Number((Math.round(coarse / step) * step).toPrecision(12));
  return String(Math.max(min, Math.min(max, stepped)));
}
