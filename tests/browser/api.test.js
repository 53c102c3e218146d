// Overtune.run, and the pool beneath it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { folder, host, isolated, LONG, PATHS, plain, run } from "./harness.js";

const SMALL = { rows: "60", repetitions: 4 };
const MEDIUM = { rows: "200", repetitions: 30 };

const script = readFileSync(join(folder, "overtune.js"), "utf8");
const size = gzipSync(script).length;

test("overtune.js can be inlined in a page", () => {
  assert.doesNotMatch(script, /<\/script|import\.meta/i);
});

test("overtune.js is at most 900 KB gzipped", { todo: "see Size in docs/speed.md" }, () => {
  assert.ok(size <= 900_000, `${size} bytes`);
});

test("overtune.js does not grow past 1,150 KB gzipped", () => {
  assert.ok(size <= 1_150_000, `${size} bytes`);
});

test("values may be text or their own types, and null is the default", async () => {
  const page = await host("");
  const typed = await run(page, "no-signal", { rows: [40, 60], repetitions: 1, seed: null });
  assert.deepEqual(await run(page, "no-signal", { rows: "40, 60", repetitions: "1" }), typed);
  assert.equal(typed.settings.rows, "40,60");
  assert.equal(typed.tables.summary[0]["nested-se"], null);
  assert.match(typed.python, /import numpy/);
});

test("bad input rejects with an Error that names it", async () => {
  const page = await host("");
  const messages = await page.evaluate(() => {
    const calls = [
      ["optimist"],
      ["optimism", { candidats: 5 }],
      ["optimism", { candidates: 0 }],
      ["optimism", { noise: Number.NaN }],
      ["optimism", "noise=1"],
      ["optimism", {}, { csv: "a,b" }],
      ["optimism", {}, { csv: 7 }],
    ];
    const refusal = (error) => error instanceof Error && error.message;
    return Promise.all(calls.map((call) => Overtune.run(...call).catch(refusal)));
  });
  const expected = [
    /"experiment" must be .*optimism.*not "optimist"/,
    /"candidats" is not a setting/,
    /"candidates" must be a whole number from 1 to 100,000, not "0"/,
    /"noise" must be .*not "NaN"/,
    /must be an object/,
    /"csv" .* reads no file/,
    /"csv" must be text, bytes or a Blob/,
  ];
  for (const [index, pattern] of expected.entries()) assert.match(messages[index], pattern);
});

for (const [path, at] of Object.entries(PATHS)) {
  test(`${path}: progress rises to 1, and every worker's cache is freed`, async () => {
    const page = await host("", { at });
    const { seen, opened, closed } = await page.evaluate(async (settings) => {
      const seen = [];
      await Overtune.run("no-signal", settings, { onProgress: (share) => seen.push(share) });
      const count = (type) => workers.sent.filter((request) => request.type === type).length;
      return { seen, opened: count("open"), closed: count("close") };
    }, MEDIUM);
    assert.ok(seen.length > 2 && seen.every((share, at) => at === 0 || share > seen[at - 1]));
    assert.equal(seen.at(-1), 1);
    assert.ok(opened > 0 && opened === closed);
  });

  test(`${path}: a signal stops a run, and the next is unharmed`, async () => {
    const page = await host("", { at });
    const expected = await run(page, "no-signal", SMALL);
    const { name, sentLater } = await page.evaluate(async (settings) => {
      const control = new AbortController();
      const onProgress = (share) => share > 0 && control.abort();
      const options = { signal: control.signal, onProgress };
      const error = await Overtune.run("no-signal", settings, options).catch((error) => error);
      const sent = workers.sent.length;
      await new Promise((resolve) => setTimeout(resolve, 400));
      return { name: error.name, sentLater: workers.sent.length - sent };
    }, LONG);
    assert.deepEqual([name, sentLater], ["AbortError", 0]);
    assert.deepEqual(await run(page, "no-signal", SMALL), expected);
  });

  test(`${path}: a short run does not wait for a long one`, async () => {
    const page = await host("", { at });
    const first = await page.evaluate((settings) => {
      const long = Overtune.run("no-signal", settings).then(() => "long");
      return Promise.race([long, Overtune.run("grid-vs-random").then(() => "short")]);
    }, LONG);
    assert.equal(first, "short");
  });

  test(`${path}: a killed worker is replaced, and the result is the same`, async () => {
    const page = await host("", { at });
    const expected = await run(page, "no-signal", MEDIUM);
    const { tables, replaced } = await page.evaluate(async (settings) => {
      const before = workers.started;
      let victim;
      const onProgress = (share) => {
        if (share < 0.2 || victim) return;
        [victim] = workers.alive;
        victim.terminate();
      };
      const { tables } = await Overtune.run("no-signal", settings, { onProgress });
      return { tables, replaced: workers.started > before };
    }, MEDIUM);
    assert.ok(replaced);
    assert.deepEqual(tables, expected.tables);
  });
}

