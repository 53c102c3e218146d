// The widgets' settings: restored from the last visit, saved as they change, and set by phrases.

import { isSetting, readSettings } from "../widget/attributes.ts";
import { all, isPreparingHandout, one } from "./dom.ts";
import { memory } from "./memory.ts";

type Settings = Record<string, string>;

/** `linked` takes its settings from the page's address. */
export function rememberSettings(linked: HTMLElement | undefined): void {
  for (const widget of all("overtune-widget")) remember(widget, widget === linked);
}

function remember(widget: HTMLElement, isLinked: boolean): void {
  const authored = settingsOf(widget);
  const saved = memory.saved.widgets[widget.id];
  if (saved && !isLinked) apply(widget, saved);

  // Only looking at someone's link must not replace the reader's own settings.
  let isOwn = !isLinked;
  for (const type of ["pointerdown", "keydown", "click"]) {
    widget.addEventListener(type, () => (isOwn = true), { capture: true });
  }
  new MutationObserver((records) => {
    const changed = records.some(({ attributeName }) => isSetting(attributeName ?? ""));
    if (!changed || !isOwn || isPreparingHandout()) return;
    const settings = settingsOf(widget);
    memory.change(({ widgets }) => {
      if (same(settings, authored)) delete widgets[widget.id];
      else widgets[widget.id] = settings;
    });
  }).observe(widget, { attributes: true });

  // A widget takes every attribute for its author's, so its Reset would return to restored ones.
  widget.addEventListener("overtune-reset", () => {
    const { scene } = settingsOf(widget);
    apply(widget, scene ? { ...authored, scene } : authored);
  });
}

/** `<button data-for="ID" data-set="name=value&…">` sets that widget, and brings it into view. */
export function setUpPhrases(): void {
  for (const phrase of all("button[data-set]")) {
    const widget = one(`#${phrase.dataset.for}`);
    phrase.setAttribute("aria-controls", widget.id);
    phrase.addEventListener("click", () => {
      for (const [name, text] of new URLSearchParams(phrase.dataset.set)) {
        widget.setAttribute(name, text);
      }
      const isStill = matchMedia("(prefers-reduced-motion)").matches;
      widget.scrollIntoView({ block: "nearest", behavior: isStill ? "instant" : "smooth" });
    });
  }
}

function settingsOf(widget: Element): Settings {
  return Object.fromEntries(readSettings(widget));
}

/** Writes only settings, so that nothing stored can become a handler or a style. */
function apply(widget: Element, settings: Settings): void {
  for (const name of readSettings(widget).keys()) {
    if (!(name in settings)) widget.removeAttribute(name);
  }
  for (const [name, text] of Object.entries(settings)) {
    if (/^[a-z][a-z\d-]*$/.test(name) && isSetting(name)) widget.setAttribute(name, text);
  }
}

function same(some: Settings, others: Settings): boolean {
  return Object.keys({ ...some, ...others }).every((name) => some[name] === others[name]);
}
