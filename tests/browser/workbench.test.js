// The workbench's four steps, as a reader goes through them.

import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { local } from "../../tools/command.ts";
import { assertAccessible, button, folder, host, reach, tablesOf, widget } from "./harness.js";
import { assertResultIsRun, download, frames, PHONE, setAttributes, settingsOf } from "./reader.js";

const QUICK = { learner: "ridge", repeats: 1 };

async function open(settings, state = "held", options = {}) {
  for (const name of [settings.src, settings["new-rows"]]) {
    if (name && name !== "wide.csv")
      copyFileSync(local(`tests/tables/${name}`), join(folder, name));
  }
  const body = `<main><h1>Host</h1>${widget("workbench", { ...QUICK, ...settings })}</main>`;
  const page = await host(body, options);
  return [page, await reach(page, state)];
}

async function press(page, name, state) {
  await button(page, name).click();
  await frames(page);
  return reach(page, state);
}

/** A click so soon after Run would count as half of a double click. */
async function pressKey(page, name) {
  await button(page, name).press("Enter");
  await frames(page);
  return reach(page);
}

function title(element) {
  return element.locator(".heading").innerText();
}

test("the steps lead from the table to the model, and each is accessible", async () => {
  const [page, element] = await open({}, "held", PHONE);
  assert.equal(await page.getByRole("columnheader").count(), 8);
  await page.getByRole("cell", { name: "39.1", exact: true }).waitFor();
  await assertAccessible(page);

  const role = page.getByRole("combobox", { name: "Role of island" });
  await role.focus();
  await role.selectOption("Left out");
  await frames(page);
  await reach(page, "held");
  assert.equal((await settingsOf(element)).ignore, '["island"]');
  assert.ok(await role.evaluate((one) => one.matches(":focus")));

  await press(page, "Next: The question", "held");
  await page.getByRole("radio", { name: "sex" }).check();
  await frames(page);
  await reach(page, "held");
  await assertAccessible(page);
  await button(page, "Run").press("Enter");
  const { tables } = await assertResultIsRun(page);
  assert.deepEqual(tables.classes.map((row) => row.class).sort(), ["female", "male"]);
  assert.equal(await title(element), "Better than the baseline");
  assert.ok(await element.evaluate((one) => one === document.activeElement));

  for (const name of ["Verdict", "Learners", "Errors", "Chance", "4 Model"]) {
    await press(page, name);
    await assertAccessible(page);
  }
  const { bytes } = await download(page, /^Predictions$/);
  assert.equal(bytes.toString().trim().split("\n").length, 1 + tables.predictions.length);
  // The rows with no sex are predicted.
  assert.equal(await element.locator(".panel tbody tr").count(), 11);
});

test("on a phone, Run at the foot of a long step brings the verdict into sight", async () => {
  const [page, element] = await open({ src: "clinic.csv", scene: "question" }, "held", PHONE);
  await press(page, "Run");
  assert.ok((await element.locator(".heading").boundingBox()).y >= 0);
});

test("a run goes on through the steps, stays stopped, and outlasts a change that is undone", async () => {
  const [page, element] = await open({ learner: "forest", repeats: 50 });
  await press(page, "Run", "running");
  await press(page, "1 Table", "running");
  await press(page, "Stop", "stopped");
  await press(page, "3 Answer", "held");

  await setAttributes(element, QUICK);
  await reach(page, "held");
  await press(page, "Run");
  const tables = await tablesOf(page);
  await setAttributes(element, { metric: "balanced-accuracy" });
  await reach(page, "held");
  await setAttributes(element, { metric: null });
  assert.deepEqual(await tablesOf(page), tables);
});

test("a question about the file has a button for each reading", async () => {
  const [page, element] = await open({ src: "latin1.csv" }, "error");
  assert.equal(await element.locator(".message").count(), 1);
  await element.getByRole("alert").getByRole("button", { name: "Western European" }).click();
  await page.getByRole("columnheader").first().waitFor();
  assert.equal((await settingsOf(element)).encoding, "windows-1252");
});

test("an open check stands beside the verdict, and its button runs again", async () => {
  const [page, element] = await open({ src: "leak-sign.csv", scene: "answer" });
  await press(page, "Run");
  assert.equal((await tablesOf(page)).summary[0].verdict, "suspect");
  assert.equal(await element.locator(".finding .stat").count(), 2);
  await assertAccessible(page);
  await element.locator(".finding button").first().click();
  await frames(page);
  assert.notEqual((await tablesOf(page)).summary[0].verdict, "suspect");
  assert.equal(await element.locator(".finding").count(), 0);
});

test("Stop gives up only the permutations, and one press runs them", async () => {
  const [page, element] = await open({ sample: "iris", space: '{"alpha":[1]}', scene: "chance" });
  await press(page, "Run");
  const before = await tablesOf(page);
  await setAttributes(element, { permutations: 9999 });
  await press(page, "Run", "running");
  await press(page, "Stop");
  assert.deepEqual(await tablesOf(page), before);
  await pressKey(page, "Run 99 permutations");
  const { summary, permutations } = await tablesOf(page);
  assert.deepEqual([permutations.length, summary[0]["p-value"]], [99, 0.01]);
});

test("thousands of columns are shown a page at a time", async () => {
  const line = (cell, last) => [...Array.from({ length: 3000 }, (_, at) => cell(at)), last].join();
  const cell = (row) => (at) => Math.sin(row * 3001 + at * at).toFixed(3);
  const rows = Array.from({ length: 30 }, (_, row) => line(cell(row), row % 2));
  writeFileSync(join(folder, "wide.csv"), [line((at) => `g${at}`, "label"), ...rows].join("\n"));
  const [page] = await open({ src: "wide.csv" });
  assert.equal(await page.getByRole("columnheader").count(), 40);
  await page.getByRole("combobox", { name: "Columns" }).selectOption({ index: 75 });
  await page.getByRole("columnheader", { name: "label" }).waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 900);
});

test("a sheet has one Run, and then every picture that is not hidden", async () => {
  const [page, element] = await open({ layout: "sheet", hide: "surface errors target" });
  const roles = page.getByRole("combobox", { name: "Role of island" }).getByRole("option");
  assert.deepEqual(await roles.allInnerTexts(), ["Feature", "Groups", "Left out"]);
  await press(page, "Run");
  const drawn = await element
    .locator("figure:has(canvas)")
    .evaluateAll((all) => all.map((one) => one.dataset.figure));
  assert.deepEqual(drawn, ["question", "answer", "learners", "chance"]);
});

test("with predict, the run keeps its answer until Reveal", async () => {
  const [page, element] = await open({ predict: "", guess: "0.5" });
  await press(page, "Run");
  assert.equal(await title(element), "Guess first");
  await pressKey(page, "Reveal");
  assert.match(await element.locator(".sentence").innerText(), /^Your guess.*too low/);
});
