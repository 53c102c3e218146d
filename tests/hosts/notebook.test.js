import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { disk } from "../browser/harness.js";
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
// Jupyter keeps its settings, history and keys here rather than in the user's home.
for (const name of ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"]) {
  process.env[name] = join(site, ".home");
}

function writeNotebook(name, sources) {
  const blank = { cell_type: "code", metadata: {}, outputs: [], execution_count: null };
  const cells = sources.map((source) => ({ ...blank, source }));
  const metadata = { kernelspec: { name: "python3", display_name: "Python 3" } };
  const notebook = { nbformat: 4, nbformat_minor: 4, metadata, cells };
  writeFileSync(join(site, name), JSON.stringify(notebook));
}

test("a notebook that nbconvert has run and exported", async () => {
  writeNotebook("exported.ipynb", [recipe("html_cell.py")]);
  execute(site, PYTHON, "-m", "nbconvert", "--to", "html", "--execute", "exported.ipynb");
  const page = await open(`${disk}notebook/exported.html`);
  assert.ok(await page.evaluate("define.amd"));
  await assertOptimism(page);
  await photograph(page, "nbconvert");
});

/** Starts JupyterLab on the loopback interface, and gives a notebook's address in it. */
async function startLab(t, notebook) {
  const token = randomUUID();
  const options = [
    ...["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"],
    `--IdentityProvider.token=${token}`,
    // Each of these would otherwise go to the internet.
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
  ];
  const lab = spawn(PYTHON, ["-m", "jupyterlab", ...options], { cwd: site });
  const ended = once(lab, "exit");
  t.after(() => lab.kill() && ended);
  for await (const line of createInterface(lab.stderr)) {
    const origin = /http:\/\/127\.0\.0\.1:[1-9]\d*/.exec(line)?.[0];
    if (!origin) continue;
    lab.stderr.resume();
    return `${origin}/lab/tree/${notebook}?token=${token}`;
  }
  assert.fail("JupyterLab did not start.");
}

test("the anywidget module in JupyterLab follows Python, keeps its keys and cleans up", async (t) => {
  const cells = [recipe("anywidget_cell.py"), 'widget.settings = {"candidates": 10}'];
  writeNotebook("live.ipynb", cells);
  const page = await open(await startLab(t, "live.ipynb"), {
    viewport: { width: 1280, height: 1800 },
  });
  page.setDefaultTimeout(60_000);
  const runCell = async (index) => {
    await page.locator(".jp-Cell .cm-content").nth(index).click();
    await page.keyboard.press("Control+Enter");
  };
  await page.getByText("| Idle").waitFor();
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
