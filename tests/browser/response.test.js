// What the picture does between a move and its outcomes. Frames and outcomes come only when asked for.

import assert from "node:assert/strict";
import { test } from "node:test";
import { host, widget } from "./harness.js";
import { atRest } from "./reader.js";

/** Runs in the page, before its scripts. */
function watchBatches() {
  window.unanswered = 0;
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", ({ data }) => data.type === "done" && unanswered--);
    }
    postMessage(request, transfer) {
      if (request.type === "batch") unanswered++;
      super.postMessage(request, transfer);
    }
  };
}

/** Runs in the page. `answer` acts and draws one frame in one task, so no outcome comes between. */
function takeOverFrames() {
  const root = document.querySelector("overtune-widget").shadowRoot;
  const [canvas, waiting, now] = [root.querySelector("canvas"), [], performance.now()];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  performance.now = () => now;
  window.look = () => ({ pixels: canvas.toDataURL(), filter: getComputedStyle(canvas).filter });
  window.answer = (selector, by) => {
    const control = root.querySelector(selector);
    if (by) control.valueAsNumber += by;
    control.dispatchEvent(new MouseEvent(by ? "input" : "click"));
    for (const callback of waiting.splice(0)) callback();
    return look();
  };
}

async function open(experiment, scene) {
  const page = await host(widget(experiment, { scene, pinned: "" }), { before: watchBatches });
  await atRest(page);
  await page.locator("canvas").evaluate((canvas) => {
    for (const fade of canvas.getAnimations()) fade.finish();
  });
  await page.evaluate(takeOverFrames);
  return [page, await page.evaluate(() => look())];
}

test("a move that needs new fits dims the picture in the next frame, and keeps its marks", async () => {
  const [page, before] = await open("optimism", "winners");
  const after = await page.evaluate(() => answer("[type=range]", 5));
  assert.notEqual(after.filter, before.filter);
  assert.ok(after.pixels === before.pixels);
});

test("a slider that moves in every frame is followed by the outcomes that arrive between", async () => {
  const [page, before] = await open("optimism", "winners");
  await page.evaluate(() => answer("[type=range]", 5));
  await page.waitForFunction(() => unanswered === 0, null, { polling: 20 });
  const after = await page.evaluate(() => answer("[type=range]", 5));
  assert.ok(after.pixels !== before.pixels);
});

test("the first frame of a transition has already moved", async () => {
  const [page, before] = await open("cost", "fits");
  const after = await page.evaluate(() => answer("[part=next]"));
  assert.ok(after.pixels !== before.pixels);
  assert.equal(after.filter, "none");
});
