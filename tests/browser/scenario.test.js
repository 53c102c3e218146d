// A lesson on an author's table, in the author's words.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { local } from "../../tools/command.ts";
import {
  button,
  folder,
  host,
  plain,
  reach,
  run,
  tablesOf,
  visit,
  widget,
  writePage,
} from "./harness.js";
import { CLIPBOARD, copied, openDetails } from "./reader.js";

const HOUSES = local("tests/tables/houses.csv");
cpSync(HOUSES, join(folder, "houses.csv"));
const sentence = async (element) => (await element.locator(".sentence").innerText()).trim();

test("a button mends a refusal, and the widget then agrees with Overtune.run", async () => {
  const settings = { target: "price", repetitions: 2 };
  const page = await host(widget("nested-cv", { src: "houses.csv", learner: "svc", ...settings }));
  await button(await reach(page, "error"), "Use the default learner").click();
  await page.locator("overtune-widget[data-state=done]").waitFor();
  const { tables } = await run(page, "nested-cv", settings, readFileSync(HOUSES, "utf8"));
  assert.deepEqual(await tablesOf(page), tables);
  assert.equal(tables.summary[0].true, null);
});

test("each kind of rows has only its own controls and presets", async () => {
  const table = { src: "houses.csv", target: "price", scene: "errors", repetitions: 2 };
  const page = await host(widget("nested-cv", { repetitions: 2 }) + widget("nested-cv", table));
  for (const [index, hasTable] of [false, true].entries()) {
    await page.locator("overtune-widget").nth(index).scrollIntoViewIfNeeded();
    const element = await reach(page, "done", index);
    await openDetails(element);
    const has = async (text) => (await element.getByText(text, { exact: true }).count()) > 0;
    const found = await Promise.all(["Predict", "Learner", "Noise", "Many rows"].map(has));
    assert.deepEqual(found, [hasTable, hasTable, !hasTable, !hasTable]);
  }
});

test("an author's words stay text, follow the step, and are kept in both snippets", async () => {
  const text = 'Is <b>this</b> "fair" & [true](truth)?';
  const words = { "caption-holdout": text, "caption-holdout-1": "Second step." };
  const page = await host(widget("cross-validation", { scene: "holdout", ...words }), CLIPBOARD);
  const element = await reach(page);
  const shown = await sentence(element);
  assert.equal(shown.replace("\u2060", ""), text);
  await openDetails(element);
  await button(page, "Embed").click();
  for (const kind of ["Script", "Iframe"]) {
    await page.getByRole("radio", { name: kind }).check();
    await page.locator("pre").getByText(`<${kind}`).waitFor();
    const pasted = await visit(plain + writePage(await copied(element, "Copy snippet")));
    const scope = kind === "Iframe" ? pasted.frameLocator("iframe") : pasted;
    assert.equal(await sentence(await reach(scope)), shown);
    await pasted.close();
  }
  await button(element, "Hold them out").click();
  await element.getByText("Second step.").waitFor();
});

test("a question can be replaced, and a wrong name is refused", async () => {
  const page = await host(widget("cross-validation", { predict: "", "question-curves": "Guess!" }));
  const element = await reach(page);
  assert.equal(await sentence(element), "Guess!");
  await element.evaluate((own) => own.setAttribute("question-folds", "This scene asks nothing."));
  await element
    .getByText(/"question-folds" is not a caption or a question.*question-curves/)
    .waitFor();
});
