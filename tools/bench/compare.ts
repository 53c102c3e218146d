// This build beside another, on plain workers: `npm run bench -- --against OTHER/dist`.

import { isDeepStrictEqual } from "node:util";
import type { Job } from "./page/widget.ts";
import { writeTables } from "./peers.ts";
import type { Conditions, Measured, Stage } from "./stage.ts";
import { type Choose, judged, table, time } from "./suite.ts";
import { RBF_SHAPE, workloads } from "./suites/goals.ts";
import { learnerCases } from "./suites/learners.ts";

interface Case extends Job, Conditions {
  name: string;
}

const TRIES = 3;
/** The best of three tries of one build varies by about this much on an idle machine. */
const NOISE = 1.05;
const LEARNER_CASES = [
  ...["svc: 20 classes", "logistic: tall", "ridge: wide"],
  ...["knn: tall", "tree: regression", "forest: tied"],
];

function cases(stages: Stage[]): Case[] {
  const learners = learnerCases().filter(({ name }) => LEARNER_CASES.includes(name));
  const shapes = [RBF_SHAPE, ...learners.map(({ shape }) => shape)];
  const [[rbfFile, ...files] = []] = stages.map(({ folder }) => writeTables(folder, shapes));
  return [
    ...workloads(rbfFile),
    ...["grid-search", "bayesian", "leakage"].map((name) => ({ name, experiment: name })),
    { name: "optimism, large", experiment: "optimism", settings: { candidates: 30_000 } },
    {
      name: "grid-vs-random, large",
      experiment: "grid-vs-random",
      settings: { "values-per-axis": 7, repetitions: 1000 },
    },
    ...learners.map((one, at) => ({ ...one, experiment: "workbench", file: files[at] })),
    { name: "no-signal, on threads", experiment: "no-signal", path: "threads" },
  ];
}

/** Other work on the machine only ever adds time, so the best try counts. */
function best(tries: Measured<"run">[], clock: "seconds" | "cpuSeconds"): number {
  return Math.min(...tries.map((one) => one[clock]));
}

export async function compare(ours: Stage, theirs: Stage, choose: Choose): Promise<void> {
  const row = table("case", "this build", "the other", "ratio", "CPU ratio", "tables");
  const ratios: number[] = [];
  for (const one of choose(cases([ours, theirs]))) {
    const [ourTries, theirTries]: [Measured<"run">[], Measured<"run">[]] = [[], []];
    for (let count = 0; count < TRIES; count++) {
      ourTries.push(await ours.measure("run", one, one));
      theirTries.push(await theirs.measure("run", one, one));
    }
    const [own, other] = [best(ourTries, "seconds"), best(theirTries, "seconds")];
    const ratio = own / other;
    row(
      one.name,
      time(own),
      time(other),
      judged(ratio.toFixed(2), ratio <= NOISE),
      (best(ourTries, "cpuSeconds") / best(theirTries, "cpuSeconds")).toFixed(2),
      isDeepStrictEqual(ourTries[0]?.tables, theirTries[0]?.tables) ? "equal" : "differ",
    );
    ratios.push(ratio);
  }
  const mean = ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);
  console.log(`\nThis build takes ${mean.toFixed(2)} times as long (geometric mean).`);
  if (mean > NOISE) process.exitCode = 1;
}
