// How a table reaches the widget, and what stays when it is replaced.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { local } from "../../tools/command.ts";
import {
  assertAccessible,
  button,
  disk,
  host,
  plain,
  reach,
  tablesOf,
  visit,
  widget,
} from "./harness.js";
import { rowsOf, workbook } from "./workbook.js";

const table = (name) => readFileSync(local(`tests/tables/${name}`));
const PATIENTS = table("patient-number.csv");
const OTHER = readFileSync(local("crates/ml/src/data/bundled/iris.csv"));
const QUICK = { learner: "logistic", repeats: "1", space: '{"C":[1]}' };
const CHOICES = { target: "status", groups: "patient_number", ignore: "m4" };

const zone = (page, part = "file") => page.locator(`[part="${part}"]`);
const settings = (page) => page.locator("overtune-widget").evaluate((own) => own.settings);
const change = (page, name, text) =>
  page
    .locator("overtune-widget")
    .evaluate((own, [name, text]) => own.setAttribute(name, text), [name, text]);

/** Waits until the file has been taken, or until `shown` says why not. */
async function choose(page, name, buffer, shown = name, part = "file") {
  const file = { name, mimeType: "", buffer: Buffer.from(buffer) };
  await zone(page, part).locator("input").setInputFiles(file);
  await zone(page, part).getByText(shown).waitFor();
}

async function choices(page) {
  await reach(page, "held");
  const given = await settings(page);
  return Object.keys(CHOICES).map((name) => given[name]);
}

async function finish(page) {
  await reach(page, "held");
  await button(page, "Run").first().click();
  return tablesOf(page);
}

function linkTo(given) {
  const fields = Object.entries(given).map(([name, text]) => `${name}:${encodeURIComponent(text)}`);
  return `workbench.html?overtune=${encodeURIComponent(["v2", "workbench", ...fields].join("~"))}`;
}

test("a link's choices stay with its file, and outlast a wrong one, from disk", async () => {
  const page = await visit(disk + linkTo({ ...QUICK, ...CHOICES }));
  const all = Object.values(CHOICES);
  await choose(page, "first.csv", PATIENTS);
  assert.deepEqual(await choices(page), all);
  await choose(page, "again.csv", PATIENTS);
  assert.deepEqual(await choices(page), all);
  await choose(page, "fewer.csv", String(PATIENTS).replace("m4", "m9"), 'no column "m4"');
  assert.deepEqual(await choices(page), ["status", "patient_number", undefined]);
  await choose(page, "wrong.csv", OTHER);
  assert.deepEqual(await choices(page), [undefined, undefined, undefined]);
  await choose(page, "right.xlsx", workbook({ Data: rowsOf(String(PATIENTS)) }));
  assert.deepEqual(await choices(page), all);
  await assertAccessible(page);
  assert.deepEqual(
    page.requested.filter((url) => !url.startsWith("file:")),
    [],
  );
});

test("a refused file replaces nothing, and a run outlasts a change that is undone", async () => {
  const page = await host(widget("workbench", { ...QUICK, ...CHOICES }));
  await choose(page, "mine.csv", PATIENTS);
  const tables = await finish(page);
  await change(page, "scene", "table");
  await choose(page, "a.json", '[{"a": 1, "b": 2},\n{"a": 2, "b": 3}]', "JSON");
  await choose(page, "empty.csv", "", "empty");
  await page.locator(".widget").evaluate((own) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(Array(26).fill(new Blob([new Uint8Array(1e7)])), "huge.csv"));
    own.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await zone(page).getByText("260 MB").waitFor();
  await zone(page).getByText("mine.csv").waitFor();
  assert.deepEqual(await tablesOf(page), tables);

  await change(page, "metric", "roc-auc");
  await reach(page, "held");
  await change(page, "metric", "");
  assert.deepEqual(await tablesOf(page), tables);
});

test("a file's questions can be answered, and the answers go only with that table", async () => {
  const page = await host(widget("workbench", { sample: "penguins", target: "sex" }));
  await choose(page, "old.csv", table("german-1252.csv"));
  await page.getByRole("button", { name: "Western European" }).click();
  await zone(page).getByText('no column "sex"').waitFor();
  await choose(page, "again.csv", table("german-1252.csv"));
  assert.equal((await settings(page)).encoding, "windows-1252");
  await choose(page, "other.csv", table("latin1.csv"));
  assert.equal((await settings(page)).encoding, undefined);
  await choose(page, "saved-again.csv", table("german-clean.csv"));
  await page.getByRole("columnheader", { name: "Größe" }).waitFor();

  await choose(page, "two.xlsx", workbook({ Notes: [["Hello"]], Iris: rowsOf(String(OTHER)) }));
  await button(page, 'Read "Iris"').click();
  await page.getByRole("cell", { name: "setosa", exact: true }).first().waitFor();
});

