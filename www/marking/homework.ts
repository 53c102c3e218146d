// The instructor's own homework, which is the only source of questions.

import { Solver } from "../exercise/answer.ts";
import { demand, type Question } from "../exercise/question.ts";
import {
  type Assignment,
  forEachQuestion,
  HOMEWORK,
  readAssignment,
} from "../homework/assignment.ts";
import { type Asked, describe } from "../homework/hand-in.ts";
import { personal } from "../homework/seeds.ts";

export interface Homework extends Assignment {
  /** For each question. */
  tables: (Blob | undefined)[];
  asked: Asked[];
}

/** Parsing runs none of the page's scripts. `files` hold the tables that its questions name. */
export async function openHomework(page: string, files: File[]): Promise<Homework> {
  demand(window.Overtune, "overtune.js did not load. It must be in the same folder as this page.");
  const found = new DOMParser().parseFromString(page, "text/html").querySelector(HOMEWORK);
  demand(found, `The file holds no <${HOMEWORK}>. Choose the HTML page that students opened.`);
  const assignment = readAssignment(found);
  const tables = await forEachQuestion(assignment, (question) => tableOf(question, files));
  const solver = new Solver(Overtune.run);
  const asked = await forEachQuestion(assignment, async (question) => {
    const csv = tables[assignment.questions.indexOf(question)];
    const trial = personal(question, assignment.name, "");
    await solver.values(trial, { csv });
    const full = (await solver.results(trial, { csv })).map(({ settings }) => settings);
    return describe(question, full, csv);
  });
  return { ...assignment, tables, asked };
}

async function tableOf({ src }: Question, files: File[]): Promise<Blob | undefined> {
  if (src === null) return undefined;
  if (src.startsWith("data:")) return (await fetch(src)).blob();
  const name = decodeURIComponent(new URL(src, location.href).pathname.split("/").at(-1) ?? "");
  const file = files.findLast((own) => own.name === name);
  demand(file, `It uses the table ${name}. Add that file here too.`);
  // A copy, because a file that is edited after it was chosen can no longer be read.
  return new Blob([await file.arrayBuffer()]);
}
