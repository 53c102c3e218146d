// Links and snippets that bring a widget's settings back. None holds data.

import { SCRIPT_URL } from "../home.ts";
import type { Given, Model } from "./model.ts";

export const TAG = "overtune-widget";

type Pairs = [string, string][];

/** Stands in a snippet for the folder of a script that was inlined, and so has no address. */
export const UNKNOWN_HOME = "https://example.org/overtune/";

/** The settings that the page's URL holds for this widget, if it holds any. */
export function linkedSettings(widget: Element): Given | undefined {
  const query = new URLSearchParams(location.search);
  if (!query.has("overtune") || query.get("overtune") !== address(widget)) return undefined;
  const own = [...query].filter(([name]) => name.startsWith("overtune."));
  return new Map(own.map(([name, text]) => [name.slice("overtune.".length), text]));
}

/**
 * A link to the page that the widget is on, so that it opens among the author's words and needs no
 * other file. A page's own query may hold a token, so it is never copied: such a page, like one
 * with no address, links to embed.html instead.
 */
export function link(widget: HTMLElement, model: Model, hidden: Set<string>): string | undefined {
  if (widget.hasAttribute("data-standalone"))
    return embedUrl(describe(model, hidden), location.href);
  const url = new URL(location.href);
  const hasAddress = /^(https?|file):$/.test(url.protocol) && address(widget) !== undefined;
  const hasQuery = [...url.searchParams.keys()].some((name) => !/^overtune(\.|$)/.test(name));
  if ((!hasAddress || hasQuery) && SCRIPT_URL) return embedUrl(describe(model, hidden));
  if (!hasAddress) return undefined;

  const settings = model.changes.map(([name, text]) => [`overtune.${name}`, text]);
  url.search = new URLSearchParams([["overtune", address(widget) ?? ""], ...settings]).toString();
  // Slide decks and routers keep their place in such a fragment.
  if (!url.hash.startsWith("#/")) url.hash = "";
  return url.href;
}

export function scriptSnippet(model: Model, hidden: Set<string>): string {
  const attributes = unanswered(describe(model, hidden)).map(
    ([name, text]) => `${name}=${quote(text)}`,
  );
  const script = quote(SCRIPT_URL ?? `${UNKNOWN_HOME}overtune.js`);
  return `<script src=${script}></script>\n<${TAG} ${attributes.join(" ")}></${TAG}>`;
}

export function iframeSnippet(model: Model, hidden: Set<string>, height: number): string {
  const url = embedUrl(unanswered(describe(model, hidden)));
  const frame = `src=${quote(url)} title=${quote(model.about.title)}`;
  const box = `width="100%" height="${height}" style="border: 0"`;
  return `<iframe ${frame} ${box} loading="lazy" allow="clipboard-write"></iframe>`;
}

/** An instructor's own guess must not answer the question for the class. */
function unanswered(pairs: Pairs): Pairs {
  return pairs.filter(([name]) => name !== "guess" && name !== "revealed");
}

function embedUrl(pairs: Pairs, page?: string): string {
  const url = new URL(page ?? new URL("embed.html", SCRIPT_URL ?? UNKNOWN_HOME));
  url.search = new URLSearchParams(pairs).toString();
  return url.href;
}

function describe(model: Model, hidden: Set<string>): Pairs {
  const extras: Pairs = [
    ["src", model.source?.url ?? ""],
    ["hide", [...hidden].join(" ")],
  ];
  return [["experiment", model.about.name], ...model.changes, ...extras.filter(([, text]) => text)];
}

/** "optimism" for the page's first widget of that experiment, "optimism.2" for its second. */
function address(widget: Element): string | undefined {
  const name = widget.getAttribute("experiment");
  const all = [...document.querySelectorAll<Element>(TAG)];
  const index = all.filter((other) => other.getAttribute("experiment") === name).indexOf(widget);
  if (index < 0) return undefined;
  return index === 0 ? `${name}` : `${name}.${index + 1}`;
}

function quote(text: string): string {
  const entities: Record<string, string> = {
    "&": "&amp;",
    '"': "&quot;",
    "<": "&lt;",
    ">": "&gt;",
  };
  return `"${text.replace(/[&"<>]/g, (character) => entities[character] ?? character)}"`;
}
