// What the suites have in common: their shape, and the tables that they print.

import type { Stage } from "./stage.ts";

/** Keeps the cases that `--only` asks for. */
export type Choose = <Case extends { name: string }>(cases: Case[]) => Case[];
export type Suite = (stage: Stage, choose: Choose) => Promise<void>;

/** Prints a table's head, and gives the means to print its rows as they come. */
export function table(...columns: string[]): (...cells: string[]) => void {
  const row = (...cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);
  console.log();
  row(...columns);
  console.log(`|${"---|".repeat(columns.length)}`);
  return row;
}

export function time(seconds: number): string {
  if (seconds < 0.01) return `${(1000 * seconds).toFixed(1)} ms`;
  return seconds < 0.9995 ? `${Math.round(1000 * seconds)} ms` : `${seconds.toPrecision(3)} s`;
}

export function ratio(value: number): string {
  return `${value.toFixed(value < 2 ? 2 : value < 20 ? 1 : 0)}×`;
}

export function memory(bytes: number | undefined): string {
  return bytes === undefined ? "" : `${Math.round(bytes / 1e6)} MB`;
}

/** Marks a figure that misses its goal. */
export function judged(text: string, met: boolean): string {
  return met ? text : `**${text}**`;
}

/** The middle one of three tries. */
export async function median<Try extends { seconds: number }>(
  attempt: () => Promise<Try>,
): Promise<Try> {
  const tries = [await attempt(), await attempt(), await attempt()];
  return tries.sort((one, other) => one.seconds - other.seconds)[1] as Try;
}
