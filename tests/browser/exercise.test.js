// <overtune-exercise> in a host of its own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readCell } from "../../www/exercise/cell.ts";
import { readings } from "../../www/exercise/readings.ts";
import { assertAccessible, button, host, site } from "./harness.js";

/** 4³ cells and 5 folds: 320 fits, and one refit. */
const FITS = `experiment="cost" settings="values-per-axis=4&axes=3" cell="summary[plan=grid].fits"`;
const WORDS = "<p>How many fits?</p><p>One refit.</p>";
const OPTIONS = `<p>Which is cheaper?</p>
  <ul><li data-settings="axes=3">Three axes</li><li data-settings="axes=2">Two axes</li></ul>
  <p>Each axis multiplies.</p>`;

const exercise = (attributes, children = WORDS, tag = "overtune-exercise") =>
  `<${tag} ${attributes}>${children}</${tag}>`;

async function press(element, name) {
  await button(element, name).click();
  await element.locator("output", { hasNotText: "Running" }).waitFor();
  return element.locator("output").innerText();
}

test("a number is read as people type it", () => {
  for (const [typed, plain, percent = plain] of [
    ["0.57", [0.57], [0.57, 0.57 / 100]],
    [" 0,57 ", [0.57], [0.57, 0.57 / 100]],
    [",5", [0.5], [0.5, 0.005]],
    ["57", [57], [0.57]],
    ["57%", [0.57]],
    ["５７ ％", [0.57]],
    ["٥٧٪", [0.57]],
    ["0,5 %", [0.005]],
    ["−4 points", [-0.04]],
    ["+2e1", [20], [0.2]],
    ["1\u202f024", [1024], [10.24]],
    ["2,500", [2.5, 2500], [0.025, 25]],
    ["1.250.000", [1250000], [12500]],
    ["1.250,5", [1250.5], [12.505]],
    ["1,250.5", [1250.5], [12.505]],
    ...["", "%", "-", "many", "0x10", "Infinity", "1e999", "1,2,3", "3/4", "5-6"].map((text) => [
      text,
      [],
    ]),
  ]) {
    assert.deepEqual([readings(typed, false), readings(typed, true)], [plain, percent], typed);
  }
});

test("a cell is found by its last row, by a value, by an extreme or as a difference", () => {
  const rows = [
    [1, null, 10],
    [2, 0.3, 20],
    [3, 0.1 + 0.2, 30],
    [4, 0.1, 40],
  ];
  const tables = { t: rows.map(([k, cv, own]) => ({ k, cv, own })) };
  const cells = [
    "t.own",
    "t[k=3.0].own",
    "t[highest cv].own",
    "t[lowest cv].own",
    "t[k=1].own - t.k",
  ];
  assert.deepEqual(
    cells.map((cell) => readCell(tables, cell)),
    [40, 30, 20, 40, 6],
  );
  assert.throws(() => readCell(tables, "t[k=1].cv"), /is not a number/);
});

test("the answer and the solution are neither seen nor heard until they are earned", async () => {
  const policy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; img-src data:";
  const at = await site({ "Content-Security-Policy": policy });
  const page = await host(exercise(`${FITS} within="0"`, `${WORDS}<div>And more.</div>`), { at });
  const element = page.locator("overtune-exercise");
  for (const [typed, feedback] of [
    ["", /Type a number/],
    ["320", /Too low/],
    ["1 000", /Too high/],
  ]) {
    await element.getByRole("textbox").fill(typed);
    assert.match(await press(element, "Check"), feedback);
    assert.doesNotMatch(await element.ariaSnapshot(), /321|refit|more/);
    assert.ok(await element.getByText("One refit.").isHidden());
  }
  await element.getByRole("textbox").fill("321");
  await page.keyboard.press("Enter");
  await element.getByText("Right. The experiment gives 321.").waitFor();
  assert.match(await element.ariaSnapshot(), /One refit.*And more/s);
  assert.deepEqual(await element.evaluate(({ answer }) => answer), {
    given: "321",
    verdict: "right",
  });
});

