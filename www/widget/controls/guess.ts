// `predict`: a slider for the guess, and the buttons that reveal the result and hide it again.

import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Context } from "../context.ts";
import { menu } from "./choices.ts";
import { withValue } from "./field.ts";
import { slider } from "./numbers.ts";

/** It stays after it has been pressed, so that it keeps the focus and a second press does nothing. */
export function reveal({ model }: Context): TemplateResult {
  const awaited = model.page?.prompt !== undefined;
  return html`<button
    class=${awaited ? "primary" : ""} aria-disabled=${!awaited}
    @click=${() => model.change([["revealed", "true"]])}
  >${awaited ? "Reveal" : "Revealed"}</button>`;
}

export function guessAgain({ model }: Context): unknown {
  if (!model.page?.question || model.page.prompt) return nothing;
  const press = (): void =>
    model.change(["guess", "guess-for", "revealed"].map((name) => [name, ""]));
  return html`<button class="quiet again" @click=${press}>Guess again</button>`;
}

export function guessControls({ model, ui }: Context): unknown {
  const prompt = model.page?.prompt;
  const index = Math.min(ui.guessPoint, (prompt?.points.length ?? 1) - 1);
  const point = prompt?.points[index];
  if (!prompt || !point) return nothing;
  const choose = (text: string): void => {
    ui.guessPoint = Number(text);
    ui.update();
  };
  const set = (text: string): void => model.change(model.run.lab.guess(index, Number(text)), true);
  const options = prompt.points.map(({ label }, at) => [String(at), label] as const);
  const chooser = html`<select aria-label="Point to guess" @change=${withValue(choose)}>
    ${menu(options, String(index))}
  </select>`;
  const value = point.value ?? prompt.range.slider[0];
  return html`<div class="controls guesses" role="group" aria-label="Your guess">
    <div class="control" part="control">
      <div class="head">
        ${options.length > 1 ? chooser : html`<span>${point.label}</span>`}<b>${point.reading}</b>
      </div>
      ${slider(point.label, prompt.range, String(value), set, point.reading)}
    </div>
  </div>`;
}
