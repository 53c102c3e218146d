// Everything at once, from top to bottom. Controls come first, so that nothing moves under a
// dragged slider.

import { repeat } from "lit/directives/repeat.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Context } from "./context.ts";
import { actionButton, buttonGroups } from "./controls/buttons.ts";
import { dropTarget, fileZone } from "./controls/file.ts";
import { guessAgain, guessControls, reveal } from "./controls/guess.ts";
import { allControls } from "./controls/panel.ts";
import { player } from "./controls/player.ts";
import { hasPanel, panel } from "./panel.ts";
import type { Picture } from "./picture.ts";
import { caption, notes, problem, stats } from "./report.ts";
import { status } from "./status.ts";
import { tables } from "./tables.ts";
import { toolbar } from "./toolbar.ts";

export function sheet(context: Context): TemplateResult {
  const { model, hidden } = context;
  const { page, about } = model;
  const takesFile = about.scenes.some(({ file }) => file);
  const drop = takesFile ? dropTarget(context) : undefined;
  return html`<div
    class="widget sheet ${model.presentation.pinned ? "pinned" : ""}" role="group" aria-label=${about.title}
    @dragover=${drop?.over} @dragleave=${drop?.leave} @drop=${drop?.drop}
  >
    ${takesFile && !hidden.has("file") ? fileZone(context) : nothing}
    ${allControls(context)} ${status(context, true)} ${problem(context)}
    <div class="results ${model.stale ? "stale" : ""}">
      ${stats(context)}
      <p
        class=${hidden.has("takeaway") ? "unseen" : "takeaway"} part="takeaway"
        aria-live="polite" aria-atomic="true" aria-busy=${model.state === "running"}
      >${page?.takeaway}</p>
      ${page?.question ? html`<div class="question" part="question">${reveal(context)}${guessAgain(context)}</div>` : nothing}
      <div class="figures" part="figures">${figures(context)}</div>
      ${guessControls(context)} ${notes(context)} ${tables(context)}
    </div>
    ${hidden.has("toolbar") ? nothing : toolbar(context)}
  </div>`;
}

function figures(context: Context): unknown {
  const all = [...context.pictures.values()].filter(({ head }) => !head.empty || hasPanel(head));
  return repeat(
    all,
    (picture) => picture.head.id,
    (picture) => figure(context, picture),
  );
}

function figure(context: Context, picture: Picture): TemplateResult {
  const { head } = picture;
  const { id, title, primary, steps } = head;
  const hasCaption =
    head.caption.length > 0 &&
    (context.model.page?.prompt ||
      !(context.hidden.has("takeaway") || context.model.sceneAwaitsRun));
  return html`<figure part="figure" data-figure=${id} aria-labelledby="title-${id}">
    <div class="caption">
      <span class="title" id="title-${id}" part="figure-title">${title}</span>
      ${hasCaption ? html`<p aria-live="polite">${caption(context, head.caption)}</p>` : nothing}
    </div>
    <div class="body">
      ${hasPanel(head) ? panel(context, head) : nothing}
      ${head.empty ? nothing : picture.plot(`title-${id}`)} ${player(context, head)} ${buttonGroups(context, head)}
      ${primary && steps.last === 0 ? actionButton(context, id, primary) : nothing}
      ${picture.description()}
    </div>
  </figure>`;
}
