// `predict`: the question above the figure, and below it a slider for each point of the guess.

import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Prompt, Range } from "../../core.ts";
import type { Context } from "../context.ts";
import { icon } from "../icons.ts";
import { typed, withValue } from "./field.ts";
import { slider } from "./numbers.ts";

/** One button both reveals and starts again, so that it keeps the focus. */
export function question({ model }: Context): unknown {
  const { prompt, guessed } = model.page ?? {};
  if (!prompt && !guessed) return nothing;
  const press = (): void =>
    model.change([
      ["guess", prompt ? model.text("guess") : ""],
      ["revealed", prompt ? "true" : ""],
    ]);
  return html`<div class="question ${prompt ? "" : "answered"}" part="question">
    ${prompt ? html`<p><b>Guess first.</b> ${prompt.prompt}</p>` : nothing}
    <button class=${prompt ? "primary" : ""} @click=${press}>
      ${prompt ? "Reveal" : "Guess again"}
    </button>
  </div>`;
}

export function guessControls(context: Context): unknown {
  const { model, ui } = context;
  const prompt = model.page?.prompt;
  if (!prompt) return nothing;
  const sliders = html`<div class="controls guesses" role="group" aria-label="Your guess">
    ${prompt.labels.map((_, index) => point(context, prompt, index))}
  </div>`;
  if (prompt.labels.length === 1) return sliders;
  const open = ui.isOn("guesses");
  return html`<div class="folded">
    <button class="quiet" aria-expanded=${open} @click=${() => ui.set("guesses", !open)}>
      ${icon("next")}Guess with sliders instead
    </button>
    ${open ? sliders : nothing}
  </div>`;
}

function point({ model }: Context, prompt: Prompt, index: number): TemplateResult {
  const {
    step,
    range: [min, max],
  } = prompt;
  // A slider's steps count from its low end, and the guess's from zero.
  const low = Number((Math.ceil(min / step - 1e-9) * step).toPrecision(12));
  const range: Range = { min, max, step, slider: [low, max], whole: false, log: false };
  const label = prompt.labels[index] ?? "";
  const text = String(prompt.values[index]);
  const set = (to: string): void =>
    model.change([
      ["guess", prompt.values.map((own, at) => (at === index ? to || own : own)).join()],
    ]);
  return html`<div class="control">
    <label class="head">
      <span>${label}</span>
      <input
        type="number" min=${low} max=${max} step=${step} aria-invalid="false"
        .value=${typed(text)} @change=${withValue(set)}
      />
    </label>
    ${slider(label, range, text, set)}
  </div>`;
}
