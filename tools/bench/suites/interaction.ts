// How quickly a widget answers, at full speed and as on a slow phone.

import type { Probes } from "../page/probes.ts";
import type { Job } from "../page/widget.ts";
import { writeTables } from "../peers.ts";
import type { Stage } from "../stage.ts";
import { type Choose, judged, median, table, time } from "../suite.ts";
import { RBF_SEARCH, RBF_SHAPE } from "./goals.ts";

type TimedProbe = Exclude<keyof Probes, "withScenes" | "responses" | "transitions">;

interface Figure {
  name: string;
  probe: TimedProbe;
  job: Job;
  milliseconds: number;
}

const THROTTLE = 4;

const WIDE_RANGES = { C: { loguniform: [0.01, 100] }, gamma: { loguniform: [0.001, 1] } };
/** On the penguins. Fits so quick leave the page's thread the most to do. */
const LARGE_SEARCHES = {
  "30,000 fits": { learner: "svc", space: WIDE_RANGES, strategy: "random", trials: 1000 },
  "200 Bayesian trials": { learner: "svc", space: WIDE_RANGES, strategy: "bayesian", trials: 200 },
  Hyperband: { learner: "tree", strategy: "hyperband", "outer-folds": 20 },
};
/** Its last proposal follows 50 observations in four dimensions. */
const BAYESIAN_SEARCH = {
  learner: "svc",
  space: {
    ...WIDE_RANGES,
    coef0: { uniform: [0, 1] },
    degree: { randint: [1, 4] },
    kernel: ["poly"],
  },
  strategy: "bayesian",
  trials: 54,
  estimate: "holdout",
};

function figures(file: string | undefined, lessons: string[]): Figure[] {
  const kind =
    (probe: TimedProbe, milliseconds: number) =>
    (name: string, job: Job): Figure => ({ name, probe, job, milliseconds });
  const each = (what: string, experiments: string[], figure: ReturnType<typeof kind>): Figure[] =>
    experiments.map((experiment) => figure(`${what}: \`${experiment}\``, { experiment }));
  const workbench = (settings: Job["settings"]): Job => ({
    experiment: "workbench",
    settings: { repeats: 1, ...settings },
  });
  const longestTask = kind("longestTask", 50);
  return [
    ...["candidates", "noise"].map((slider) =>
      kind("drag", 16)(`repaint: \`optimism\`, \`${slider}\``, { experiment: "optimism", slider }),
    ),
    ...each("first chart", ["optimism"], kind("firstChart", 300)),
    kind("stop", 200)("Stop: `workbench`", { ...workbench(RBF_SEARCH), file }),
    kind("proposal", 30)("Bayesian step, 50 observations", workbench(BAYESIAN_SEARCH)),
    ...each("longest task", lessons, longestTask),
    ...Object.entries(LARGE_SEARCHES).map(([name, settings]) =>
      longestTask(`longest task: \`workbench\`, ${name}`, workbench(settings)),
    ),
  ];
}

export async function interaction(stage: Stage, choose: Choose): Promise<void> {
  const [file] = writeTables(stage.folder, [RBF_SHAPE]);
  const { experiments } = await stage.measure("withScenes", { experiment: "" });
  const lessons = experiments.map(({ name }) => name).filter((name) => name !== "workbench");
  const row = table("figure", "goal", "time", `throttled ${THROTTLE}×`);
  for (const { name, probe, job, milliseconds } of choose(figures(file, lessons))) {
    const measure = (throttle?: number) => stage.measure(probe, job, { throttle });
    // These two are already the extremes of many events.
    const once = probe === "longestTask" || probe === "drag";
    const { seconds } = await (once ? measure() : median(measure));
    const slowed = (await measure(THROTTLE)).seconds;
    const text = (seconds: number): string => (seconds > 0 ? time(seconds) : "under 50 ms");
    row(
      name,
      `${milliseconds} ms`,
      judged(text(seconds), 1000 * seconds <= milliseconds),
      text(slowed),
    );
  }
}
