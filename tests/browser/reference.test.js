// The built product against numbers from NumPy and scikit-learn, on both worker paths.

import assert from "node:assert/strict";
import { test } from "node:test";
import { host, isolated, near, plain, registry, run } from "./harness.js";

/** Half a unit in the fourth decimal, which is how the references were printed. */
const PRINTED = 0.5001e-4;
const ROUND_SIZES = [1, 2, 5, 10, 50, 200, 1000];

/** Each is an experiment, its settings, and columns of its summary unless `table` says otherwise. */
const REFERENCES = [
  {
    experiment: "optimism",
    settings: { candidates: 1000, noise: 1 },
    table: "curve",
    only: (row) => [10, 100, 1000].includes(row.candidates),
    columns: { exact: [1.538753, 2.507594, 3.241436], optimism: [1.529369, 2.501149, 3.238571] },
    tolerance: 0.5001e-6,
  },
  {
    experiment: "optimism",
    settings: { candidates: 1000, "noise-model": "binomial" },
    table: "curve",
    only: (row) => ROUND_SIZES.includes(row.candidates),
    columns: {
      reported: [0.7002, 0.7115, 0.7237, 0.7317, 0.7461, 0.7556, 0.7651],
      exact: [0, 0.011558, 0.023717, 0.03129, 0.045477, 0.055303, 0.065013],
    },
  },
  {
    experiment: "grid-vs-random",
    columns: { budget: [243], grid: [0.234], random: [1.0683], "random-wins": [1] },
  },
  {
    experiment: "grid-vs-random",
    settings: { "values-per-axis": 4 },
    columns: { budget: [1024], grid: [0.9642], random: [1.123], "random-wins": [1] },
  },
  {
    experiment: "no-signal",
    columns: {
      rows: [60, 120, 300],
      selected: [0.5733, 0.5572, 0.5474],
      nested: [0.48, 0.5039, 0.5064],
      "nested-se": [0.0123, 0.0091, 0.0074],
      test: [0.4973, 0.5002, 0.4994],
      majority: [0.5389, 0.5289, 0.5267],
      fits: [9120, 9120, 9120],
    },
    // Two SVM solvers stop at slightly different points.
    tolerance: 0.0005,
  },
  {
    experiment: "log-scale",
    columns: { "best-c": [54.8814, 0.02], cv: [0.908, 0.9113], "below-one": [0, 18] },
  },
  {
    experiment: "halving",
    only: (row) => row.search !== "hyperband",
    columns: {
      cv: [0.8375, 0.6821, 0.8346],
      test: [0.86, 0.7375, 0.86],
      fits: [82, 121, 121],
      "training-rows": [132000, 4992, 21354],
    },
  },
  {
    experiment: "nested-vs-holdout",
    columns: {
      nested: [0.8833, 0.93, 0.9474],
      holdout: [0.8533, 0.9133, 0.9392],
      "nested-fits": [148, 148, 148],
      "holdout-fits": [37, 37, 37],
    },
  },
  ...[
    ["selection", 0.9836, 0.496, PRINTED],
    ["groups", 0.9981, 0.4989, PRINTED],
    ["time", 1.3, 4.51, 100 * PRINTED],
    ["rare-class", 0.733, 0.618, 10 * PRINTED],
  ].map(([pitfall, wrong, right, tolerance]) => ({
    experiment: "leakage",
    settings: { pitfall },
    columns: { wrong: [wrong], right: [right] },
    tolerance,
  })),
];

/** The result, once it is known to be the same from plain workers and from threads. */
async function onBothPaths(experiment, settings) {
  const workers = await run(await host("", { at: plain }), experiment, settings);
  const threads = await run(await host("", { at: isolated }), experiment, settings);
  if (workers.path) assert.deepEqual([workers.path, threads.path], ["workers", "threads"]);
  assert.deepEqual({ ...threads, path: workers.path }, workers);
  return workers;
}

const all = await registry();

for (const reference of REFERENCES) {
  const { experiment, settings, table = "summary", only = () => true, columns } = reference;
  test(`${experiment} ${JSON.stringify(settings ?? {})} gives the reference table`, async () => {
    const rows = (await onBothPaths(experiment, settings)).tables[table].filter(only);
    for (const [column, expected] of Object.entries(columns)) {
      assert.equal(rows.length, expected.length);
      for (const [index, row] of rows.entries()) {
        near(row[column], expected[index], reference.tolerance ?? PRINTED, `${column}[${index}]`);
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
