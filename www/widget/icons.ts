import { html, type TemplateResult } from "lit/html.js";

/** Strokes on a grid of 16. */
const PATHS = {
  play: "M5 3v10l8-5z",
  pause: "M5.5 3v10M10.5 3v10",
  back: "M10 3.5 5.5 8l4.5 4.5",
  next: "M6 3.5 10.5 8 6 12.5",
  down: "m4 6 4 4 4-4",
  remove: "m4.5 4.5 7 7m0-7-7 7",
  present: "M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10",
  settings: "M2.5 5h11m-11 6h11M6 3v4m4 2v4",
  python: "m5 4.5-3.5 3.5L5 11.5m6-7 3.5 3.5L11 11.5",
  download: "M8 2.5v8m-3-3 3 3 3-3M3 13.5h10",
  link: "m6.5 9.5 3-3M7.5 4.5l1-1a2.8 2.8 0 0 1 4 4l-1 1m-3 3-1 1a2.8 2.8 0 0 1-4-4l1-1",
  embed: "M2.5 3.5h11v9h-11zm0 2.5h11",
  reset: "M3 8a5 5 0 1 0 1.6-3.7L3 6m0-3v3h3",
  warning: "M8 2.5 14 13H2zM8 6.5v3m0 1.8v.01",
  info: "M8 2a6 6 0 1 0 .01 0M8 7.5V11m0-5.8v.01",
};

export type Icon = keyof typeof PATHS;

export function icon(name: Icon): TemplateResult {
  return html`<svg class="icon ${name}" viewBox="0 0 16 16" aria-hidden="true">
    <path d=${PATHS[name]} />
  </svg>`;
}

/** A button that shows only an icon. */
export function iconButton(name: Icon, label: string, press: () => void): TemplateResult {
  return html`<button class="quiet square" aria-label=${label} title=${label} @click=${press}>
    ${icon(name)}
  </button>`;
}
