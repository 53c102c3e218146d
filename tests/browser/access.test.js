// Every student: axe, the keyboard and a finger on a small screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  button,
  host,
  plain,
  reach,
  registry,
  visit,
  widget,
} from "./harness.js";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

async function finish(page) {
  const element = page.locator("overtune-widget[data-state]:not([data-state=running])");
  if ((await element.getAttribute("data-state")) === "held") await button(page, "Run").click();
  return reach(page);
}

async function expandAll(element) {
  await element.evaluate(async ({ shadowRoot }) => {
    for (const closed of shadowRoot.querySelectorAll("[aria-expanded=false]")) closed.click();
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
  });
}

async function assertFits(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
}

for (const { name } of await registry()) {
  test(`${name} has no axe violation, light, dark or on a phone`, async () => {
    const page = await visit(`${plain}embed.html?experiment=${name}`);
    const element = await finish(page);
    for (const summary of await element.locator("[id^=summary-]").allTextContents())
      assert.ok(summary);
    await assertAccessible(page);

    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize(PHONE.viewport);
    await element.locator(".root.dark").waitFor();
    await expandAll(element);
    await assertFits(page);
    // Hundreds of rows that are all alike would take axe minutes.
    await element.locator("tbody tr:nth-child(n + 4)").evaluateAll((rows) => {
      for (const row of rows) row.hidden = true;
    });
    await assertAccessible(page);
  });
}

test("the course has no axe violation, and fits a phone", async () => {
  for (const options of [{}, { ...PHONE, colorScheme: "dark" }]) {
    const page = await visit(`${plain}index.html`, options);
    await page.locator("overtune-widget").first().scrollIntoViewIfNeeded();
    await reach(page);
    await assertAccessible(page);
    if (options.isMobile) await assertFits(page);
  }
});

test("a log slider moves at every key press", async () => {
  const page = await host(widget("optimism", { candidates: 1 }));
  const element = await reach(page);
  for (const expected of ["2", "3", "4"]) {
    await page.getByRole("slider", { name: "Grid size" }).press("ArrowRight");
    assert.equal(await element.getAttribute("candidates"), expected);
  }
});

test("the keyboard reads a chart, drags on it, and opens its table", async () => {
  const page = await host(widget("grid-vs-random"));
  const element = await reach(page);
  const plot = page.getByRole("application").first();
  const places = new Set();
  for (const key of ["ArrowDown", "ArrowDown", "End"]) {
    await plot.press(key);
    assert.match(await plot.locator(".tip").innerText(), /\d/);
    places.add(await plot.locator(".marker").getAttribute("style"));
  }
  assert.equal(places.size, 3);
  await plot.press("Escape");
  assert.equal(await plot.locator(".shown").count(), 0);
  await plot.press("ArrowRight");
  assert.ok(Number(await element.getAttribute("peak")) > 0.37);

  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Enter");
  await element.locator("figure tbody tr").first().waitFor();
});

test("Enter chooses a cell", async () => {
  const page = await host(widget("grid-search"));
  const element = await reach(page);
  await page.getByRole("application").first().press("ArrowRight");
  await page.keyboard.press("Enter");
  assert.equal(Object.keys(await element.evaluate((one) => one.settings)).length, 1);
  await reach(page);
});

test("a guess can be made and revealed by keyboard", async () => {
  const page = await visit(`${plain}embed.html?experiment=optimism&predict&hide=controls`);
  const element = await reach(page);
  await button(page, "Guess with sliders instead").press("Enter");
  await page.getByRole("slider").last().press("End");
  await assertAccessible(page);
  const guess = (await element.getAttribute("guess")).split(",").map(Number);
  assert.ok(guess.at(-1) > guess[0]);
  await button(page, "Reveal").press("Enter");
  await element.getByText("too high").first().waitFor();
});

test("a tap shows a value, which stays when the finger lifts", async () => {
  const page = await visit(`${plain}embed.html?experiment=optimism`, PHONE);
  const element = await reach(page);
  await element.locator("[data-figure=search] canvas").tap();
  assert.match(await element.locator(".shown .tip").innerText(), /0\.\d+/);
  await assertFits(page);
});
