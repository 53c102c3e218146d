// Writes notebooks, and opens them in a JupyterLab of the test's own.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { folder } from "../browser/harness.js";
import { open, PYTHON } from "./site.js";

// Jupyter keeps its settings, history and keys here rather than in the user's home.
for (const name of ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"]) {
  process.env[name] = join(folder, ".home");
}

export function writeNotebook(site, name, sources) {
  const blank = { cell_type: "code", metadata: {}, outputs: [], execution_count: null };
  const cells = sources.map((source) => ({ ...blank, source }));
  const metadata = { kernelspec: { name: "python3", display_name: "Python 3" } };
  const notebook = { nbformat: 4, nbformat_minor: 4, metadata, cells };
  writeFileSync(join(site, name), JSON.stringify(notebook));
}

/** Starts JupyterLab on the loopback interface, and gives a notebook's address in it. */
async function startLab(t, site, notebook) {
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

export async function openInLab(t, site, sources) {
  writeNotebook(site, "live.ipynb", sources);
  const viewport = { width: 1280, height: 1800 };
  const page = await open(await startLab(t, site, "live.ipynb"), { viewport });
  page.setDefaultTimeout(60_000);
  await page.getByText("| Idle").waitFor();
  const runCell = async (index) => {
    await page.locator(".jp-Cell .cm-content").nth(index).click();
    await page.keyboard.press("Control+Enter");
  };
  return { page, runCell };
}
