// Attributes, controls and runs, as a reader and an author meet them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, host, LONG, reach, registry, run, tablesOf, widget } from "./harness.js";

const all = await registry();

function setAttribute(element, name, value) {
  return element.evaluate((one, pair) => one.setAttribute(...pair), [name, value]);
}

async function enter(input, text) {
  await input.fill(text);
  await input.press("Enter");
}

test("attributes and controls follow each other, and Reset goes back to the author's", async () => {
  const page = await host(widget("optimism", { candidates: 50, id: "a", class: "b", "data-c": 1 }));
  const element = await reach(page);
  const field = page.getByRole("spinbutton", { name: "Grid size" });
  await setAttribute(element, "candidates", "20");
  assert.equal((await tablesOf(page)).curve.at(-1).candidates, 20);
  assert.equal(await field.inputValue(), "20");

  await enter(field, "1234");
  assert.equal(await element.getAttribute("candidates"), "1234");
  assert.equal((await tablesOf(page)).curve.at(-1).candidates, 1234);
  await button(page, "Reset").click();
  assert.equal(await element.getAttribute("candidates"), "20");

  await element.evaluate((one) => {
    one.removeAttribute("candidates");
    one.setAttribute("experiment", "grid-vs-random");
  });
  assert.equal((await tablesOf(page)).summary[0].budget, 243);
});

test("every setting can be an attribute", async () => {
  const page = await host("");
  for (const { name, settings } of all) {
    const names = settings.map((setting) => setting.name);
    const kept = await page.evaluate((names) => {
      const element = document.createElement("overtune-widget");
      for (const name of names) element.setAttribute(name, "1");
      return Object.keys(element.settings);
    }, names);
    assert.deepEqual(kept, names, name);
  }
});

test("a bad attribute is named, with what is allowed", async () => {
  const cases = [
    [widget("optimism", { candidates: "<b>" }), /"candidates" must be .* 1 to 100,000, not "<b>"/],
    [widget("optimism", { nois: 1 }), /"nois" is not a setting here. There are candidates, noise/],
    [widget("optimism", { src: "a.csv" }), /"src" has no use here/],
    ["<overtune-widget></overtune-widget>", /"experiment" must be optimism/],
  ];
  for (const [html, message] of cases) {
    const element = await reach(await host(html), "error");
    assert.match(await element.getByRole("alert").innerText(), message);
    assert.equal(await element.locator("canvas").count(), 0);
  }
});

test("a bad value keeps the last result and the other settings", async () => {
  const page = await host(widget("optimism", { noise: 0.02 }));
  const element = await reach(page);
  const takeaway = await element.locator(".takeaway").innerText();
  const field = page.getByRole("spinbutton", { name: "Grid size" });
  await enter(field, "-3");
  await reach(page, "error");
  assert.deepEqual(
    [await field.inputValue(), await field.getAttribute("aria-invalid")],
    ["-3", "true"],
  );
  assert.equal(await element.locator(".takeaway").innerText(), takeaway);

  await enter(field, "10");
  const expected = await run(page, "optimism", { noise: 0.02, candidates: 10 });
  assert.deepEqual(await tablesOf(page), expected.tables);
});

test("hide drops controls, figures and parts", async () => {
  const page = await host(widget("optimism", { hide: "noise winners toolbar, presets" }));
  const element = await reach(page);
  const count = (selector) => element.locator(selector).count();
  const counts = () => Promise.all(["[type=range]", "figure", ".toolbar", ".presets"].map(count));
  assert.deepEqual(await counts(), [1, 2, 0, 0]);
  await setAttribute(element, "hide", "controls");
  await element.locator(".toolbar").waitFor();
  assert.deepEqual(await counts(), [0, 3, 1, 1]);
});

test("a preset puts the settings that it does not name back", async () => {
  const page = await host(widget("optimism", { seed: 3 }));
  const element = await reach(page);
  await enter(page.getByRole("spinbutton", { name: "Noise" }), "0.015");
  await element.locator(".preset").first().click();
  const [{ settings }] = all.find(({ name }) => name === "optimism").presets;
  const expected = { seed: "3", ...Object.fromEntries(settings) };
  assert.deepEqual(await element.evaluate((one) => one.settings), expected);
});

test("Stop keeps what has arrived, and Resume ends on the full result", async () => {
  const settings = { rows: 400, repetitions: 40 };
  const page = await host(widget("no-signal", settings));
  await page.locator("[role=progressbar]:not([aria-valuenow='0'])").waitFor();
  await button(page, "Stop").click();
  await reach(page, "stopped");
  const sent = await page.evaluate("workers.sent.length");
  await page.waitForTimeout(300);
  assert.equal(await page.evaluate("workers.sent.length"), sent);
  await button(page, "Resume").click();
  assert.deepEqual(await tablesOf(page), (await run(page, "no-signal", settings)).tables);
});

