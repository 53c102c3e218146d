// The file that a student hands in. docs/hand-ins.md describes it.

import type { Quantity, Question } from "../exercise/question.ts";
import { digest } from "./seeds.ts";

export const FORMAT = "overtune-hand-in";
export const VERSION = 1;
export const LONGEST_ID = 100;

/** The student's own, and those that say where a reader is. */
const UNRECORDED = /^(seed|scene|step|predict|guess|guess-for|revealed|smoothness|brief)$/;

/** All that decides a question's answer, but for the seed. Marking only compares it with its own. */
export interface Asked {
  experiment: string;
  pick: string | null;
  /** The SHA-256 of the file in `src`. */
  table: string | null;
  quantities: Quantity[];
}

export interface HandIn {
  format: typeof FORMAT;
  version: number;
  assignment: string;
  student: string;
  /** By the student's clock. */
  saved: string;
  answers: { id: string; given: string; asked: Asked }[];
}

/** `full` has every setting of each quantity, so that a change of a default can be noticed. */
export async function describe(
  { experiment, pick, quantities }: Question,
  full: Record<string, string>[],
  table: Blob | undefined,
): Promise<Asked> {
  return {
    experiment,
    pick,
    table: table ? digest(new Uint8Array(await table.arrayBuffer())) : null,
    quantities: quantities.map(({ cell }, at) => {
      const kept = Object.entries(full[at] ?? {}).filter(([name]) => !UNRECORDED.test(name));
      return { cell, settings: Object.fromEntries(kept) };
    }),
  };
}
