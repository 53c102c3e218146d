// Play, pause, step and scrub.

import { html, nothing } from "lit/html.js";
import type { PictureHead, Range } from "../../core.ts";
import type { Context } from "../context.ts";
import { icon, iconButton } from "../icons.ts";
import { go, play, stepsOf, toStep } from "../navigation.ts";
import { slider } from "./numbers.ts";

export function player(context: Context, { id }: PictureHead): unknown {
  const { model, ui } = context;
  const steps = stepsOf(model, id);
  if (steps?.seconds === undefined || model.presentation.hidesControl("step")) return nothing;
  const { at, last } = steps;
  const to = (step: number): void =>
    go(context, toStep(model, id, Math.max(0, Math.min(last, step))));
  const range: Range = { min: 0, max: last, slider: [0, last], step: 1, whole: true, log: false };
  const playing = ui.player !== undefined;
  return html`<div class="player" part="control">
    <button class=${at < last ? "primary" : ""} @click=${() => (playing ? ui.pause() : play(context, id))}>
      ${icon(playing ? "pause" : "play")}${playing ? "Pause" : at < last ? "Play" : "Replay"}
    </button>
    ${iconButton("back", "Previous step", () => to(at - 1))}
    ${slider("Step", range, String(at), (text) => to(Number(text)), `${at} of ${last}`)}
    ${iconButton("next", "Next step", () => to(at + 1))}
  </div>`;
}
