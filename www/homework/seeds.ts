// A student's seeds. They are part of hand-in format 1, so nothing here may change.

import { sha256 } from "@noble/hashes/sha2.js";
import type { Question } from "../exercise/question.ts";

/** The size of the range of `seed`. In all of it, two students' `seed + r` almost never meet. */
const SEEDS = 4e9;

/** The same for ids, or names, that differ only in case, spaces or invisible characters. */
export function canonical(text: string): string {
  const visible = text.normalize("NFKC").replace(/[\s\p{Cc}\p{Cf}]/gu, "");
  return visible.toUpperCase().toLowerCase();
}

/** One for each experiment, so that a question and the widget beside it have the same data. */
export function seedOf(assignment: string, student: string, experiment: string): string {
  const text = [assignment, student, experiment].map(canonical).join("\n");
  return `${Number.parseInt(digest(new TextEncoder().encode(text)).slice(0, 12), 16) % SEEDS}`;
}

export function personal(question: Question, assignment: string, student: string): Question {
  const seed = seedOf(assignment, student, question.experiment);
  const quantities = question.quantities.map(({ cell, settings }) => ({
    cell,
    settings: { ...settings, seed },
  }));
  return { ...question, quantities };
}

/** SHA-256, in hexadecimal. The browser's own is missing from pages that use plain http. */
export function digest(bytes: Uint8Array): string {
  return [...sha256(bytes)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
