// Controls for numbers: a slider with its field, a seed and a list.

import { live } from "lit/directives/live.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import { newSeed, type Range } from "../../core.ts";
import { description, type Field, label, typed, withValue } from "./field.ts";

/** Round numbers that are about evenly spaced on a log scale. */
const LOG_STOPS = [10, 11, 12, 14, 16, 18, 20, 22, 25, 28, 30, 35, 40, 45, 50, 55, 60, 70, 80, 90];

const DIGITS = { maximumSignificantDigits: 7 };

export function numberControl(field: Field, range: Range): TemplateResult {
  const { hint, brief } = field;
  const [low, end] = (brief && hint?.slider) || range.slider;
  const covered: Range = { ...range, slider: [low, Math.min(end, hint?.max ?? end)] };
  const shown = field.text || (hint?.automatic ?? "");
  const plain = Number.isNaN(Number(shown)) ? shown : Number(shown).toLocaleString("en", DIGITS);
  const reading = (brief && hint?.reading) || plain;
  const head = brief
    ? html`<span title=${field.setting.help}>${field.label}</span><b>${reading}</b>`
    : html`${label(field)}${numberField(field, range)}`;
  return html`<div class="head">${head}</div>
    ${slider(field.label, covered, shown, (text) => field.set(text, true), reading)}`;
}

export function seedControl(field: Field, range: Range): TemplateResult {
  return html`<div class="head">${label(field)}</div>
    <div class="row">
      ${numberField(field, range)}
      <button @click=${() => field.set(String(newSeed()))}>New seed</button>
    </div>`;
}

export function listControl(field: Field): TemplateResult {
  return html`<div class="head">${label(field)}</div>
    <input
      id=${field.id} type="text" spellcheck="false" autocomplete="off"
      placeholder=${field.hint?.automatic ?? nothing}
      aria-invalid=${field.invalid} aria-describedby=${description(field)}
      .value=${typed(field.text.replace(/, */g, ", "))} @change=${withValue(field.set)}
    />`;
}

function numberField(field: Field, range: Range): TemplateResult {
  return html`<input
    id=${field.id} type="number" min=${range.min} max=${range.max} step=${range.step}
    placeholder=${field.hint?.automatic ?? (field.setting.default || "auto")}
    aria-invalid=${field.invalid} aria-describedby=${description(field)}
    .value=${typed(field.text)} @change=${withValue(field.set)}
  />`;
}

export function slider(
  name: string,
  range: Range,
  text: string,
  set: (text: string) => void,
  reading: string,
): TemplateResult {
  // An unset limit reads "All", which is the far end. Any other word is the near end.
  const value = Number.isNaN(Number(text)) ? range.slider[text === "All" ? 1 : 0] : Number(text);
  // A log slider's positions are its stops, so that each key press gives a new value.
  const stops = range.log ? logStops(range) : undefined;
  const [min, max] = stops ? [0, stops.length - 1] : range.slider;
  const position = stops ? nearest(stops, value) : value;
  const filled = Math.min(1, Math.max(0, (position - min) / (max - min) || 0));
  return html`<input
    type="range" aria-label=${name} aria-valuetext=${reading || "automatic"}
    min=${min} max=${max} step=${stops ? 1 : range.step}
    .value=${live(String(position))} .style=${`--filled: ${filled}`}
    @input=${withValue((to) => set(stops ? String(stops[Number(to)]) : to))}
  />`;
}

function logStops({ slider: [low, high], step, whole }: Range): number[] {
  const stops = new Set([low]);
  const first = Math.floor(Math.log10(low > 0 ? low : step));
  for (let power = first; 10 ** power < high; power++) {
    for (const digits of LOG_STOPS) {
      const stop = Number(`${digits}e${power - 1}`);
      const onStep = Math.abs(stop / step - Math.round(stop / step)) < 1e-6;
      if (stop > low && stop < high && onStep && (!whole || Number.isInteger(stop)))
        stops.add(stop);
    }
  }
  return [...stops.add(high)];
}

function nearest(stops: number[], value: number): number {
  const gaps = stops.map((stop) => Math.abs(stop - value));
  return gaps.indexOf(Math.min(...gaps));
}
