// <overtune-homework>, as a student and an author meet it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { seedOf } from "../../www/homework/seeds.ts";
import { choose, download, gradebook, start, visitOnCampus } from "./classroom.js";
import {
  assertAccessible,
  button,
  disk,
  host,
  reach,
  SCRIPT,
  visit,
  widget,
  writePage,
} from "./harness.js";

const QUESTION = `<overtune-exercise id="winner" experiment="optimism" settings="repetitions=1"
  cell="curve.reported" within="0.001"><p>What does it score?</p><p>The solution.</p></overtune-exercise>`;
const FIGURE = widget("optimism", { scene: "search", step: 2, repetitions: 1 });

const homework = (children = FIGURE + QUESTION, attributes = 'name="Week 3"') =>
  `<overtune-homework ${attributes}>${children}</overtune-homework>`;

test("neighbouring ids get seeds that are far apart, and spellings of one id get the same", () => {
  const ids = Array.from({ length: 200 }, (_, index) => `${20270000 + index}`);
  const seeds = ids.map((id) => Number(seedOf("Week 3", id, "optimism"))).sort((a, b) => a - b);
  assert.ok(seeds.every((seed, at) => at === 0 || seed - seeds[at - 1] > 2000));
  assert.ok(seeds[0] < 2e8 && seeds.at(-1) > 3.8e9 && seeds.at(-1) < 4e9);
  for (const id of ["Straße", " STRAS SE\u200b", "ｓｔｒａｓｓｅ"]) {
    assert.equal(seedOf("Week 3", id, "optimism"), "1433273841");
  }
  assert.notEqual(seedOf("a", "bc", "optimism"), seedOf("ab", "c", "optimism"));
});

test("on plain http, a student's widget has their seed and keeps it", async () => {
  const page = await visitOnCampus(writePage(SCRIPT + homework()));
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await button(page, "Start").click();
  await page.getByText("Type your id first.").waitFor();
  assert.ok(await page.getByText("What does it score?").isHidden());
  await start(page, "007 Ab");
  const figure = await reach(page);
  const seed = () => figure.evaluate(({ settings }) => settings.seed);
  assert.equal(await seed(), "1852587996");
  assert.equal(await button(figure, "Another search").count(), 0);
  await button(figure, "Details").click();
  await button(figure, "Reset").click();
  await figure.evaluate((one) => Object.assign(one, { settings: { seed: 1 } }));
  await page.locator('overtune-widget[seed="1852587996"]').waitFor();

  await button(page, "Change id").click();
  await start(page, "008ab");
  assert.equal(await seed(), "1373098031");
});

test("answers outlast a reload, stay with their student and assignment, and get no verdict", async () => {
  const page = await host(homework(QUESTION), { at: disk });
  const answer = page.getByLabel("Your answer");
  const become = async (id) => {
    await button(page, "Change id").click();
    await start(page, id);
    return answer.inputValue();
  };
  await start(page, "007 Ab");
  await answer.fill("1,024");
  await page.getByText("Read as 1.024 or 1024").waitFor();
  await answer.fill("0,73");
  await page.getByText("Read as 0.73", { exact: true }).waitFor();
  await page.keyboard.press("Enter");
  assert.doesNotMatch(await page.locator("body").ariaSnapshot(), /solution|Check|Show|Right|Too /);
  await page.reload();
  await answer.waitFor();
  assert.equal(await answer.inputValue(), "0,73");
  assert.equal(await become("008ab"), "");
  await answer.fill("high");
  await page.keyboard.press("Tab");
  await page.getByText("Type a number").waitFor();
  await page.getByText("Questions with no answer yet: 1.").waitFor();
  assert.equal(await become("007AB"), "0,73");

  await page.goto(disk + writePage(SCRIPT + homework(QUESTION, 'name="Week 4"')));
  await start(page, "007 Ab");
  assert.equal(await answer.inputValue(), "");
});

