// Assembles the pages for instructors and their classes from www/teach, www/marking and the guide.

import { readFileSync } from "node:fs";
import { Marked, type Tokens } from "marked";
import { bundle } from "./bundle.ts";
import { local } from "./command.ts";
import { fill, siteUrl } from "./course.ts";

interface Page {
  title: string;
  body: string;
  styles: string;
  script?: string;
}

const ENGINE = '<script src="overtune.js"></script>';
const PAGES_CSS = "www/teach/styles/pages.css";
const MENU = {
  "instructors.html": "Guide",
  "class-plan.html": "Class plan",
  "lecture.html": "Lecture",
  "homework.html": "Homework",
  "marking.html": "Marking",
};

const read = (path: string): string => readFileSync(local(path), "utf8");

export async function buildTeaching(): Promise<Record<string, string>> {
  const source = (name: string): string => read(`www/teach/pages/${name}.html`);
  const homework = source("homework");
  const pages: Record<string, Page> = {
    "instructors.html": { title: "Guide for instructors", body: guide(), styles: PAGES_CSS },
    "class-plan.html": {
      title: "Plan for a 50-minute class",
      body: source("class-plan"),
      styles: "www/teach/styles/class-plan.css",
      script: "www/teach/class-plan.ts",
    },
    "lecture.html": {
      title: "Lecture: why the best score misleads you",
      body: source("lecture"),
      styles: "www/teach/styles/lecture.css",
      script: "www/teach/lecture.ts",
    },
    "play.html": { title: "Tune it yourself", body: source("play"), styles: PAGES_CSS },
    "homework.html": { title: "Homework: which score?", body: homework, styles: PAGES_CSS },
    "marking.html": {
      title: "Marking",
      body: source("marking").replace("<!--homework-->", () => homework),
      styles: "www/marking/styles.css",
      script: "www/marking/main.ts",
    },
  };
  const built = Object.entries(pages).map(async ([name, page]) => [name, await build(name, page)]);
  return Object.fromEntries(await Promise.all(built));
}

async function build(name: string, { title, body, styles, script }: Page): Promise<string> {
  const define = { SITE_URL: JSON.stringify(siteUrl() ?? "") };
  const links = Object.entries(MENU).map(
    ([href, text]) => `<a href="${href}"${href === name ? ' aria-current="page"' : ""}>${text}</a>`,
  );
  const brand = '<a class="brand" href="index.html">Overtune</a>';
  return fill(read("www/teach/page.html"), {
    title,
    icon: /<link rel="icon".*/.exec(read("index.html"))?.[0] ?? "",
    engine: body.includes("<overtune-") ? ENGINE : "",
    styles: `<style>${await bundle(styles)}</style>`,
    body: fill(body, { menu: `<nav aria-label="Site">${brand}${links.join("")}</nav>` }),
    script: script ? `<script>${await bundle(script, { define })}</script>` : "",
  });
}

/** The other docs are not part of the site, so a link to one names its file instead. */
function guide(): string {
  const marked = new Marked({
    renderer: {
      heading({ depth, text, tokens }: Tokens.Heading): string {
        const id = text.toLowerCase().replace(/\W+/g, "-");
        return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>`;
      },
      link({ href, text }: Tokens.Link): string | false {
        const [file] = /^[\w-]+\.md/.exec(href) ?? [];
        return file ? `${text} (<code>docs/${file}</code>)` : false;
      },
    },
  });
  const names = [...Object.keys(MENU), "play.html", "overtune-course.html", "overtune.js"];
  const html = marked
    .parse(read("docs/instructors.md"), { async: false })
    .replaceAll("<pre>", '<pre tabindex="0">')
    .replace(/(?<=<td>)<code>([\w.-]+)<\/code>/g, (code, name: string) =>
      names.includes(name) ? `<a href="${name}">${code}</a>` : code,
    );
  return `<!--menu--><main class="guide">${html}</main>`;
}
