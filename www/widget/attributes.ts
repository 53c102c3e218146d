// Which of an element's attributes are settings.

import type { About } from "../core.ts";
import type { Given } from "./model.ts";

/** The element's own, HTML's global attributes, and those that frameworks and site tools add. */
const OTHER = new RegExp(
  "^(experiment|hide|src|new-rows|layout|pinned|accesskey|autocapitalize|autocorrect|autofocus|class|contenteditable|dir|" +
    "draggable|enterkeyhint|exportparts|hidden|id|inert|inputmode|is|lang|markdown|nonce|part|" +
    "popover|role|slot|spellcheck|style|tabindex|title|translate|writingsuggestions|xmlns|" +
    "item(id|prop|ref|scope|type)|(data|aria|ng|hx|v|x)-.*|_.*|.*[:@].*)$",
);

/** An author's own caption or question. */
export function isWording(name: string): boolean {
  return /^(caption|question)(-|$)/.test(name);
}

export function readWording(element: Element): [string, string][] {
  const wording = [...element.attributes].filter(({ name }) => isWording(name));
  return wording.map(({ name, value }) => [name, value]);
}

/** Why one of these names is not that of a caption or a question of this experiment. */
export function wordingProblem({ scenes }: About, wording: [string, string][]): string | undefined {
  const known = scenes.flatMap(({ name, asks }) => [
    `caption-${name}`,
    ...(asks ? [`question-${name}`] : []),
  ]);
  const stray = wording.find(([name]) => !known.includes(name.replace(/^(caption-.+)-\d+$/, "$1")));
  return (
    stray && `"${stray[0]}" is not a caption or a question here. There are ${known.join(", ")}.`
  );
}

export function isSetting(name: string): boolean {
  const isHandler = name.startsWith("on") && name in HTMLElement.prototype;
  return !isHandler && !isWording(name) && !OTHER.test(name);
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

/** Pandoc gives this role to whatever has a `src` that it embeds. It hides the controls from a screen reader. */
export function dropImageRole(element: Element): void {
  if (element.getAttribute("role") === "img") element.removeAttribute("role");
}
