// Choosing, dropping or pasting a table, or the new rows to predict.

import { html, nothing, type TemplateResult } from "lit/html.js";
import type { FileSlot } from "../../core.ts";
import type { Context } from "../context.ts";
import { pastedSource, readSource, save } from "../files.ts";
import { icon, iconButton } from "../icons.ts";
import { go, toScene } from "../navigation.ts";
import type { Opener, Source } from "../user-files.ts";

type Handler = ((event: DragEvent) => void) | undefined;

const WORDS = {
  table: { part: "file", first: "Choose a CSV or Excel file", remove: "Remove the file" },
  "new-rows": {
    part: "new-rows",
    first: "Choose a file of new rows",
    remove: "Remove the new rows",
  },
};
const TYPES = ".csv,.tsv,.txt,.data,.dat,.xlsx,.xlsm,text/csv,text/plain";

export function fileZone(context: Context): TemplateResult {
  return zone(context, "table");
}

export function newRowsZone(context: Context): TemplateResult {
  return zone(context, "new-rows");
}

function zone(context: Context, slot: FileSlot): TemplateResult {
  const { model, ui } = context;
  const { source, notice, isLoading } = slot === "table" ? model.files.table : model.files.newRows;
  const words = WORDS[slot];
  const choose = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    takeFile(context, slot, input.files?.[0]);
    // Lets the same file be chosen again after it has been edited.
    input.value = "";
  };
  const isPasting = ui.isOn(`paste ${slot}`);
  const togglePaste = ({ target }: Event): void => {
    ui.set(`paste ${slot}`, !isPasting);
    requestAnimationFrame(() => (target as Element).parentNode?.querySelector("textarea")?.focus());
  };
  const remove = (): void => take(context, slot, async () => undefined);
  const about = source
    ? describe(source)
    : html`or drop a file here. <span class="small">It never leaves your device.</span>`;
  const warning = html`${icon("warning")}<span>${notice}</span>`;
  return html`<div class="file ${ui.isOn("dragging") ? "dragging" : ""}" part=${words.part} data-slot=${slot}>
    <label class="button">
      <input type="file" accept=${TYPES} @change=${choose} />
      ${source ? "Choose another file" : words.first}
    </label>
    <button aria-expanded=${isPasting} @click=${togglePaste}>Paste cells</button>
    <span>${isLoading ? "Reading the file…" : about}</span>
    ${source ? iconButton("remove", words.remove, remove) : nothing}
    ${isPasting ? pasteBox(context, slot) : nothing}
    <p role="status">${notice && notice !== model.problem ? warning : nothing}</p>
  </div>`;
}

function describe({ name, contents, isPasted }: Source): TemplateResult {
  const bytes = contents.size;
  const size = bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
  // The Python script reads the cells from this file.
  const download = iconButton("download", `Download ${name}`, () => save(name, contents, ""));
  return html`<b>${name}</b> <span class="small">${size}</span>${isPasted ? download : nothing}`;
}

/** A phone can paste only into a field. Some keyboards type the clipboard's text instead. */
function pasteBox(context: Context, slot: FileSlot): TemplateResult {
  const use = (text: string | undefined, from: EventTarget | null): void => {
    if (!text) return;
    (from as Element).closest(".file")?.querySelector("button")?.focus();
    context.ui.set(`paste ${slot}`, false);
    take(context, slot, async () => pastedSource(text, slot));
  };
  const paste = (event: ClipboardEvent): void => {
    event.preventDefault();
    use(event.clipboardData?.getData("text/plain"), event.target);
  };
  const press = ({ target }: Event): void =>
    use((target as Element).parentNode?.querySelector("textarea")?.value, target);
  const label = "Copy the cells with their column names, and paste them here";
  return html`<div class="paste">
    <textarea aria-label=${label} placeholder=${label} spellcheck="false" wrap="off" @paste=${paste}></textarea>
    <button @click=${press}>Use these cells</button>
  </div>`;
}

/** The whole widget takes a drop: a near miss would make the browser leave the page. */
export function dropTarget(context: Context): Record<"over" | "leave" | "drop", Handler> {
  const handler = (dragging: boolean, then?: (event: DragEvent) => void): Handler => {
    if (!takesFiles(context)) return undefined;
    return (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      context.ui.set("dragging", dragging);
      then?.(event);
    };
  };
  const drop = handler(false, (event) =>
    takeFile(context, slotFor(context, event), event.dataTransfer?.files[0]),
  );
  return { over: handler(true), leave: handler(false), drop };
}

/**
 * For a paste or a drop anywhere on the page. Only a widget that is its page's whole subject takes
 * those from outside itself, and a field keeps what is pasted into it.
 */
export function receive(context: Context, event: ClipboardEvent | DragEvent): void {
  const { host } = context;
  const path = event.composedPath();
  const isWholePage = host.matches("[data-standalone], [data-whole-page]");
  const isOurs = isWholePage || path.includes(host) || host.matches(":focus-within");
  if (!isOurs || event.defaultPrevented || !takesFiles(context)) return;
  if ("dataTransfer" in event) {
    dropTarget(context)[
      event.type === "drop" ? "drop" : event.type === "dragover" ? "over" : "leave"
    ]?.(event);
    return;
  }
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const isInField = path[0] instanceof Element && path[0].matches(":read-write");
  // Two lines that each have a separator: a word or a paragraph is not meant as a table.
  if (isInField || !/^.*(\t|;|,\S).*[\r\n]+.*(\t|;|,\S)/m.test(text.slice(0, 2000))) return;
  event.preventDefault();
  const slot = slotFor(context, event);
  take(context, slot, async () => pastedSource(text, slot));
}

function takesFiles({ model, hidden }: Context): boolean {
  return !hidden.has("file") && model.about.scenes.some(({ file }) => file);
}

function slotFor({ model }: Context, event: Event): FileSlot {
  const [target] = event.composedPath();
  const zone = target instanceof Element ? target.closest<HTMLElement>("[data-slot]") : null;
  return (zone?.dataset.slot as FileSlot | undefined) ?? model.scene?.file ?? "table";
}

function takeFile(context: Context, slot: FileSlot, file: File | undefined): void {
  if (file) take(context, slot, () => readSource(file));
}

/** Goes to the scene that shows the file, and says if it is refused. */
function take(context: Context, slot: FileSlot, open: Opener): void {
  const { model } = context;
  const scene = model.presentation.reachable(model.values).find(({ file }) => file === slot);
  if (scene && model.scene && model.scene.file !== slot) go(context, toScene(scene));
  void (slot === "table" ? model.files.loadReaders(open) : model.files.loadNewRows(open));
}
