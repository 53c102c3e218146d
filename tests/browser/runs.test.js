// A widget's run: stopping it, overtaking it, and drawing no more than it must.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  button,
  host,
  LONG,
  plain,
  reach,
  run,
  tablesOf,
  visit,
  widget,
} from "./harness.js";
import { atRest, download, SHEET } from "./reader.js";

test("Stop keeps what has arrived and marks it in a CSV, and Resume ends on the full result", async () => {
  const settings = { rows: 400, repetitions: 40 };
  const page = await host(widget("no-signal", { ...SHEET, ...settings }));
  await page.waitForFunction(() => {
    const bar = document.querySelector("overtune-widget").shadowRoot.querySelector(".progress");
    return bar?.ariaValueNow > 20;
  });
  await button(page, "Stop").click();
  await reach(page, "stopped");
  const sent = await page.evaluate("workers.sent.length");
  await page.waitForTimeout(300);
  assert.equal(await page.evaluate("workers.sent.length"), sent);
  await button(page, "Download").click();
  assert.match(`${(await download(page, "as CSV")).bytes}`, /,unfinished\n.*,\d+ of \d+ \w+/);
  await button(page, "Resume").click();
  assert.deepEqual(await tablesOf(page), (await run(page, "no-signal", settings)).tables);
  assert.doesNotMatch(`${(await download(page, "as CSV")).bytes}`, /unfinished/);
});

test("a stale run never overwrites a newer one", async () => {
  const page = await host(widget("no-signal", { ...SHEET, ...LONG }));
  await page.waitForFunction(() => workers.bytes.size > 0);
  const small = { rows: "40", repetitions: "2" };
  await page
    .locator("overtune-widget")
    .evaluate((one, settings) => Object.assign(one, { settings }), small);
  const expected = await run(page, "no-signal", small);
  await reach(page);
  await page.waitForTimeout(600);
  assert.deepEqual(await tablesOf(page), expected.tables);
  assert.equal(await page.locator(".takeaway").innerText(), expected.takeaway);
});

test("a thousand rapid changes end on the right result, with no growth", async () => {
  const before = () => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...args) => {
      const instance = await instantiate(...args);
      // The unpacker comes first, and from bytes, so its result has another shape.
      window.core = instance.exports?.memory;
      return instance;
    };
    let state = 1;
    window.random = () => {
      state = (state * 48271) % 2147483647;
      return state / 2147483647;
    };
  };
  const page = await host(widget("optimism", { ...SHEET, repetitions: 200, hide: "repetitions" }), {
    before,
  });
  const element = await reach(page);
  await button(page, "More settings").click();
  const storm = async () => {
    await element.evaluate(async ({ shadowRoot }) => {
      for (let change = 0; change < 500; change++) {
        const inputs = shadowRoot.querySelectorAll(".controls :is([type=range], [type=radio])");
        const input = inputs[Math.floor(random() * inputs.length)];
        if (input.type === "radio") input.click();
        else input.value = Number(input.min) + random() * (input.max - input.min);
        input.dispatchEvent(new Event("input"));
        if (change % 3 === 0) await new Promise(requestAnimationFrame);
      }
    });
    await reach(page);
    return page.evaluate(() => [core.buffer.byteLength, Math.max(...workers.bytes.values())]);
  };
  // The cache of earlier outcomes fills up to its limit first.
  await storm();
  const [halfway, end] = [await storm(), await storm()];

  const expected = await run(page, "optimism", await element.evaluate((one) => one.settings));
  assert.deepEqual(await tablesOf(page), expected.tables);
  assert.equal(await page.locator(".takeaway").innerText(), expected.takeaway);
  assert.ok(await page.evaluate(() => workers.alive.size <= navigator.hardwareConcurrency));
  assert.ok(
    end.every((bytes, at) => bytes <= halfway[at] + 2e6),
    `${halfway} grew to ${end}`,
  );
});

test("only figures that changed are painted again", async () => {
  const page = await host(widget("optimism", SHEET));
  await atRest(page);
  await page.evaluate(() => {
    window.paints = 0;
    CanvasRenderingContext2D.prototype.clearRect = () => paints++;
  });
  await button(page, "More settings").click();
  await button(page, "New seed").waitFor();
  assert.equal(await page.evaluate("paints"), 0);
  await button(page, "New seed").click();
  await reach(page);
  assert.ok((await page.evaluate("paints")) > 0);
  assert.match(await page.locator("overtune-widget").getAttribute("seed"), /^\d+$/);
});

for (const [name, settings] of [
  ["nested-cv", { rows: 5000 }],
  ["no-signal", { ...SHEET, rows: 3000, repetitions: 300 }],
  ["halving", { rows: 20_000, trees: 500, repetitions: 20 }],
]) {
  test(`a link to a long run of ${name} says how long it takes, and waits for Run`, async () => {
    const page = await visit(
      `${plain}embed.html?${new URLSearchParams({ experiment: name, ...settings })}`,
    );
    const element = await reach(page, "held");
    assert.match(await element.locator(".status").innerText(), /takes? about \d+ (s|min|h)\b/i);
    await assertAccessible(page);
    const sent = await page.evaluate("workers.sent.length");
    await page.waitForTimeout(300);
    assert.equal(await page.evaluate("workers.sent.length"), sent);

    await button(page, "Run").click();
    await element.getByText(/\d+% done, about \d+ (s|min|h) left/).waitFor();
    await element.evaluate((one) => one.setAttribute("seed", "1"));
    await reach(page, "held");
  });
}

test("a long run that is made short starts by itself, and a program's never waits", async () => {
  const page = await host(widget("nested-cv", { rows: 5000 }));
  const element = await reach(page, "held");
  await element.evaluate((one) => one.setAttribute("rows", "60"));
  await reach(page);
  const secondsLeft = await page.evaluate(
    () =>
      new Promise((resolve) => {
        const control = new AbortController();
        const onProgress = (_, seconds) => {
          control.abort();
          resolve(seconds);
        };
        const options = { signal: control.signal, onProgress };
        Overtune.run("nested-cv", { rows: 5000 }, options).catch(() => {});
      }),
  );
  assert.ok(secondsLeft > 20, `${secondsLeft}`);
});

test("the workbench says how long Run will take", async () => {
  const element = await reach(await host(widget("workbench")), "held");
  assert.match(await element.locator(".status").innerText(), /Takes about \d+ s/);
});
