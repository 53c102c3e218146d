// The widget in the kinds of page that course notes are.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { local } from "../../tools/command.ts";
import {
  button,
  disk,
  host,
  LONG,
  near,
  plain,
  reach,
  registry,
  SCRIPT,
  site,
  tablesOf,
  visit,
  widget,
  writePage,
} from "./harness.js";
import { openDetails } from "./reader.js";

const GRID = widget("grid-vs-random");
const all = await registry();

async function assertWorks(page, index = 0) {
  near((await tablesOf(page, index)).summary[0].random, 1.0683, 5e-5);
}

function batchesSent(page) {
  return page.evaluate(() => workers.sent.filter(({ type }) => type === "batch").length);
}

test("opened from disk", async () => {
  await assertWorks(await host(GRID, { at: disk }));
});

test("the script comes from another origin, and asks for nothing more", async () => {
  const script = `${await site()}overtune.js`;
  const page = await visit(plain + writePage(`${GRID}<script src="${script}"></script>`));
  await assertWorks(page);
  assert.deepEqual(page.requested, [page.url(), script]);
});

test("the script is included twice, and there is still one pool", async () => {
  const page = await host(`${GRID}<script>first = Overtune</script>${SCRIPT}`);
  await assertWorks(page);
  await page.evaluate(() => Overtune.run("grid-vs-random"));
  assert.ok(await page.evaluate(() => first === Overtune));
  assert.ok(await page.evaluate(() => workers.started <= navigator.hardwareConcurrency));
});

test("in a sandboxed iframe", async () => {
  const src = "embed.html?experiment=grid-vs-random";
  const page = await visit(plain + writePage(`<iframe sandbox="allow-scripts" src="${src}">`));
  await assertWorks(page.frameLocator("iframe"));
});

const POLICY = /^Content-Security-Policy: (.+)$/m.exec(readFileSync(local("docs/embedding.md")))[1];

test("under the documented Content Security Policy, with no violation", async () => {
  const before = () => {
    window.violations = [];
    addEventListener("securitypolicyviolation", (event) =>
      violations.push(event.violatedDirective),
    );
  };
  const page = await host(GRID, { at: await site({ "Content-Security-Policy": POLICY }), before });
  await assertWorks(page);
  await openDetails(await reach(page));
  await button(page, "Download").click();
  await Promise.all([page.waitForEvent("download"), page.getByText("PNG").first().click()]);
  assert.deepEqual(await page.evaluate("violations"), []);
});

for (const [allowance, advice] of [
  ["'wasm-unsafe-eval'", /needs WebAssembly.*'wasm-unsafe-eval'/],
  ["worker-src blob:", /needs web workers.*blob: in worker-src/],
]) {
  test(`a policy without ${allowance} is explained`, async () => {
    const at = await site({ "Content-Security-Policy": POLICY.replace(allowance, "") });
    const element = await reach(await host(GRID, { at }), "error");
    assert.match(await element.getByRole("alert").innerText(), advice);
  });
}

test("in a hidden tab nothing runs until it is shown, and then it is sharp though scaled", async () => {
  const tab = `<div hidden style="width: 500px; scale: 1.5; transform-origin: 0 0">${GRID}</div>`;
  const page = await host(tab, { deviceScaleFactor: 2 });
  await page.evaluate(() => Overtune.experiments());
  await page.waitForTimeout(200);
  assert.equal(await page.evaluate("workers.started"), 0);
  await page.evaluate(() => document.querySelector("div").removeAttribute("hidden"));
  await assertWorks(page);
  assert.equal(await page.locator("canvas").first().getAttribute("width"), "1500");
});

test("a widget that is removed stops, and goes on when it is put back", async () => {
  const page = await host(widget("no-signal", LONG));
  await page.waitForFunction(() => workers.bytes.size > 0);
  const element = await page.locator("overtune-widget").elementHandle();
  await element.evaluate((element) => element.remove());
  const sent = await batchesSent(page);
  await page.waitForTimeout(500);
  assert.equal(await batchesSent(page), sent);

  await element.evaluate((element) => document.body.append(element));
  await page.waitForFunction((sent) => workers.sent.length > sent + 10, sent);
  await page.evaluate((html) => document.body.setHTMLUnsafe(html), GRID);
  await assertWorks(page);
});

test("twelve widgets share one page and one pool", async () => {
  const seeds = Array.from({ length: 12 }, (_, seed) => seed);
  const body = seeds.map((seed) => widget("grid-vs-random", { seed })).join("");
  const page = await host(
    `<div style="display: flex; flex-wrap: wrap">${body}</div>
    <style>overtune-widget { width: 400px }</style>`,
    { viewport: { width: 4900, height: 900 } },
  );
  for (const seed of seeds) {
    const alone = await page.evaluate((seed) => Overtune.run("grid-vs-random", { seed }), seed);
    assert.deepEqual(await tablesOf(page, seed), alone.tables);
  }
  assert.ok(await page.evaluate(() => workers.started <= navigator.hardwareConcurrency));
});

test("the host's globals, styles, URL and keys are left alone", async () => {
  const before = () => {
    window.keys = [];
    window.globals = [...Object.keys(window), "globals"];
    addEventListener("keydown", (event) => keys.push(event.key));
  };
  const page = await host(widget("optimism"), { before });
  const url = page.url();
  await reach(page);
  const added = await page.evaluate(() =>
    Object.keys(window).filter((key) => !globals.includes(key)),
  );
  assert.deepEqual(
    added.filter((key) => !key.startsWith("__p")),
    ["Overtune"],
  );

  await openDetails(await reach(page));
  await page.getByRole("slider").first().press("ArrowRight");
  await page.getByRole("spinbutton").first().press("s");
  await page.getByRole("application").first().press("ArrowDown");
  await button(page, "Reset").press("ArrowRight");
  assert.deepEqual(await page.evaluate("keys"), ["ArrowRight"]);
  assert.equal(page.url(), url);
  assert.equal(
    await page.evaluate("document.styleSheets.length + document.adoptedStyleSheets.length"),
    0,
  );
});

test("the course is one file that works offline, with every experiment in it", async () => {
  const page = await visit(`${disk}overtune-course.html`);
  await reach(page);
  const names = await page
    .locator("overtune-widget")
    .evaluateAll((widgets) => widgets.map((one) => one.getAttribute("experiment")));
  assert.deepEqual(new Set(names), new Set(all.map(({ name }) => name)));
  assert.deepEqual(page.requested, [page.url()]);
});
