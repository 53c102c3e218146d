// Tables of results. Their cells are asked for only while they are open.

import { guard } from "lit/directives/guard.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { TableHead, TableText } from "../core.ts";
import type { Context } from "./context.ts";
import { icon } from "./icons.ts";

export function tables(context: Context): unknown {
  const { model, hidden } = context;
  const shown = shownTables(context);
  if (shown.length === 0 || hidden.has("tables")) return nothing;
  const table = ({ name, title }: TableHead): TemplateResult =>
    folded(context, `table ${name}`, title, () =>
      guard([model.page, name], () => grid(model.run.lab.table(name))),
    );
  return html`<div class="tables" part="tables">${shown.map(table)}</div>`;
}

export function shownTables({ model, hidden }: Context): TableHead[] {
  return model.page?.tables.filter(({ name }) => !hidden.has(`${name}-table`)) ?? [];
}

export function folded(
  { ui }: Context,
  flag: string,
  title: string,
  body: () => unknown,
): TemplateResult {
  const isOpen = ui.isOn(flag);
  return html`<div class="folded ${isOpen ? "open" : ""}">
    <button class="quiet" aria-expanded=${isOpen} @click=${() => ui.set(flag, !isOpen)}>
      ${icon("next")}${title}
    </button>
    ${isOpen ? body() : nothing}
  </div>`;
}

export function grid({ title, columns, numeric, rows, total }: TableText): TemplateResult {
  const align = (column: number): string => (numeric[column] ? "number" : "");
  const head = columns.map((name, at) => html`<th scope="col" class=${align(at)}>${name}</th>`);
  const row = (cells: string[]): TemplateResult =>
    html`<tr>${cells.map((cell, at) => html`<td class=${align(at)}>${cell}</td>`)}</tr>`;
  const rest = html`<p class="small">
    The first ${rows.length} of ${total.toLocaleString("en")} rows. The CSV has them all.
  </p>`;
  return html`<div class="scroller" tabindex="0" role="group" aria-label=${title}>
      <table part="table">
        <thead><tr>${head}</tr></thead>
        <tbody>${rows.map(row)}</tbody>
      </table>
    </div>
    ${total > rows.length ? rest : nothing}`;
}
