// Builds a copy of one of the sites, and visits it with the network shut off.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { afterEach } from "node:test";
import { local } from "../../tools/command.ts";
import { folder, near, REFERENCES, reach, tablesOf, visit } from "../browser/harness.js";

export const PYTHON = process.env.PYTHON;
export const NPM_TOOLS = local(".tools/hosts/node_modules");
export const REQUIRE_JS = join(NPM_TOOLS, "requirejs/require.js");

/** Copies a site's sources to where they are served, with one file of dist/ at this path. */
export function copySite(name, file, path = file) {
  const copy = join(folder, name);
  cpSync(local("tests/hosts/sites", name), copy, { recursive: true });
  if (file) cpSync(local("dist", file), join(copy, path));
  return copy;
}

/** Runs a command in a folder, and gives what it prints. */
export function execute(cwd, program, ...args) {
  const options = { cwd, encoding: "utf8", maxBuffer: Infinity };
  const { status, stdout, stderr, error } = spawnSync(program, args, options);
  assert.equal(status, 0, `${program} ${args.join(" ")}\n${error ?? ""}${stdout}${stderr}`);
  return stdout;
}

const complaints = [];
afterEach(() => assert.deepEqual(complaints.splice(0), []));

const isRemote = (url) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(url);

/** An error in the console fails the test. What a host wants from a CDN is refused, bar require.js. */
export async function open(url, options = {}) {
  const page = await visit("about:blank", { viewport: { width: 1280, height: 900 }, ...options });
  page.on("console", (message) => {
    const { url } = message.location();
    if (isRemote(url) && message.text().includes("ERR_BLOCKED_BY_CLIENT")) return;
    const isComplaint = message.type() === "error" || message.text().startsWith("Overtune");
    if (isComplaint && !url.endsWith("/favicon.ico")) complaints.push(`${message.text()} ${url}`);
  });
  await page.route(isRemote, (route) => {
    const isRequire = /\/require(\.min)?\.js$/.test(route.request().url());
    return isRequire ? route.fulfill({ path: REQUIRE_JS }) : route.abort("blockedbyclient");
  });
  await page.goto(url);
  return page;
}

/** NumPy's optimism for so many candidates, with every other setting at its default. */
function referenceOptimism(candidates) {
  const [{ where, columns }] = REFERENCES.find((one) => one.experiment === "optimism").checks;
  return columns.optimism[where.candidates.indexOf(candidates)];
}

/** Every site shows `optimism`. This checks its table, its slider and its chart. */
export async function assertOptimism(page, candidates = 1000) {
  await page.locator(`overtune-widget[candidates="${candidates}"]`).scrollIntoViewIfNeeded();
  const expected = referenceOptimism(candidates);
  near((await tablesOf(page)).curve.at(-1).optimism, expected, 1e-8, "optimism");

  const widget = await reach(page);
  const reading = await widget.getByRole("slider").first().getAttribute("aria-valuetext");
  assert.equal(reading, candidates.toLocaleString("en"));
  await assertSharp(widget.locator("canvas").first());
  return widget;
}

/** The canvas comes to have one pixel for each of the screen's, and there is ink on it. */
export async function assertSharp(locator) {
  const isSharp = (canvas) => {
    const wanted = canvas.getBoundingClientRect().width * devicePixelRatio;
    if (wanted < 200 || Math.abs(canvas.width - wanted) > 1) return false;
    if (getComputedStyle(canvas).height !== `${canvas.clientHeight}px`) return false;
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size > 20;
  };
  await locator.page().waitForFunction(isSharp, await locator.elementHandle());
}

/** Sets a long run going, then does something that should end it. */
export async function assertStopsWork(page, leave) {
  await page.locator("overtune-widget").evaluate((widget) => {
    widget.removeAttribute("hide");
    widget.setAttribute("layout", "sheet");
    widget.setAttribute("experiment", "no-signal");
    widget.settings = { rows: 600, repetitions: 200 };
  });
  await page.locator("overtune-widget [role=progressbar]:not([aria-valuenow='0'])").waitFor();
  await leave();
  await page.locator("overtune-widget").waitFor({ state: "detached" });
  const batches = () =>
    page.evaluate(() => workers.sent.filter((one) => one.type === "batch").length);
  const sent = await batches();
  await page.waitForTimeout(1000);
  assert.equal(await batches(), sent);
}

/** Set SCREENSHOTS to a folder to look at the hosts. */
export async function photograph(page, name) {
  const { SCREENSHOTS } = process.env;
  if (SCREENSHOTS)
    await page.screenshot({ path: join(SCREENSHOTS, `${name}.png`), fullPage: true });
}
