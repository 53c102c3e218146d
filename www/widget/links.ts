// Links that bring a widget's settings back. None holds data.
//
// Format 2 is one parameter, `overtune=v2~ADDRESS~NAME:VALUE~…`. It has no other `=`, because
// reveal.js takes every `name=value` in the query for one of its own options.

import { migrateLink } from "../core.ts";
import { SCRIPT_URL } from "../home.ts";
import type { Given, Model } from "./model.ts";

export const TAG = "overtune-widget";
export const FORMAT = "2";

export type Pairs = [string, string][];

/** Stands in a snippet for the folder of a script that was inlined, and so has no address. */
export const UNKNOWN_HOME = "https://example.org/overtune/";

/** A parameter of the page that may be a credential, name its reader or track them. */
const PRIVATE_NAME =
  /^(overtune|utm_)|token|key|auth|sess|sig|code|secret|pass|mail|user|login|clid|^[su]id$/i;
/** A value that can only say which page this is: a short number, or a few plain words. */
const PAGE_VALUE = /^(\d{1,8}|[a-z]{1,20}([-_/. ][a-z]{1,20}){0,5}[-_]?\d{0,2})$/i;

export interface Link {
  format: string;
  /** The core must have loaded. */
  settings(): Given;
}

/** What the page's URL holds for this widget, if anything. */
export function linkTo(widget: Element): Link | undefined {
  const query = new URLSearchParams(location.search);
  const [first = "", target, ...fields] = query.get("overtune")?.split("~") ?? [];
  if (target === undefined) {
    // Format 1 knew no pinned widgets.
    if (first !== ordinal(widget, `${TAG}:not([pinned])`)) return undefined;
    const own = [...query].filter(([name]) => name.startsWith("overtune."));
    const given: Pairs = own.map(([name, text]) => [name.slice("overtune.".length), text]);
    const experiment = widget.getAttribute("experiment") ?? "";
    return { format: "1", settings: () => new Map(migrateLink(experiment, given)) };
  }
  if (![address(widget), ordinal(widget, TAG)].includes(decode(target))) return undefined;
  const pair = (field: string): [string, string] => {
    const [name = "", ...rest] = field.split(":");
    return [name, decode(rest.join(":"))];
  };
  const settings = (): Given => {
    if (first === `v${FORMAT}`) return new Map(fields.map(pair));
    throw new Error("This link was made by a newer Overtune. Ask the page's author to update it.");
  };
  return { format: first.slice(1), settings };
}

/** A link to the page that the widget is on, so that it opens among the author's words. */
export function link(widget: HTMLElement, model: Model): string | undefined {
  const url = Object.assign(new URL(location.href), { username: "", password: "" });
  // Slide decks and routers keep their place in such a fragment. Any other may hold a token.
  url.hash = /^#\/[^?&=]*(?=\?|$)/.exec(url.hash)?.[0] ?? "";
  if (widget.hasAttribute("data-standalone")) return embedUrl(describe(model), url.href);
  const target = address(widget);
  if (!/^(https?|file):$/.test(url.protocol) || !target) {
    return SCRIPT_URL && embedUrl(describe(model));
  }
  const kept = [...url.searchParams].filter(
    ([name, text]) => !PRIVATE_NAME.test(name) && PAGE_VALUE.test(text),
  );
  const fields = model.changes.map(([name, text]) => `${name}:${encode(text)}`);
  const own = [`v${FORMAT}`, encode(target), ...fields].join("~").replaceAll("%", "%25");
  url.search = [new URLSearchParams(kept).toString(), `overtune=${own}`].filter(Boolean).join("&");
  return url.href;
}

export function embedUrl(pairs: Pairs, page?: string): string {
  const url = new URL(page ?? new URL("embed.html", SCRIPT_URL ?? UNKNOWN_HOME));
  url.search = new URLSearchParams([["v", FORMAT], ...pairs]).toString();
  return url.href;
}

/** The attributes of a widget like this one. */
export function describe(model: Model, hidden = model.presentation.hidden): Pairs {
  const { layout, pinned, wording } = model.presentation;
  const extras: Pairs = [
    ["layout", layout === "stage" || model.about.scenes.length === 0 ? "" : layout],
    ["pinned", pinned ? "true" : ""],
    ["src", model.source?.url ?? ""],
    ["new-rows", model.files.newRows.source?.url ?? ""],
    ["hide", [...hidden].join(" ")],
    ...wording,
  ];
  return [["experiment", model.about.name], ...model.changes, ...extras.filter(([, text]) => text)];
}

/** An id outlasts changes to the page, so it is preferred. */
function address(widget: Element): string | undefined {
  const place = ordinal(widget, TAG);
  return place && widget.id ? `.${widget.id}` : place;
}

/** "optimism" for the first of these elements with that experiment, "optimism.2" for the second. */
function ordinal(widget: Element, selector: string): string | undefined {
  const name = widget.getAttribute("experiment");
  const all = [...document.querySelectorAll(selector)];
  const index = all.filter((other) => other.getAttribute("experiment") === name).indexOf(widget);
  if (index < 0) return undefined;
  return index === 0 ? `${name}` : `${name}.${index + 1}`;
}

function encode(text: string): string {
  return encodeURIComponent(text).replaceAll("~", "%7E");
}

/** Unlike `decodeURIComponent`, it leaves a damaged escape as it is. */
function decode(text: string): string {
  return new URLSearchParams(`text=${text.replaceAll("&", "%26")}`).get("text") ?? "";
}
