// How smoothly every scene moves.

import type { Smoothness } from "../page/transitions.ts";
import type { Stage } from "../stage.ts";
import { type Choose, judged, table, time } from "../suite.ts";

const THROTTLE = 4;
const GOALS = { plain: 60, throttled: 30 };

function cells({ rates, longestFrame }: Smoothness, goal: number): string[] {
  const lowest = Math.round(Math.min(...rates));
  return [rates.length > 0 ? judged(`${lowest}`, lowest >= goal) : "still", time(longestFrame)];
}

export async function transitions(stage: Stage, choose: Choose): Promise<void> {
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
