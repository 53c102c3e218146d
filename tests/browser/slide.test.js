// A widget on a slide or the full screen, and a presenter's clicker.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, host, reach, widget } from "./harness.js";
import { frames, sceneOf, settingsOf } from "./reader.js";

const PROJECTOR = { viewport: { width: 1280, height: 720 } };
/** Listens as a deck does, on the document. */
const DECK = `<style>body { margin: 0 }</style>
  <script>deck = []; document.addEventListener("keydown", ({ key }) => deck.push(key))</script>`;

const slide = (more) => widget("optimism", { layout: "slide", ...more });

test("a slide fills the screen, or the box that it is given", async () => {
  const page = await host(DECK + slide(), PROJECTOR);
  const element = await reach(page);
  const stage = element.locator(".root");
  assert.deepEqual(await stage.boundingBox(), { x: 0, y: 0, width: 1280, height: 720 });
  await page.addStyleTag({ content: "overtune-widget { width: 700px; height: 500px }" });
  await frames(page);
  assert.deepEqual(await stage.boundingBox(), { x: 0, y: 0, width: 700, height: 500 });
  assert.ok(await element.evaluate((one) => one.scrollHeight <= one.clientHeight));
});

test("a clicker takes the steps, and then its keys go to the deck", async () => {
  const page = await host(DECK + slide({ scene: "curve", pinned: "" }), PROJECTOR);
  const element = await reach(page);
  for (const [forward, back] of [
    ["PageDown", "PageUp"],
    ["ArrowRight", "ArrowLeft"],
    ["Space", "PageUp"],
  ]) {
    await page.keyboard.press(forward);
    assert.equal(await element.getAttribute("step"), "1");
    assert.deepEqual(await page.evaluate("deck.splice(0)"), []);
    for (const key of [forward, back, back]) await page.keyboard.press(key);
    assert.equal(await element.getAttribute("step"), "0");
    assert.deepEqual(await page.evaluate("deck.splice(0)"), [forward.replace("Space", " "), back]);
  }
});

test("a clicker still works after the presenter has used a slider or the picture", async () => {
  const page = await host(DECK + slide({ scene: "curve", pinned: "" }), PROJECTOR);
  const element = await reach(page);
  for (const role of ["slider", "application"]) {
    await page.getByRole(role).press("ArrowRight");
    const { candidates } = await settingsOf(element);
    for (const key of ["PageDown", "PageDown", "PageUp"]) await page.keyboard.press(key);
    assert.deepEqual(await settingsOf(element), { scene: "curve", step: "0", candidates });
    assert.deepEqual(await page.evaluate("deck.splice(0)"), ["PageDown"]);
  }
});

test("a clicker reveals an answer, and goes on to the next scene", async () => {
  const page = await host(DECK + slide({ predict: "" }), PROJECTOR);
  const element = await reach(page);
  await page.keyboard.press("PageDown");
  assert.equal(await element.getAttribute("revealed"), "true");
  await page.keyboard.press("PageDown");
  assert.equal(await sceneOf(page), "gain");
});

test("a stage, a slide that is out of sight and the host's own fields keep no key", async () => {
  const field = '<textarea style="position: fixed; top: 0"></textarea>';
  const page = await host(DECK + field + slide(), PROJECTOR);
  const element = await reach(page);
  await page.locator("textarea").press("PageDown");
  await page.locator("textarea").blur();
  for (const change of ['style.visibility = "hidden"', 'setAttribute("layout", "stage")']) {
    await page.evaluate(`document.querySelector("overtune-widget").${change}`);
    await page.keyboard.press("ArrowRight");
    await element.evaluate((one) => one.removeAttribute("style"));
  }
  assert.deepEqual(await page.evaluate("deck"), ["PageDown", "ArrowRight", "ArrowRight"]);
  assert.deepEqual(await settingsOf(element), {});
});

test("Present shows a stage as a slide on the full screen, and Exit brings it back", async () => {
  const page = await host(widget("optimism", { scene: "curve" }), PROJECTOR);
  const element = await reach(page);
  await button(page, "Present").click();
  await element.locator("[data-layout=slide]").waitFor();
  assert.deepEqual(await element.locator(".root").boundingBox(), {
    x: 0,
    y: 0,
    ...PROJECTOR.viewport,
  });
  await page.keyboard.press("PageDown");
  await button(page, "Exit").click();
  await element.locator("[data-layout=stage]").waitFor();
  assert.deepEqual(await settingsOf(element), { scene: "curve", step: "1" });
  assert.equal(await element.getAttribute("layout"), null);
});
