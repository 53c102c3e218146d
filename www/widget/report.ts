// What a run has to say, in either layout: its state, its sentences, its numbers and its notes.

import { html, nothing, type TemplateResult } from "lit/html.js";
import { type Note, roleColour, type Span, type Stat } from "../core.ts";
import { RunLost } from "../pool/job.ts";
import type { Context } from "./context.ts";
import { icon } from "./icons.ts";

export function caption({ theme }: Context, spans: Span[]): unknown {
  return spans.map(({ text, role }) =>
    role ? html`<b .style=${`color: ${roleColour(role, theme)}`}>${text}</b>` : text,
  );
}

export function problem({ model }: Context): TemplateResult {
  const isLost = model.run.error instanceof RunLost;
  return message(model.problem, isLost ? () => model.proceed(false) : undefined);
}

export function message(text: string | undefined, retry?: () => void): TemplateResult {
  const button = retry ? html`<button @click=${retry}>Try again</button>` : nothing;
  const body = html`<p class="message" part="message">
    ${icon("warning")}<span>${text}</span>${button}
  </p>`;
  return html`<div id="message" role="alert">${text ? body : nothing}</div>`;
}

/** One button serves for Run, Stop and Resume, so that it keeps the focus. */
export function status({ model }: Context, showsProgress: boolean): TemplateResult {
  const { run } = model;
  const state = model.state === "running" && !showsProgress ? "done" : model.state;
  const percent = Math.floor(100 * run.progress);
  const offers: Record<string, [string, string, () => void]> = {
    running: [`${percent}% done${timeLeft(run.secondsLeft)}`, "Stop", () => model.stop()],
    stopped: [`Stopped at ${percent}%`, "Resume", () => model.proceed(false)],
    held: ["", "Run", () => model.proceed(true)],
  };
  const offer = offers[state];
  const bar = html`<div
    class="progress" role="progressbar" aria-label="Progress" aria-valuenow=${percent}
    .style=${`transform: scaleX(${run.progress})`}
  ></div>`;
  const button = ([text, label, press]: [string, string, () => void]): TemplateResult =>
    html`<div class="offer">
      <span>${text}</span>
      <button class=${state === "held" ? "primary" : ""} @click=${press}>${label}</button>
    </div>`;
  return html`<div class="status ${state}" part="status">
    ${state === "running" || state === "stopped" ? bar : nothing} ${offer ? button(offer) : nothing}
  </div>`;
}

function timeLeft(seconds: number | undefined): string {
  if (seconds === undefined) return "";
  const [size, unit] = seconds < 100 ? [1, "s"] : seconds < 6000 ? [60, "min"] : [3600, "h"];
  return `, about ${Math.ceil(seconds / size)} ${unit} left`;
}

export function stats({ model, hidden, theme }: Context): unknown {
  const all = model.page?.stats ?? [];
  if (all.length === 0 || hidden.has("stats")) return nothing;
  const stat = ({ label, value, detail, role }: Stat): TemplateResult =>
    html`<div class="stat" part="stat" .style=${`--role: ${roleColour(role, theme)}`}>
      <dt>${label}</dt>
      <dd class="value ${value.length > 12 ? "long" : ""}">${value}</dd>
      <dd class="detail">${detail}</dd>
    </div>`;
  return html`<dl class="stats" part="stats">${all.map(stat)}</dl>`;
}

export function notes({ model, hidden }: Context): unknown {
  const all = model.page?.notes ?? [];
  if (all.length === 0 || hidden.has("notes")) return nothing;
  const button = ({ label, patch }: Note["actions"][number]): TemplateResult =>
    html`<button @click=${(event: Event) => {
      holdFocus(event.target as Element);
      model.change(patch);
    }}>${label}</button>`;
  const note = ({ text, warning, actions }: Note): TemplateResult =>
    html`<li class=${warning ? "caution" : ""}>
      ${icon(warning ? "warning" : "info")}
      <span>${warning ? html`<span class="unseen">Warning: </span>` : nothing}${text}</span>
      ${actions.length > 1 ? html`<div class="row">${actions.map(button)}</div>` : actions.map(button)}
    </li>`;
  return html`<ul class="notes" part="notes">${all.map(note)}</ul>`;
}

/** A note's button may go once it is pressed, which would send the keyboard to the top of the page. */
function holdFocus(button: Element): void {
  const results = button.closest<HTMLElement>(".results");
  if (!results) return;
  results.tabIndex = -1;
  results.focus({ preventScroll: true });
  results.addEventListener("blur", () => results.removeAttribute("tabindex"), { once: true });
}
