// How smoothly every scene moves, and how soon the course shows its first chart.

import type { Smoothness } from "../page/transitions.ts";
import type { Stage } from "../stage.ts";
import { type Choose, judged, median, table, time } from "../suite.ts";

const THROTTLE = 4;
const GOALS = { plain: 60, throttled: 30, firstChart: 1.5 };
const NETWORK = { bitsPerSecond: 10e6, latency: 20 };

function cells({ rates, longestFrame }: Smoothness, goal: number): string[] {
  const lowest = Math.round(Math.min(...rates));
  return [rates.length > 0 ? judged(`${lowest}`, lowest >= goal) : "still", time(longestFrame)];
}

export async function scenes(stage: Stage, choose: Choose): Promise<void> {
  for (const { name } of choose([{ name: "first chart of the course" }])) {
    const { seconds } = await median(() => stage.openCourse(NETWORK, THROTTLE));
    const row = table("figure", "goal", `10 Mbit/s, throttled ${THROTTLE}×`);
    row(name, time(GOALS.firstChart), judged(time(seconds), seconds <= GOALS.firstChart));
  }

  const row = table(
    ...["experiment", "scene", "frames a second", "longest frame"],
    ...[`throttled ${THROTTLE}×`, "longest frame"],
  );
  const { experiments } = await stage.measure("withScenes", { experiment: "" });
  for (const { name } of choose(experiments)) {
    const plain = await stage.measure("transitions", { experiment: name });
    const slowed = await stage.measure("transitions", { experiment: name }, { throttle: THROTTLE });
    for (const [index, own] of plain.scenes.entries()) {
      row(
        index === 0 ? `\`${name}\`` : "",
        `\`${own.scene}\``,
        ...cells(own, GOALS.plain),
        ...cells(slowed.scenes[index] as Smoothness, GOALS.throttled),
      );
    }
  }
}
