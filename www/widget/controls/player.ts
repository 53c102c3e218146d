// Play, pause, step and scrub.

import { html, type TemplateResult } from "lit/html.js";
import type { Range } from "../../core.ts";
import type { Context } from "../context.ts";
import { icon, iconButton } from "../icons.ts";
import { type Field, label } from "./field.ts";
import { numberField, slider } from "./numbers.ts";

/** A step stays up long enough to read what is new in its sentence. In milliseconds. */
const PACE = { least: 700, perWord: 190 };

export function playerControl(context: Context, field: Field, range: Range): TemplateResult {
  const { ui } = context;
  const { step, last } = position(context, field);
  const go = (to: number | string): void => {
    ui.pause();
    field.set(String(to));
  };
  const manual: Field = { ...field, text: field.invalid ? field.text : String(step), set: go };
  const playing = ui.player !== undefined;
  return html`<button class="primary" @click=${() => (playing ? ui.pause() : play(context, field))}>
      ${icon(playing ? "pause" : "play")}${playing ? "Pause" : "Play"}
    </button>
    ${iconButton("back", "Previous step", () => go(Math.max(range.min, step - 1)))}
    ${iconButton("next", "Next step", () => go(Math.min(last, step + 1)))}
    ${slider(field.setting.label, { ...range, slider: [range.min, last] }, String(step), go)}
    <span class="head">
      ${label(field)}${numberField(manual, { ...range, max: last })}<span>of ${last}</span>
    </span>`;
}

function position({ model }: Context, { setting }: Field): { step: number; last: number } {
  const last = model.hint(setting.name)?.max ?? 0;
  return { step: Math.min(last, Number(model.values[setting.name] || last)), last };
}

function play(context: Context, field: Field): void {
  const { ui, model } = context;
  const start = position(context, field);
  field.set(String(start.step < start.last ? start.step + 1 : 0));
  let read = new Set<string>();
  const after = (delay: number, act: () => void): void => {
    ui.player = setTimeout(act, delay);
  };
  const linger = (): void => {
    if (model.stale && !model.problem) {
      after(PACE.least, linger);
      return;
    }
    const words = new Set(model.page?.takeaway.match(/\p{L}+/gu));
    const fresh = [...words].filter((word) => !read.has(word));
    read = words;
    after(fresh.length * PACE.perWord, advance);
  };
  const advance = (): void => {
    const { step, last } = position(context, field);
    if (step < last && !model.problem) field.set(String(step + 1));
    if (step + 1 >= last || model.problem) ui.pause();
    else after(PACE.least, linger);
  };
  after(PACE.least, linger);
}
