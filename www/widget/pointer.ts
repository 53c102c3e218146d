// What the mouse, a finger and the keyboard do on a picture. The core says what each gesture means.

import type { Hit, PointerMode } from "../core.ts";
import { fromPicture } from "./navigation.ts";
import type { Picture } from "./picture.ts";
import { Tooltip } from "./tooltip.ts";

type Point = [number, number];

const READ = "Enter chooses one, and Shift with an arrow key moves it, where that is possible.";
const INSTRUCTIONS: Record<PointerMode, string> = {
  read: `Arrow keys move among the values. ${READ}`,
  drag: "Left and right move the marker. Up and down move among the values.",
  add: `Left, right, Page Up and Page Down move a cursor, and Enter adds a point there. Up and down move among the values. ${READ}`,
  guess: "Use the slider below the chart to set your guess.",
};
/** How far each key moves through the values, and its direction on the screen. */
const KEYS: Record<string, [number, Point]> = {
  ArrowRight: [1, [1, 0]],
  ArrowDown: [1, [0, 1]],
  ArrowLeft: [-1, [-1, 0]],
  ArrowUp: [-1, [0, -1]],
  PageDown: [10, [0, 1]],
  PageUp: [-10, [0, -1]],
  End: [Number.POSITIVE_INFINITY, [0, 0]],
  Home: [Number.NEGATIVE_INFINITY, [0, 0]],
};
/** Pixels that a key press moves a cursor or an item. */
const STRIDE = 12;
/** Pixels that a pointer travels before a press is a drag rather than a click. */
const SLOP = 4;

export class Pointer {
  readonly #tooltip = new Tooltip(() => this.clear());
  readonly #picture: Picture;
  /** What the tooltip is about, so that it can follow a picture that changes. */
  #subject: (() => Hit | undefined) | undefined;
  #stop = -1;
  #cursor: Point | undefined;
  /** Where a drag may have begun. */
  #pressed: Point | undefined;
  #isOnItem = false;
  #dragged = false;

  constructor(picture: Picture) {
    this.#picture = picture;
    const { canvas } = picture;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("click", (event) => {
      // A double click adds one point, not two in the same place.
      const repeats = event.detail > 1 && picture.head.pointer === "add";
      if (!this.#dragged && !repeats) this.#click(place(event));
    });
    canvas.addEventListener("lostpointercapture", () => {
      this.#pressed = undefined;
    });
    // A finger on an item drags it in any direction. Anywhere else it can still scroll the page.
    const holdPage = (event: TouchEvent): void => {
      if (this.#isOnItem) event.preventDefault();
    };
    canvas.addEventListener("touchmove", holdPage, { passive: false });
    // A finger "leaves" when it lifts, which is just when its tooltip can first be seen.
    canvas.addEventListener(
      "pointerleave",
      (event) => event.pointerType === "touch" || this.clear(),
    );
    canvas.addEventListener("pointercancel", this.clear);
  }

  get overlay(): HTMLElement {
    return this.#tooltip.element;
  }

  get instructions(): string {
    return INSTRUCTIONS[this.#picture.head.pointer];
  }

  readonly clear = (): void => this.#follow(undefined);

  forget(): void {
    this.#stop = -1;
    this.#cursor = undefined;
    this.clear();
  }

  readonly key = (event: KeyboardEvent): void => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
    const { lab, head } = this.#picture;
    const [count, [across, down] = [0, 0]] = KEYS[event.key] ?? [];
    const hit = this.#subject?.();
    const step = ([x, y]: Point): Point => [x + STRIDE * across, y + STRIDE * down];
    if (event.key === "Enter" || event.key === " ") {
      if (hit) this.#click([hit.x, hit.y]);
    } else if (!count) {
      return;
    } else if (event.shiftKey && hit?.draggable && lab.press(head.id, hit.x, hit.y)) {
      this.#change(lab.drag(head.id, ...step([hit.x, hit.y])), true);
    } else if (head.pointer === "drag" && across !== 0) {
      this.#change(lab.nudge(head.id, across), true);
    } else if (head.pointer === "add" && (across !== 0 || event.key.startsWith("Page"))) {
      this.#moveCursor(step);
    } else {
      this.#stop = Math.max(0, Math.min(this.#stops.length - 1, this.#stop + count));
      this.#follow(() => this.#stops[this.#stop], true);
    }
    event.preventDefault();
  };

  refresh(): void {
    const hit = this.#subject?.();
    const { canvas } = this.#picture;
    canvas.classList.toggle("choosable", (hit?.patch.length ?? 0) > 0);
    canvas.classList.toggle("draggable", hit?.draggable ?? false);
    this.#tooltip.show(hit, canvas.clientWidth);
  }

  /** What can be chosen comes first, in whichever figure it is, and not after every row of data. */
  get #stops(): Hit[] {
    const { lab, head } = this.#picture;
    const rank = ({ patch }: Hit): number => (patch.length > 0 ? 0 : 1);
    return lab.stops(head.id).sort((one, other) => rank(one) - rank(other));
  }

  #follow(subject: (() => Hit | undefined) | undefined, spoken = false): void {
    this.#subject = subject;
    this.#tooltip.spoken = spoken;
    this.refresh();
    const hit = subject?.();
    if (hit?.eager) this.#change(hit.patch, false);
  }

  #moveCursor(step: (from: Point) => Point): void {
    const { clientWidth: width, clientHeight: height } = this.#picture.canvas;
    const [toX, toY] = step(this.#cursor ?? [width / 2, height / 2]);
    const [x, y] = [Math.max(0, Math.min(width, toX)), Math.max(0, Math.min(height, toY))];
    this.#cursor = [x, y];
    const text = `Enter adds a point ${Math.round((100 * x) / width)}% of the way across`;
    this.#follow(() => ({ text, x, y, patch: [], eager: false, draggable: false }), true);
  }

  #press(event: PointerEvent): void {
    const { lab, head, canvas } = this.#picture;
    const at = place(event);
    this.#dragged = false;
    this.#isOnItem = lab.hit(head.id, ...at)?.draggable ?? false;
    if (event.button === 0 && lab.press(head.id, ...at)) {
      canvas.setPointerCapture(event.pointerId);
      this.#pressed = at;
      this.clear();
    } else this.#move(event);
  }

  #move(event: PointerEvent): void {
    const { lab, head } = this.#picture;
    const [x, y] = place(event);
    if (!this.#pressed) {
      if (head.pointer !== "guess") this.#follow(() => this.#picture.lab.hit(head.id, x, y));
      return;
    }
    const [across, down] = [Math.abs(x - this.#pressed[0]), Math.abs(y - this.#pressed[1])];
    const mayScroll = event.pointerType === "touch" && !this.#isOnItem && down >= across;
    this.#dragged ||= Math.max(across, down) > SLOP && !mayScroll;
    if (this.#dragged) this.#change(lab.drag(head.id, x, y), true);
  }

  #click(at: Point): void {
    const { lab, head } = this.#picture;
    const guesses = head.pointer === "guess" && lab.press(head.id, ...at);
    this.#change(guesses ? lab.drag(head.id, ...at) : lab.click(head.id, ...at), false);
  }

  #change(patch: [string, string][], dragged: boolean): void {
    const { context, head } = this.#picture;
    if (patch.length > 0) context.model.change(fromPicture(context.model, head.id, patch), dragged);
  }
}

function place({ offsetX, offsetY }: MouseEvent): Point {
  return [offsetX, offsetY];
}
