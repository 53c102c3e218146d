import assert from "node:assert/strict";
import { appendFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { disk, folder, near, plain, reach, widget } from "../browser/harness.js";
import { assertOptimism, assertSharp, copySite, execute, open, photograph } from "./site.js";

const site = copySite("quarto", "overtune.js");
const render = (file) => execute(site, ...JSON.parse(process.env.QUARTO), "render", file);

const draggable = widget("optimism", { layout: "slide", scene: "curve", pinned: "" });
const filler = "## Filler\n\nText.\n\n".repeat(5);
appendFileSync(
  join(site, "slides.qmd"),
  `\n${filler}## Far away {#far transition="zoom"}\n\n\`\`\`{=html}\n${draggable}\n\`\`\`\n`,
);
render("notes.qmd");
render("slides.qmd");

test("a page with embed-resources works from disk, with no other file", async () => {
  renameSync(join(site, "notes.html"), join(folder, "notes.html"));
  const page = await open(`${disk}notes.html`);
  await assertOptimism(page);
  assert.deepEqual(page.requested, [page.url()]);
  await photograph(page, "quarto");
});

async function openDeck(options) {
  const page = await open(`${plain}quarto/slides.html`, options);
  await page.waitForFunction(() => window.Reveal?.isReady());
  await page.keyboard.press("ArrowRight");
  return page;
}

const slide = (page) => page.evaluate(() => Reveal.getIndices().h);
const PROJECTOR = { viewport: { width: 1920, height: 1080 } };

test("the widget fits its slide, and stays sharp as the deck is scaled", async () => {
  const page = await openDeck(PROJECTOR);
  const element = await assertOptimism(page);
  assert.ok((await page.evaluate(() => Reveal.getScale())) > 1.3);
  const [own, deck] = [await element.boundingBox(), await page.locator(".slides").boundingBox()];
  await photograph(page, "slides");
  assert.ok(own.y + own.height <= deck.y + deck.height);

  await page.setViewportSize({ width: 800, height: 600 });
  await page.waitForFunction(() => Reveal.getScale() < 0.8);
  await assertSharp(element.locator("canvas"));
});

test("a chart is sharp again after the overview has shrunk its slide", async () => {
  const page = await open(`${plain}quarto/slides.html`, PROJECTOR);
  await page.waitForFunction(() => window.Reveal?.isReady());
  await page.keyboard.press("o");
  await reach(page);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("o");
  await assertOptimism(page);
});

test("keys in a control or a chart do not change slides, and a clicker's do after the last step", async () => {
  const page = await openDeck();
  const element = await assertOptimism(page);
  await element.getByRole("slider").first().press("ArrowRight");
  assert.ok(Number(await element.getAttribute("candidates")) > 1000);
  for (const role of ["slider", "application"]) {
    for (const key of ["ArrowLeft", "ArrowRight", "ArrowDown", "Home", "Space"]) {
      await element.getByRole(role).first().press(key);
      assert.equal(await slide(page), 1, `${key} in a ${role}`);
    }
  }
  await page.keyboard.press("PageDown");
  assert.equal(await slide(page), 1);
  const end = { scene: "jensen", step: 100 };
  await element.evaluate((one, settings) => Object.assign(one, { settings }), end);
  await page.keyboard.press("PageDown");
  assert.equal(await slide(page), 2);
});

test("a slide that was hidden draws when shown, and the pointer means the same at any scale", async () => {
  const sizes = [];
  for (const options of [PROJECTOR, { viewport: { width: 800, height: 600 } }]) {
    const page = await openDeck(options);
    await assertOptimism(page);
    assert.equal(await page.locator("#far overtune-widget").getAttribute("data-state"), null);
    await page.evaluate(() => Reveal.slide(7));
    const element = await reach(page, "done", 1);
    const canvas = element.locator(".plot.drag canvas").first();
    await assertSharp(canvas);
    const { x, y, width, height } = await canvas.boundingBox();
    await page.mouse.click(x + 0.75 * width, y + 0.5 * height);
    sizes.push(Math.log10(Number(await element.getAttribute("candidates"))));
  }
  // The axis runs from 0.4 to 250,000, which is 5.8 decades, inside margins for its labels.
  near(sizes[0], Math.log10(0.4) + 0.75 * 5.8, 0.08 * 5.8);
  near(sizes[1], sizes[0], 0.006 * 5.8);
});

test("a finger on a slider moves it, and a swipe elsewhere changes slides", async () => {
  const page = await openDeck({ hasTouch: true });
  const element = await assertOptimism(page);
  const screen = await page.context().newCDPSession(page);
  const swipeLeft = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    for (const [step, share] of [0.6, 0.5, 0.4, 0.3, 0.2].entries()) {
      const touchPoints = [{ x: x + share * width, y: y + height / 2 }];
      const type = step === 0 ? "touchStart" : "touchMove";
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await swipeLeft(element.getByRole("slider").first());
  assert.ok(Number(await element.getAttribute("candidates")) < 100);
  assert.equal(await slide(page), 1);
  await swipeLeft(page.getByRole("heading", { name: "The best score is too high" }));
  assert.equal(await slide(page), 2);
});
