// The keyboard, the mouse and a finger on charts and controls, and axe beyond the scenes.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  button,
  host,
  plain,
  reach,
  tablesOf,
  visit,
  widget,
} from "./harness.js";
import {
  atRest,
  expandAll,
  frames,
  openDetails,
  PHONE,
  SHEET,
  settingsOf,
  swipe,
} from "./reader.js";

const CURVE = { scene: "curve" };

async function assertFits(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
}

const WORKBENCH = "experiment=workbench&layout=sheet&learner=ridge&repeats=1";

for (const query of [WORKBENCH, "experiment=optimism&layout=sheet"]) {
  test(`${query} has no axe violation, light, dark or on a phone`, async () => {
    const page = await visit(`${plain}embed.html?${query}`);
    if (query.includes("workbench")) await button(page, "Run").click();
    const element = await reach(page);
    await assertAccessible(page);

    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize(PHONE.viewport);
    await element.locator(".root.dark").waitFor();
    await expandAll(element);
    await assertFits(page);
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

test("Tab reaches a widget that has not started", async () => {
  const gap = '<p style="height: 3000px"></p>';
  const page = await host(
    `<a href="#">Before</a>${gap}${widget("optimism")}${gap}<a href="#">After</a>`,
  );
  await page.getByText("Before").press("Tab");
  const element = await reach(page);
  await page.keyboard.press("Tab");
  assert.equal(await element.locator(".plot:focus").count(), 1);
});

test("a log slider moves at every key press", async () => {
  const page = await host(widget("optimism", { candidates: 1 }));
  const element = await reach(page);
  for (const expected of ["2", "3", "4"]) {
    await page.getByRole("slider").first().press("ArrowRight");
    assert.equal(await element.getAttribute("candidates"), expected);
  }
});

test("the keyboard reads a chart, drags on it, and opens its table", async () => {
  const page = await host(widget("optimism", CURVE));
  const element = await atRest(page);
  const plot = page.getByRole("application");
  const places = [];
  for (const key of ["ArrowDown", "ArrowDown", "PageDown", "End", "PageUp", "Home"]) {
    await plot.press(key);
    assert.match(await plot.locator(".tip").innerText(), /\d/);
    places.push(await plot.locator(".marker").getAttribute("style"));
  }
  assert.equal(new Set(places).size, 5);
  assert.equal(places.at(-1), places[0]);
  await plot.press("Escape");
  assert.equal(await plot.locator(".shown").count(), 0);
  await plot.press("ArrowRight");
  assert.ok(Number(await element.getAttribute("candidates")) > 100);

  await openDetails(element);
  await button(page, "The picture as text and numbers").press("Enter");
  await element.locator("tbody tr").first().waitFor();
});

test("Enter chooses a cell, and on a sheet a chosen step stays with its own scene", async () => {
  const page = await host(widget("grid-search", SHEET), { reducedMotion: "reduce" });
  const element = await reach(page);
  const plot = (scene) => element.locator(`[data-figure=${scene}] .plot`);
  await plot("truth").press("ArrowDown");
  assert.deepEqual(await settingsOf(element), {});
  await plot("truth").press("Enter");
  assert.deepEqual(Object.keys(await settingsOf(element)), ["cell"]);
  await plot("axis").press("ArrowDown");
  const { scene, step } = await settingsOf(element);
  assert.deepEqual([scene, typeof step], ["axis", "string"]);
});

test("a plot shows values under the pointer until Escape, and can be dragged", async () => {
  const page = await host(widget("optimism", CURVE));
  const element = await atRest(page);
  const { x, y, width, height } = await element.locator("canvas").boundingBox();
  await page.mouse.move(x + 0.3 * width, y + 0.6 * height);
  assert.match(await element.locator(".shown .tip").innerText(), /\d/);
  await page.keyboard.press("Escape");
  assert.equal(await element.locator(".shown").count(), 0);
  await page.mouse.down();
  await page.mouse.move(x + 0.7 * width, y + 0.6 * height, { steps: 3 });
  await page.mouse.up();
  const { candidates } = (await tablesOf(page)).curve.at(-1);
  assert.ok(candidates > 1000 && candidates < 10000, `${candidates}`);
});

test("a tap shows a value, which stays when the finger lifts, and a finger drags", async () => {
  const page = await visit(`${plain}embed.html?experiment=optimism&scene=curve`, PHONE);
  const element = await atRest(page);
  const { x, y, width, height } = await element.locator("canvas").boundingBox();
  await swipe(page, [x + 0.3 * width, y + height / 2], [x + 0.8 * width, y + height / 2]);
  assert.ok(Number(await element.getAttribute("candidates")) > 1000);

  await page.goto(`${plain}embed.html?experiment=optimism&scene=search`);
  await (await atRest(page)).locator(".plot").press("ArrowDown");
  const marker = await element.locator(".marker").boundingBox();
  await page.keyboard.press("Escape");
  await page.touchscreen.tap(marker.x + marker.width / 2, marker.y + marker.height / 2);
  assert.match(await element.locator(".shown .tip").innerText(), /\d/);
  await assertFits(page);
});

test("arrow keys in an Add menu add nothing until its button is pressed", async () => {
  const page = await host(widget("workbench", { learner: "svc" }));
  const element = await reach(page, "held");
  await button(page, "Details").click();
  const menu = page.getByRole("combobox", { name: "Add a parameter" });
  for (const key of ["ArrowDown", "ArrowDown"]) await menu.press(key);
  assert.deepEqual(await settingsOf(element), { learner: "svc" });
  const name = await menu.inputValue();
  await button(page, "Add a parameter").press("Enter");
  assert.ok(`svc__${name}` in JSON.parse(await element.getAttribute("space")));
});

test("a note's button that goes when it is pressed leaves the focus in the widget", async () => {
  const page = await host(widget("workbench", { metric: "rmse" }));
  const element = await reach(page, "error");
  await element.locator(".finding button").first().press("Enter");
  await frames(page);
  await reach(page, "held");
  assert.ok(await element.evaluate((one) => one === document.activeElement));
});
