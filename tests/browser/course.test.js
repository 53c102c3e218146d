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
  near,
  plain,
  reach,
  registry,
  visit,
} from "./harness.js";

const LAPTOP = { viewport: { width: 1280, height: 800 } };
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** The option, from 0, for which each explanation was written. */
const EXPLAINED = {
  "exercise-neighbours": 1,
  "exercise-coins": 0,
  "exercise-mistakes": 2,
  "exercise-error": 1,
  "exercise-edge": 1,
  "exercise-finer": 0,
  "exercise-rows": 1,
  "exercise-adaptive": 1,
  "exercise-longer": 1,
  "exercise-leaks": 1,
};

/** Scrolling past the widgets would start them all. */
function hideWidgets(page) {
  return page.addStyleTag({ content: "section overtune-widget { display: none }" });
}

/** Runs in the page. */
function unfoldAll() {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  for (const gated of document.querySelectorAll("[data-after]")) gated.hidden = false;
}

/** Runs in the page. */
function isAtTop(selector) {
  const target = document.querySelector(selector);
  const { top } = target.getBoundingClientRect();
  return target.checkVisibility() && top > -1 && top < innerHeight / 3;
}

async function press(exercise, name) {
  await button(exercise, name).click();
  await exercise.locator("output", { hasNotText: "Running" }).waitFor();
  const text = await exercise.locator("output").innerText();
  return [await exercise.getAttribute("data-state"), text];
}

for (const viewport of [
  { width: 360, height: 640 },
  { width: 1366, height: 768 },
]) {
  test(`the first screen holds the whole opening at ${viewport.width} px`, async () => {
    const page = await visit(plain, { viewport });
    const first = await reach(page);
    const sliders = await first.getByRole("slider").all();
    assert.equal(sliders.length, 2);
    for (const part of [page.locator("h1"), first.locator("canvas").first(), ...sliders]) {
      const { y, height } = await part.boundingBox();
      assert.ok(y >= 0 && y + height <= viewport.height);
    }
    assert.deepEqual(page.requested, [plain, `${plain}overtune.js`]);
  });
}

