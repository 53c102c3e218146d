// Computes a question's answer, and judges what a student gave.

import type { RunOptions, run } from "../api.ts";
import type { Results } from "../results.ts";
import { extremes, isWithin, readCell } from "./cell.ts";
import type { Question } from "./question.ts";
import { readings } from "./readings.ts";

export type Judgement = "right" | "wrong" | "high" | "low" | "unreadable";

/** Runs each set of settings once, however many questions read from it. */
export class Solver {
  readonly #run: typeof run;
  readonly #runs = new Map<string, Promise<Results>>();

  constructor(runner: typeof run) {
    this.#run = runner;
  }

  /** The value of each of the question's quantities. */
  async values(question: Question, options: RunOptions): Promise<number[]> {
    const results = await this.results(question, options);
    return question.quantities.map(({ cell }, at) => readCell(results[at]?.tables ?? {}, cell));
  }

  results({ experiment, src, quantities }: Question, options: RunOptions): Promise<Results[]> {
    const runs = quantities.map(({ settings }) => {
      const key = JSON.stringify([experiment, src, settings]);
      const running = this.#runs.get(key) ?? this.#run(experiment, settings, options);
      this.#runs.set(key, running);
      running.catch(() => this.#runs.delete(key));
      return running;
    });
    return Promise.all(runs);
  }
}

/** `given` is the typed text, or an option's position from 0. */
export function isReadable({ pick, quantities, percent }: Question, given: string): boolean {
  return pick ? Object.keys(quantities).includes(given) : readings(given, percent).length > 0;
}

/** What a typed answer is taken to mean, in the unit of the question. Empty if it is no number. */
export function describeReading({ percent }: Question, given: string): string {
  const numbers = readings(given, percent).map((number) =>
    `${Number((percent ? 100 * number : number).toPrecision(12))}`.replace("-", "−"),
  );
  const [first, ...others] = new Set(numbers);
  if (!first) return "";
  return `Read as ${first}${others.length > 0 ? ` or ${others.join(" or ")}: the nearer one counts` : ""}`;
}

export function judge(question: Question, values: number[], given: string): Judgement {
  if (!isReadable(question, given)) return "unreadable";
  if (question.pick) return rightOptions(question, values)[Number(given)] ? "right" : "wrong";
  const [answer = 0] = values;
  const nearest = readings(given, question.percent).reduce((a, b) =>
    Math.abs(b - answer) < Math.abs(a - answer) ? b : a,
  );
  if (isWithin(nearest, answer, question.within)) return "right";
  return nearest > answer ? "high" : "low";
}

export function rightOptions({ pick }: Question, values: number[]): boolean[] {
  return extremes(values, pick === "highest");
}

export function format({ decimals, percent }: Question, value: number): string {
  const digits =
    decimals === undefined
      ? { maximumSignificantDigits: Math.max(4, `${Math.round(Math.abs(value))}`.length) }
      : { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  const style = percent ? "percent" : "decimal";
  return value.toLocaleString("en", { ...digits, style }).replace("-", "−");
}
