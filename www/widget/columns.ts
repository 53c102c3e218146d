// The first rows of a table. Each column's header has its menus and its distribution.

import { html, type TemplateResult } from "lit/html.js";
import { type ColumnPreview, type PictureHead, roleColour } from "../core.ts";
import type { Context } from "./context.ts";
import { actionMenu } from "./controls/menu.ts";

export function columnTable(context: Context, { id, title, panel }: PictureHead): TemplateResult {
  const { columns } = panel;
  const name = (column: ColumnPreview): TemplateResult =>
    html`<th scope="col" class=${column.role} title=${column.name}>${column.name}</th>`;
  const bar = (height: number): TemplateResult =>
    html`<i .style=${`height: ${100 * height}%`}></i>`;
  const about = (column: ColumnPreview): TemplateResult =>
    html`<td class=${column.role} .style=${`--role: ${roleColour(column.role, context.theme)}`}>
      ${column.menus.map((menu) => actionMenu(context, id, menu))}
      <div class="bars">${column.bars.map(bar)}</div>
      <p title=${column.summary}>${column.summary}</p>
    </td>`;
  const row = (_: string, at: number): TemplateResult =>
    html`<tr>${columns.map((column) => html`<td class=${column.role}>${column.cells[at]}</td>`)}</tr>`;
  return html`<div class="scroller columns" tabindex="0" role="group" aria-label=${title}>
    <table part="table">
      <thead><tr>${columns.map(name)}</tr><tr>${columns.map(about)}</tr></thead>
      <tbody>${columns[0]?.cells.map(row)}</tbody>
    </table>
  </div>`;
}
