// The Python package, from a wheel that is built from the sdist and installed outside the checkout.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { local } from "../../tools/command.ts";
import { folder, reach } from "../browser/harness.js";
import { openInLab } from "./jupyter.js";
import { assertOptimism, execute, PYTHON, photograph } from "./site.js";

const site = join(folder, "python");
mkdirSync(site);
for (const name of ["clinic.csv", "clinic-new.csv"]) {
  cpSync(local("tests/tables", name), join(site, name));
}

/** Set OVERTUNE_PACKAGE to try something else that pip can install, such as a git URL. */
function wheel() {
  process.env.OVERTUNE_SCRIPT = local("dist/overtune.js");
  execute(site, PYTHON, "-m", "build", "--outdir=built", local("python"));
  return `built/${readdirSync(join(site, "built")).find((name) => name.endsWith(".whl"))}`;
}
const source = process.env.OVERTUNE_PACKAGE ?? wheel();
execute(site, PYTHON, "-m", "pip", "install", "--no-deps", "--target=.", source);

const CELLS = {
  show: `import overtune
first = overtune.show("optimism", candidates=1000, hide=["python"])
first`,
  read: `print("candidates:", first.tables["curve"]["candidates"].iloc[-1])`,
  update: "first.update(candidates=10, noise=0.01)",
  mistake: "first.update(candidats=10)",
  table: `import numpy as np, pandas as pd
frame = pd.read_csv("clinic.csv", index_col="patient_id")
frame["visit"] = frame["visit"].astype("category")
frame["site"] = frame["site"].replace("Hull", "NA")
frame["bmi"] /= 7
settings = dict(target="readmit_30d", groups="patient_id", learner="ridge",
                space={"alpha": np.logspace(0, 3, 4)}, splitter="group", metric="accuracy")
new = pd.read_csv("clinic-new.csv", index_col="patient_id")
second = overtune.show("workbench", data=frame, new_rows=new, **settings)
second`,
  readTable: `print("predicted:", len(second.tables["new-predictions"]) == len(new))`,
  compare: `from sklearn import compose, impute, linear_model, model_selection, pipeline, preprocessing
result = await overtune.run("workbench", data=frame, **settings)
X, y = frame.drop(columns="readmit_30d"), frame["readmit_30d"]
numbers = list(X.select_dtypes("number"))
one_hot = preprocessing.OneHotEncoder(handle_unknown="ignore", sparse_output=False)
fill = compose.make_column_transformer((impute.SimpleImputer(), numbers), remainder=one_hot)
model = pipeline.make_pipeline(fill, preprocessing.StandardScaler(), linear_model.RidgeClassifier())
grid = {"ridgeclassifier__alpha": settings["space"]["alpha"]}
search = model_selection.GridSearchCV(model, grid, cv=model_selection.GroupKFold(5))
means = search.fit(X, y, groups=frame.index).cv_results_["mean_test_score"]
ours = result.tables["candidates"]["mean"].to_numpy()
print("agrees:", np.abs(ours - means).max() < 1e-9, ours, means)`,
};

test("the package in JupyterLab", async (t) => {
  const { page, runCell } = await openInLab(t, site, Object.values(CELLS));
  const run = (name) => runCell(Object.keys(CELLS).indexOf(name));
  /** A report from the browser takes a moment to reach the kernel, so the cell may be run again. */
  const prints = async (name, expected) => {
    const cell = page.locator(".jp-Cell").nth(Object.keys(CELLS).indexOf(name));
    let printed = "";
    for (let attempt = 0; attempt < 4 && !expected.test(printed); attempt++) {
      await run(name);
      await page.waitForTimeout(500);
      printed = await cell.locator(".jp-OutputArea-output").last().innerText();
    }
    assert.match(printed, expected);
  };

  // Results follow the reader and Python, and errors reach Python.
  await run("show");
  const widget = await assertOptimism(page);
  await prints("read", /candidates: 1000$/m);
  await widget.getByRole("slider").first().press("Home");
  await reach(page);
  await prints("read", /candidates: 1$/m);
  await run("update");
  await assertOptimism(page, 10);
  await prints("read", /candidates: 10$/m);
  await run("mistake");
  await prints("read", /OvertuneError: "candidats" is not a setting/);

  // It follows the theme.
  await page.getByRole("menuitem", { name: "Settings" }).click();
  await page.locator(".lm-Menu").getByText("Theme", { exact: true }).click();
  await page.getByText("JupyterLab Dark", { exact: true }).click();
  await page.locator("overtune-widget .root.dark").waitFor();
  await page.locator("#jupyterlab-splash").waitFor({ state: "detached" });

  const second = page.locator("overtune-widget[experiment=workbench]");
  // A frame gives scikit-learn's numbers.
  await run("table");
  await second.scrollIntoViewIfNeeded();
  await second.and(page.locator("[data-state=held]")).waitFor();
  await prints("readTable", /NoResultYet: The widget is waiting for you to press Run/);
  await prints("compare", /agrees: True/);

  // A second frame is predicted.
  await second.getByRole("button", { name: "Run", exact: true }).click();
  await second.and(page.locator("[data-state=done]")).waitFor();
  await photograph(page, "python-package");
  await prints("readTable", /predicted: True/);
  await page.close();
});