test("where storage is refused, the page says so and the hand-in is whole", async () => {
  const before = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied.", "SecurityError");
      },
    });
  const page = await host(homework(QUESTION), { before });
  await start(page, "7");
  await page.getByLabel("Your answer").fill("0.7");
  await page.getByText("does not let the page save").waitFor();
  assert.equal(JSON.parse(await download(page, "Download my answers")).answers[0].given, "0.7");
});

test("each mistake in a homework is named", async () => {
  const page = await host("");
  const changed = (from, to) => homework(QUESTION.replace(from, to));
  for (const [markup, message, id] of [
    [homework(QUESTION, ""), /"name" is missing/],
    [homework(QUESTION, 'name="a" due="Monday"'), /no attribute "due"/],
    [homework(FIGURE), /holds no <overtune-exercise>/],
    [homework(QUESTION) + homework(QUESTION), /only one/],
    [homework(QUESTION) + QUESTION, /outside the page's/],
    [homework(QUESTION + QUESTION), /Question 2: The id "winner" is used twice/],
    [homework(widget("optimism", { seed: 1 }) + QUESTION), /A widget has a seed/],
    [changed('id="winner"', ""), /Question 1: "id" is missing/],
    [changed("repetitions=1", "seed=1"), /Question 1: Remove "seed"/],
    [changed("repetitions=1", "noise=2"), /Question 1: "noise" must be/],
    [changed("curve.reported", "curve.best"), /Question 1: "curve.best" names no column/, "7"],
  ]) {
    await page.evaluate((html) => Object.assign(document.body, { innerHTML: html }), markup);
    if (id) await start(page, id);
    await page.getByText(message).first().waitFor();
    assert.equal(await button(page, "Show the answer").count(), 0, markup);
  }
});

test("the homework of the site is answered from its figures, and marked, on a disk", async () => {
  const page = await visit(`${disk}homework.html`, { viewport: { width: 360, height: 740 } });
  await start(page, "0042");
  const tables = [];
  for (const figure of await page.locator("overtune-widget").all()) {
    await figure.scrollIntoViewIfNeeded();
    await reach(page, "done", tables.length);
    tables.push(await figure.evaluate(({ result }) => result.tables));
  }
  const [
    { curve },
    {
      summary: [coins],
    },
    ,
    {
      summary: [nested],
    },
  ] = tables;
  const points = (share) => Math.round(100 * share);
  const chosen = curve.find(({ cv }) => curve.every((other) => other.cv < cv + 1e-9));
  for (const [id, typed] of Object.entries({
    overfitting: (100 * (1 - curve[0].true)).toFixed(1),
    chosen: `${(100 * chosen.true).toFixed(1).replace(".", ",")} %`,
    coins: points(coins.selected) - points(coins.test),
    report: points(nested.nested),
    "best-fold": points(nested["best-fold"]) - points(nested.true),
  })) {
    await page.locator(`#${id}`).getByRole("textbox").fill(`${typed}`);
  }
  const read = await page.locator("#chosen #reading").innerText();
  assert.equal(read, `Read as ${Number((100 * chosen.true).toFixed(1))}`);
  // σ times the expected maximum: 3.24, 2 × 2.25 and 3 × 1.16.
  await page.getByLabel("50 models, with").check();
  await assertAccessible(page);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const handIn = await download(page, "Download my answers");

  await page.goto(`${disk}marking.html`);
  await button(page, "Use the example").click();
  const copied = handIn.replace('"0042"', '"0043"');
  await choose(page, "Choose files", { "own.json": handIn, "copied.json": copied });
  const [own, copier] = await gradebook(page);
  assert.deepEqual([own.student, own.score, own["out of"]], ["0042", "7", "7"]);
  assert.ok(Number(copier.score) <= 3, copier.score);
  await assertAccessible(page);
  assert.ok(page.requested.every((url) => url.startsWith(disk)));
});
