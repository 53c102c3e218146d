// Renders every scene of the built site into build/gallery/index.html.
// npm run gallery [-- EXPERIMENT...]

import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import type { About } from "../../www/core.ts";
import { launchChromium } from "../browser.ts";
import { fail, local } from "../command.ts";
import { writeFolder } from "../site.ts";
import { type Entry, galleryPage } from "./report.ts";
import { SCREENS, type ScreenName, useScreen, viewerMarkup } from "./screens.ts";

/** A scene with more steps than this is photographed at its first, middle and last. */
const MOST_STEPS = 5;

const folder = local("build", "gallery");

async function film(page: Page, { name, scenes }: About): Promise<Entry[]> {
  await page.emulateMedia({ colorScheme: "light", reducedMotion: "reduce" });
  await page.evaluate((name) => viewer.open(name), name);
  await useScreen(page, "laptop");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const entries: Entry[] = [];
  for (const { name: scene, title } of scenes) {
    const entry: Entry = { experiment: name, scene, title, lastStep: 0, stills: [], films: [] };
    for (let step = 0; step <= entry.lastStep; step++) {
      const strip = await page.evaluate((to) => viewer.filmstrip(to), { scene, step });
      entry.lastStep = strip.lastStep;
      if (strip.frames === 1) continue;
      const file = `${name}-${scene}-${step}-film.png`;
      writeFileSync(join(folder, file), strip.image.replace(/^.*,/, ""), "base64");
      entry.films.push({ file, step });
    }
    entries.push(entry);
  }
  return entries;
}

async function photograph(page: Page, entries: Entry[]): Promise<void> {
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.locator(colorScheme === "dark" ? ".root.dark" : ".root:not(.dark)").waitFor();
    for (const screen of Object.keys(SCREENS) as ScreenName[]) {
      await useScreen(page, screen);
      for (const { experiment, scene, lastStep, stills } of entries) {
        const all = [...Array(lastStep + 1).keys()];
        for (const step of all.length > MOST_STEPS ? [0, lastStep >> 1, lastStep] : all) {
          await page.evaluate((to) => viewer.show(to), { scene, step });
          const file = `${experiment}-${scene}-${step}-${screen}-${colorScheme}.png`;
          await page.screenshot({ path: join(folder, file) });
          const faults = await page.evaluate(() => viewer.faults());
          stills.push({ file, step, screen, colorScheme, faults });
        }
      }
    }
  }
}

const head = '<!doctype html><meta charset="utf-8"><script src="overtune.js"></script>';
writeFolder(folder, { "viewer.html": head + (await viewerMarkup()) });
cpSync(local("dist", "overtune.js"), join(folder, "overtune.js"));

const browser = await launchChromium();
const page = await browser.newPage();
await page.goto(pathToFileURL(join(folder, "viewer.html")).href);
const all = (await page.evaluate(() => Overtune.experiments())).filter(
  ({ scenes }) => scenes.length > 0,
);
const names = all.map(({ name }) => name);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : names;
const unknown = chosen.find((name) => !names.includes(name));
if (unknown) {
  await browser.close();
  fail(`"${unknown}" is not an experiment with scenes. There are ${names.join(", ")}.`);
}

const entries: Entry[] = [];
for (const about of all.filter(({ name }) => chosen.includes(name))) {
  console.log(about.name);
  const own = await film(page, about);
  await photograph(page, own);
  entries.push(...own);
}
await browser.close();
writeFileSync(join(folder, "index.html"), galleryPage(entries));
console.log("The gallery is build/gallery/index.html.");
