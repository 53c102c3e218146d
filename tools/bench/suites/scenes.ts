// How soon each scene is complete, and how it answers each control that it shows.

import type { Response } from "../page/responses.ts";
import type { Stage } from "../stage.ts";
import { type Choose, judged, median, table, time } from "../suite.ts";

const THROTTLE = 4;
/** In seconds. A picture that is never left unchanged for longer than `wait` is filling in. */
const GOALS = { firstChart: 1.5, complete: 1, frame: 1 / 60, settled: 0.2, wait: 0.3 };
const NETWORK = { bitsPerSecond: 10e6, latency: 20 };

const CHECKS = {
  "the picture changes in the next frame": ({ nextFrame }: Response) => nextFrame !== "unchanged",
  "the page takes one frame's time": ({ pageSeconds }: Response) => pageSeconds <= GOALS.frame,
  "settled in 200 ms, or filling in": ({ seconds, partials, longestWait }: Response) =>
    seconds <= GOALS.settled || (partials > 0 && longestWait <= GOALS.wait),
};

function progress({ partials, longestWait, workerSeconds }: Response): string[] {
  const filling = partials > 0 ? [`${partials}`, time(longestWait)] : ["", ""];
  return [...filling, workerSeconds > 0 ? time(workerSeconds) : ""];
}

function moveCells(move: Response): string[] {
  const texts = [move.nextFrame, time(move.pageSeconds), time(move.seconds)];
  const cells = Object.values(CHECKS).map((check, at) => judged(texts[at] as string, check(move)));
  return [move.name, ...cells, ...progress(move)];
}

export async function scenes(stage: Stage, choose: Choose): Promise<void> {
  for (const { name } of choose([{ name: "first chart of the course" }])) {
    const { seconds } = await median(() => stage.openCourse(NETWORK, THROTTLE));
    const row = table("figure", "goal", `10 Mbit/s, throttled ${THROTTLE}×`);
    row(name, time(GOALS.firstChart), judged(time(seconds), seconds <= GOALS.firstChart));
  }

  const { experiments } = await stage.measure("withScenes", { experiment: "" });
  const all = experiments.flatMap(({ name: experiment, scenes }) =>
    scenes.map(({ name: scene, needsRun }) => ({
      name: `${experiment}/${scene}`,
      job: { experiment, settings: { scene }, needsRun },
    })),
  );
  const row = table(
    ...["scene", "change", "next frame", "page's time", "complete"],
    ...["partial pictures", "longest wait", "workers' time"],
  );
  const [complete, moved]: [boolean[], Response[]] = [[], []];
  for (const { name, job } of choose(all)) {
    const { opening, moves } = await stage.measure("responses", job);
    const isComplete = opening.seconds <= GOALS.complete;
    const cell = judged(time(opening.seconds), isComplete);
    row(`\`${name}\``, opening.name, "", "", cell, ...progress(opening));
    for (const move of moves) row("", ...moveCells(move));
    complete.push(isComplete);
    moved.push(...moves);
  }

  const total = table("goal", "met");
  const count = (goal: string, met: boolean[]): void =>
    total(goal, judged(`${met.filter(Boolean).length} of ${met.length}`, met.every(Boolean)));
  count("a scene is complete within a second", complete);
  for (const [goal, check] of Object.entries(CHECKS)) count(`a move: ${goal}`, moved.map(check));
}
