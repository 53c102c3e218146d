// The files of the static site, by name.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle, bundleScript } from "./bundle.ts";
import { local } from "./command.ts";
import { buildCourse } from "./course.ts";
import { buildTeaching } from "./teach.ts";
import type { Core } from "./wasm.ts";

export type Files = Record<string, string | Buffer>;
export type Site = Files & { "overtune.js": string };

/** The script and the pages that use it. */
export async function buildSite(core: Core): Promise<Site> {
  const [script, embed] = await Promise.all([bundleScript(core), bundle("www/embed.ts")]);
  const styles = `<style>${await bundle("www/course/styles/workbench.css")}</style>`;
  const workbench = readFileSync(local("workbench.html"), "utf8").replace(/<!-- .*? -->\n/, "");
  const embedPage = readFileSync(local("embed.html"), "utf8");
  return {
    "overtune.js": script,
    ...(await buildCourse(script)),
    ...(await buildTeaching()),
    "workbench.html": workbench.replace("<!--styles-->", () => styles),
    "embed.html": embedPage.replace("/* www/embed.ts */", () => embed),
  };
}

/** Afterwards the folder holds these files and no others. */
export function writeFolder(folder: string, files: Files): void {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
}
