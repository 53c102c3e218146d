// Snippets and downloads.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, host, plain, reach, run, tablesOf, visit, widget, writePage } from "./harness.js";
import { CLIPBOARD, copied, download, openDetails, sceneOf } from "./reader.js";

for (const kind of ["Script", "Iframe"]) {
  test(`the ${kind} snippet gives the same numbers, without the hidden control`, async () => {
    const page = await host(widget("optimism", { noise: 0.01, seed: 2, pinned: "" }), CLIPBOARD);
    const element = await reach(page);
    await openDetails(element);
    await button(page, "Embed").click();
    await page.getByRole("radio", { name: kind }).check();
    await page.getByRole("checkbox", { name: "Noise in each score" }).check();
    await page.locator("pre").getByText("hide").waitFor();
    const pasted = await visit(plain + writePage(await copied(element, "Copy snippet")));
    const scope = kind === "Iframe" ? pasted.frameLocator("iframe") : pasted;
    assert.deepEqual(await tablesOf(scope), await tablesOf(page));
    assert.equal(await sceneOf(scope), "opening");
    assert.equal(await scope.locator("overtune-widget").getAttribute("noise"), "0.01");
    assert.equal(await scope.locator("[type=range], [part=navigation] .dots").count(), 1);
  });

  test(`the ${kind} snippet asks the class a question that the instructor has answered`, async () => {
    const answered = { predict: "", guess: "0.01,0.02", revealed: "" };
    const page = await host(widget("optimism", answered), CLIPBOARD);
    const element = await reach(page);
    await openDetails(element);
    await button(page, "Embed").click();
    await page.getByRole("radio", { name: kind }).check();
    await page.locator("pre").getByText(`<${kind}`).waitFor();
    const snippet = await copied(element, "Copy snippet");
    assert.doesNotMatch(snippet, /guess/);
    const pasted = await visit(plain + writePage(snippet));
    await button(kind === "Iframe" ? pasted.frameLocator("iframe") : pasted, "Reveal").waitFor();
  });
}

test("the Python, figures and tables download", async () => {
  const page = await host(widget("optimism", { candidates: 7, scene: "curve", step: 1 }));
  await openDetails(await reach(page));
  const expected = await run(page, "optimism", { candidates: 7 });
  await button(page, "Show the Python").click();
  assert.equal(`${(await download(page, "Download .py")).bytes}`, expected.python);

  await button(page, "Download").click();
  const svg = await download(page, "as SVG");
  assert.equal(svg.name, "optimism-curve.svg");
  assert.match(`${svg.bytes}`, /<svg.*σ√\(2 ln m\)/s);
  const { bytes: png } = await download(page, "as PNG");
  assert.deepEqual([`${png.subarray(1, 4)}`, png.readUInt32BE(16) > 2000], ["PNG", true]);

  const [header, ...lines] = `${(await download(page, "as CSV")).bytes}`.trim().split("\n");
  assert.equal(header, Object.keys(expected.tables.curve[0]).join());
  assert.deepEqual(
    lines.map((line) => line.split(",").map(Number)),
    expected.tables.curve.map(Object.values),
  );
});
