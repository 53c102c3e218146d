// The course page: its lessons, its exercises and its offline copy.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  assertAccessible,
  button,
  disk,
  folder,
  plain,
  reach,
  registry,
  visit,
} from "./harness.js";

const LAPTOP = { viewport: { width: 1280, height: 800 } };
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

async function press(exercise, name) {
  await button(exercise, name).click();
  await exercise.locator("output", { hasNotText: "Running" }).waitFor();
  const text = await exercise.locator("output").innerText();
  return [await exercise.getAttribute("data-state"), text];
}

test("the first screen holds the optimism chart and its sliders", async () => {
  const page = await visit(plain, LAPTOP);
  const first = await reach(page);
  const parts = [first.locator("canvas").first(), ...(await first.getByRole("slider").all())];
  assert.ok(parts.length >= 3);
  for (const part of parts) {
    const { y, height } = await part.boundingBox();
    assert.ok(y + height <= 800);
  }
  assert.deepEqual(page.requested, [plain, `${plain}overtune.js`]);
});

test("every experiment has its lesson, and every link its target", async () => {
  const names = (await registry()).map(({ name }) => name);
  const page = await visit(plain, LAPTOP);
  const widgets = page.locator("overtune-widget");
  const shown = await widgets.evaluateAll((all) =>
    all.map((one) => one.getAttribute("experiment")),
  );
  assert.deepEqual(shown.sort(), names.sort());
  const targets = await page
    .locator('a[href^="#"]')
    .evaluateAll((links) => links.map(({ hash }) => document.querySelector(hash)?.className));
  assert.ok(!targets.includes(undefined));
  assert.equal(targets.filter((name) => name === "belief").length, 7);
  assert.doesNotMatch(await page.locator("main").innerText(), /\\[([]/);
});

test("every exercise gets its answer, accepts it and refuses another", async () => {
  const page = await visit(plain, LAPTOP);
  // Scrolling past the widgets would start them all.
  await page.locator("overtune-widget").evaluateAll((all) => all.map((one) => one.remove()));
  const exercises = await page.locator("course-exercise").all();
  assert.ok(exercises.length >= 10);
  for (const exercise of exercises) {
    const explanation = exercise.locator("> p");
    assert.ok(await explanation.isHidden());
    const [state, text] = await press(exercise, "Show the answer");
    assert.equal(state, "shown", text);
    assert.ok(await explanation.isVisible());

    const verdicts = [];
    for (const radio of await exercise.getByRole("radio").all()) {
      await radio.check();
      verdicts.push((await press(exercise, "Check"))[0]);
    }
    if (verdicts.length > 0) {
      const expected = text
        .split("\n")
        .map((line) => (/the answer/.test(line) ? "right" : "wrong"));
      assert.deepEqual(verdicts, expected.slice(0, verdicts.length), text);
      assert.equal(verdicts.filter((verdict) => verdict === "right").length, 1, text);
      continue;
    }
    const answer = /gives (.+)\.$/.exec(text)[1];
    for (const [typed, expected] of [
      [answer, "right"],
      ["-5", "wrong"],
      ["many", "waiting"],
    ]) {
      await exercise.getByRole("textbox").fill(typed);
      assert.equal((await press(exercise, "Check"))[0], expected, `${typed}: ${text}`);
    }
  }
});

test("an explanation cannot be read until the reveal, unless it is linked to", async () => {
  const blurred = (page) =>
    page.locator("#belief-features").evaluate((own) => getComputedStyle(own).filter !== "none");
  const page = await visit(`${plain}#leakage`, LAPTOP);
  assert.ok(await blurred(page));
  await button(page.locator("#leakage"), "Reveal").click();
  assert.ok(!(await blurred(page)));
  assert.ok(!(await blurred(await visit(`${plain}#belief-features`, LAPTOP))));
});

test("the handout is printed once every widget shows its result", async () => {
  const page = await visit(plain, LAPTOP);
  await page.evaluate(() => {
    // The slowest widget would show nothing that the others do not.
    document.querySelector('[experiment="nested-vs-holdout"]').setAttribute("rows", "100");
    const describe = ({ dataset, shadowRoot }) =>
      shadowRoot.querySelector(".question:not(.answered)") ? "asking" : dataset.state;
    window.print = () => {
      window.printed = [...document.querySelectorAll("overtune-widget")].map(describe);
    };
  });
  await page.locator("#print").click();
  const states = await (await page.waitForFunction(() => window.printed)).jsonValue();
  // The workbench waits for its own button.
  assert.deepEqual(states, [...Array(11).fill("done"), "held"]);
});

test("an answer may have a decimal comma or be a percentage", async () => {
  const page = await visit(plain, LAPTOP);
  // 0.7 + 0.02 × 1.8675, the expected maximum of 20 standard normal draws.
  const exercise = page.locator("#optimism course-exercise");
  for (const typed of ["0.74", "0,737", "73.5 %"]) {
    await exercise.getByRole("textbox").fill(typed);
    assert.equal((await press(exercise, "Check"))[0], "right", typed);
  }
});

for (const [name, options] of Object.entries({
  "a light laptop": LAPTOP,
  "a dark phone": { ...PHONE, colorScheme: "dark" },
})) {
  test(`it fits ${name}, with no axe violation`, async () => {
    const page = await visit(plain, options);
    await reach(page);
    await press(page.locator("course-exercise").first(), "Show the answer");
    await assertAccessible(page);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, options.viewport.width);
  });
}

test("on a phone the contents unfold, lead to a lesson and fold again", async () => {
  const page = await visit(plain, PHONE);
  const link = page.locator('nav a[href="#cost"]');
  await button(page, "Contents").tap();
  await link.tap();
  await page.locator('nav [href="#cost"][aria-current]').waitFor({ state: "attached" });
  assert.ok(await link.isHidden());
});

test("the offline file runs from a disk and asks for nothing else", async () => {
  const url = `${disk}overtune-course.html`;
  const page = await visit(url, LAPTOP);
  await reach(page);
  assert.equal(
    (await press(page.locator("course-exercise").first(), "Show the answer"))[0],
    "shown",
  );
  assert.deepEqual(page.requested, [url]);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "one file" }).click(),
  ]);
  const files = [await download.path(), join(folder, "overtune.js")];
  assert.ok(readFileSync(files[0]).equals(readFileSync(files[1])));
});