test("the markup of the first release's course works, and so does one that a script adds", async () => {
  const options = OPTIONS.replaceAll("<li", '<li data-cell="summary[plan=grid].cells"');
  const page = await host(
    exercise('experiment="cost" pick="lowest" decimals="0"', options, "course-exercise"),
  );
  const old = page.locator("course-exercise");
  await old.getByLabel("Three axes").check();
  assert.equal(await press(old, "Check"), "Not that one. Try again.");
  await old.getByLabel("Two axes").check();
  assert.equal(await press(old, "Check"), "Right.\nThree axes: 1,000\nTwo axes: 100 (the answer)");

  await page.evaluate(
    (html) => document.body.insertAdjacentHTML("beforeend", html),
    exercise(`${FITS} within="0"`),
  );
  const added = page.locator("overtune-exercise");
  await added.evaluate((one) => one.setAttribute("settings", "values-per-axis=2&axes=1"));
  assert.equal(await press(added, "Show the answer"), "The experiment gives 11.");
});

test("each mistake in the markup is named, and gives nothing away", async () => {
  const choice = 'experiment="cost" cell="summary.fits" pick="lowest"';
  const cell = (address) => `experiment="cost" within="0" cell="${address}"`;
  const mistakes = [
    [exercise('cell="summary.fits" within="0"'), /"experiment" is missing/],
    [exercise('experiment="kost" cell="a.b" within="0"'), /"kost"/],
    [exercise(`${FITS} within="0" axes="2"`), /no attribute "axes".*settings=/],
    [exercise(`${cell("a.b")} settings="axis=2"`), /"axis"/],
    [exercise(`${cell("a.b")} settings="axes=0"`), /"axes" must be/],
    [exercise(`${cell("a.b")} src="table.csv"`), /"src" has no use/],
    [exercise('experiment="cost" within="0"'), /"cell" is missing/],
    [exercise(cell("fits")), /"cell" must look like/],
    [exercise(FITS), /"within" is missing/],
    [exercise(`${FITS} within="5%"`), /"within" must be a number/],
    [exercise(`${FITS} within="1" percent`), /"within" is a share/],
    [exercise(`${FITS} within="0" decimals="-1"`), /"decimals" must be/],
    [exercise(`${FITS} within="0"`, "How many? <p>One refit.</p>"), /question in one <p>/],
    [exercise(`${FITS} within="0"`, ""), /question in one <p>/],
    [exercise(choice), /list of two or more options/],
    [exercise(choice.replace("lowest", "least"), OPTIONS), /"pick" must be/],
    [exercise(cell("summary.fits"), OPTIONS), /"pick" must be/],
    [exercise('experiment="cost" pick="lowest"', OPTIONS), /"data-cell" of option 1 is missing/],
    [exercise(choice, OPTIONS.replaceAll("data-", "")), /Option 1 has "settings"/],
    [exercise(choice, OPTIONS.replace("axes=2", "axes=3")), /Two options have the same/],
    [exercise(cell("total.fits")), /no table.*summary, random/, "after a run"],
    [exercise(cell("summary.fit")), /no column.*plan, cells, fits/, "after a run"],
    [exercise(cell("summary[plan=all].fits")), /no value of "plan".*grid/, "after a run"],
  ];
  const page = await host(mistakes.map(([markup]) => markup).join(""));
  for (const [index, [markup, message, needsRun]] of mistakes.entries()) {
    const element = page.locator("overtune-exercise").nth(index);
    if (needsRun) await press(element, "Show the answer");
    await element.and(page.locator('[data-state="failed"]')).waitFor();
    assert.match(await element.locator("output").innerText(), message, markup);
  }
  assert.doesNotMatch(await page.locator("body").ariaSnapshot(), /refit|multiplies/);
});

test("it can be read in a light host and in a dark one", async () => {
  const both =
    // Pandoc adds this role where it embeds a table.
    exercise(`${FITS} within="0" role="img"`) +
    exercise('experiment="cost" cell="summary.fits" pick="lowest"', OPTIONS);
  const page = await host(`<main><h1>Notes</h1>${both}</main>`);
  const [number, choice] = await page.locator("overtune-exercise").all();
  await number.getByRole("textbox").fill("1");
  await press(number, "Check");
  await choice.getByLabel("Two axes").check();
  await press(choice, "Check");
  await assertAccessible(page);
  await page.addStyleTag({ content: "html { background: #222; color: #ddd }" });
  await assertAccessible(page);
});
