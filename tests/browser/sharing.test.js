// Links, snippets and downloads.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  button,
  host,
  near,
  plain,
  reach,
  run,
  tablesOf,
  visit,
  widget,
  writePage,
} from "./harness.js";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

/** Links are in people's notes. Each of these must always open, on this number. */
const PUBLISHED = [
  [
    "embed.html?experiment=optimism&candidates=1000&noise=0.02&hide=seed+repetitions",
    "curve",
    "optimism",
    0.0648,
  ],
  [
    "embed.html?experiment=grid-vs-random&values-per-axis=4&theme=dark&utm_source=x",
    "summary",
    "random",
    1.123,
  ],
  [
    "embed.html?experiment=no-signal&rows=120%2C60&predict=true&guess=0.5&revealed=true",
    "summary",
    "selected",
    0.5733,
  ],
  [
    "index.html?overtune=optimism&overtune.candidates=1000&overtune.noise-model=binomial",
    "curve",
    "reported",
    0.7651,
  ],
];

async function copied(scope, name) {
  await button(scope, name).click();
  await scope.getByRole("status").getByText("copied").waitFor();
  return scope.evaluate(() => navigator.clipboard.readText());
}

async function download(page, name) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name }).first().click(),
  ]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

for (const [link, table, column, expected] of PUBLISHED) {
  test(`${link} opens`, async () => {
    near((await tablesOf(await visit(plain + link)))[table].at(-1)[column], expected, 5e-5);
  });
}

test("a link opens the same widget of the same page on the same numbers", async () => {
  const page = await host(widget("optimism") + widget("optimism", { noise: 0.02 }), CLIPBOARD);
  await page.locator("overtune-widget").last().scrollIntoViewIfNeeded();
  const second = await reach(page, "done", 1);
  await second.evaluate((one) => Object.assign(one, { settings: { seed: 9 } }));
  const link = await copied(second, "Copy link");
  assert.equal(link, `${page.url()}?overtune=optimism.2&overtune.seed=9`);

  const opened = await visit(link);
  assert.deepEqual(await tablesOf(opened, 1), await tablesOf(page, 1));
  assert.equal(await opened.locator("overtune-widget").first().getAttribute("seed"), null);
});

test("a link never repeats the host's own query", async () => {
  const page = await host(widget("optimism", { seed: 4 }), CLIPBOARD);
  await page.goto(`${page.url()}?token=private`);
  const link = await copied(await reach(page), "Copy link");
  assert.equal(link, `${plain}embed.html?experiment=optimism&seed=4`);
  assert.equal(await copied(await reach(await visit(link, CLIPBOARD)), "Copy link"), link);
});

test("without a clipboard the link is shown instead", async () => {
  const before = () => Object.defineProperty(navigator, "clipboard", { value: undefined });
  const page = await host(widget("optimism"), { before });
  await button(page, "Copy link").click();
  assert.equal(await page.locator("pre").innerText(), `${page.url()}?overtune=optimism`);
});

test("a URL's parameters are settings, never other attributes", async () => {
  const page = await visit(`${plain}embed.html?experiment=optimism&style=color:red&onclick=1`);
  const element = await reach(page, "error");
  assert.match(await element.getByRole("alert").innerText(), /"style" is not a setting/);
  assert.deepEqual(
    [await element.getAttribute("style"), await element.getAttribute("onclick")],
    [null, null],
  );
});

for (const kind of ["Script", "Iframe"]) {
  test(`the ${kind} snippet gives the same numbers, without the hidden control`, async () => {
    const page = await host(widget("optimism", { noise: 0.015, seed: 2 }), CLIPBOARD);
    const element = await reach(page);
    await button(page, "Embed").click();
    await page.getByRole("radio", { name: kind }).check();
    await page.getByRole("checkbox", { name: "Noise σ" }).check();
    await page.locator("pre").getByText("hide").waitFor();
    const pasted = await visit(plain + writePage(await copied(element, "Copy snippet")));
    const scope = kind === "Iframe" ? pasted.frameLocator("iframe") : pasted;
    assert.deepEqual(await tablesOf(scope), await tablesOf(page));
    assert.equal(await scope.getByRole("slider").count(), 1);
  });

  test(`the ${kind} snippet asks the class a question that the instructor has answered`, async () => {
    const answered = { predict: "", guess: "0.01,0.02", revealed: "" };
    const page = await host(widget("optimism", answered), CLIPBOARD);
    const element = await reach(page);
    await button(page, "Embed").click();
    await page.getByRole("radio", { name: kind }).check();
    await page.locator("pre").getByText(`<${kind}`).waitFor();
    const snippet = await copied(element, "Copy snippet");
    assert.doesNotMatch(snippet, /guess/);
    const pasted = await visit(plain + writePage(snippet));
    await button(kind === "Iframe" ? pasted.frameLocator("iframe") : pasted, "Reveal").waitFor();
  });
}

test("the Python, figures and tables download", async () => {
  const page = await host(widget("optimism", { candidates: 7 }));
  await reach(page);
  const expected = await run(page, "optimism", { candidates: 7 });
  await button(page, "Show the Python").click();
  assert.equal(`${(await download(page, "Download .py")).bytes}`, expected.python);

  await button(page, "Download").click();
  const svg = await download(page, "as SVG");
  assert.equal(svg.name, "optimism-curve.svg");
  assert.match(`${svg.bytes}`, /<svg.*Upper bound/s);
  const { bytes: png } = await download(page, "as PNG");
  assert.deepEqual([`${png.subarray(1, 4)}`, png.readUInt32BE(16) > 2000], ["PNG", true]);

  const [header, ...lines] = `${(await download(page, "as CSV")).bytes}`.trim().split("\n");
  assert.equal(header, Object.keys(expected.tables.curve[0]).join());
  assert.deepEqual(
    lines.map((line) => line.split(",").map(Number)),
    expected.tables.curve.map(Object.values),
  );
});
