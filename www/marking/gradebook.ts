// The marks as CSV.

import type { Question } from "../exercise/question.ts";
import { type Marked, total } from "./marks.ts";

type Cell = string | number | undefined;

/** Where a spreadsheet would start a formula, also if it splits cells at semicolons or tabs. */
const FORMULA = /(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;

export function gradebook(questions: Question[], students: Marked[]): string {
  const ids = questions.map(({ id }) => id);
  const header = [
    ...["student", "label", "score", "out of"],
    ...ids.map((id) => `${id}: points`),
    ...ids.flatMap((id) => [`${id}: given`, `${id}: expected`]),
    ...["file", "notes"],
  ];
  const rows = students.map(({ submission, marks, score, failures }): Cell[] => [
    // A gradebook needs the bare id. A spreadsheet would drop its leading zeros, but not the label's.
    ...[submission.student, `id ${submission.student}`, score, total(questions)],
    ...marks.map(({ points }) => points),
    ...marks.flatMap(({ given, expected }) => [given, expected]),
    ...[submission.upload.name, [...submission.notes, ...failures].join(" ")],
  ]);
  return [header, ...rows].map((row) => `${row.map(field).join()}\r\n`).join("");
}

function field(cell: Cell): string {
  if (typeof cell !== "string") return `${cell ?? ""}`;
  return `"${cell.replace(FORMULA, "$1'").replaceAll('"', '""')}"`;
}
