// A copy of dist/ on loopback servers, and a Chromium to visit it.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { launchChromium } from "../../tools/browser.ts";
import { local } from "../../tools/command.ts";
import { ISOLATION, serve } from "../../tools/serve.ts";

export const SCRIPT = '<script src="overtune.js"></script>';
/** A run of several seconds, to be interrupted. */
export const LONG = { rows: "600", repetitions: "200" };
export const REFERENCES = JSON.parse(readFileSync(local("tests/references.json"), "utf8"));

const root = mkdtempSync(join(tmpdir(), "overtune-"));
/** Not at the top of the site, since dist/ must work from any folder. */
export const folder = join(root, "some", "folder");
cpSync(local("dist"), folder, { recursive: true });

const servers = [];
export async function site(headers) {
  const { server, url } = await serve(root, 0, headers);
  servers.push(server);
  return `${url}some/folder/`;
}
export const plain = await site();
export const isolated = await site(ISOLATION);
export const disk = `${pathToFileURL(folder)}/`;
export const PATHS = { workers: plain, threads: isolated };

const browser = await launchChromium();

let pages = 0;
export function writePage(body) {
  const name = `page-${pages++}.html`;
  const head = '<meta charset="utf-8"><title>Host</title><link rel="icon" href="data:,">';
  writeFileSync(join(folder, name), `<!doctype html><html lang="en">${head}<body>${body}`);
  return name;
}

export function widget(experiment, settings = {}) {
  const attributes = Object.entries(settings).map(([name, value]) => ` ${name}='${value}'`);
  return `<overtune-widget experiment="${experiment}"${attributes.join("")}></overtune-widget>`;
}

/** Runs in the page, and keeps `workers`: those alive, how many began, and their memory. */
function spyOnWorkers() {
  const workers = { alive: new Set(), started: 0, bytes: new Map(), sent: [], failures: [] };
  Object.defineProperty(window, "workers", { value: workers });
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      workers.alive.add(this);
      workers.started++;
      this.addEventListener("message", ({ data }) => {
        if (data.bytes) workers.bytes.set(this, data.bytes);
        if (data.type === "failed") workers.failures.push(data.reason);
      });
    }
    postMessage(request, transfer) {
      workers.sent.push({ worker: this, type: request.type, hasFile: request.sheets?.length > 0 });
      super.postMessage(request, transfer);
    }
    terminate() {
      workers.alive.delete(this);
      workers.bytes.delete(this);
      super.terminate();
    }
  };
}

const errors = [];

/** An error that reaches the page fails the test. */
export async function visit(url, { before, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 900, height: 900 }, ...options });
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.requested = [];
  page.context().on("request", (request) => {
    if (!/^(blob|data):/.test(request.url())) page.requested.push(request.url());
  });
  await page.addInitScript(spyOnWorkers);
  if (before) await page.addInitScript(before);
  await page.goto(url);
  return page;
}

export function host(body, { at = plain, ...options } = {}) {
  return visit(at + writePage(SCRIPT + body), options);
}

/** Waits until the widget is in this state, and gives it. */
export async function reach(page, state = "done", index = 0) {
  const element = page.locator("overtune-widget").nth(index);
  const ends = [state, "error"].map((end) => `[data-state="${end}"]`).join();
  await element.and(page.locator(ends)).waitFor();
  const problem = (await element.locator(".message").allInnerTexts()).join();
  assert.equal(await element.getAttribute("data-state"), state, problem);
  return element;
}

/** The tables of a widget, once it is done. */
export async function tablesOf(page, index = 0) {
  return (await reach(page, "done", index)).evaluate((element) => element.result.tables);
}

export function run(page, experiment, settings = {}, csv = null) {
  const call = ([name, given, csv]) => Overtune.run(name, given, { csv });
  return page.evaluate(call, [experiment, settings, csv]);
}

export function button(scope, name) {
  return scope.getByRole("button", { name, exact: true });
}

export function near(actual, expected, tolerance, what = "") {
  const close = typeof actual === "number" && Math.abs(actual - expected) <= tolerance;
  assert.ok(close, `${what}: ${actual} is not within ${tolerance} of ${expected}`);
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    axe.run({ rules: { "target-size": { enabled: true } } }),
  );
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  assert.deepEqual(faults, []);
}

export async function registry() {
  const page = await host("");
  const all = await page.evaluate(() => Overtune.experiments());
  await page.close();
  return all;
}

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(errors.splice(0), []);
});

after(async () => {
  await browser.close();
  for (const server of servers) server.close().closeAllConnections();
  rmSync(root, { recursive: true });
});
