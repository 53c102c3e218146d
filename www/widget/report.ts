// What a run has to say, in either layout: its sentences, its numbers and its notes.

import { html, nothing, type TemplateResult } from "lit/html.js";
import { type Action, type CaptionSpan, type Note, roleColour, type Stat } from "../core.ts";
import { RunLost } from "../pool/job.ts";
import type { Context } from "./context.ts";
import { icon } from "./icons.ts";
import { act } from "./navigation.ts";

export function caption({ theme }: Context, spans: CaptionSpan[]): unknown {
  return spans.map(({ text, role }) =>
    role ? html`<b .style=${`color: ${roleColour(role, theme)}`}>${text}</b>` : text,
  );
}

export function problem({ model }: Context): TemplateResult {
  const isLost = model.run.error instanceof RunLost;
  // A scene that has the problem among its findings shows it there, with its buttons.
  const findings = model.page?.pictures.flatMap(({ panel }) => panel.findings);
  if (findings?.some(({ note }) => note.text === model.problem)) return html``;
  return message(model.problem, isLost ? () => model.proceed(false) : undefined);
}

export function message(text: string | undefined, retry?: () => void): TemplateResult {
  const button = retry ? html`<button @click=${retry}>Try again</button>` : nothing;
  const body = html`<p class="message" part="message">
    ${icon("warning")}<span>${text}</span>${button}
  </p>`;
  return html`<div id="message" role="alert">${text ? body : nothing}</div>`;
}

export function stats(context: Context, all = context.model.page?.stats ?? []): unknown {
  if (all.length === 0 || context.hidden.has("stats")) return nothing;
  const stat = ({ label, value, detail, role }: Stat): TemplateResult =>
    html`<div class="stat" part="stat" .style=${`--role: ${roleColour(role, context.theme)}`}>
      <dt>${label}</dt>
      <dd class="value ${value.length > 12 ? "long" : ""}">${value}</dd>
      <dd class="detail">${detail}</dd>
    </div>`;
  return html`<dl class="stats" part="stats">${all.map(stat)}</dl>`;
}

export function notes(context: Context, all = context.model.page?.notes ?? []): unknown {
  if (all.length === 0 || context.hidden.has("notes")) return nothing;
  const note = ({ text, warning, actions }: Note): TemplateResult =>
    html`<li class=${warning ? "caution" : ""}>
      ${icon(warning ? "warning" : "info")}
      <span>${warning ? html`<span class="unseen">Warning: </span>` : nothing}${text}</span>
      ${actions.length > 1 ? html`<div class="row">${noteButtons(context, actions)}</div>` : noteButtons(context, actions)}
    </li>`;
  return html`<ul class="notes" part="notes">${all.map(note)}</ul>`;
}

export function noteButtons(context: Context, actions: Action[]): TemplateResult[] {
  return actions.map(
    (action) =>
      html`<button @click=${(event: Event) => {
        holdFocus(event.target as Element);
        act(context, "", action);
      }}>${action.label}</button>`,
  );
}

/** A note's button may go once it is pressed, which would send the keyboard to the top of the page. */
function holdFocus(button: Element): void {
  const around = button.closest<HTMLElement>(".results, .stage");
  if (!around) return;
  around.tabIndex = -1;
  around.focus({ preventScroll: true });
  around.addEventListener("blur", () => around.removeAttribute("tabindex"), { once: true });
}
