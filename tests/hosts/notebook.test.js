import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { disk } from "../browser/harness.js";
import { openInLab, writeNotebook } from "./jupyter.js";
import {
  assertOptimism,
  assertStopsWork,
  copySite,
  execute,
  open,
  PYTHON,
  photograph,
} from "./site.js";

const site = copySite("notebook", "overtune.js");
copySite("notebook", "overtune-anywidget.mjs");
const recipe = (name) => readFileSync(join(site, name), "utf8").trim();

test("a notebook that nbconvert has run and exported", async () => {
  writeNotebook(site, "exported.ipynb", [recipe("html_cell.py")]);
  execute(site, PYTHON, "-m", "nbconvert", "--to", "html", "--execute", "exported.ipynb");
  const page = await open(`${disk}notebook/exported.html`);
  assert.ok(await page.evaluate("define.amd"));
  await assertOptimism(page);
  await photograph(page, "nbconvert");
});

test("the anywidget module in JupyterLab follows Python, keeps its keys and cleans up", async (t) => {
  // With Details open, the first scene would otherwise bring its own noise.
  const cells = [
    recipe("anywidget_cell.py"),
    'widget.settings = {"candidates": 10, "noise": 0.01}',
  ];
  const { page, runCell } = await openInLab(t, site, cells);
  await runCell(0);
  const element = await assertOptimism(page);
  await photograph(page, "jupyterlab");

  // Outside the widget, "1" makes the cell a heading and "a" adds another.
  await element.getByRole("slider").first().press("a");
  await element.getByRole("button", { name: "Details" }).click();
  await element.getByRole("spinbutton").first().press("1");
  assert.equal(await page.locator(".jp-CodeCell").count(), 2);

  await runCell(1);
  await assertOptimism(page, 10);
  await assertStopsWork(page, async () => {
    await page.locator(".jp-Cell .cm-content").first().fill("pass");
    await runCell(0);
  });
  await page.close();
});
