// Attributes and controls, as a reader and an author meet them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, host, near, reach, registry, run, tablesOf, widget } from "./harness.js";
import { enter, frames, SHEET, setAttributes } from "./reader.js";

const all = await registry();

test("attributes and controls follow each other, and Reset goes back to the author's", async () => {
  const page = await host(
    widget("optimism", { ...SHEET, candidates: 50, id: "a", class: "b", "data-c": 1 }),
  );
  const element = await reach(page);
  const field = page.getByRole("spinbutton", { name: "Grid size" });
  await setAttributes(element, { candidates: 20 });
  assert.equal((await tablesOf(page)).curve.at(-1).candidates, 20);
  assert.equal(await field.inputValue(), "20");

  await enter(field, "1234");
  assert.equal(await element.getAttribute("candidates"), "1234");
  assert.equal((await tablesOf(page)).curve.at(-1).candidates, 1234);
  await button(page, "Reset").click();
  assert.equal(await element.getAttribute("candidates"), "20");

  await element.evaluate((one) => {
    one.removeAttribute("candidates");
    one.setAttribute("experiment", "grid-vs-random");
  });
  assert.equal((await tablesOf(page)).summary[0].budget, 243);
});

test("every setting can be an attribute", async () => {
  const page = await host("");
  for (const { name, settings } of all) {
    const names = settings.map((setting) => setting.name);
    const kept = await page.evaluate((names) => {
      const element = document.createElement("overtune-widget");
      for (const name of names) element.setAttribute(name, "1");
      return Object.keys(element.settings);
    }, names);
    assert.deepEqual(kept, names, name);
  }
});

test("a bad attribute is named, with what is allowed", async () => {
  const cases = [
    [widget("optimism", { candidates: "<b>" }), /"candidates" must be .* 1 to 100,000, not "<b>"/],
    [widget("optimism", { nois: 1 }), /"nois" is not a setting here. There are candidates, noise/],
    [widget("optimism", { scene: "curv" }), /"scene" must be opening, .*not "curv"/],
    [widget("optimism", { src: "a.csv" }), /"src" has no use here/],
    ["<overtune-widget></overtune-widget>", /"experiment" must be .*optimism/],
  ];
  for (const [html, message] of cases) {
    const element = await reach(await host(html), "error");
    assert.match(await element.getByRole("alert").innerText(), message);
    assert.equal(await element.locator("canvas").count(), 0);
  }
});

test("a bad value keeps the last result and the other settings", async () => {
  const page = await host(widget("optimism", { ...SHEET, noise: 0.02 }));
  const element = await reach(page);
  const takeaway = await element.locator(".takeaway").innerText();
  const field = page.getByRole("spinbutton", { name: "Grid size" });
  await enter(field, "-3");
  await reach(page, "error");
  assert.deepEqual(
    [await field.inputValue(), await field.getAttribute("aria-invalid")],
    ["-3", "true"],
  );
  assert.equal(await element.locator(".takeaway").innerText(), takeaway);

  await enter(field, "10");
  const expected = await run(page, "optimism", { noise: 0.02, candidates: 10 });
  assert.deepEqual(await tablesOf(page), expected.tables);
});

test("a bad layout is an error until it is put right", async () => {
  const page = await host(widget("optimism", { layout: "slides" }));
  const element = await reach(page, "error");
  await element.locator("canvas").waitFor();
  assert.match(await element.getByRole("alert").innerText(), /"layout" must be .*not "slides"/);
  assert.deepEqual(await element.evaluate((one) => [one.dataset.state, one.result]), [
    "error",
    null,
  ]);
  await setAttributes(element, { layout: "slide" });
  await reach(page);
});

test("settings from which no result follows are an error, and the result is null", async () => {
  const element = await reach(await host(widget("workbench", { metric: "rmse" })), "error");
  assert.match(await element.getByRole("alert").innerText(), /rmse/i);
  assert.equal(await element.evaluate((one) => one.result), null);
});

test("Reset stays under the pointer while the result above it goes", async () => {
  const page = await host(
    `${widget("workbench", { ...SHEET, learner: "ridge" })}<p style="height: 3000px">`,
  );
  const element = await reach(page, "held");
  await page.getByLabel("Sample table").selectOption("iris");
  await button(page, "Run").click();
  await reach(page);
  const reset = button(page, "Reset");
  await reset.scrollIntoViewIfNeeded();
  const [before, tall] = [await reset.boundingBox(), await element.boundingBox()];
  await reset.click();
  await reach(page, "held");
  await frames(page);
  assert.ok(Math.abs((await element.boundingBox()).height - tall.height) > 100);
  near((await reset.boundingBox()).y, before.y, 2, "the button's place");
});

test("on a phone a long option has room, and an unset first rung rests at the start", async () => {
  const quick = { ...SHEET, rows: 200, trees: 1, searches: "random" };
  const body = widget("halving", quick) + widget("bayesian", { ...SHEET, repetitions: 1 });
  const page = await host(body, { viewport: { width: 360, height: 12_000 } });
  await reach(page, "done", 1);
  assert.equal(
    await page.locator(".control:has(#setting-first-rung) [type=range]").inputValue(),
    "0",
  );
  assert.ok((await page.locator("#setting-acquisition").boundingBox()).width > 300);
});