test("pasted cells are a table, unless they were meant for a field or for the page", async () => {
  const cells = String(OTHER).replaceAll(",", "\t");
  const permissions = ["clipboard-read", "clipboard-write"];
  const body = `<textarea id="own"></textarea><p>Words</p>${widget("workbench")}`;
  const page = await host(body, { permissions });
  const paste = async (text, into = page) => {
    await into.evaluate((text) => navigator.clipboard.writeText(text), text);
    await into.keyboard.press("ControlOrMeta+V");
  };
  await reach(page, "held");
  await page.locator("#own").focus();
  await paste(cells);
  assert.equal(await page.locator("#own").inputValue(), cells);
  await page.getByText("Words").click();
  await paste(cells);
  await button(page, "Paste cells").focus();
  await paste("Dear Sam, here it is.\nBest wishes, Ada");
  await reach(page, "held");
  assert.doesNotMatch(await zone(page).innerText(), /pasted/);
  await paste(cells);
  await page.getByRole("cell", { name: "setosa", exact: true }).first().waitFor();

  // As a phone's keyboard does it.
  await button(page, "Remove the file").click();
  await page.getByRole("cell", { name: "Adelie", exact: true }).first().waitFor();
  await button(page, "Paste cells").click();
  await zone(page).getByRole("textbox").fill(cells);
  await button(page, "Use these cells").click();
  await zone(page).getByText("pasted.txt").waitFor();

  const own = await visit(`${plain}workbench.html`, { permissions });
  await reach(own, "held");
  await paste(cells, own);
  await zone(own).getByText("pasted.txt").waitFor();
});

test("new rows are predicted with no new search, and the report downloads", async () => {
  const page = await host(widget("workbench", { ...QUICK, ...CHOICES }));
  await choose(page, "mine.csv", PATIENTS);
  const before = await finish(page);
  await change(page, "scene", "model");
  const lines = String(PATIENTS).split("\n");
  for (const rows of [3, 5]) {
    const name = `new-${rows}.csv`;
    await choose(page, name, lines.slice(0, rows + 1).join("\n"), name, "new-rows");
    const { "new-predictions": predictions, ...rest } = await tablesOf(page);
    assert.equal(predictions.length, rows);
    assert.deepEqual(rest, before);
  }
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Report").click(),
  ]);
  const report = await page.locator("overtune-widget").evaluate((own) => own.result.report);
  assert.equal(readFileSync(await download.path(), "utf8"), report);
  await page.setContent(report);
  assert.equal(await page.getByRole("heading", { level: 1 }).innerText(), 'Predicting "status"');
});

test("the space editor serves several learners, asks about commas and follows the target", async () => {
  const page = await host(widget("workbench", { layout: "sheet", target: "species" }));
  const element = await reach(page, "held");
  const space = async () => JSON.parse(await element.getAttribute("space"));
  const type = async (label, text) => {
    await page.getByLabel(label, { exact: true }).fill(text);
    await page.keyboard.press("Enter");
  };
  await button(page, "More settings").click();
  await type("Values of C for SVM", "1,5; 2,5");
  assert.deepEqual((await space()).svc__C, [1.5, 2.5]);
  await type("Values of C for Logistic", "1,000");
  await button(page.getByRole("group", { name: "Meaning of C for Logistic" }), "1000").click();
  const { logistic__C, svc__C } = await space();
  assert.deepEqual([logistic__C, svc__C], [[1000], [1.5, 2.5]]);

  await change(page, "target", "body_mass_g");
  await page.getByLabel("Values of alpha for Ridge").waitFor();
  await button(page, "Run").first().waitFor();
  await change(page, "learner", "forest");
  await page
    .getByRole("combobox", { name: "Add a parameter", exact: true })
    .selectOption("n_estimators");
  await button(page, "Add a parameter").click();
  assert.deepEqual((await space()).forest__n_estimators, [100, 300]);
  assert.deepEqual((await space()).svc__C, [1.5, 2.5]);
});
