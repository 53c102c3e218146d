// Every word of the `hide` attribute.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, host, reach, widget } from "./harness.js";
import { openDetails, SHEET, sceneOf, setAttributes } from "./reader.js";

/** Each word, and what it takes away. */
const EVERYWHERE = {
  seed: "#setting-seed",
  "seed-control": "#setting-seed",
  more: "#setting-seed",
  controls: "[part=controls]",
  presets: "[part=presets]",
  stats: "[part=stats]",
  takeaway: ".takeaway, .sentence",
  notes: "[part=notes]",
  tables: "[part=tables]",
  "curve-table": "button:has-text('Optimism by grid size')",
  toolbar: "[part=toolbar]",
  python: "button:has-text('Show the Python')",
  download: "button:has-text('Download')",
  link: "button:has-text('Copy link')",
  embed: "button:has-text('Embed')",
  reset: "button:has-text('Reset')",
};
const ON_A_STAGE = {
  candidates: ".inputs [aria-label*=Models]",
  title: ".heading",
  navigation: "[part=navigation]",
  present: "button:has-text('Present')",
  details: "button:has-text('Details')",
};
/** These settings bring a note. */
const NOTED = { "noise-model": "binomial", spread: 0.01, repetitions: 50 };

for (const [layout, words] of [
  ["sheet", EVERYWHERE],
  ["stage", { ...EVERYWHERE, ...ON_A_STAGE }],
]) {
  test(`each word leaves out its part of a ${layout}, and changes no number`, async () => {
    const page = await host(widget("optimism", { ...NOTED, layout, scene: "curve" }));
    const element = await reach(page);
    await button(page, layout === "stage" ? "Details" : "More settings").click();
    const result = await element.evaluate((one) => one.result);
    for (const [word, selector] of Object.entries(words)) {
      await setAttributes(element, { hide: null });
      assert.ok((await element.locator(selector).count()) > 0, `${word} is there at first`);
      await setAttributes(element, { hide: word });
      assert.equal(await element.locator(selector).count(), 0, word);
      assert.deepEqual(await element.evaluate((one) => one.result), result);
    }
  });
}

test("file leaves out the drop zone", async () => {
  const element = await reach(await host(widget("workbench", { hide: "file" })), "held");
  assert.equal(await element.locator("[part=file]").count(), 0);
});

test("a hidden scene is passed over on a stage, and absent from a sheet", async () => {
  const page = await host(widget("optimism", { hide: "opening, search-figure winners" }));
  assert.equal(await sceneOf(page), "curve");
  const element = await reach(page);
  await setAttributes(element, SHEET);
  await reach(page);
  const ids = await element
    .locator("figure")
    .evaluateAll((figures) => figures.map(({ dataset }) => dataset.figure));
  assert.deepEqual(ids, ["curve", "gain", "jensen"]);
});

test("a control and a figure of the same name are hidden apart", async () => {
  const page = await host(widget("bayesian", { ...SHEET, repetitions: 1 }));
  const element = await reach(page);
  const look = async (hide) => {
    await setAttributes(element, { hide });
    await reach(page);
    const summaries = await element.locator("[id^=summary-]").allTextContents();
    return [await element.locator("[part=control]").count(), summaries.join()];
  };
  await button(page, "More settings").click();
  const [controls, figures] = await look("");
  assert.deepEqual(await look("acquisition"), [controls - 1, figures]);
  assert.deepEqual(await look("acquisition-control"), [controls - 1, figures]);
  assert.notEqual((await look("acquisition-figure"))[1], figures);
  assert.equal(await element.locator("#setting-acquisition").count(), 1);
});

/** Runs in the page, and keeps the words that have been warned of. */
function before() {
  window.warned = [];
  console.warn = (text) => warned.push(/"hide" names "(.*?)"/.exec(text)?.[1]);
}

test("a misspelt word is warned of once, in any layout", async () => {
  const hide = "nois curv-table winers-figure noise-control gain curve-table toolbar";
  for (const layout of ["stage", "sheet"]) {
    const page = await host(widget("optimism", { layout, hide }), { before });
    await setAttributes(await reach(page), { seed: 1 });
    await reach(page);
    assert.deepEqual(await page.evaluate("warned"), ["nois", "curv-table", "winers-figure"]);
  }
});

/** Figures of release 0.1.0, which authors' pages may hide, with settings that run quickly. */
const PUBLISHED_FIGURES = [
  ["optimism", "curve search winners", { repetitions: 2 }],
  ["grid-vs-random", "bests resolution", { repetitions: 2 }],
  ["no-signal", "scores", { repetitions: 2 }],
  ["grid-search", "folds boundary", {}],
  ["nested-cv", "search verdicts errors rows-figure", { repetitions: 2 }],
  ["cost", "chance volume", {}],
  ["log-scale", "curve coverage", { rows: 200, trials: 10 }],
  ["halving", "hyperband", { rows: 600, trees: 2, trials: 9 }],
  ["bayesian", "race posterior acquisition-figure", { repetitions: 2 }],
  ["nested-vs-holdout", "errors sizes", { rows: "60,80", trees: 2, repetitions: 2 }],
  ["leakage", "scores", { repetitions: 2 }],
];

test("a figure that was published is still known, and no scene is left empty", async () => {
  const page = await host("", { before, reducedMotion: "reduce" });
  for (const [name, hide, small] of PUBLISHED_FIGURES) {
    await page.evaluate(
      (html) => document.body.setHTMLUnsafe(html),
      widget(name, { hide, ...small }),
    );
    const element = await reach(page);
    assert.deepEqual(await page.evaluate("warned"), [], name);
    for (const dot of await element.locator(".dots button").all()) {
      await dot.click();
      await reach(page);
      assert.ok(await element.locator("[id^=summary-]").textContent(), name);
    }
  }
});

test("the Embed panel lists the scenes, and writes those that are ticked", async () => {
  const page = await host(widget("optimism"));
  await openDetails(await reach(page));
  await button(page, "Embed").click();
  await page.getByRole("checkbox", { name: "One search", exact: true }).check();
  await page.locator("pre").getByText('hide="search"').waitFor();
});
