// The reader's own table, and the controls that go with it.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { local } from "../../tools/command.ts";
import { button, folder, host, PATHS, reach, tablesOf, widget } from "./harness.js";

const IRIS = readFileSync(local("crates/ml/src/data/bundled/iris.csv"), "utf8");
const QUICK = { learner: "logistic", repeats: 1 };

async function drop(element, text) {
  await element.locator(".widget").evaluate((zone, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "mine.csv"));
    zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, text);
  await element.getByText("mine.csv").waitFor();
}

for (const [path, at] of Object.entries(PATHS)) {
  test(`${path}: a dropped file runs with no request, and goes to each worker once`, async () => {
    const page = await host(widget("workbench", { ...QUICK, target: "sex", sample: "penguins" }), {
      at,
    });
    const element = await reach(page, "held");
    const requested = [...page.requested];
    await drop(element, IRIS);
    await reach(page, "held");
    await button(page, "Run").click();
    const tables = await tablesOf(page);
    assert.deepEqual(page.requested, requested);
    const readers = await page.evaluate(() => {
      const opened = workers.sent.filter(({ hasFile }) => hasFile).map(({ worker }) => worker);
      return [opened.length, new Set(opened).size];
    });
    assert.equal(readers[0], readers[1]);

    const results = await page.evaluate(
      ([text, given]) => {
        const forms = [text, new TextEncoder().encode(text), new Blob([text])];
        return Promise.all(forms.map((csv) => Overtune.run("workbench", given, { csv })));
      },
      [IRIS, QUICK],
    );
    for (const result of results) assert.deepEqual(result.tables, tables);
  });
}

test("src preloads a table, and one that cannot be read is explained", async () => {
  writeFileSync(join(folder, "iris.csv"), IRIS);
  const page = await host(widget("workbench", { src: "absent.csv" }));
  const element = await reach(page, "error");
  assert.match(await element.getByRole("alert").innerText(), /"src" could not be read.*404/);
  await element.evaluate((one) => one.setAttribute("src", "iris.csv"));
  await reach(page, "held");
  await element.getByText("It has 150 rows").waitFor();
});

test("names from a file stay text", async () => {
  const page = await host(widget("workbench"));
  const element = await reach(page, "held");
  const marked = IRIS.replace(/^[^,]+/, "<u>length</u>").replaceAll("setosa", "<u>=1+1</u>");
  await drop(element, marked);
  await reach(page, "held");
  await element.getByRole("columnheader", { name: "<u>length</u>" }).waitFor();
  assert.equal(await element.locator("u").count(), 0);
});

test("the space is edited with controls, and another learner starts from its own", async () => {
  const page = await host(widget("workbench", { layout: "sheet", learner: "svc" }));
  const element = await reach(page, "held");
  const space = async () => JSON.parse(await element.getAttribute("space"));
  await button(page, "More settings").click();
  await page.getByLabel("Values of C").fill("1, 10");
  await page.keyboard.press("Enter");
  await button(page, "Remove gamma").click();
  assert.deepEqual(await space(), { svc__C: [1, 10] });

  await button(page, "Add a sub-grid").click();
  await page
    .getByRole("combobox", { name: "Add a parameter in sub-grid 2" })
    .selectOption("kernel");
  await button(page, "Add a parameter in sub-grid 2").click();
  await page.getByRole("checkbox", { name: "rbf" }).uncheck();
  await page.getByLabel("Kind of C in sub-grid 1").selectOption("loguniform");
  const [first, second] = await space();
  assert.deepEqual(first, { svc__C: { loguniform: [1, 10] } });
  assert.deepEqual(second.svc__kernel.toSorted(), ["linear", "poly"]);

  await element.evaluate((one) => one.setAttribute("learner", "knn"));
  await page.getByLabel("Values of n_neighbors").waitFor();
});
