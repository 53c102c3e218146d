// Computes each student's right answers from their id, and compares them with what they gave.

import { reason } from "../errors.ts";
import { format, judge, rightOptions, Solver } from "../exercise/answer.ts";
import type { Question } from "../exercise/question.ts";
import { personal } from "../homework/seeds.ts";
import type { Homework } from "./homework.ts";
import type { Submission } from "./submissions.ts";

/** For each question: the values of its quantities, or why there are none. */
export type Key = (number[] | string)[];

export interface Mark {
  /** Nothing if the question could not be marked. */
  points: number | undefined;
  isRight: boolean;
  given: string;
  expected: string;
}

export interface Marked {
  submission: Submission;
  marks: Mark[];
  /** Nothing unless every question was marked, since a part would pass for a low score. */
  score: number | undefined;
  failures: string[];
}

export function keyFor(homework: Homework, student: string, signal: AbortSignal): Promise<Key> {
  const solver = new Solver(Overtune.run);
  const values = homework.questions.map((question, at) =>
    solver
      .values(personal(question, homework.name, student), { signal, csv: homework.tables[at] })
      .catch(reason),
  );
  return Promise.all(values);
}

export function mark({ questions }: Homework, submission: Submission, key: Key): Marked {
  const failures: string[] = [];
  const marks = questions.map((question, at): Mark => {
    const [given, values] = [submission.given[at], key[at]];
    if (typeof values === "string") failures.push(`Question ${at + 1} is not marked: ${values}`);
    if (given === undefined || typeof values !== "object") {
      return { points: undefined, isRight: false, given: given ?? "", expected: "" };
    }
    const judgement = judge(question, values, given);
    const isOption = question.pick && judgement !== "unreadable";
    return {
      points: judgement === "right" ? question.points : 0,
      isRight: judgement === "right",
      given: isOption ? `option ${Number(given) + 1}` : given,
      expected: expected(question, values),
    };
  });
  const isWhole = marks.every(({ points }) => points !== undefined);
  return { submission, marks, score: isWhole ? total(marks) : undefined, failures };
}

/** Rounded, so that 0.1 and 0.2 points make 0.3. */
export function total(items: { points: number | undefined }[]): number {
  return Number(items.reduce((sum, { points = 0 }) => sum + points, 0).toFixed(9));
}

function expected(question: Question, values: number[]): string {
  if (!question.pick) return format({ ...question, decimals: undefined }, values[0] ?? 0);
  const right = rightOptions(question, values).flatMap((isRight, at) => (isRight ? at + 1 : []));
  return `option ${right.join(" or ")}`;
}
