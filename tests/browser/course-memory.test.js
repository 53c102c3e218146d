// What the course page keeps on the reader's device.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, plain, reach, visit } from "./harness.js";

const KEY = "overtune-course";
/** Never edit this: every later release must open it. */
const VERSION_1 = `{"version":1,"place":"optimism-curve","read":["cross-validation","by-hand"],
"answers":{"exercise-seeds":{"given":"74","verdict":"right"},"exercise-neighbours":{"given":"2"}},
"widgets":{"opening":{"scene":"opening","candidates":"10","noise":"0.03"},
"optimism-curve":{"scene":"curve","candidates":"1000"},
"leakage-scores":{"scene":"scores","predict":"true","guess":"0.6,0.5","revealed":"true"}}}`;

const stored = (page) => page.evaluate((key) => localStorage.getItem(key), KEY);
const progress = (page) => page.locator("#progress").textContent();

async function visitWith(record, query = "") {
  const page = await visit(`${plain}embed.html`);
  await page.evaluate(([key, record]) => localStorage.setItem(key, record), [KEY, record]);
  await page.goto(plain + query);
  return page;
}

async function answerRight(page) {
  const exercise = page.locator("#exercise-seeds");
  await exercise.getByRole("textbox").fill("74");
  await button(exercise, "Check").click();
  await exercise.getByText("Right.").waitFor();
}

async function forget(page) {
  await button(page, "Contents").click();
  await button(page, "Forget my progress").click();
  await Promise.all([page.waitForEvent("load"), button(page, "Delete them").click()]);
}

test("a version 1 record opens, and can be forgotten", async () => {
  const page = await visitWith(VERSION_1);
  const opening = await reach(page);
  assert.equal(await opening.evaluate(({ result }) => result.tables.curve.at(-1).candidates), 10);
  assert.match(await progress(page), /^2 of \d+ lessons read, 1 of \d+ exercises right/);
  assert.equal(await page.locator("#leakage-scores").getAttribute("guess"), "0.6,0.5");
  assert.ok(await page.locator("#belief-features").isVisible());
  assert.ok(await page.locator("#exercise-neighbours").getByLabel("k = 63").isChecked());
  await page.getByRole("link", { name: "Continue", exact: true }).click();
  await page.locator('#optimism-curve[candidates="1000"][data-state="done"]').waitFor();
  await page.locator("#exercise-seeds").scrollIntoViewIfNeeded();
  await page.locator("#exercise-seeds").getByText("Right.").waitFor();

  await forget(page);
  await reach(page);
  assert.equal(await stored(page), null);
  assert.equal(await opening.getAttribute("candidates"), null);
  assert.match(await progress(page), /^0 of \d+ lessons read, 0 of/);
});

test("an answer and a setting outlast a reload, and Reset returns to the lesson's", async () => {
  const page = await visit(plain);
  await answerRight(page);
  await button(page, "2 candidates").click();
  const widget = page.locator("#optimism-curve");
  await page.reload();
  assert.equal(await page.locator("#exercise-seeds").getByRole("textbox").inputValue(), "74");
  assert.equal(await widget.getAttribute("candidates"), "2");
  await widget.scrollIntoViewIfNeeded();
  await button(widget, "Details").click();
  await button(widget, "Reset").click();
  assert.equal(await widget.getAttribute("candidates"), null);
  assert.deepEqual(JSON.parse(await stored(page)).widgets, {});
});

test("a link wins over saved settings, and does not replace them", async () => {
  const link = "?overtune=v2~.optimism-curve~scene:curve~candidates:7";
  const page = await visitWith(VERSION_1, link);
  await page.locator('#optimism-curve[candidates="7"][data-state="done"]').waitFor();
  assert.equal(JSON.parse(await stored(page)).widgets["optimism-curve"].candidates, "1000");
});

for (const [name, record, warning] of [
  ["newer", '{"version":2,"lessons":{}}', /newer version/],
  ["truncated", VERSION_1.slice(0, 80), /damaged/],
  ["misshapen", '{"version":1,"read":[],"answers":{"a":null},"widgets":{}}', /damaged/],
]) {
  test(`a ${name} record is kept until the reader deletes it`, async () => {
    const page = await visitWith(record);
    assert.match(await page.locator("#warning").innerText(), warning);
    await answerRight(page);
    assert.equal(await stored(page), record);
    await forget(page);
    assert.equal(await stored(page), null);
  });
}

test("the course works where storage is refused, and says so", async () => {
  const before = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied.", "SecurityError");
      },
    });
  const page = await visit(plain, { before });
  await answerRight(page);
  assert.match(await progress(page), /1 of \d+ exercises right/);
  assert.match(await page.locator("#storage").textContent(), /does not let the page save/);
});
