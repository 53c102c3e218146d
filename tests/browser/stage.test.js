// One scene at a time: moving among scenes and steps, a scene's own settings, Details and paper.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, host, reach, registry, widget } from "./harness.js";
import {
  assertResultIsRun,
  atRest,
  frames,
  openDetails,
  sceneOf,
  setAttributes,
  settingsOf,
} from "./reader.js";

const all = await registry();
const NAMES = all.find(({ name }) => name === "optimism").scenes.map(({ name }) => name);

const next = (page) => page.locator("[part=next]");
const noiseOnShow = (page) => page.locator(".inputs [type=range]").last().inputValue();

test("one button leads through every step and scene, keeps the focus, and starts again", async () => {
  const page = await host(widget("optimism"), { reducedMotion: "reduce" });
  const seen = [await sceneOf(page)];
  assert.equal(await button(page, "Back").getAttribute("aria-disabled"), "true");
  await next(page).focus();
  while ((await next(page).innerText()).trim() !== "Start again") {
    await page.keyboard.press("Enter");
    seen.push(await sceneOf(page));
  }
  assert.deepEqual([...new Set(seen)], NAMES);
  assert.ok(seen.length > NAMES.length);
  await page.keyboard.press("Enter");
  assert.equal(await sceneOf(page), NAMES[0]);
});

test("presses that come faster than frames skip no step", async () => {
  const page = await host(widget("optimism", { scene: "winners", step: 100 }));
  const element = await reach(page);
  await next(page).evaluate((one) => [one.click(), one.click()]);
  assert.deepEqual(await settingsOf(element), { scene: "curve", step: "1" });
});

test("scene and step are live attributes, and Back and the dots write them", async () => {
  const page = await host(widget("optimism", { scene: "curve", step: 1 }));
  const element = await reach(page);
  assert.match(await element.locator(".sentence").innerText(), /formula/);
  await button(page, "Back").click();
  assert.deepEqual(await settingsOf(element), { scene: "curve", step: "0" });
  await page.getByRole("button", { name: "Scene 2:" }).click();
  assert.deepEqual(await settingsOf(element), { scene: NAMES[1] });
  await setAttributes(element, { scene: "gain" });
  assert.equal(await sceneOf(page), "gain");
});

test("a pinned widget has its scene's steps, and no way to another scene", async () => {
  const page = await host(widget("optimism", { scene: "curve", pinned: "" }));
  const element = await reach(page);
  assert.equal(await page.getByRole("button", { name: /^Scene/ }).count(), 0);
  for (const step of ["1", undefined, "1"]) {
    await next(page).click();
    assert.equal(await sceneOf(page), "curve");
    assert.equal((await settingsOf(element)).step, step);
  }
  await setAttributes(element, { pinned: null });
  assert.equal(await page.getByRole("button", { name: /^Scene/ }).count(), NAMES.length);
});

test("a scene's own settings give way to the author's, and are not part of the result", async () => {
  const page = await host(widget("optimism"));
  const element = await reach(page);
  assert.equal(await noiseOnShow(page), "0.02");
  assert.deepEqual(await settingsOf(element), {});
  assert.equal((await assertResultIsRun(page)).settings.noise, "0.01");
  await setAttributes(element, { noise: "0.01" });
  assert.equal(await noiseOnShow(page), "0.01");
});

test("the reader's first change writes the scene's own settings, and leaving takes them back", async () => {
  const page = await host(widget("optimism"));
  const element = await reach(page);
  await page.getByRole("slider").first().press("ArrowRight");
  assert.deepEqual(await settingsOf(element), { noise: "0.02", candidates: "110" });
  assert.equal(await element.getAttribute("noise"), "0.02");
  await assertResultIsRun(page);
  await page.getByRole("button", { name: "Scene 4:" }).click();
  assert.deepEqual(await settingsOf(element), { scene: NAMES[3], candidates: "110" });
});

test("Details always has the numbers of the picture above it", async () => {
  const page = await host(widget("optimism"));
  const element = await reach(page);
  const details = await openDetails(element);
  assert.deepEqual(await settingsOf(element), { noise: "0.02" });
  await button(page, "Reset").click();
  assert.deepEqual(await settingsOf(element), { noise: "0.02" });

  await page.getByRole("button", { name: `Scene ${NAMES.indexOf("gain") + 1}:` }).click();
  assert.deepEqual(await settingsOf(element), { scene: "gain", spread: "0.01" });
  const { stats, takeaway } = await assertResultIsRun(page);
  assert.deepEqual(
    await details.locator(".value").allInnerTexts(),
    stats.map(({ value }) => value),
  );
  assert.equal(await details.locator(".takeaway").innerText(), takeaway);
});

