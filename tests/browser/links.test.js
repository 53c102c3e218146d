// Copy link: what a link holds, what it must not, and where it opens.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, host, plain, reach, tablesOf, visit, widget } from "./harness.js";
import { CLIPBOARD, copied, openDetails, SHEET, sceneOf, settingsOf } from "./reader.js";

async function linkOf(element) {
  await openDetails(element);
  return copied(element, "Copy link");
}

test("a link opens the same widget of the same page, on the same scene and numbers", async () => {
  const page = await host(widget("optimism") + widget("optimism", { noise: 0.02 }), CLIPBOARD);
  await page.locator("overtune-widget").last().scrollIntoViewIfNeeded();
  const second = await reach(page, "done", 1);
  const settings = { scene: "search", step: 1, seed: 9 };
  await second.evaluate((one, settings) => Object.assign(one, { settings }), settings);
  const link = await linkOf(second);
  assert.equal(link, `${page.url()}?overtune=v2~optimism.2~scene:search~seed:9~step:1`);

  const opened = await visit(link);
  assert.deepEqual(await tablesOf(opened, 1), await tablesOf(page, 1));
  assert.equal(await sceneOf(opened, 1), "search");
  assert.equal(await opened.locator("overtune-widget").first().getAttribute("seed"), null);
});

test("any text in a setting comes back whole", async () => {
  const given = {
    learner: "knn",
    space: '{"n_neighbors":[3,5]}',
    "guess-for": "a~b:c=d&e+f %25#é",
  };
  const page = await host(widget("workbench"), CLIPBOARD);
  const element = await reach(page, "held");
  await element.evaluate((one, settings) => Object.assign(one, { settings }), given);
  await button(element, "Details").click();
  const opened = await visit(await copied(element, "Copy link"));
  assert.deepEqual(await settingsOf(await reach(opened, "held")), { ...given, scene: "table" });
});

test("reveal.js finds none of its options in a link, and keeps its slide", async () => {
  const page = await host(widget("grid-vs-random", { ...SHEET, width: 0.02 }), CLIPBOARD);
  await page.goto(`${page.url()}#/3/1`);
  const link = new URL(await copied(await reach(page), "Copy link"));
  // The pattern with which reveal.js reads its options from the query.
  const options = link.search.match(/[A-Z0-9]+?=([\w.%-]*)/gi);
  assert.deepEqual([options, link.hash], [["overtune=v2"], "#/3/1"]);
  assert.equal(await (await reach(await visit(link.href))).getAttribute("width"), "0.02");
});

test("a link keeps what names the page, and drops what may be a credential", async () => {
  const page = await host(widget("optimism", { scene: "curve", seed: 4 }), CLIPBOARD);
  const address = page.url();
  const secrets = "token=private&utm_source=mail&t=9f8e7d6c5b4a&to=a%40b.org&code=1234";
  for (const [hash, kept] of [
    ["#access_token=abc", ""],
    ["#/notes?token=abc", "#/notes"],
  ]) {
    await page.goto("about:blank");
    await page.goto(`${address}?id=12&${secrets}&h=tuning${hash}`);
    const link = await linkOf(await reach(page));
    assert.equal(link, `${address}?id=12&h=tuning&overtune=v2~optimism~scene:curve~seed:4${kept}`);
    assert.equal(await linkOf(await reach(await visit(link, CLIPBOARD))), link);
  }
});

test("embed.html links to itself in format 2, without what was added to its address", async () => {
  const page = await visit(
    `${plain}embed.html?experiment=optimism&seed=4&token=a#token=b`,
    CLIPBOARD,
  );
  const link = await linkOf(await reach(page));
  assert.equal(link, `${plain}embed.html?v=2&experiment=optimism&scene=curve&seed=4`);
  assert.equal(await linkOf(await reach(await visit(link, CLIPBOARD))), link);
});

test("a link in format 1 opens a sheet, and passes over pinned widgets", async () => {
  const page = await host(widget("optimism", { pinned: "" }) + widget("optimism"));
  await page.goto(`${page.url()}?overtune=optimism&overtune.seed=9`);
  const element = await reach(page, "done", 1);
  assert.deepEqual(
    [await element.getAttribute("layout"), await element.getAttribute("seed")],
    ["sheet", "9"],
  );
  assert.equal(await page.locator("[pinned]").getAttribute("seed"), null);
});

test("a link from a later format, or with a bad value, is explained", async () => {
  const page = await host(widget("optimism"));
  const address = page.url();
  for (const [link, message] of [
    ["v3~optimism~seed:1", /newer Overtune/],
    ["v2~optimism~seed:%25zz", /"seed" must be .*not "%zz"/],
    ["v2~optimism~onclick:1", /"onclick" is not a setting/],
  ]) {
    await page.goto(`${address}?overtune=${link}`);
    const element = await reach(page, "error");
    assert.match(await element.getByRole("alert").innerText(), message);
    assert.equal(await element.getAttribute("onclick"), null);
  }
});

test("without a clipboard the link is shown instead", async () => {
  const before = () => Object.defineProperty(navigator, "clipboard", { value: undefined });
  const page = await host(widget("optimism", SHEET), { before });
  await button(page, "Copy link").click();
  assert.equal(await page.locator("pre").innerText(), `${page.url()}?overtune=v2~optimism`);
});
