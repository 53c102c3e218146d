import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { plain } from "../browser/harness.js";
import {
  assertOptimism,
  assertStopsWork,
  copySite,
  execute,
  open,
  PYTHON,
  photograph,
} from "./site.js";

const site = copySite("mkdocs", "overtune.js", "docs/overtune.js");
const home = `${plain}mkdocs/site/`;
// Navigation is instant only among the addresses in the sitemap.
const config = join(site, "mkdocs.yml");
writeFileSync(config, readFileSync(config, "utf8").replace("https://example.org/", home));
writeFileSync(join(site, "docs/reading.md"), "# Reading\n");
execute(site, PYTHON, "-m", "mkdocs", "build", "--strict");

test("instant navigation stops the work, and the widget is there again on return", async () => {
  const page = await open(home);
  const follow = (name) => page.locator(".md-nav--primary").getByRole("link", { name }).click();
  await assertOptimism(page);
  await photograph(page, "mkdocs");
  await page.evaluate("window.neverReloaded = true");

  await assertStopsWork(page, () => follow("Reading"));
  await page.goBack();
  await assertOptimism(page);
  assert.ok(await page.evaluate("window.neverReloaded"));
});

test("a reader who starts on another page gets the widget too", async () => {
  const page = await open(`${home}reading/`);
  await page.locator(".md-nav--primary").getByRole("link", { name: "Optimism" }).click();
  await assertOptimism(page);
});

test("the dark switch repaints the charts", async () => {
  const page = await open(home);
  const element = await assertOptimism(page);
  const canvas = await element.locator("canvas").first().elementHandle();
  const light = await canvas.evaluate((canvas) => canvas.toDataURL());
  await page.getByTitle("Switch to dark mode").click();
  await element.locator(".root.dark").waitFor();
  await page.waitForFunction(([canvas, old]) => canvas.toDataURL() !== old, [canvas, light]);
  await photograph(page, "mkdocs-dark");
});
