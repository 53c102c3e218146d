// Every step of every scene fits each screen whole, with no label clipped or on another.

import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { local } from "../../tools/command.ts";
import { SCREENS, useScreen, viewerMarkup } from "../../tools/gallery/screens.ts";
import { folder, host, registry } from "./harness.js";

const markup = await viewerMarkup();

const QUICK = { workbench: { learner: "ridge,knn", repeats: 1 } };

/** Runs in the page, and gives the faults of each step, and of each question and its answer. */
async function inspect(scenes) {
  const found = [];
  const look = async (where, attributes) => {
    const last = await viewer.show(attributes);
    found.push(...viewer.faults().map((fault) => `${where}: ${fault}`));
    return last;
  };
  for (const { name: scene, asks } of scenes) {
    for (let step = 0, last = 0; step <= last; step++) {
      last = await look(`${scene}, step ${step}`, { scene, step });
    }
    if (!asks) continue;
    await look(`${scene}, asking`, { step: null, predict: "" });
    const slider = document.querySelector("overtune-widget").shadowRoot.querySelector("input");
    slider.value = (Number(slider.min) + Number(slider.max)) / 2;
    slider.dispatchEvent(new Event("input"));
    await look(`${scene}, revealed`, { revealed: "" });
    await viewer.show({ predict: null, revealed: null, guess: null, "guess-for": null });
  }
  return found;
}

for (const { name, scenes } of await registry()) {
  test(`every scene of ${name} fits a phone, a laptop and a slide`, async () => {
    const page = await host(markup, { reducedMotion: "reduce" });
    await page.evaluate((args) => viewer.open(...args), [name, QUICK[name]]);
    const faults = [];
    for (const screen of Object.keys(SCREENS)) {
      await useScreen(page, screen);
      faults.push(...(await page.evaluate(inspect, scenes)).map((fault) => `${screen}, ${fault}`));
    }
    assert.deepEqual(faults, []);
  });
}

for (const [src, scene] of [
  ["leak-sign.csv", "answer"],
  ["leak-sign.csv", "learners"],
  ["clinic.csv", "question"],
  ["houses.csv", "question"],
]) {
  test(`the workbench's ${scene} fits each screen with the notes on ${src}`, async () => {
    copyFileSync(local(`tests/tables/${src}`), join(folder, src));
    const page = await host(markup, { reducedMotion: "reduce" });
    const settings = { src, scene, ...QUICK.workbench };
    await page.evaluate((settings) => viewer.open("workbench", settings), settings);
    for (const screen of Object.keys(SCREENS)) {
      await useScreen(page, screen);
      await page.evaluate((scene) => viewer.show({ scene }), scene);
      assert.ok((await page.locator(".finding, .notes").count()) > 0);
      assert.deepEqual(await page.evaluate(() => viewer.faults()), [], screen);
    }
  });
}

test("a screen that is too small is found out", async () => {
  const page = await host(markup, { viewport: { width: 130, height: 500 } });
  await page.evaluate(() => viewer.open("optimism"));
  const faults = (await page.evaluate(() => viewer.faults())).join("\n");
  assert.match(faults, /the page is \d+ × \d+/);
  assert.notEqual(await page.locator("canvas").getAttribute("data-faults"), "");

  await page.setViewportSize({ width: 900, height: 500 });
  await page.evaluate(() => viewer.show({ layout: "slide" }));
  assert.match((await page.evaluate(() => viewer.faults())).join("\n"), /is 1\d\.\d px high/);
});
