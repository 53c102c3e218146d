// The core experiments in a second engine.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { findBrowser } from "../../tools/browser.ts";
import { disk, host, PATHS, run, SCRIPT, widget, writePage } from "./harness.js";

const CORE = [
  ["optimism", { candidates: 1000, spread: 0.01, correlation: 0.3 }],
  ["optimism", { "noise-model": "binomial" }],
  ["grid-vs-random", {}],
  ["no-signal", { repetitions: 8 }],
];

const firefox = await puppeteer.launch({
  browser: "firefox",
  executablePath: findBrowser("FIREFOX", ["firefox-esr", "firefox"]),
});
after(() => firefox.close());

for (const [path, at] of Object.entries(PATHS)) {
  test(`${path}: Firefox gives Chromium's numbers`, async () => {
    const chromium = await host("", { at });
    const page = await firefox.newPage();
    await page.goto(chromium.url());
    for (const [experiment, settings] of CORE) {
      const result = await run(page, experiment, settings);
      assert.equal(result.path, path);
      assert.deepEqual(result.tables, (await run(chromium, experiment, settings)).tables);
    }
  });
}

test("a widget opened from disk draws in Firefox", async () => {
  const page = await firefox.newPage();
  await page.goto(disk + writePage(SCRIPT + widget("optimism")));
  const element = await page.waitForSelector("overtune-widget[data-state=done]");
  const inked = await element.evaluate(({ shadowRoot }) => {
    const canvas = shadowRoot.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter(Boolean).length;
  });
  assert.ok(inked > 5000, `${inked}`);
});