test("a stale run never overwrites a newer one", async () => {
  const page = await host(widget("no-signal", LONG));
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
  const page = await host(widget("optimism", { repetitions: 200, hide: "repetitions" }), {
    before,
  });
  const element = await reach(page);
  await button(page, "More settings").click();
  const storm = async () => {
    await element.evaluate(async ({ shadowRoot }) => {
      for (let change = 0; change < 500; change++) {
        const inputs = shadowRoot.querySelectorAll("[type=range], [type=radio]");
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
  const page = await host(widget("optimism"));
  await reach(page);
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

test("a plot shows values under the pointer, and can be dragged", async () => {
  const page = await host(widget("optimism"));
  const element = await reach(page);
  const { x, y, width, height } = await element.locator("canvas").first().boundingBox();
  await page.mouse.move(x + 0.3 * width, y + 0.6 * height);
  assert.match(await element.locator(".shown .tip").innerText(), /Exact: \+0\.0\d+/);
  await page.mouse.down();
  await page.mouse.move(x + 0.7 * width, y + 0.6 * height, { steps: 3 });
  await page.mouse.up();
  const { candidates } = (await tablesOf(page)).curve.at(-1);
  assert.ok(candidates > 1000 && candidates < 10000, `${candidates}`);
});

test("with predict the result is hidden until a sketch is revealed", async () => {
  const page = await host(widget("optimism", { predict: "" }));
  const element = await reach(page);
  assert.equal(await element.locator(".stat").count(), 0);
  const { x, y, width, height } = await element.locator("canvas").boundingBox();
  await page.mouse.move(x + 5, y + 0.8 * height);
  await page.mouse.down();
  await page.mouse.move(x + width - 5, y + 0.2 * height);
  await page.mouse.up();
  const guess = (await element.getAttribute("guess")).split(",").map(Number);
  assert.ok(
    guess.length > 2 && guess.every((value, at) => at === 0 || value > guess[at - 1]),
    `${guess}`,
  );

  await button(page, "Reveal").click();
  await element.getByText("Your sketch was off by").first().waitFor();
  await element.locator(".legend").getByText("Your guess").waitFor();
  await button(page, "Guess again").click();
  await button(page, "Reveal").waitFor();
});

test("a reveal without a guess grades none", async () => {
  const page = await host(widget("optimism", { predict: "" }));
  const element = await reach(page);
  await button(page, "Reveal").click();
  await button(page, "Guess again").waitFor();
  assert.doesNotMatch(await element.locator(".takeaway").innerText(), /Your sketch/);
});

test("figures keep their order as they come and go, and a note's button passes the focus on", async () => {
  const small = { trees: 2, rows: 400, searches: "random,exhaust" };
  const page = await host(
    widget("halving", small) + widget("halving", { ...small, repetitions: 12 }),
    { viewport: { width: 900, height: 3000 } },
  );
  const [changed, fresh] = [await reach(page), await reach(page, "done", 1)];
  await button(changed, "Count over 12 seeds").press("Enter");
  await reach(page);
  const titles = (element) => element.locator('[part="figure-title"]').allInnerTexts();
  assert.match((await titles(changed))[0], /each seed/);
  assert.deepEqual(await titles(changed), await titles(fresh));
  assert.ok(await changed.evaluate((element) => element === document.activeElement));
});

test("the player steps, plays and pauses", async () => {
  const page = await host(widget("nested-cv", { step: 0 }));
  const element = await reach(page);
  await button(page, "Next step").click();
  assert.equal(await element.getAttribute("step"), "1");
  await button(page, "Play").click();
  await page.locator("overtune-widget[step='3']").waitFor();
  await button(page, "Pause").click();
  await button(page, "Previous step").click();
  assert.equal(await element.getAttribute("step"), "2");
});

test("on a phone a long option has room, and an unset first rung rests at the start", async () => {
  const quick = { rows: 200, trees: 1, searches: "random" };
  const body = widget("halving", quick) + widget("bayesian", { repetitions: 1 });
  const page = await host(body, { viewport: { width: 360, height: 4000 } });
  await reach(page, "done", 1);
  assert.equal(await page.getByRole("slider", { name: "First rung" }).inputValue(), "0");
  assert.ok((await page.getByLabel("Acquisition").boundingBox()).width > 300);
});