test("Reset and assigned settings leave the reader on their scene", async () => {
  const page = await host(widget("optimism", { scene: "search", step: 1, seed: 3 }));
  const element = await reach(page);
  await page.getByRole("button", { name: "Scene 4:" }).click();
  await page.getByRole("slider").first().press("ArrowRight");
  await openDetails(element);
  await button(page, "Reset").click();
  assert.deepEqual(await settingsOf(element), { scene: NAMES[3], seed: "3" });
  await element.evaluate((one) => Object.assign(one, { settings: { candidates: 5 } }));
  assert.deepEqual(await settingsOf(element), { scene: NAMES[3], candidates: "5" });

  await setAttributes(element, { candidates: null, experiment: "cost" });
  await assertResultIsRun(page);
});

test("overtune-result bubbles once for each new result, which can be read at once", async () => {
  const listener = `<script>heard = [];
    addEventListener("overtune-result", ({ target }) => heard.push(target.result.settings.scene))
  </script>`;
  const page = await host(listener + widget("optimism"));
  const element = await atRest(page);
  await setAttributes(element, { hide: "title", layout: "slide" });
  await page.setViewportSize({ width: 700, height: 700 });
  await atRest(page);
  await setAttributes(element, { scene: "curve" });
  await atRest(page);
  assert.deepEqual(await page.evaluate("heard"), ["", "curve"]);
});

test("a stage prints as a sheet of finished scenes, and is then a stage again", async () => {
  const page = await host(widget("optimism") + widget("optimism", { layout: "sheet" }), {
    viewport: { width: 900, height: 5000 },
    reducedMotion: "reduce",
  });
  const [element, sheet] = [await reach(page), await reach(page, "done", 1)];
  // Runs in the page. Paper gets what is there when the event's handlers return.
  const printed = ([one, other]) => {
    const captions = ({ shadowRoot }) =>
      [...shadowRoot.querySelectorAll(".caption")].map(({ textContent }) => textContent).join();
    dispatchEvent(new Event("beforeprint"));
    const isWhole = one.dataset.state === "done" && captions(one) === captions(other);
    const painted = [...one.shadowRoot.querySelectorAll("canvas")].filter(
      ({ width }) => width > 600,
    );
    dispatchEvent(new Event("afterprint"));
    return isWhole && painted.length;
  };
  const both = [await element.elementHandle(), await sheet.elementHandle()];
  await page.waitForTimeout(2000);
  const count = await page.waitForFunction(printed, both, { polling: 2000 });
  assert.equal(await count.jsonValue(), NAMES.length);
  assert.equal(await sceneOf(page), NAMES[0]);
  assert.deepEqual(await settingsOf(element), {});
});

test("marks move between steps, unless the reader has asked for less motion", async () => {
  for (const reducedMotion of ["no-preference", "reduce"]) {
    const page = await host(widget("optimism", { scene: "search" }), { reducedMotion });
    const element = await atRest(page);
    // With the clock held, a transition that has begun cannot end.
    await page.evaluate("{ const now = performance.now(); performance.now = () => now }");
    await next(page).click();
    await frames(page);
    assert.equal((await element.getAttribute("data-moving")) === null, reducedMotion === "reduce");
  }
});

test("the player steps, plays and pauses, and stays when the controls are hidden", async () => {
  const page = await host(widget("nested-cv", { repetitions: 2, hide: "controls" }));
  const element = await reach(page);
  for (const { name } of all.find(({ name }) => name === "nested-cv").scenes) {
    await setAttributes(element, { scene: name });
    await reach(page);
    if ((await button(page, "Play").count()) > 0) break;
  }
  await button(page, "Next step").click();
  assert.equal(await element.getAttribute("step"), "1");
  await button(page, "Play").click();
  await button(page, "Pause").click();
  const paused = Number(await element.getAttribute("step"));
  assert.ok(paused > 1);
  await button(page, "Previous step").click();
  assert.equal(await element.getAttribute("step"), `${paused - 1}`);
  await button(page, "Play").click();
  await page.locator(`overtune-widget[step="${paused + 1}"]`).waitFor();
});
