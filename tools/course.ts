// Assembles the course page from index.html and www/course.

import { readdirSync, readFileSync } from "node:fs";
import temml from "temml";
import { bundle } from "./bundle.ts";
import { local } from "./command.ts";

const SECTION = /<section id="([^"]+)"[^>]*>\s*<h2>(.+?)<\/h2>/g;
const BELIEF = /<div class="belief" id="([^"]+)">\s*<h3>(.+?)<\/h3>/g;
const MATHS = /\\\((.+?)\\\)([.,:;?]?)|\\\[(.+?)\\\]/gs;

/** The page, and the same page with `overtune.js` inside it, by file name. */
export async function buildCourse(script: string): Promise<Record<string, string>> {
  const folder = local("www/course/lessons");
  const files = readdirSync(folder).sort();
  const prose = files.map((name) => readFileSync(`${folder}/${name}`, "utf8")).join("\n");
  const parts = {
    styles: `<style>${await bundle("www/course/styles/index.css")}</style>`,
    contents: links(prose, SECTION),
    lessons: typeset(fill(prose, { beliefs: links(prose, BELIEF) })),
  };
  const template = readFileSync(local("index.html"), "utf8");
  const own = `<script>${await bundle("www/course/main.ts")}</script>`;
  const page = (engine: string): string => fill(template, { ...parts, scripts: engine + own });
  return {
    "index.html": page('<script src="overtune.js"></script>'),
    "overtune-course.html": page(`<script id="engine">${script}</script>`),
  };
}

/** Replaces each comment by the part that it names, or else by nothing. */
function fill(html: string, parts: Record<string, string>): string {
  return html.replace(/<!--(.*?)-->/g, (_, name: string) => parts[name] ?? "");
}

function links(prose: string, pattern: RegExp): string {
  const items = [...prose.matchAll(pattern)];
  return items.map(([, id, title]) => `<li><a href="#${id}">${title}</a></li>`).join("");
}

/** TeX between \( \) or \[ \] becomes MathML, which browsers set with no script or font of ours. */
function typeset(html: string): string {
  const mathml = (tex: string, displayMode: boolean): string =>
    temml.renderToString(tex, { displayMode, throwOnError: true, wrap: "none" });
  return html.replace(MATHS, (_, inline?: string, stop?: string, display?: string) =>
    inline
      ? `<span class="unbroken">${mathml(inline, false)}${stop}</span>`
      : mathml(display ?? "", true),
  );
}
