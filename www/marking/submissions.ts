// Decides which file counts for each student, and which of its answers can be marked.

import type { Question } from "../exercise/question.ts";
import type { Asked, HandIn } from "../homework/hand-in.ts";
import { canonical } from "../homework/seeds.ts";
import type { Homework } from "./homework.ts";
import type { Report } from "./read.ts";

export interface Upload {
  /** With its folders, since a learning platform may give every file the same name. */
  name: string;
  contents: HandIn | Report;
}

export interface Submission {
  upload: Upload;
  student: string;
  /** For each question. Nothing if the student was asked another one. */
  given: (string | undefined)[];
  notes: string[];
}

export interface Sorted {
  submissions: Submission[];
  reports: (Report & { upload: Upload })[];
}

/** The result does not depend on the order of the files. */
export function sortOut(homework: Homework, uploads: Upload[]): Sorted {
  const reports: Sorted["reports"] = [];
  const byStudent = new Map<string, Submission>();
  const saved = ({ contents }: Upload): number =>
    "saved" in contents ? Date.parse(contents.saved) : 0;
  const latestFirst = uploads.toSorted((a, b) => saved(b) - saved(a) || compare(a.name, b.name));

  for (const upload of latestFirst) {
    const { contents } = upload;
    const report = (kind: Report["kind"], text: string): void =>
      void reports.push({ upload, kind, text });
    if ("kind" in contents) {
      report(contents.kind, contents.text);
      continue;
    }
    const { assignment, student, answers } = contents;
    if (canonical(assignment) !== canonical(homework.name)) {
      report("other assignment", `It answers ${quote(assignment)}, not ${quote(homework.name)}.`);
      continue;
    }
    const found = homework.questions.map(({ id }) => answers.find((own) => own.id === id));
    const changes = homework.questions.map((question, at) =>
      change(question, homework.asked[at] as Asked, found[at]?.asked),
    );
    const given = found.map((answer, at) => (changes[at] ? undefined : answer?.given));

    const counted = byStudent.get(canonical(student));
    if (counted) {
      const isSame = given.every((text, at) => text === counted.given[at]);
      const why = saved(upload) < saved(counted.upload) ? "was saved later" : "is first by name";
      const how = isSame ? "the same answers" : `other answers, and counts because it ${why}`;
      report(
        "duplicate",
        `${counted.upload.name} also has the id ${quote(student)}. It has ${how}.`,
      );
      if (!isSame) counted.notes.push(`${upload.name} has the same id and other answers.`);
      continue;
    }
    const notes = changes.flatMap((text, at) =>
      text ? `Question ${at + 1} is not marked: ${text}` : [],
    );
    if (notes.length > 0) report("changed question", notes.join(" "));
    byStudent.set(canonical(student), { upload, student, given, notes });
  }
  return {
    submissions: [...byStudent].sort(([a], [b]) => compare(a, b)).map(([, own]) => own),
    reports: reports.sort((a, b) => compare(a.upload.name, b.upload.name)),
  };
}

/** How the student's question differed from the instructor's, if it did. */
function change(question: Question, here: Asked, theirs: Asked | undefined): string | undefined {
  if (!theirs) return `the file has no answer with the id ${quote(question.id)}.`;
  if (theirs.table !== here.table) return "the student had another table.";
  const pairs: [string, unknown, unknown][] = [
    ["the experiment", theirs.experiment, here.experiment],
    ['"pick"', theirs.pick, here.pick],
    ["the number of options", theirs.quantities.length, here.quantities.length],
  ];
  for (const [at, { cell, settings }] of here.quantities.entries()) {
    const other = theirs.quantities[at];
    pairs.push(["the cell", other?.cell, cell]);
    for (const [name, text] of Object.entries(settings)) {
      // A setting that a later release added is at its default, unless the author gives it.
      const isGiven = name in (question.quantities[at]?.settings ?? {});
      pairs.push([`the setting "${name}"`, other?.settings[name] ?? (isGiven ? "" : text), text]);
    }
  }
  const [what, before, now] = pairs.find(([, a, b]) => a !== b) ?? [];
  return what && `${what} was ${quote(before)} for the student, and is ${quote(now)} here.`;
}

function quote(value: unknown): string {
  return `"${`${value ?? ""}`.slice(0, 100)}"`;
}

function compare(a: string, b: string): number {
  return a.localeCompare(b, "en", { numeric: true }) || Number(a > b) - Number(a < b);
}
