// Play, pause, step and scrub.

import { html, type TemplateResult } from "lit/html.js";
import type { Range } from "../../core.ts";
import type { Context } from "../context.ts";
import { icon, iconButton } from "../icons.ts";
import { type Field, label } from "./field.ts";
import { numberField, slider } from "./numbers.ts";

/** Milliseconds. A step stays up long enough to read, unless that makes the whole too long. */
const PACE = { slowest: 1800, quickest: 400, whole: 45_000 };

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
  const pace = Math.max(PACE.quickest, Math.min(PACE.slowest, PACE.whole / start.last));
  ui.player = setInterval(() => {
    const { step, last } = position(context, field);
    if (model.stale && !model.problem) return;
    if (step < last && !model.problem) field.set(String(step + 1));
    if (step + 1 >= last || model.problem) ui.pause();
  }, pace);
}
