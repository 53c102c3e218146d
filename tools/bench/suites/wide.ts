// Every experiment, small and at ten times its usual size, by every route.

import type { Job } from "../page/widget.ts";
import { writeTables } from "../peers.ts";
import type { Stage } from "../stage.ts";
import { type Choose, judged, memory, ratio, table, time } from "../suite.ts";

type Settings = NonNullable<Job["settings"]>;

/** A small size, and ten times the usual one. The two slowest keep to one search or one dataset. */
const SIZES: Record<string, [Settings, Settings]> = {
  "cross-validation": [{ rows: 20 }, { rows: 800 }],
  "by-hand": [{ rivals: 3 }, { changes: 200 }],
  optimism: [{ repetitions: 200 }, { repetitions: 20_000 }],
  "grid-vs-random": [{ repetitions: 4 }, { repetitions: 400 }],
  "no-signal": [{ repetitions: 3 }, { repetitions: 300 }],
  overtuning: [{ repetitions: 20 }, { repetitions: 1000 }],
  "grid-search": [{ rows: 20 }, { rows: 1000 }],
  "nested-cv": [{ repetitions: 2 }, { repetitions: 200 }],
  cost: [{ "values-per-axis": 2 }, { "values-per-axis": 100 }],
  "log-scale": [{ rows: 150 }, { rows: 15_000 }],
  halving: [{ trees: 4 }, { searches: "random", trees: 400 }],
  bayesian: [{ repetitions: 4 }, { repetitions: 400 }],
  "nested-vs-holdout": [{ rows: 300 }, { rows: 12_000 }],
  leakage: [{ repetitions: 5 }, { repetitions: 500 }],
  workbench: [
    { learner: "svc", repeats: 1, strategy: "random", trials: 2 },
    { learner: "svc", repeats: 1, strategy: "random", trials: 200 },
  ],
  "workbench, permutations": [
    { learner: "logistic", permutations: 9 },
    { learner: "logistic", permutations: 990 },
  ],
};

/** The same for what reads a file, by its rows. */
const ROWS = [300, 3000];
const ON_A_TABLE: Record<string, Settings> = {
  "workbench, defaults": {},
  "workbench, hold-out": { estimate: "holdout" },
  "cross-validation, a table": {},
  "grid-search, a table": {},
  "nested-cv, a table": {},
};

const SCALING = 1.8;

interface Case {
  name: string;
  jobs: (Omit<Job, "experiment"> & { size: string })[];
}

function cases(folder: string): Case[] {
  const files = writeTables(
    folder,
    ROWS.map((rows) => ({ rows, columns: 14, classes: 3 })),
  );
  const sized = (settings: Settings) => ({
    settings,
    size: Object.entries(settings).slice(-1).flat().join(" "),
  });
  return [
    ...Object.entries(SIZES).map(([name, sizes]) => ({ name, jobs: sizes.map(sized) })),
    ...Object.entries(ON_A_TABLE).map(([name, settings]) => ({
      name,
      jobs: files.map((file, at) => ({ settings, file, size: `rows ${ROWS[at]}` })),
    })),
  ];
}

export async function wide(stage: Stage, choose: Choose): Promise<void> {
  const row = table(
    ...["experiment", "size", "expected", "`run`", "on threads", "widget", "on threads"],
    ...["all cores over one", "peak memory"],
  );
  for (const { name, jobs } of choose(cases(stage.folder))) {
    for (const [large, { size, ...given }] of jobs.entries()) {
      const job = { experiment: name.replace(/,.*/, ""), ...given };
      const plain = await stage.measure("run", job);
      const threads = await stage.measure("run", job, { path: "threads" });
      if (threads.path === "workers") throw new Error(`${name} did not run on threads.`);
      const widget = await stage.measure("widget", job);
      const threadedWidget = await stage.measure("widget", job, { path: "threads" });
      const alone = large && plain.path && (await stage.measure("run", job, { oneCore: true }));
      const scaling = alone ? alone.seconds / plain.seconds : undefined;
      row(
        large ? "" : name.replace(/^[^,]+/, "`$&`"),
        size,
        time(plain.expected),
        ...[plain, threads, widget, threadedWidget].map(({ seconds }) => time(seconds)),
        scaling ? judged(ratio(scaling), scaling >= SCALING) : "",
        memory(widget.bytes),
      );
    }
  }
}
