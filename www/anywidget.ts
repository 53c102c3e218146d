// The entry point of overtune-anywidget.mjs, which the build puts after the text of overtune.js.

import type { SettingValue } from "./api.ts";

/** The part of anywidget's model that every host implements. MyST's `off` throws. */
interface WidgetModel {
  get(key: string): SettingValue;
  on(event: string, listener: () => void): void;
}

const ATTRIBUTES = ["experiment", "hide", "src", "layout", "pinned"];

/** Shows the widget that the model describes, and gives the function that removes it. */
async function render({ model, el }: { model: WidgetModel; el: Element }): Promise<() => void> {
  // If the core cannot load, the widget says why.
  const all = await Overtune.experiments().catch(() => []);
  const names = new Set(all.flatMap(({ settings }) => settings.map(({ name }) => name)));
  const scenes = all.flatMap((about) => about.scenes.map(({ name }) => name));
  const wording = scenes.flatMap((name) => [`caption-${name}`, `question-${name}`]);
  const attributes = new Set([...ATTRIBUTES, ...wording]);
  let widget: HTMLElementTagNameMap["overtune-widget"] | undefined;

  const configure = (): void => {
    if (!widget) return;
    for (const name of attributes) {
      // A notebook has no address to share, and a link cannot find a widget in MyST's shadow root.
      const words = [model.get(name) || [], name === "hide" ? "link" : []].flat();
      // In Jupyter every widget has a `layout` of its own, which is another model.
      const text = words.filter((word) => typeof word !== "object").join(" ");
      if (!text) widget.removeAttribute(name);
      else if (widget.getAttribute(name) !== text) widget.setAttribute(name, text);
    }
    // A model's keys cannot be listed, so a misspelt name is noticed only inside `settings`.
    const beside = [...names].map((name) => [name, model.get(name)] as const);
    const present = beside.filter(([, value]) => value !== undefined);
    widget.settings = { ...Object.fromEntries(present), ...(model.get("settings") as object) };
  };
  for (const key of [...attributes, "settings", ...names]) model.on(`change:${key}`, configure);

  widget = document.createElement("overtune-widget");
  // JupyterLab would take the keys that are typed into a control for its own shortcuts.
  widget.dataset.lmSuppressShortcuts = "true";
  configure();
  el.append(widget);
  return () => {
    widget?.remove();
    widget = undefined;
  };
}

export default { render };
