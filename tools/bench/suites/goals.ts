// Whole workloads against the native peers.

import type { Job } from "../page/widget.ts";
import { agreement, type Library, timePeers, writeTables } from "../peers.ts";
import type { Stage } from "../stage.ts";
import { type Choose, judged, median, memory, ratio, table, time } from "../suite.ts";

export interface Workload extends Job {
  name: string;
  /** How many times faster than each peer we mean to be. The first is checked against. */
  goals: [Library, number | undefined][];
  tolerance: number;
}

export const RBF_SHAPE = { rows: 3000, columns: 30, classes: 2 };
export const RBF_SEARCH = {
  learner: "svc",
  space: { C: [0.01, 0.1, 1, 10, 100], gamma: [0.001, 0.01, 0.1, 1] },
  folds: 3,
  "outer-folds": 3,
  repeats: 1,
};

export function workloads(file: string | undefined): Workload[] {
  const both = (scikit: number, intelex?: number): Workload["goals"] => [
    ["scikit-learn", scikit],
    ["intelex", intelex],
  ];
  const workload = (name: string, goals: Workload["goals"], rest: Partial<Workload> = {}) => ({
    ...{ name, experiment: name, goals, tolerance: 0 },
    ...rest,
  });
  return [
    workload("no-signal", [["scikit-learn", 60]], { tolerance: 5e-4 }),
    workload("workbench", both(16, 8), { settings: RBF_SEARCH, file, tolerance: 5e-4 }),
    workload("halving", both(25, 5), { settings: { searches: "random" } }),
    workload("nested-vs-holdout", both(40, 6)),
    workload("log-scale", both(8), { tolerance: 5e-4 }),
    workload(
      "optimism",
      [
        ["NumPy", 4],
        ["NumPy and joblib", 2],
      ],
      {
        settings: { "noise-model": "binomial", candidates: 1000 },
      },
    ),
  ];
}

/** A grid's values of `max_iter` share a fit, and a random search's candidates share none. */
function boostingWorkloads(file: string | undefined): Workload[] {
  const workload = (name: string, goal: number, search: Job["settings"]): Workload => ({
    ...{ name: `boosting, ${name}`, experiment: "workbench", file, tolerance: 0 },
    settings: { learner: "boosting", folds: 3, "outer-folds": 3, repeats: 1, ...search },
    goals: [
      ["scikit-learn", goal],
      ["LightGBM", goal],
    ],
  });
  const grid = {
    learning_rate: [0.03, 0.1, 0.3],
    max_leaf_nodes: [7, 31],
    max_iter: [50, 100, 200],
  };
  const ranges = {
    learning_rate: { loguniform: [0.03, 0.3] },
    max_leaf_nodes: { randint: [7, 32] },
    max_iter: { randint: [50, 201] },
  };
  return [
    workload("grid", 4, { space: grid }),
    workload("random", 2, { space: ranges, strategy: "random", trials: 10 }),
  ];
}

export async function goals(stage: Stage, choose: Choose): Promise<void> {
  const [file] = writeTables(stage.folder, [RBF_SHAPE]);
  const row = table(
    ...["workload", "peer", "times faster", "goal", "peer's time"],
    ...["plain workers", "threads", "peak memory", "numbers"],
  );
  for (const workload of choose([...workloads(file), ...boostingWorkloads(file)])) {
    const plain = await median(() => stage.measure("run", workload));
    const threads = await median(() => stage.measure("run", workload, { path: "threads" }));
    for (const [place, [library, goal]] of workload.goals.entries()) {
      for (const peer of timePeers(library, stage.folder, [workload])) {
        const lead = peer.seconds / plain.seconds;
        const ours = [time(plain.seconds), time(threads.seconds), memory(plain.bytes)];
        row(
          place === 0 ? `\`${workload.name}\`` : "",
          library,
          judged(ratio(lead), lead >= (goal ?? 1)),
          goal ? `${goal}×` : "",
          time(peer.seconds),
          ...(place === 0
            ? [...ours, agreement(plain.tables, peer, workload.tolerance)]
            : ["", "", "", ""]),
        );
      }
    }
  }
}
