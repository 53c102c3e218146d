// Every learner and strategy through the workbench, against scikit-learn, on awkward shapes.

import type { Job } from "../page/widget.ts";
import { agreement, type Shape, timePeers, writeTables } from "../peers.ts";
import type { Stage } from "../stage.ts";
import { type Choose, judged, memory, ratio, table, time } from "../suite.ts";

export interface Case {
  name: string;
  shape: Shape;
  settings: NonNullable<Job["settings"]>;
  /** For the scores; scikit-learn is not run if there is none. */
  tolerance?: number;
}

const SHAPES = {
  wide: { rows: 300, columns: 2000, classes: 2 },
  tall: { rows: 40_000, columns: 8, classes: 2 },
  "20 classes": { rows: 2000, columns: 40, classes: 20 },
  "wide, 20 classes": { rows: 400, columns: 1000, classes: 20 },
  tied: { rows: 4000, columns: 20, classes: 3, levels: 3 },
  regression: { rows: 3000, columns: 20 },
  "square regression": { rows: 2000, columns: 1000 },
};
type Kind = keyof typeof SHAPES;
const USUAL: Kind[] = ["wide", "tall", "20 classes", "tied"];

/** Short grids, since the more candidates there are, the more work we share between them. */
const LEARNERS: Record<string, { space: object; tolerance: number; kinds: Kind[] }> = {
  svc: { space: { C: [0.3, 3] }, tolerance: 0.005, kinds: USUAL },
  logistic: { space: { C: [0.01, 1] }, tolerance: 0.005, kinds: [...USUAL, "wide, 20 classes"] },
  ridge: { space: { alpha: [1, 100] }, tolerance: 0, kinds: [...USUAL, "square regression"] },
  knn: { space: { n_neighbors: [5, 25] }, tolerance: 0, kinds: [...USUAL, "regression"] },
  tree: { space: { max_features: ["sqrt", 0.5] }, tolerance: 0, kinds: [...USUAL, "regression"] },
  forest: {
    space: { n_estimators: [20], min_samples_leaf: [1, 10] },
    tolerance: 0,
    kinds: [...USUAL, "regression"],
  },
  boosting: {
    space: { max_iter: [20], max_leaf_nodes: [7, 31] },
    tolerance: 0,
    kinds: [...USUAL, "regression"],
  },
};

/** How many times faster than scikit-learn every case is meant to be. */
const GOAL = 2;
const FOLDS = { folds: 3, "outer-folds": 3, repeats: 1 };
const KERNEL_ROWS = 8000;

export function learnerCases(): Case[] {
  return Object.entries(LEARNERS).flatMap(([learner, { space, tolerance, kinds }]) =>
    kinds.map((kind) => ({
      name: `${learner}: ${kind}`,
      shape: {
        ...SHAPES[kind],
        ...(learner === "svc" && kind === "tall" && { rows: KERNEL_ROWS }),
      },
      settings: { learner, space, ...FOLDS },
      // Among equally near neighbours, each library takes its own pick.
      tolerance: learner === "knn" && kind === "tied" ? 0.01 : tolerance,
    })),
  );
}

function strategyCases(): Case[] {
  const grid = { C: [0.01, 0.1, 1, 10, 100], gamma: [0.001, 0.01, 0.1, 1] };
  const ranges = { C: { loguniform: [0.01, 100] }, gamma: { loguniform: [0.001, 1] } };
  const shared = ["grid", "random", "halving"];
  return [...shared, "refine", "sobol", "hyperband", "bayesian"].map((strategy) => ({
    name: `svc: ${strategy} search`,
    shape: { rows: 1200, columns: 12, classes: 2 },
    settings: {
      ...{ learner: "svc", strategy, trials: 27, ...FOLDS },
      space: ["grid", "refine"].includes(strategy) ? grid : ranges,
    },
    tolerance: shared.includes(strategy) ? 0.005 : undefined,
  }));
}

export async function learners(stage: Stage, choose: Choose): Promise<void> {
  const chosen = choose([...learnerCases(), ...strategyCases()]);
  const files = writeTables(
    stage.folder,
    chosen.map(({ shape }) => shape),
  );
  const jobs = chosen.map((one, at) => ({ ...one, experiment: "workbench", file: files[at] }));
  const compared = jobs.filter(({ tolerance }) => tolerance !== undefined);
  const peers = timePeers("scikit-learn", stage.folder, compared);
  const row = table(
    ...["case", "rows × columns", "times faster", "scikit-learn"],
    ...["plain workers", "peak memory", "numbers"],
  );
  for (const job of jobs) {
    const ours = await stage.measure("run", job);
    const peer = peers[compared.indexOf(job)];
    const lead = peer && peer.seconds / ours.seconds;
    row(
      job.name,
      [job.shape.rows, job.shape.columns].map((size) => size.toLocaleString("en")).join(" × "),
      lead ? judged(ratio(lead), lead >= GOAL) : "",
      peer ? time(peer.seconds) : "",
      time(ours.seconds),
      memory(ours.bytes),
      peer ? agreement(ours.tables, peer, job.tolerance ?? 0) : "",
    );
  }
}
