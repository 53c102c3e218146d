// What the tests of homework, marking and the lecture share.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { button, folder, visit } from "./harness.js";

/** Answered by the test itself. Unlike 127.0.0.1, it is not a secure context. */
export const CAMPUS = "http://campus.test/ml/";

export async function visitOnCampus(name, options) {
  const page = await visit("about:blank", options);
  await page.route(`${CAMPUS}*`, (route) =>
    route.fulfill({ path: join(folder, new URL(route.request().url()).pathname.slice(4)) }),
  );
  await page.goto(CAMPUS + name);
  return page;
}

export async function start(page, id) {
  await page.getByLabel("Your student id").fill(id);
  await page.keyboard.press("Enter");
  await button(page, "Change id").waitFor();
}

/** The text of the file that this button saves. */
export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await file.path(), "utf8");
}

/** `files` has each file's text by its name. */
export function choose(page, label, files) {
  const all = Object.entries(files).map(([name, text]) => ({
    name,
    mimeType: "",
    buffer: Buffer.from(text),
  }));
  return page.getByLabel(label).setInputFiles(all);
}

/** The rows of the marking page's CSV, by column name. */
export async function gradebook(page) {
  const text = await download(page, "Download the gradebook CSV");
  const cells = (line) =>
    [...line.matchAll(/(?:^|,)(?:"((?:[^"]|"")*)"|([^,]*))/g)].map(
      ([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? bare,
    );
  const [header, ...rows] = text.trim().split("\r\n").map(cells);
  return rows.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at]])));
}
