// A preset changes only what it is about, and never what the author fixed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, host, reach, registry, widget } from "./harness.js";
import { enter, frames, openDetails, SHEET, setAttributes, settingsOf } from "./reader.js";

const all = await registry();
const presetsOf = (experiment) => all.find(({ name }) => name === experiment).presets;

test("a preset keeps the reader's changes and place, undoes the last preset, and switches off", async () => {
  const page = await host(widget("optimism", { seed: 3, scene: "curve", step: 1 }));
  const element = await reach(page);
  const details = await openDetails(element);
  await enter(details.getByRole("spinbutton", { name: "Noise" }), "0.015");
  const before = await settingsOf(element);
  for (const { label, settings } of presetsOf("optimism")) {
    await button(page, label).click();
    assert.deepEqual(await settingsOf(element), { ...before, ...Object.fromEntries(settings) });
    await frames(page);
    assert.deepEqual(await page.locator(".preset[aria-pressed=true]").allInnerTexts(), [label]);
  }
  await page.locator(".preset[aria-pressed=true]").click();
  assert.deepEqual(await settingsOf(element), before);
});

test("a preset that would change a hidden control is not offered", async () => {
  const page = await host(widget("optimism", { ...SHEET, spread: 0.002 }));
  const element = await reach(page);
  for (const [hide, fixed] of [
    ["noise-model", "noise-model"],
    ["controls", "spread"],
    ["more", "spread"],
  ]) {
    await setAttributes(element, { hide });
    const harmless = presetsOf("optimism").filter(({ settings }) => !new Map(settings).has(fixed));
    assert.ok(harmless.length < presetsOf("optimism").length);
    assert.deepEqual(
      await element.locator(".preset").allInnerTexts(),
      harmless.map(({ label }) => label),
    );
  }
});

test("a preset of the workbench keeps the learner and its space", async () => {
  const chosen = { learner: "knn", space: '{"n_neighbors":[3,5]}' };
  const page = await host(widget("workbench", chosen));
  const element = await reach(page, "held");
  await openDetails(element);
  const others = presetsOf("workbench").filter(({ settings }) => !new Map(settings).has("learner"));
  assert.ok(others.length > 0);
  for (const { label } of others) {
    await button(page, label).click();
    const { learner, space } = await settingsOf(element);
    assert.deepEqual({ learner, space }, chosen, label);
  }
});

test("a preset of nested-cv leaves the step where it is", async () => {
  const page = await host(widget("nested-cv", { repetitions: 2, step: 1 }));
  const element = await reach(page);
  await openDetails(element);
  for (const { label, settings } of presetsOf("nested-cv")) {
    if (new Map(settings).has("scene")) continue;
    await button(page, label).click();
    assert.equal(await element.getAttribute("step"), "1", label);
  }
});
