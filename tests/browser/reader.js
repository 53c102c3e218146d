// What a reader or an author does to a widget, for the tests to repeat.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { button, reach, run } from "./harness.js";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
export const SHEET = { layout: "sheet" };

export function settingsOf(element) {
  return element.evaluate((one) => one.settings);
}

export function frames(scope) {
  return scope.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
  });
}

/** Null removes an attribute. Resolves once the widget has drawn. */
export async function setAttributes(element, attributes) {
  await element.evaluate((one, attributes) => {
    for (const [name, value] of Object.entries(attributes)) {
      if (value === null) one.removeAttribute(name);
      else one.setAttribute(name, value);
    }
  }, attributes);
  await frames(element);
}

/** Waits until the first widget is done and nothing in it moves, and gives it. */
export async function atRest(page) {
  const element = await reach(page);
  await element.and(page.locator("[data-state=done]:not([data-moving])")).waitFor();
  return element;
}

/** The name of the scene that is drawn on a stage, once it is done. */
export async function sceneOf(page, index = 0) {
  return (await reach(page, "done", index)).locator(".stage figure").getAttribute("data-figure");
}

export async function openDetails(element) {
  await button(element, "Details").click();
  await element.locator(".details").waitFor();
  return element.locator(".details");
}

export async function enter(input, text) {
  await input.fill(text);
  await input.press("Enter");
}

export async function expandAll(element) {
  await frames(element);
  await element.evaluate(({ shadowRoot }) => {
    for (const closed of shadowRoot.querySelectorAll("[aria-expanded=false]")) closed.click();
  });
  await frames(element);
  // Hundreds of rows that are all alike would take axe minutes.
  await element.locator("tbody tr:nth-child(n + 4)").evaluateAll((rows) => {
    for (const row of rows) row.hidden = true;
  });
}

/** A finger goes from one point of the screen to another, and rests before it lifts. */
export async function swipe(page, from, to) {
  const screen = await page.context().newCDPSession(page);
  for (const [index, share] of [0, 0.25, 0.5, 0.75, 1, 1].entries()) {
    const [x, y] = from.map((start, axis) => start + share * (to[axis] - start));
    const type = index === 0 ? "touchStart" : "touchMove";
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
  }
  await page.waitForTimeout(60);
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await screen.detach();
}

export async function copied(scope, name) {
  await button(scope, name).click();
  await scope.getByRole("status").getByText("copied").waitFor();
  return scope.evaluate(() => navigator.clipboard.readText());
}

export async function download(page, name) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name }).first().click(),
  ]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** The first widget's result is what `run` gives for its settings, and is returned. */
export async function assertResultIsRun(page) {
  const element = await reach(page);
  const [name, settings, result] = await element.evaluate((one) => [
    one.getAttribute("experiment"),
    one.settings,
    one.result,
  ]);
  assert.deepEqual({ ...result, path: null }, { ...(await run(page, name, settings)), path: null });
  return result;
}
