// The frame rate while a scene's marks move.

import { type Attributes, frame, isMoving, set, show } from "../../gallery/page/viewer.ts";
import { type Job, loadCore, Widget } from "./widget.ts";

/** Milliseconds for which a transition is watched. */
const WATCHED = 450;

export interface Smoothness {
  scene: string;
  /** Frames a second in each transition that moved something. */
  rates: number[];
  /** In seconds, the frame that lays the new step out included. */
  longestFrame: number;
}

/** The times of the frames from just before the change. The second is the transition's first. */
async function watch(to: Attributes): Promise<number[]> {
  const times = [await frame()];
  set(to);
  await Promise.resolve();
  do times.push(await frame());
  while (isMoving() && performance.now() - (times[1] as number) < WATCHED);
  return times;
}

/** Into each scene, and into its middle and last steps, with all of their outcomes at hand. */
export async function transitions(job: Job): Promise<{ scenes: Smoothness[] }> {
  await loadCore();
  const all = await window.Overtune.experiments();
  const names = all.find(({ name }) => name === job.experiment)?.scenes.map(({ name }) => name);
  const shown = new Widget(job);
  await shown.finish();
  const lastSteps = new Map<string, number>();
  for (const scene of names ?? []) lastSteps.set(scene, await show({ scene, step: 10_000 }));

  const scenes: Smoothness[] = [];
  for (const [scene, last] of lastSteps) {
    const watched: number[][] = [];
    for (const step of new Set([0, Math.ceil(last / 2), last])) {
      if (step > 0) await show({ step: step - 1 });
      watched.push(await watch({ scene, step }));
      await shown.finish();
    }
    const gaps = watched.flatMap((times) =>
      times.slice(1).map((time, at) => time - (times[at] ?? 0)),
    );
    const rates = watched
      .filter((times) => times.length > 2)
      .map((times) => (1000 * (times.length - 2)) / ((times.at(-1) ?? 0) - (times[1] ?? 0)));
    scenes.push({ scene, rates, longestFrame: Math.max(...gaps) / 1000 });
  }
  return { scenes };
}
