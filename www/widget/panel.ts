// What a scene shows as text and controls, beside its picture or in place of one.

import { guard } from "lit/directives/guard.js";
import { html, noChange, nothing, type TemplateResult } from "lit/html.js";
import { type PanelNote, type PictureHead, reason } from "../core.ts";
import { columnTable } from "./columns.ts";
import type { Context } from "./context.ts";
import { fileZone, newRowsZone } from "./controls/file.ts";
import { actionMenu } from "./controls/menu.ts";
import { sceneControls } from "./controls/panel.ts";
import { save, saveCsv, saveReport } from "./files.ts";
import { icon } from "./icons.ts";
import { noteButtons, notes, stats } from "./report.ts";
import { grid, shownTables } from "./tables.ts";
import { script } from "./toolbar.ts";

/** Whether it has more than controls, which a sheet shows at its top. */
export function hasPanel({ panel }: PictureHead): boolean {
  return panel.findings.length + panel.columns.length + panel.downloads.length > 0;
}

export function panel(context: Context, head: PictureHead | undefined): TemplateResult {
  const { model, hidden } = context;
  const scene = model.scene ?? model.about.scenes.find(({ name }) => name === head?.id);
  const file = hidden.has("file") || model.page?.prompt ? undefined : scene?.file;
  const own = head?.id === scene?.name ? head : undefined;
  const findings = own?.panel.findings ?? [];
  const remarks = findings.map(({ note }) => note).filter(({ warning }) => !warning);
  // Until the new view is there, a redraw would put the old choice back in a menu.
  const isBehind = model.state === "running" && (model.stale || own?.waiting);
  return html`<div class="panel">
    ${own && model.scene ? stats(context, own.panel.stats) : nothing}
    <div class="choices">
      ${file === "table" && model.scene ? fileZone(context) : nothing}
      ${file === "new-rows" ? newRowsZone(context) : nothing}
      ${sceneControls(context)} ${isBehind && own ? noChange : own && menus(context, own)}
    </div>
    ${findings.filter(({ note }) => note.warning).map((one) => warning(context, one))}
    ${own?.panel.columns.length ? (isBehind ? noChange : columnTable(context, own)) : nothing}
    ${own && table(context, own)} ${notes(context, remarks)} ${own && downloads(context, own)}
  </div>`;
}

function menus(context: Context, { id, panel }: PictureHead): unknown {
  const isShown = context.model.scene || panel.columns.length > 0;
  return (isShown ? panel.menus : []).map(
    (menu) => html`<label class="menu" part="control">
      <span>${menu.label}</span>${actionMenu(context, id, menu)}
    </label>`,
  );
}

function warning(context: Context, { title, stats: numbers, note }: PanelNote): unknown {
  const isProblem = note.text === context.model.problem;
  if (context.hidden.has("notes") && !isProblem) return nothing;
  return html`<div
    class="finding ${isProblem ? "message" : title ? "measured" : ""}" part=${isProblem ? "message" : "notes"}
    id=${isProblem ? "message" : nothing} role=${isProblem ? "alert" : "group"} aria-label=${title || nothing}
  >
    <p>${icon("warning")}${title ? html`<b>${title}</b>` : html`<span>${note.text}</span>`}</p>
    ${stats(context, numbers)} ${title ? html`<p>${note.text}</p>` : nothing}
    <div class="row">${noteButtons(context, note.actions)}</div>
  </div>`;
}

function table(context: Context, { panel }: PictureHead): unknown {
  const { model, hidden } = context;
  const shown = shownTables(context).find(({ name }) => name === panel.table);
  if (!shown || hidden.has("tables")) return nothing;
  return guard([model.page], () => grid(model.run.lab.table(shown.name)));
}

function downloads(context: Context, { panel }: PictureHead): unknown {
  const { model, hidden, ui } = context;
  const offered = panel.downloads.filter(
    ([, what]) => ![what, `${what}-table`, "download", "toolbar"].some((word) => hidden.has(word)),
  );
  if (offered.length === 0) return nothing;
  const { name } = model.about;
  const download = (what: string): void => {
    try {
      if (what === "python") save(`${name}.py`, script(model), "text/x-python");
      else if (what === "report") saveReport(model);
      else saveCsv(`${name}-${what}`, model.run.lab.tableCsv(what));
    } catch (error) {
      ui.say(reason(error));
    }
  };
  const buttons = offered.map(
    ([label, what]) =>
      html`<button @click=${() => download(what)}>${icon("download")}${label}</button>`,
  );
  return html`<div class="row saves" role="group" aria-label="Downloads">
    ${buttons}${model.showsDetails || !model.scene || !ui.notice ? nothing : html`<span class="small" role="alert">${ui.notice}</span>`}
  </div>`;
}
