// Which of an element's attributes are settings.

import type { Given } from "./model.ts";

/** The element's own, HTML's global attributes, and those that frameworks and site tools add. */
const OTHER = new RegExp(
  "^(experiment|hide|src|new-rows|layout|pinned|accesskey|autocapitalize|autocorrect|autofocus|class|contenteditable|dir|" +
    "draggable|enterkeyhint|exportparts|hidden|id|inert|inputmode|is|lang|markdown|nonce|part|" +
    "popover|role|slot|spellcheck|style|tabindex|title|translate|writingsuggestions|xmlns|" +
    "item(id|prop|ref|scope|type)|(data|aria|ng|hx|v|x)-.*|_.*|.*[:@].*)$",
);

export function isSetting(name: string): boolean {
  const isHandler = name.startsWith("on") && name in HTMLElement.prototype;
  return !isHandler && !OTHER.test(name);
}

export function readSettings(element: Element): Given {
  const settings = [...element.attributes].filter(({ name }) => isSetting(name));
  return new Map(settings.map(({ name, value }) => [name, value]));
}

/** Writes only declared names, so that nothing from a URL can become a handler or a style. */
export function writeSettings(element: Element, declared: string[], given: Given): void {
  for (const name of declared) {
    const text = given.get(name);
    if (text === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

export function words(text: string | null): string[] {
  return (text ?? "").split(/[\s,]+/).filter(Boolean);
}
