// The documented CSS properties and parts, and the host's theme.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { local } from "../../tools/command.ts";
import { button, host, near, reach, widget } from "./harness.js";
import { atRest, frames, openDetails, SHEET, setAttributes } from "./reader.js";

const CURVE = { scene: "curve", pinned: "" };

function style(locator, property) {
  return locator.first().evaluate((one, name) => getComputedStyle(one)[name], property);
}

/** Waits until this style has changed the first canvas. */
async function repaintedBy(page, css) {
  const canvas = await (await atRest(page)).locator("canvas").first().elementHandle();
  const before = await canvas.evaluate((canvas) => canvas.toDataURL());
  await page.addStyleTag({ content: css });
  await page.waitForFunction(([canvas, old]) => canvas.toDataURL() !== old, [canvas, before]);
}

test("it follows the host's theme as it changes, and prints dark on light", async () => {
  const page = await host(widget("optimism", CURVE));
  await repaintedBy(page, "body { color: oklch(95% 0 0); background: #123 }");
  assert.equal(await page.locator(".root.dark").count(), 1);
  await repaintedBy(page, "body { font-family: monospace }");
  await repaintedBy(page, "overtune-widget { --overtune-reported: rgb(255 255 0) }");
  assert.equal(await style(page.locator(".sentence b"), "color"), "rgb(255, 255, 0)");

  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.equal(await page.locator(".root.dark").count(), 0);
});

test("a browser without allow-discrete follows the theme too", async () => {
  const before = () => {
    const { replaceSync } = CSSStyleSheet.prototype;
    CSSStyleSheet.prototype.replaceSync = function (css) {
      replaceSync.call(this, css.replaceAll("allow-discrete", "not-known not-known"));
    };
  };
  const page = await host(widget("optimism", CURVE), { before });
  await repaintedBy(page, "body { color: #eee; background: #123 }");
  assert.equal(await page.locator(".root.dark").count(), 1);
});

for (const layout of ["stage", "sheet"]) {
  test(`each CSS property applies to a ${layout}`, async () => {
    const page = await host(widget("optimism", { ...CURVE, layout }));
    const element = await reach(page);
    if (layout === "stage") await openDetails(element);
    const height = async () => (await element.locator("canvas").boundingBox()).height;
    const usual = await height();
    await repaintedBy(page, "overtune-widget { --overtune-figure-scale: 1.5 }");
    near((await height()) / usual, 1.5, 0.1, "the picture's height");

    await repaintedBy(
      page,
      `overtune-widget {
        --overtune-font: monospace; --overtune-heading-font: cursive; --overtune-font-size: 22px;
        --overtune-accent: rgb(0 90 156); --overtune-background: rgb(250 240 230);
        --overtune-radius: 9px }`,
    );
    await page.keyboard.press("Tab");
    await element.locator(".plot").focus();
    for (const [selector, property, expected] of [
      [".root", "fontFamily", "monospace"],
      ["[part=figure-title]", "fontFamily", "cursive"],
      [".root", "fontSize", "22px"],
      [".root", "backgroundColor", "rgb(250, 240, 230)"],
      [".plot", "outlineColor", "rgb(0, 90, 156)"],
      ["[type=number]", "borderRadius", "9px"],
    ]) {
      assert.equal(await style(element.locator(selector), property), expected, property);
    }
  });
}

test("the page's font size is followed within limits, and a stage takes a height", async () => {
  const page = await host(`<div style="font-size: 40px">${widget("optimism", CURVE)}</div>`);
  const element = await reach(page);
  assert.equal(await style(element.locator(".root"), "fontSize"), "16px");
  await repaintedBy(page, "overtune-widget { --overtune-height: 500px }");
  assert.equal((await element.boundingBox()).height, 500);
  await setAttributes(element, SHEET);
  assert.equal(await style(element.locator(".root"), "fontSize"), "18px");
});

const GUIDE = readFileSync(local("docs/embedding.md"), "utf8");
const PARTS = /^Parts, for `::part\(\)`:(.+?)\.$/ms.exec(GUIDE)[1].match(/[a-z-]+(?=`)/g);

test("a stage has each documented part, but for those of files", async () => {
  const settings = { scene: "curve", "noise-model": "binomial", spread: 0.01, repetitions: 50 };
  const page = await host(widget("optimism", settings) + widget("workbench"));
  const element = await reach(page);
  const found = new Set();
  const collect = async (scope) => {
    await frames(page);
    const parts = await scope
      .locator("[part]")
      .evaluateAll((all) => all.flatMap((one) => [...one.part]));
    for (const part of parts) found.add(part);
  };
  await openDetails(element);
  await element.locator(".tables button").first().click();
  await button(element, "Embed").click();
  await collect(element);
  for (const attributes of [{ predict: "" }, { candidates: 0 }]) {
    await setAttributes(element, attributes);
    await collect(element);
  }
  // Only some scenes have buttons of their own.
  const missing = () => PARTS.filter((part) => !found.has(part) && part !== "buttons");
  assert.deepEqual(missing(), ["file", "new-rows"]);

  const workbench = page.locator("overtune-widget").last();
  await workbench.scrollIntoViewIfNeeded();
  await collect(await reach(page, "held", 1));
  await button(workbench, "4 Model").click();
  await collect(workbench);
  assert.deepEqual(missing(), []);
});