test("every experiment has its lesson, every widget its scene, every link its target", async () => {
  const experiments = await registry();
  const page = await visit(plain, LAPTOP);
  const read = (selector, name) =>
    page
      .locator(selector)
      .evaluateAll((all, name) => all.map((one) => one.getAttribute(name)), name);
  const names = experiments.map(({ name }) => name);
  assert.deepEqual((await read(".lesson", "id")).sort(), names.sort());
  for (const { name, scenes, settings } of experiments) {
    for (const scene of await read(`[experiment="${name}"][scene]`, "scene")) {
      assert.ok(
        scenes.some((known) => known.name === scene),
        `${name}: ${scene}`,
      );
    }
    for (const query of await read(`#${name} [data-set]`, "data-set")) {
      for (const key of new URLSearchParams(query).keys()) {
        assert.ok(
          settings.some((known) => known.name === key),
          `${name}: ${key}`,
        );
      }
    }
  }
  const ids = await read("[id], overtune-widget, overtune-exercise", "id");
  const own = await page.evaluate(() => [...document.querySelectorAll("[id]")].map(({ id }) => id));
  assert.ok(!ids.includes(null));
  assert.equal(new Set(own).size, own.length);
  for (const href of await read('a[href^="#"]', "href"))
    assert.ok(own.includes(href.slice(1)), href);
  assert.doesNotMatch(await page.locator("main").textContent(), /\\[([]|\[\[/);
});

test("the anchors of the first release land in their lessons, in view", async () => {
  const lessons = {
    optimism: ["belief-seed"],
    "grid-vs-random": [],
    "no-signal": ["belief-best-score"],
    "grid-search": [],
    "nested-cv": ["belief-nested-picks", "belief-again", "belief-standard-error"],
    cost: [],
    "log-scale": [],
    halving: ["belief-fits"],
    bayesian: [],
    "nested-vs-holdout": [],
    leakage: ["belief-features"],
    workbench: [],
    summary: [],
    instructors: [],
  };
  const page = await visit(plain, LAPTOP);
  await hideWidgets(page);
  for (const [lesson, beliefs] of Object.entries(lessons)) {
    for (const id of [lesson, ...beliefs]) {
      await page.goto(`${plain}#${id}`);
      await page.waitForFunction(isAtTop, `section#${lesson}#${id}, section#${lesson} #${id}`);
    }
  }
});

test("a link of the first release opens its experiment in its lesson", async () => {
  const page = await visit(`${plain}?overtune=cost&overtune.values-per-axis=7&overtune.axes=5`);
  const widget = page.locator('#cost > #cost-link[data-state="done"]');
  assert.equal(await widget.evaluate(({ result }) => result.tables.summary[0].cells), 7 ** 5);
  await page.waitForFunction(isAtTop, "#cost-link");
});

test("a link to a folded widget opens the fold", async () => {
  const page = await visit(`${plain}?overtune=v2~.optimism-gain~scene:gain~spread:0.02`);
  await page.locator('#optimism-gain[data-state="done"][spread="0.02"]').waitFor();
  await page.waitForFunction(isAtTop, "#optimism-gain");
});

test("a phrase sets its figure, and a term shows its definition", async () => {
  const page = await visit(`${plain}#optimism`, LAPTOP);
  await button(page, "1,000 candidates").click();
  await page.locator('#optimism-curve[candidates="1000"][data-state="done"]').waitFor();
  await button(page.locator("#optimism"), "noise").click();
  assert.match(await page.locator("#definition").innerText(), /part of a score that is chance/);
  await page.keyboard.press("Escape");
  assert.equal(await page.locator("#definition").innerText(), "");
});

test("every exercise gets its answer, accepts it and refuses another", async () => {
  const page = await visit(plain, LAPTOP);
  await hideWidgets(page);
  await page.evaluate(unfoldAll);
  const exercises = await page.locator("overtune-exercise").all();
  assert.ok(exercises.length >= 10);
  for (const exercise of exercises) {
    const explanation = exercise.locator("xpath=p[last()]");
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
      assert.equal(verdicts.indexOf("right"), EXPLAINED[await exercise.getAttribute("id")], text);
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

test("an explanation is hidden until the reveal, unless it is linked to", async () => {
  const page = await visit(`${plain}#leakage`, LAPTOP);
  const lesson = page.locator("#leakage");
  assert.doesNotMatch(await lesson.ariaSnapshot(), /harmless|Show the answer/);
  await button(lesson, "Reveal").click();
  await page.locator("#belief-features").waitFor();
  assert.ok(await button(lesson, "Show the answer").isVisible());
  const linked = await visit(`${plain}#belief-features`, LAPTOP);
  assert.ok(await linked.locator("#belief-features").isVisible());
});

test("without overtune.js, the figures say why and the text can be read", async () => {
  const page = await visit("about:blank");
  await page.route("**/overtune.js", (route) => route.fulfill({ status: 404 }));
  await page.goto(plain);
  assert.match(await page.getByRole("alert").innerText(), /overtune.js did not load/);
  assert.ok(await page.locator("#belief-features").isVisible());
  const text = await page.locator("#exercise-seeds").innerText();
  assert.match(text, /overtune.js did not load/);
  assert.doesNotMatch(text, /looks like a gain/);
});

test("the handout holds the whole course, and leaves the reader in place", async () => {
  const page = await visit(`${plain}#instructors`, LAPTOP);
  page.setDefaultTimeout(600_000);
  await page.evaluate(() => {
    // Smaller runs print in the same way, and much sooner.
    const smaller = {
      "#no-signal-scores, #nested-cv details [pinned], #nested-verdicts": { repetitions: 3 },
      "#leakage [experiment], #bayesian [pinned], #overtuning [pinned]": { repetitions: 3 },
      "#halving [pinned]": { trees: 1 },
      "#log-scale [pinned]": { rows: 200 },
      "#nested-vs-holdout [pinned]": { rows: 100, trees: 3, repetitions: 3 },
    };
    for (const [selector, settings] of Object.entries(smaller)) {
      for (const one of document.querySelectorAll(selector)) {
        for (const [name, value] of Object.entries(settings)) one.setAttribute(name, value);
      }
    }
    const isReady = (one) =>
      one.checkVisibility() &&
      one.dataset.state === "done" &&
      !one.shadowRoot.querySelector('[part="question"]');
    window.print = () => {
      const widgets = [...document.querySelectorAll("overtune-widget")];
      window.unready = widgets.filter((one) => !isReady(one)).map(({ id }) => id);
    };
  });
  const print = page.locator("#print");
  await print.scrollIntoViewIfNeeded();
  const before = await print.boundingBox();
  await print.click();
  assert.deepEqual(await (await page.waitForFunction(() => window.unready)).jsonValue(), []);
  await page.locator("#preparing").waitFor({ state: "hidden" });
  near((await print.boundingBox()).y, before.y, 2, "the button's place");
  assert.ok(await page.locator("#belief-features").isHidden());
  assert.match(await page.locator("#progress").textContent(), /^0 of/);
});

test("an answer may be written in several ways, and its verdict goes when it changes", async () => {
  const page = await visit(plain, LAPTOP);
  // 0.7 + 0.02 × 1.8675, the expected maximum of 20 standard normal draws.
  const exercise = page.locator("#optimism overtune-exercise");
  for (const typed of ["0.74", "0,737", "73.5 %", "74"]) {
    await exercise.getByRole("textbox").fill(typed);
    assert.equal((await press(exercise, "Check"))[0], "right", typed);
  }
  await exercise.getByRole("textbox").fill("12");
  assert.equal(await exercise.locator("output").innerText(), "");
  assert.ok(await exercise.locator("xpath=p[last()]").isHidden());
});

for (const [name, options] of Object.entries({
  "a light laptop": LAPTOP,
  "a dark phone": { ...PHONE, colorScheme: "dark" },
})) {
  test(`it fits ${name}, with no axe violation`, async () => {
    const page = await visit(plain, options);
    await reach(page);
    await press(page.locator("#exercise-seeds"), "Show the answer");
    await hideWidgets(page);
    await page.evaluate(unfoldAll);
    await button(page, "Contents").click();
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
  assert.equal((await press(page.locator("#exercise-seeds"), "Show the answer"))[0], "shown");
  assert.deepEqual(page.requested, [url]);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "one file" }).click(),
  ]);
  const files = [await download.path(), join(folder, "overtune.js")];
  assert.ok(readFileSync(files[0]).equals(readFileSync(files[1])));
});
