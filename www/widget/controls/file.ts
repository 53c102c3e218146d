// Choosing or dropping a file.

import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Context } from "../context.ts";
import { readSource } from "../files.ts";
import { iconButton } from "../icons.ts";

type Handler = ((event: DragEvent) => void) | undefined;

export function fileZone(context: Context): TemplateResult {
  const { model, ui } = context;
  const { source } = model;
  const choose = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    take(context, input.files?.[0]);
    // Lets the same file be chosen again after it has been edited.
    input.value = "";
  };
  const remove = (): void => void model.load(async () => undefined, true);
  return html`<div class="file ${ui.isOn("dragging") ? "dragging" : ""}" part="file">
    <label class="button">
      <input type="file" accept=".csv,.tsv,.txt,text/csv,text/plain" @change=${choose} />
      ${source ? "Choose another file" : "Choose a CSV file"}
    </label>
    ${
      source
        ? html`<span><b>${source.name}</b> <span class="small">${size(source.contents)}</span></span>`
        : html`<span>or drop one here. <span class="small">It never leaves your device.</span></span>`
    }
    ${source ? iconButton("remove", "Remove the file", remove) : nothing}
  </div>`;
}

/** For the rows that the final model is to predict. A drop on it does not replace the table. */
export function newRowsZone({ model }: Context): TemplateResult {
  const { newRows, newRowsProblem } = model;
  const load = (file: File | undefined): void => {
    if (file) void model.loadNewRows(() => readSource(file));
  };
  const choose = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    load(input.files?.[0]);
    input.value = "";
  };
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    load(event.dataTransfer?.files[0]);
  };
  const remove = (): void => void model.loadNewRows(async () => undefined);
  return html`<div class="file" part="new-rows" @drop=${drop}>
    <label class="button"><input type="file" @change=${choose} />Choose new rows</label>
    <span>${newRowsProblem ?? newRows?.name ?? "or drop them here."}</span>
    ${newRows ? iconButton("remove", "Remove the new rows", remove) : nothing}
  </div>`;
}

/** The whole widget takes a drop: a near miss would make the browser leave the page. */
export function dropTarget(context: Context): Record<"over" | "leave" | "drop", Handler> {
  const { model, ui, hidden } = context;
  const handler = (dragging: boolean, then?: (event: DragEvent) => void): Handler => {
    if (!model.about.readsFile || hidden.has("file")) return undefined;
    return (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      ui.set("dragging", dragging);
      then?.(event);
    };
  };
  const drop = handler(false, (event) => take(context, event.dataTransfer?.files[0]));
  return { over: handler(true), leave: handler(false), drop };
}

function take({ model }: Context, file: File | undefined): void {
  if (file) void model.load(() => readSource(file), true);
}

function size({ size: bytes }: Blob): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
