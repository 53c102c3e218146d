// Assembles the course page from index.html and www/course.

import { readdirSync, readFileSync } from "node:fs";
import temml from "temml";
import { bundle } from "./bundle.ts";
import { local } from "./command.ts";
import { ALLOWANCES, readingTime } from "./reading-time.ts";

export const PREVIEW = {
  name: "preview.png",
  path: "www/course/preview.png",
  width: 1200,
  height: 630,
};

const PART = /<header class="part" id="([^"]+)">\s*<h2>(.+?)<\/h2>/;
const LESSON = /<section id="([^"]+)" class="lesson">\s*<h3>(.+?)<\/h3>.*?<\/section>/gs;
const SECTION = /<section id="([^"]+)"[^>]*>\s*<h3>(.+?)<\/h3>/g;
const BELIEF = /<div class="belief" id="([^"]+)">\s*<h4>(.+?)<\/h4>/g;
const TERM = /\[\[([^\]|]+)(?:\|([^\]]+))?\]\]([.,:;?]?)/g;
const PYTHON = /(?<=<code class="python">).*?(?=<\/code>)/gs;
const MATHS = /\\\((.+?)\\\)([.,:;?]?)|\\\[(.+?)\\\]/gs;

/** The page, the same page with `overtune.js` inside it, and the link preview, by file name. */
export async function buildCourse(script: string): Promise<Record<string, string | Buffer>> {
  const folder = local("www/course/lessons");
  const files = readdirSync(folder).sort();
  const prose = files.map((name) => readFileSync(`${folder}/${name}`, "utf8")).join("\n");
  const parts = prose.split(/(?=<header class="part)/);
  const appendix = parts.pop() ?? "";
  const ids = [...prose.matchAll(LESSON)].map(([, id = ""]) => id);
  const lessons =
    parts.map((part, index) => withTimes(part, index + 1, ids)).join("") +
    fill(appendix, { beliefs: links(prose, BELIEF), allowances: ALLOWANCES });
  const shared = {
    preview: previewTags(siteUrl()),
    styles: `<style>${await bundle("www/course/styles/index.css")}</style>`,
    outline: parts.map((part, index) => outline(part, index + 1, ids)).join(""),
    appendix: links(appendix, SECTION),
    meter: ids.map((id) => `<i data-lesson="${id}"></i>`).join(""),
    lessons: typeset(highlight(linkTerms(lessons))),
    script: `<script>${await bundle("www/course/main.ts")}</script>`,
  };
  const template = readFileSync(local("index.html"), "utf8");
  // Either way the engine runs after the page's own script, which restores the widgets' settings.
  const fetched = '<script src="overtune.js" defer fetchpriority="high"></script>';
  const inline = `<script id="engine">${script}</script>`;
  return {
    "index.html": fill(template, { ...shared, "fetched-engine": fetched }),
    "overtune-course.html": fill(template, { ...shared, "inline-engine": inline }),
    [PREVIEW.name]: readFileSync(local(PREVIEW.path)),
  };
}

/** Replaces each comment by the part that it names, or else by nothing. */
export function fill(html: string, parts: Record<string, string>): string {
  return html.replace(/<!--(.*?)-->/g, (_, name: string) => parts[name] ?? "");
}

function links(prose: string, pattern: RegExp): string {
  const items = [...prose.matchAll(pattern)];
  return items.map(([, id, title]) => `<li><a href="#${id}">${title}</a></li>`).join("");
}

/** The folder that the site will be served from, if the build has been told. */
export function siteUrl(): string | undefined {
  const site = process.env.SITE_URL;
  if (site && !URL.canParse(site)) {
    throw new Error(
      `SITE_URL must be a full address, such as https://example.org/, not "${site}".`,
    );
  }
  return site ? new URL(site.replace(/\/?$/, "/")).href : undefined;
}

/** Crawlers need an absolute address, which only a build for a known site can give. */
function previewTags(site: string | undefined): string {
  const image = site ? new URL(PREVIEW.name, site).href : PREVIEW.name;
  return [
    `<meta property="og:image" content="${image}">`,
    `<meta property="og:image:width" content="${PREVIEW.width}">`,
    `<meta property="og:image:height" content="${PREVIEW.height}">`,
    `<meta name="twitter:image" content="${image}">`,
  ].join("\n");
}

function outline(part: string, number: number, ids: string[]): string {
  const [, id, title] = PART.exec(part) ?? [];
  const lessons = [...part.matchAll(LESSON)].map(
    ([, lesson = "", name]) =>
      `<li><a href="#${lesson}" data-lesson="${lesson}"><span>${ids.indexOf(lesson) + 1}</span> ${name}</a></li>`,
  );
  const kicker = `<span class="kicker">Part ${number} · ${readingTime(part).main} min</span>`;
  return `<div><a href="#${id}">${kicker} ${title}</a><ol>${lessons.join("")}</ol></div>`;
}

/** Puts a number and a time above the part's heading and above each lesson's. */
function withTimes(part: string, number: number, ids: string[]): string {
  const { main, optional } = readingTime(part);
  const extra =
    optional > 0 ? `, and ${optional} more with the exercises and optional sections` : "";
  return part
    .replace("<h2>", `<p class="kicker">Part ${number}</p><h2>`)
    .replace("</header>", `<p class="time">About ${main} minutes${extra}.</p></header>`)
    .replace(LESSON, (lesson, id: string) => {
      const kicker = `Lesson ${ids.indexOf(id) + 1} · ${readingTime(lesson).main} min`;
      return lesson.replace("<h3>", `<p class="kicker">${kicker}</p><h3>`);
    });
}

/** `[[fold]]` or `[[folds|fold]]` becomes a button that shows the glossary's entry. */
function linkTerms(html: string): string {
  return html.replace(TERM, (_, text: string, term: string | undefined, stop: string) => {
    const id = `term-${(term ?? text).toLowerCase().replaceAll(" ", "-")}`;
    if (!html.includes(`id="${id}"`)) throw new Error(`The glossary has no entry "${id}".`);
    const button = `<button data-term="${id}" aria-expanded="false">${text}</button>`;
    return `<span class="unbroken">${button}${stop}</span>`;
  });
}

/** Imports recede and comments stand out, so that the eye goes to the lines that matter. */
function highlight(html: string): string {
  return html.replace(PYTHON, (code) =>
    code
      .replace(/^(from|import) .*/gm, '<span class="import">$&</span>')
      .replace(/# .*/g, '<span class="comment">$&</span>'),
  );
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
