// What is wrong with the scene on show: too large for the screen, too small to read, or crowded.

import { find, widget } from "./viewer.ts";

const SMALLEST_SHARE = 0.4;
const SMALLEST_SLIDE_LABEL = 22;

/** The size of each label in the last frame, in the canvas's own pixels. */
const labels = new Map<string, number>();

const context = CanvasRenderingContext2D.prototype;
const { clearRect, fillText } = context;
context.clearRect = function (...box) {
  labels.clear();
  clearRect.apply(this, box);
};
context.fillText = function (text, ...rest) {
  const { a, b } = this.getTransform();
  labels.set(text, Number(/([\d.]+)px/.exec(this.font)?.[1]) * Math.hypot(a, b));
  fillText.call(this, text, ...rest);
};

export function faults(): string[] {
  const canvas = find<HTMLCanvasElement>("canvas") as HTMLCanvasElement;
  if (!find("figure")?.offsetHeight) return overflows().filter(Boolean);
  const found = [...(canvas.dataset.faults?.split("\n") ?? ["not inspected"]), ...overflows()];
  const isSlide = widget().getAttribute("layout") === "slide";
  if (isSlide) {
    for (const [text, size] of labels) {
      const pixels = (size * canvas.clientWidth) / canvas.width;
      if (pixels < SMALLEST_SLIDE_LABEL) found.push(`"${text}" is ${pixels.toFixed(1)} px high`);
    }
  }
  // A panel shares the screen with the picture. On a slide, only a choice that is open may take more.
  if (!find(isSlide ? ".measured, .notes button" : ".panel")?.offsetHeight) {
    const share = (canvas.clientWidth * canvas.clientHeight) / (innerWidth * innerHeight);
    if (share < SMALLEST_SHARE) found.push(`the picture takes ${Math.floor(100 * share)}%`);
  }
  return found.filter(Boolean);
}

function overflows(): string[] {
  const { scrollWidth, scrollHeight } = document.documentElement;
  const fits = scrollWidth <= innerWidth && scrollHeight <= innerHeight;
  const parts = find(".stage")?.querySelectorAll("p:not(.unseen), button, input, select, .head");
  const cut = [...(parts ?? [])].filter((part) => {
    if (part.closest(".scroller")) return false;
    const { left, top, right, bottom } = part.getBoundingClientRect();
    const isOutside = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
    return isOutside || part.scrollWidth > part.clientWidth + 1;
  });
  const { scrollHeight: needed = 0, clientHeight: room = 0 } = find(".panel") ?? {};
  return [
    needed > room + 1 ? `the panel needs ${needed} px, and has ${room}` : "",
    fits ? "" : `the page is ${scrollWidth} × ${scrollHeight}`,
    ...cut.map((part) => `"${part.ariaLabel ?? part.textContent.trim()}" does not fit`),
  ];
}
