// The markup that puts a widget like this one in another page.

import { SCRIPT_URL } from "../home.ts";
import { describe, embedUrl, type Pairs, TAG, UNKNOWN_HOME } from "./links.ts";
import type { Model } from "./model.ts";

export function scriptSnippet(model: Model, hidden: Set<string>): string {
  const attributes = unanswered(model, hidden).map(([name, text]) => `${name}=${quote(text)}`);
  const script = quote(SCRIPT_URL ?? `${UNKNOWN_HOME}overtune.js`);
  return `<script src=${script}></script>\n<${TAG} ${attributes.join(" ")}></${TAG}>`;
}

export function iframeSnippet(model: Model, hidden: Set<string>, height: number): string {
  const frame = `src=${quote(embedUrl(unanswered(model, hidden)))} title=${quote(model.about.title)}`;
  const box = `width="100%" height="${height}" style="border: 0"`;
  return `<iframe ${frame} ${box} loading="lazy" allow="clipboard-write; fullscreen"></iframe>`;
}

/** An instructor's own guess must not answer the question for the class. */
function unanswered(model: Model, hidden: Set<string>): Pairs {
  return describe(model, hidden).filter(([name]) => !/^(guess|guess-for|revealed)$/.test(name));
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
