// The widget from top to bottom. Controls come first, so that nothing moves under a dragged slider.

import { repeat } from "lit/directives/repeat.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import { type Note, roleColour, type Stat } from "../core.ts";
import { RunLost } from "../pool/job.ts";
import type { Context } from "./context.ts";
import { dropTarget, fileZone } from "./controls/file.ts";
import { guessControls, question } from "./controls/guess.ts";
import { controls, player } from "./controls/panel.ts";
import { icon } from "./icons.ts";
import { tables } from "./tables.ts";
import { toolbar } from "./toolbar.ts";

export function layout(context: Context): TemplateResult {
  const { model, hidden } = context;
  const { page, about } = model;
  const unless = (part: string, draw: () => unknown): unknown =>
    hidden.has(part) ? nothing : draw();
  const drop = dropTarget(context);
  const retry = model.run.error instanceof RunLost ? () => model.proceed(false) : undefined;
  return html`<div
    class="widget" role="group" aria-label=${about.title}
    @dragover=${drop.over} @dragleave=${drop.leave} @drop=${drop.drop}
  >
    ${about.readsFile ? unless("file", () => fileZone(context)) : nothing}
    ${controls(context)}
    ${status(context)}
    ${message(model.problem, retry)}
    <div class="results ${model.stale ? "stale" : ""}">
      ${unless("stats", () => stats(context, page?.stats ?? []))}
      ${player(context)}
      <p
        class=${hidden.has("takeaway") ? "unseen" : "takeaway"} part="takeaway"
        aria-live="polite" aria-atomic="true" aria-busy=${model.state === "running"}
      >${page?.takeaway}</p>
      ${question(context)}
      <div class="figures" part="figures">
        ${figures(context)}
      </div>
      ${guessControls(context)}
      ${unless("notes", () => notes(context, page?.notes ?? []))}
      ${unless("tables", () => tables(context))}
    </div>
    ${unless("toolbar", () => toolbar(context))}
  </div>`;
}

export function message(text: string | undefined, retry?: () => void): TemplateResult {
  const button = retry ? html`<button @click=${retry}>Try again</button>` : nothing;
  const body = html`<p class="message" part="message">
    ${icon("warning")}<span>${text}</span>${button}
  </p>`;
  return html`<div id="message" role="alert">${text ? body : nothing}</div>`;
}

/** One button serves for Run, Stop and Resume, so that it keeps the focus. */
function status({ model }: Context): TemplateResult {
  const { state, run } = model;
  const percent = Math.floor(100 * run.progress);
  const offers: Record<string, [string, string, () => void]> = {
    running: [`${percent}%${timeLeft(run.secondsLeft)}`, "Stop", () => model.stop()],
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

function stats({ theme }: Context, all: Stat[]): unknown {
  if (all.length === 0) return nothing;
  const stat = ({ label, value, detail, role }: Stat): TemplateResult =>
    html`<div class="stat" part="stat" .style=${`--role: ${roleColour(role, theme)}`}>
      <dt>${label}</dt>
      <dd class="value ${value.length > 12 ? "long" : ""}">${value}</dd>
      <dd class="detail">${detail}</dd>
    </div>`;
  return html`<dl class="stats" part="stats">${all.map(stat)}</dl>`;
}

function figures({ charts }: Context): unknown {
  const all = [...charts.values()];
  const isHalf = (index: number): boolean => all[index]?.figure.width === "half";
  const startsRow = (index: number): boolean => !isHalf(index - 1) || !startsRow(index - 1);
  return repeat(
    all,
    (chart) => chart.figure.id,
    (chart, index) => chart.template(startsRow(index) && !isHalf(index + 1)),
  );
}

function notes({ model }: Context, all: Note[]): unknown {
  if (all.length === 0) return nothing;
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
