// The Python package's side in the browser. python/src/overtune/_widget.py is its side in the kernel.

import type { Results } from "./results.ts";
import { isSetting } from "./widget/attributes.ts";

interface Request {
  experiment: string;
  /** The element's other attributes are among them. */
  settings: Record<string, string>;
  /** False for `overtune.run`. */
  shown: boolean;
  /** Counts the updates from Python, which ignores a report about an earlier one. */
  number: number;
}

interface Traits {
  _request: Request;
  _script: string;
  _data: DataView<ArrayBuffer> | null;
  _new_rows: DataView<ArrayBuffer> | null;
}

interface WidgetModel {
  get<Key extends keyof Traits>(key: Key): Traits[Key];
  on(event: string, listener: () => void): void;
  send(content: object, callbacks: undefined, buffers: ArrayBuffer[]): void;
}

interface Report {
  number: number;
  state: string;
  settings?: Record<string, string>;
  message?: string;
  result?: Results | null;
}

interface View {
  model: WidgetModel;
  el: Element;
  signal: AbortSignal;
  host: { getModel(reference: string): Promise<unknown> };
}

/** Jupyter's server closes the connection on a message of over 10 MB. */
const PART_BYTES = 4e6;

function send(model: WidgetModel, report: string): void {
  const bytes = new TextEncoder().encode(report);
  for (let at = 0; at < bytes.length; at += PART_BYTES) {
    const place = { first: at === 0, last: at + PART_BYTES >= bytes.length };
    model.send(place, undefined, [bytes.slice(at, at + PART_BYTES).buffer]);
  }
}

async function runUnseen(model: WidgetModel, signal: AbortSignal): Promise<void> {
  const { experiment, settings, number } = model.get("_request");
  const [csv, newRows] = [model.get("_data") ?? undefined, model.get("_new_rows") ?? undefined];
  const options = { csv, newRows, signal };
  await customElements.whenDefined("overtune-widget");
  const report: Report = await Overtune.run(experiment, settings, options).then(
    (result) => ({ number, state: "done", result }),
    ({ message }: Error) => ({ number, state: "error", message }),
  );
  if (!signal.aborted) send(model, JSON.stringify(report));
}

function initialize({ model, signal }: Pick<View, "model" | "signal">): void {
  if (!model.get("_request").shown) void runUnseen(model, signal);
}

/** The attributes that are not settings. Python writes a list of words as JSON. */
function attributes({ settings }: Request): [string, string][] {
  const { hide = "", ...others } = settings;
  // A notebook has no address to share.
  const hidden: [string, string] = ["hide", `${hide.replace(/[[\]"]/g, "")} link`];
  return [hidden, ...Object.entries(others).filter(([name]) => !isSetting(name))];
}

async function render({ model, el, signal, host }: View): Promise<void> {
  // anywidget runs the script when it makes that model, which some hosts do only on request.
  await host.getModel(model.get("_script"));
  await customElements.whenDefined("overtune-widget");
  if (signal.aborted) return;

  const widget = document.createElement("overtune-widget");
  widget.setAttribute("experiment", model.get("_request").experiment);
  // JupyterLab would take the keys that are typed into a control for its own shortcuts.
  widget.dataset.lmSuppressShortcuts = "true";
  const tables = { src: model.get("_data"), "new-rows": model.get("_new_rows") };
  for (const [name, contents] of Object.entries(tables)) {
    if (!contents) continue;
    const url = URL.createObjectURL(new Blob([contents]));
    signal.addEventListener("abort", () => URL.revokeObjectURL(url));
    widget.setAttribute(name, url);
  }

  let written = new Map<string, string>();
  let sent = "";
  const report = (): void => {
    const { result, dataset, shadowRoot } = widget;
    if (!dataset.state) return;
    const { number, settings } = model.get("_request");
    const others = Object.entries(settings).filter(([name]) => !isSetting(name));
    const latest: Report = {
      number,
      // The attribute lags a frame behind a change of settings.
      state: result ? "done" : dataset.state === "done" ? "running" : dataset.state,
      settings: { ...Object.fromEntries(others), ...widget.settings },
      message: shadowRoot?.querySelector("[part=message] span")?.textContent ?? undefined,
      result,
    };
    const text = JSON.stringify(latest);
    if (text !== sent) send(model, text);
    sent = text;
  };
  let frame = 0;
  const reportSoon = (): void => {
    cancelAnimationFrame(frame);
    // After the widget's own frame, in which it draws its message.
    frame = requestAnimationFrame(report);
  };
  const configure = (): void => {
    const request = model.get("_request");
    const wanted = new Map(attributes(request));
    for (const name of written.keys()) if (!wanted.has(name)) widget.removeAttribute(name);
    for (const [name, text] of wanted) {
      if (written.get(name) !== text) widget.setAttribute(name, text);
    }
    written = wanted;
    widget.settings = Object.fromEntries(
      Object.entries(request.settings).filter(([name]) => isSetting(name)),
    );
    reportSoon();
  };
  configure();
  model.on("change:_request", configure);

  // The reader's changes and the widget's state are both written to its attributes.
  const observer = new MutationObserver((records) => {
    if (records.some(({ attributeName }) => attributeName !== "data-moving")) reportSoon();
  });
  observer.observe(widget, { attributes: true });
  widget.addEventListener("overtune-result", reportSoon);
  signal.addEventListener("abort", () => {
    observer.disconnect();
    cancelAnimationFrame(frame);
    widget.remove();
  });
  el.append(widget);
}

export default { initialize, render };
