// How far a run has come, how long it will take, and the button that starts or stops it.

import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Context } from "./context.ts";
import { forward, start } from "./navigation.ts";

/** Each unit, and its size in seconds. */
const UNITS = [
  ["days", 86_400],
  ["h", 3600],
  ["min", 60],
] as const;

type Offer = [text: string, label: string, press: (event: Event) => void];

/** One button serves for Run, Stop and Resume, so that it keeps the focus. */
export function status(context: Context, showsProgress: boolean): TemplateResult {
  const { model, ui } = context;
  const { run } = model;
  const shown = model.state === "running" && !showsProgress ? "done" : model.state;
  const state = model.awaitsRun ? "held" : shown;
  const { declared, secondsLeft, shareUnderWay } = run.forecast;
  const progress = run.progress + (1 - run.progress) * shareUnderWay;
  const percent = Math.floor(100 * progress);
  const left = secondsLeft ? `, about ${duration(secondsLeft)} left` : "";
  const takes = model.scene && !model.scene.section && run.scenesDone ? "Details take" : "Takes";
  const begin = ({ timeStamp }: Event): void => {
    ui.revealedAt = timeStamp;
    start(context);
  };
  const stop = (): void => (model.page?.stop ? model.change(model.page.stop.patch) : model.stop());
  const leads = state === "held" && !(model.scene && forward(model)?.leads);
  const offers: Record<string, Offer> = {
    running: [`${percent}% done${left}`, "Stop", stop],
    stopped: [`Stopped at ${percent}%`, "Resume", () => model.proceed(false)],
    held: [declared ? `${takes} about ${duration(declared)}` : "", "Run", begin],
  };
  const offer = offers[state];
  const bar = html`<div
    class="progress" role="progressbar" aria-label="Progress" aria-valuenow=${percent}
    .style=${`transform: scaleX(${progress})`}
  ></div>`;
  const button = ([text, label, press]: Offer): TemplateResult =>
    html`<div class="offer">
      <span>${text}</span>
      <button class=${leads ? "primary" : ""} @click=${press}>${label}</button>
    </div>`;
  return html`<div class="status ${state} ${model.sceneAwaitsRun ? "wanted" : ""}" part="status">
    ${state === "running" || state === "stopped" ? bar : nothing} ${offer ? button(offer) : nothing}
  </div>`;
}

/** With no more digits than an estimate deserves. */
function duration(seconds: number): string {
  const [unit, size] = UNITS.find(([, size]) => seconds >= 1.5 * size) ?? ["s", 1];
  const count = seconds / size;
  const step = count < 15 ? 1 : 5;
  return `${Math.max(1, step * Math.round(count / step)).toLocaleString("en")} ${unit}`;
}
