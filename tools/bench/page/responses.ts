// How soon a scene is complete, and how it answers each of its controls.

import { controls } from "./controls.ts";
import { frame, seen } from "./spies.ts";
import { type Job, loadCore, Widget } from "./widget.ts";

/** What the reader sees from a change until the scene has all of its outcomes. Times are seconds. */
export interface Response {
  name: string;
  /** What became of the picture and its panel in the first frame. Some changes only alter words. */
  nextFrame: "redrawn" | "dimmed" | "unchanged" | "nothing to redraw";
  /** The page's own time for the event and that frame. */
  pageSeconds: number;
  seconds: number;
  /** Different pictures before the complete one, and the longest time without a new one. */
  partials: number;
  longestWait: number;
  workerSeconds: number;
}

/** Milliseconds in which any transition ends. */
const TRANSITION = 600;
/** How far the page's clock has been put forward. */
let skipped = 0;

class Observer {
  /** The canvas is laid out for each new view, and not for the frames of a transition. */
  #layouts = 0;
  readonly #shown: Widget;

  constructor(shown: Widget) {
    this.#shown = shown;
    shown.element.dataset.inspect = "";
    const watched = { subtree: true, attributeFilter: ["data-faults"] };
    new MutationObserver(() => this.#layouts++).observe(shown.element.shadowRoot as Node, watched);
  }

  get #isComplete(): boolean {
    const whole = this.#shown.find(".stage:not(.stale) [aria-busy=false]");
    return whole !== undefined || this.#shown.element.dataset.state === "error";
  }

  get #content(): string {
    const canvas = this.#shown.find<HTMLCanvasElement>("figure:not([hidden]) canvas");
    const pixels = canvas?.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
    const words = new Uint32Array(pixels?.data.buffer ?? new ArrayBuffer(0));
    let hash = 0;
    for (let at = 0; at < words.length; at++) hash = (31 * hash + (words[at] as number)) | 0;
    return `${hash} ${this.#shown.find(".panel")?.textContent}`;
  }

  get #look(): string {
    const part = this.#shown.find("figure:not([hidden]) canvas, .columns");
    return part ? `${getComputedStyle(part).opacity} ${getComputedStyle(part).filter}` : "";
  }

  async watch(name: string, act: () => void): Promise<Response> {
    await frame();
    const [content, look, batches] = [this.#content, this.#look, seen.batches.length];
    const began = performance.now();
    act();
    const handled = performance.now() - began;
    let layouts = this.#layouts;
    const pageSeconds = (handled + (await frame())) / 1000;
    const times = [began];
    let now = performance.now();
    const isDimmed = this.#look !== look;
    const nextFrame = this.#content !== content ? "redrawn" : isDimmed ? "dimmed" : "unchanged";
    while (!this.#isComplete) {
      if (this.#layouts !== layouts) times.push(now);
      layouts = this.#layouts;
      await frame();
      now = performance.now();
    }
    const waits = [...times.slice(1), now].map((time, at) => time - (times[at] as number));
    const workerSeconds = seen.batches
      .slice(batches)
      .reduce((sum, { seconds }) => sum + seconds, 0);
    await this.rest();
    return {
      name,
      nextFrame:
        nextFrame === "unchanged" && this.#content === content ? "nothing to redraw" : nextFrame,
      pageSeconds,
      seconds: (now - began) / 1000,
      partials: times.length - 1,
      longestWait: Math.max(...waits) / 1000,
      workerSeconds,
    };
  }

  /** Skips to the end of every motion and fade, so that the next change is a control's doing. */
  async rest(): Promise<void> {
    const { element } = this.#shown;
    do {
      await frame();
      if (this.#isComplete && element.hasAttribute("data-moving")) skipped += TRANSITION;
    } while (!this.#isComplete || element.hasAttribute("data-moving"));
    for (const fade of element.shadowRoot?.getAnimations() ?? []) fade.finish();
  }
}

/** The controls are moved at the scene's first step and at its last, each from the defaults. */
export async function responses(job: Job): Promise<{ opening: Response; moves: Response[] }> {
  const now = performance.now.bind(performance);
  performance.now = () => now() + skipped;
  await loadCore();
  await frame();
  const shown = new Widget(job);
  const observer = new Observer(shown);
  let opening = await observer.watch("opening", () => {});
  if (job.needsRun) {
    await shown.until(() => shown.state === "held");
    opening = await observer.watch("Run", () => shown.press());
  }

  const moves: Response[] = [];
  const last = Number(shown.find("figure")?.dataset.lastStep);
  const steps = last > 0 ? [{}, { step: last }] : [{}];
  for (const [turn, step] of steps.entries()) {
    const reset = (): void => {
      shown.element.settings = { ...job.settings, ...step };
    };
    const where = turn > 0 ? ", at the last step" : "";
    if (turn > 0) moves.push(await observer.watch("to the last step", reset));
    for (let at = 0; at < controls(shown).length; at++) {
      const { name = "", move } = controls(shown)[at] ?? {};
      moves.push(await observer.watch(name + where, () => move?.(turn)));
      reset();
      await observer.rest();
    }
  }
  return { opening, moves };
}
