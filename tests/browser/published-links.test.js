// Links are in people's notes. Each of these must always open, on the same numbers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { local } from "../../tools/command.ts";
import {
  button,
  near,
  plain,
  reach,
  SCRIPT,
  tablesOf,
  visit,
  widget,
  writePage,
} from "./harness.js";
import { sceneOf } from "./reader.js";

/** Copied from each lesson of release 0.1.0, with the last rows of the tables that it showed. */
const FORMAT_1 = JSON.parse(readFileSync(local("tests/fixtures/links.json"), "utf8"));

for (const { links, lastRows } of FORMAT_1) {
  test(`${links[0]} and its embed.html show the numbers that they showed`, async () => {
    const page = await visit("about:blank");
    for (const link of links) {
      await page.goto(plain + link);
      const query = new URL(page.url()).searchParams;
      const name = query.get("overtune") ?? query.get("experiment");
      const layout = query.has("overtune") ? "[layout=sheet]" : "";
      const element = page.locator(`overtune-widget[experiment=${name}]${layout}`);
      if (name === "workbench") await button(element, "Run").click();
      await element.and(page.locator("[data-state=done], [data-state=error]")).waitFor();
      assert.deepEqual(await element.locator(".message").allInnerTexts(), []);
      const { tables, settings } = await element.evaluate((one) => one.result);
      for (const [table, row] of Object.entries(lastRows)) {
        for (const [column, value] of Object.entries(row)) {
          assert.equal(tables[table].at(-1)[column], value, `${link}: ${table}, ${column}`);
        }
      }
      if (settings.guess) await element.getByText("Your guess").first().waitFor();
    }
  });
}

/** The numbers are NumPy's and scikit-learn's. */
const BY_HAND = [
  [
    "experiment=optimism&candidates=1000&noise=0.02&hide=seed+repetitions",
    "curve",
    "optimism",
    0.0648,
  ],
  [
    "experiment=grid-vs-random&values-per-axis=4&theme=dark&utm_source=x",
    "summary",
    "random",
    1.123,
  ],
  [
    "experiment=no-signal&rows=120%2C60&predict=true&guess=0.5&revealed=true",
    "summary",
    "selected",
    0.5733,
  ],
  [
    "v=2&experiment=optimism&scene=curve&candidates=1000&noise=0.02&step=1&pinned=true",
    "curve",
    "optimism",
    0.0648,
  ],
  ["v=2&experiment=grid-vs-random&values-per-axis=4&layout=sheet", "summary", "random", 1.123],
];

for (const [query, table, column, expected] of BY_HAND) {
  test(`embed.html?${query} opens`, async () => {
    const tables = await tablesOf(await visit(`${plain}embed.html?${query}`));
    near(tables[table].at(-1)[column], expected, 5e-5);
  });
}

const NOTES = writePage(SCRIPT + widget("optimism") + widget("optimism", { id: "second" }));

for (const [address, index] of [
  ["optimism", 0],
  ["optimism.2", 1],
  [".second", 1],
]) {
  test(`a page's link in format 2 to ${address} opens on its scene, guess and numbers`, async () => {
    const fields = "scene:curve~candidates:1000~noise:0.02~predict:true~revealed:true";
    const guess = "guess:%252C0.2~guess-for:curve%253Bnoise%253A0.02";
    const page = await visit(`${plain}${NOTES}?overtune=v2~${address}~${fields}~${guess}`);
    assert.equal(await sceneOf(page, index), "curve");
    near((await tablesOf(page, index)).curve.at(-1).optimism, 0.0648, 5e-5);
    await (await reach(page, "done", index)).getByText("too high: the result").waitFor();
  });
}
