// The measurements. Each runs once, in a page of its own, and gives its time in seconds.

import type { About } from "../../../www/core.ts";
import type { Results } from "../../../www/results.ts";
import { responses } from "./responses.ts";
import { frame, seen, workersAreBusy } from "./spies.ts";
import { transitions } from "./transitions.ts";
import { type Job, loadCore, loadScript, Widget } from "./widget.ts";

interface Timed {
  seconds: number;
}

const MOVES = 120;

function since(began: number): Timed {
  return { seconds: (performance.now() - began) / 1000 };
}

/** `expected` is the longest that the run said it would take, before a tenth of it was done. */
async function run(
  job: Job,
): Promise<Timed & Pick<Results, "tables" | "path" | "python"> & { expected: number }> {
  const csv = job.file ? await (await fetch(job.file)).blob() : undefined;
  await loadCore();
  const began = performance.now();
  let expected = 0;
  const onProgress = (share: number, left = 0): void => {
    if (share < 0.1) expected = Math.max(expected, left);
  };
  const { tables, path, python } = await window.Overtune.run(job.experiment, job.settings, {
    csv,
    onProgress,
  });
  return { ...since(began), tables, path, python, expected };
}

async function widget(job: Job): Promise<Timed> {
  await loadCore();
  const began = performance.now();
  await new Widget(job).finish();
  return since(began);
}

/** Until the workbench has read its table and offers to run. */
async function described(job: Job): Promise<Timed> {
  await loadCore();
  const began = performance.now();
  const shown = new Widget(job);
  await shown.until(() => shown.state === "held");
  return since(began);
}

/** From the widget's creation to its result; zero if no task took 50 ms. */
async function longestTask(job: Job): Promise<Timed> {
  await loadCore();
  await frame();
  await frame();
  seen.longestTask = 0;
  await new Widget(job).finish();
  await frame();
  return { seconds: seen.longestTask };
}

async function firstChart(job: Job): Promise<Timed> {
  const shown = new Widget(job);
  const began = await loadScript();
  await shown.until(() => seen.drawn > 0);
  return since(began);
}

/** The 95th percentile of the page's work on one move: the event, and the frame that follows. */
async function drag(job: Job): Promise<Timed> {
  await loadCore();
  const shown = new Widget(job);
  await shown.finish();
  const slider = shown.find<HTMLInputElement>(
    `.control:has(#scene-${job.slider}-help) [type=range]`,
  );
  if (!slider) throw new Error(`"${job.slider}" has no slider.`);
  const [low, high] = [Number(slider.min), Number(slider.max)];
  const costs: number[] = [];
  for (let move = 1; move <= MOVES; move++) {
    const began = performance.now();
    slider.valueAsNumber = high - (high - low) * Math.abs((2 * move) / MOVES - 1);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    const handled = performance.now() - began;
    costs.push(handled + (await frame()));
  }
  return { seconds: (costs.sort((a, b) => a - b)[Math.ceil(0.95 * MOVES) - 1] as number) / 1000 };
}

/** From a press in the thick of a run until the widget says so and no worker is at work. */
async function stop(job: Job): Promise<Timed> {
  await loadCore();
  const shown = new Widget(job);
  await shown.until(() => shown.state === "held");
  shown.press();
  await shown.until(() => Number(shown.find("[role=progressbar]")?.ariaValueNow) >= 10);
  const began = performance.now();
  shown.press();
  await shown.until(() => shown.state === "stopped" && !workersAreBusy());
  return since(began);
}

/** A worker's time for the batch that held the last proposal of a Bayesian search. */
async function proposal(job: Job): Promise<Timed> {
  await run(job);
  const last = seen.batches.findLast(({ kinds }) => kinds.some((kind) => /propos/.test(kind)));
  if (!last) throw new Error("The search proposed nothing.");
  return { seconds: last.seconds };
}

async function withScenes(): Promise<{ experiments: Pick<About, "name" | "scenes">[] }> {
  await loadCore();
  const all = await window.Overtune.experiments();
  return { experiments: all.filter(({ scenes }) => scenes.length > 0) };
}

const probes = {
  run,
  widget,
  described,
  longestTask,
  firstChart,
  drag,
  stop,
  proposal,
  withScenes,
  responses,
  transitions,
};
export type Probes = typeof probes;
Object.assign(window, { probes });