test("many cores share a job whose tasks are large within the memory budget", async () => {
  const before = () => Object.defineProperty(navigator, "hardwareConcurrency", { value: 16 });
  const page = await host("", { before });
  const peak = await page.evaluate(async () => {
    let peak = 0;
    const onProgress = () => {
      peak = Math.max(
        peak,
        [...workers.bytes.values()].reduce((sum, bytes) => sum + bytes, 0),
      );
    };
    const settings = { rows: 3000, repetitions: 6, "grid-size": 1 };
    await Overtune.run("no-signal", settings, { onProgress });
    return peak;
  });
  assert.ok(peak > 100e6 && peak < 900e6, `${peak} bytes`);
});

test("many threads share one copy of a table that would be too large for as many workers", async () => {
  const before = () => Object.defineProperty(navigator, "hardwareConcurrency", { value: 16 });
  const page = await host("", { before, at: isolated });
  const { path, copies, bytes } = await page.evaluate(async () => {
    const row = (_, at) =>
      Array.from({ length: 41 }, (_, column) => ((at * (column + 3)) % 997) / 8);
    const header = Array.from({ length: 41 }, (_, column) => `x${column}`);
    const csv = [header, ...Array.from({ length: 50_000 }, row)].join("\n");
    const settings = { target: "x40", learner: "ridge", folds: 2, "outer-folds": 2 };
    let bytes = 0;
    const onProgress = () => {
      bytes = Math.max(bytes, ...workers.bytes.values());
    };
    const { path } = await Overtune.run("workbench", settings, { csv, onProgress });
    return { path, bytes, copies: workers.sent.filter(({ hasFile }) => hasFile).length };
  });
  assert.deepEqual([path, copies], ["threads", 1]);
  assert.ok(bytes < 600e6, `${bytes} bytes`);
});

test("only an isolated page asks for the threaded build", async () => {
  const files = readdirSync(folder).filter((name) => name.startsWith("overtune-threads"));
  assert.equal(files.length, 2);
  for (const [at, expected] of [
    [plain, []],
    [isolated, files.map((name) => isolated + name).sort()],
  ]) {
    const page = await host("", { at });
    await run(page, "no-signal", SMALL);
    assert.deepEqual(page.requested.slice(2).sort(), expected);
  }
});

test("an isolated page uses plain workers if the threaded build is absent or another's", async () => {
  const file = join(folder, "overtune-threads.js");
  const original = readFileSync(file, "utf8");
  const absent = await host("", { at: isolated });
  await absent.route("**/overtune-threads.js", (route) => route.fulfill({ status: 404 }));
  assert.equal((await run(absent, "no-signal", SMALL)).path, "workers");

  writeFileSync(file, original.replace(/self\.name!=="/, "$&old"));
  const outdated = await run(await host("", { at: isolated }), "no-signal", SMALL);
  writeFileSync(file, original);
  assert.equal(outdated.path, "workers");
});
