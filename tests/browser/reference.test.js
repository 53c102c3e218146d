// The built product against numbers from NumPy and scikit-learn, on both worker paths.

import assert from "node:assert/strict";
import { test } from "node:test";
import { host, isolated, near, plain, REFERENCES, registry, run } from "./harness.js";

/** The result, once it is known to be the same from plain workers and from threads. */
async function onBothPaths(experiment, settings) {
  const workers = await run(await host("", { at: plain }), experiment, settings);
  const threads = await run(await host("", { at: isolated }), experiment, settings);
  if (workers.path) assert.deepEqual([workers.path, threads.path], ["workers", "threads"]);
  assert.deepEqual({ ...threads, path: workers.path }, workers);
  return workers;
}

const all = await registry();

// tests/references.rs describes the fields.
for (const { experiment, settings, checks } of REFERENCES) {
  test(`${experiment} ${JSON.stringify(settings)} gives the reference tables`, async () => {
    const { tables } = await onBothPaths(experiment, settings);
    for (const { table, where = {}, decimals = Infinity, columns } of checks) {
      const rows = tables[table].filter((row) =>
        Object.entries(where).every(([column, values]) => values.includes(row[column])),
      );
      for (const [column, expected] of Object.entries(columns)) {
        assert.equal(rows.length, expected.length);
        for (const [index, row] of rows.entries()) {
          near(row[column], expected[index], 0.500001 * 10 ** -decimals, `${column}[${index}]`);
        }
      }
    }
  });
}

for (const { name } of all) {
  if (REFERENCES.some(({ experiment }) => experiment === name)) continue;
  test(`${name} gives the same on both paths`, async () => {
    const { tables, takeaway, python } = await onBothPaths(name);
    assert.ok(Object.keys(tables).length > 0 && takeaway && python);
  });
}
