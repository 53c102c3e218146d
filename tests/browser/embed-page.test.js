// embed.html: its address, its frame and its messages.

import assert from "node:assert/strict";
import { test } from "node:test";
import { plain, reach, visit, writePage } from "./harness.js";
import { sceneOf, settingsOf } from "./reader.js";

const EMBED = `${plain}embed.html?v=2&experiment=optimism`;

test("a parameter that is no setting is ignored with a notice, and never becomes an attribute", async () => {
  const page = await visit(`${EMBED}&seed=2&foo=1&style=color:red&onclick=1&utm_source=mail`);
  const element = await reach(page);
  assert.match(await page.locator("main > p").innerText(), /Ignored.*: foo, style, onclick\.$/);
  assert.deepEqual(await settingsOf(element), { seed: "2" });
  assert.deepEqual(
    [await element.getAttribute("style"), await element.getAttribute("onclick")],
    [null, null],
  );
});

test("an address with none of v, scene and layout opens on the scene that has its numbers", async () => {
  const page = await visit("about:blank");
  for (const [more, scene] of [
    ["", "curve"],
    ["&v=2", "opening"],
    ["&layout=slide", "opening"],
    ["&scene=search", "search"],
  ]) {
    await page.goto(`${plain}embed.html?experiment=optimism&candidates=1000${more}`);
    assert.equal(await sceneOf(page), scene, more);
  }
});

test("theme chooses the colours, and in a frame they are light unless it says otherwise", async () => {
  const page = await visit("about:blank", { colorScheme: "dark" });
  for (const [theme, dark] of [
    ["", 0],
    ["&theme=dark", 1],
    ["&theme=auto", 1],
  ]) {
    await page.goto(plain + writePage(`<iframe src="${EMBED}${theme}"></iframe>`));
    const element = await reach(page.frameLocator("iframe"));
    assert.equal(await element.locator(".root.dark").count(), dark, theme);
  }
});

test("it says so when overtune.js does not load", async () => {
  const page = await visit("about:blank");
  await page.route("**/overtune.js", (route) => route.fulfill({ status: 404 }));
  await page.goto(EMBED);
  assert.match(await page.getByRole("status").innerText(), /overtune\.js could not be loaded/);
});

test("embed.html shrinks its figures to a fixed box, and reports the height it would like", async () => {
  const page = await visit(
    plain +
      writePage(`
    <script>addEventListener("message", ({ data }) => { window.reported = data })</script>
    <iframe src="embed.html?experiment=optimism&hide=toolbar" width="800" height="600"></iframe>`),
  );
  await reach(page.frameLocator("iframe"));
  await page.waitForFunction(() => window.reported?.height > 600);
  const frame = page.frames()[1];
  await frame.waitForFunction(() => document.documentElement.scrollHeight <= innerHeight);

  const { type, height } = await page.evaluate("reported");
  assert.equal(type, "overtune-height");
  await page
    .locator("iframe")
    .evaluate((box, height) => box.setAttribute("height", height), height);
  await frame.waitForFunction(
    (height) => Math.abs(document.body.offsetHeight - height) <= 1,
    height,
  );
  assert.equal(await page.evaluate("reported.height"), height);
});
