// What matters most, in Chromium, Firefox and WebKit. Only documented names are used.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { local } from "../../tools/command.ts";
import { openEngine } from "./engines.js";
import { disk, host, isolated, plain, run, SCRIPT, widget, writePage } from "./harness.js";
import { rowsOf, workbook } from "./workbook.js";

const TABLE = readFileSync(local("tests/tables/clinic.csv"), "utf8");

/** Every experiment, at a size that takes about a second at most. */
const SMALL = {
  optimism: { candidates: 1000, spread: 0.01, correlation: 0.3 },
  "no-signal": { repetitions: 4 },
  "log-scale": { rows: 200, trials: 10 },
  halving: { rows: 600, trees: 2, trials: 9 },
  "nested-vs-holdout": { rows: "60,80", trees: 2, repetitions: 2 },
  leakage: { repetitions: 2 },
  bayesian: { repetitions: 2 },
};

const expected = new Map();

/** The tables that Chromium gives on plain workers. */
async function inChromium(experiment, settings = {}, csv = null) {
  const key = JSON.stringify([experiment, settings, csv]);
  if (!expected.has(key)) expected.set(key, await run(await host(""), experiment, settings, csv));
  return expected.get(key).tables;
}

/** Runs in the page. Gives the first widget's state once it is one of these, or an error. */
async function settled(states) {
  const element = document.querySelector("overtune-widget");
  element.scrollIntoView();
  while (![...states, "error"].includes(element.dataset.state))
    await new Promise(requestAnimationFrame);
  const { state } = element.dataset;
  if (state === "error")
    throw new Error(element.shadowRoot.querySelector("[role=alert]").textContent);
  return element.result?.tables ?? null;
}

/** Runs in the page. Waits until the first widget has a chart with many colours in it. */
async function drawn() {
  const { shadowRoot } = document.querySelector("overtune-widget");
  const colours = (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
  };
  for (let frames = 0; frames < 600; frames++) {
    if ([...shadowRoot.querySelectorAll("canvas")].some((one) => one.width && colours(one) > 20))
      return true;
    await new Promise(requestAnimationFrame);
  }
  return false;
}

for (const engine of ["chromium", "firefox", "webkit"]) {
  describe(engine, { timeout: 300_000 }, () => {
    let page;
    before(async () => {
      page = await openEngine(engine);
    });
    after(() => page?.close());

    test("every experiment gives the same digits", async () => {
      await page.goto(plain + writePage(SCRIPT));
      for (const { name } of await page.evaluate(() => Overtune.experiments())) {
        const { tables } = await run(page, name, SMALL[name]);
        assert.deepEqual(tables, await inChromium(name, SMALL[name]), name);
      }
    });

    test("an isolated page uses threads if it can share memory, with the same digits", async () => {
      // Threads that take over five seconds to start give way to workers, so a page has three tries.
      let [path, wanted] = [undefined, "threads"];
      for (let tries = 0; tries < 3 && path !== wanted; tries++) {
        await page.goto(isolated + writePage(SCRIPT));
        const shares = await page.evaluate(() => typeof SharedArrayBuffer !== "undefined");
        const result = await run(page, "no-signal", SMALL["no-signal"]);
        assert.deepEqual(result.tables, await inChromium("no-signal", SMALL["no-signal"]));
        [path, wanted] = [result.path, shares ? "threads" : "workers"];
      }
      assert.equal(path, wanted);
    });

    test("a widget opened from disk draws, and follows its attributes", async () => {
      await page.goto(disk + writePage(SCRIPT + widget("optimism")));
      assert.deepEqual(await page.evaluate(settled, ["done"]), await inChromium("optimism"));
      assert.ok(await page.evaluate(drawn));
      await page.evaluate(() => document.querySelector("overtune-widget").setAttribute("seed", 7));
      const tables = await page.evaluate(settled, ["done"]);
      assert.deepEqual(tables, await inChromium("optimism", { seed: 7 }));
    });

    test("a workbook and an encoding are read on a page opened from disk", async () => {
      await page.goto(disk + writePage(SCRIPT));
      const settings = { learner: "logistic", repeats: 1, space: { C: [1] } };
      const read = (more, file) =>
        page.evaluate(
          async ([given, text]) => {
            const csv = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
            return (await Overtune.run("workbench", given, { csv })).tables;
          },
          [{ ...settings, ...more }, file.toString("base64")],
        );
      const clean = await inChromium("workbench", settings, TABLE);
      // Left to itself, the library would start another worker for a part this large.
      const book = workbook({ Data: rowsOf(TABLE), Empty: " ".repeat(600_000) });
      assert.deepEqual(await read({}, book), clean);
      assert.deepEqual(await read({ encoding: "utf-16le" }, Buffer.from(TABLE, "utf16le")), clean);
    });

    test("a setting that is refused is named", async () => {
      await page.goto(plain + writePage(SCRIPT + widget("optimism", { candidates: 0 })));
      await assert.rejects(page.evaluate(settled, ["done"]), /"candidates" must be/);
    });

    test("an exercise shows its question, and its solution only with the answer", async () => {
      const exercise = `<overtune-exercise experiment="cost" cell="random.draws" within="0">
        <p>Question</p><p>Solution</p></overtune-exercise>`;
      await page.goto(disk + writePage(SCRIPT + exercise));
      const seen = await page.evaluate(async () => {
        const element = document.querySelector("overtune-exercise");
        const shown = () => [...element.children].map((child) => child.offsetHeight > 0);
        const before = shown();
        [...element.shadowRoot.querySelectorAll("button")].at(-1).click();
        while (element.dataset.state === "waiting") await new Promise(requestAnimationFrame);
        return [...before, ...shown()];
      });
      assert.deepEqual(seen, [true, false, true, true]);
    });

    test("the offline course draws its first chart, and reads a user's table", async () => {
      await page.goto(`${disk}overtune-course.html`);
      await page.evaluate(settled, ["done"]);
      assert.ok(await page.evaluate(drawn));
      const { tables } = await run(page, "workbench", { learner: "ridge" }, TABLE);
      assert.deepEqual(tables, await inChromium("workbench", { learner: "ridge" }, TABLE));
    });
  });
}
