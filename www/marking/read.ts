// Reads a hand-in, of any format up to the present one. Nothing in the file is trusted.

import { FORMAT, type HandIn, LONGEST_ID, VERSION } from "../homework/hand-in.ts";
import { canonical } from "../homework/seeds.ts";
import { isObject, isText } from "../json.ts";

/** Bytes. A hand-in has under 1,000 for each question or option. */
const LARGEST = 1e6;

export interface Report {
  kind:
    | "damaged"
    | "newer version"
    | "other assignment"
    | "duplicate"
    | "changed question"
    | "not marked";
  text: string;
}

export async function readHandIn(file: Blob): Promise<HandIn | Report> {
  const damaged = (text: string): Report => ({ kind: "damaged", text });
  let text: string;
  try {
    text = await file.slice(0, LARGEST).text();
  } catch {
    return damaged("The browser could not read it.");
  }
  if (text.startsWith("PK")) {
    return damaged(
      "It is a zip archive or an Office file. Unpack an archive, and choose its folder.",
    );
  }
  if (file.size > LARGEST) return damaged("It is over 1 MB, which is too large for a hand-in.");
  if (!text.trim()) return damaged("It is empty.");
  let found: unknown;
  try {
    found = JSON.parse(text);
  } catch {
    if (text.includes(FORMAT)) return damaged("It is cut short, or was edited.");
  }
  if (!isObject(found) || found.format !== FORMAT) return damaged("It is not a hand-in.");
  const { version, assignment, student, saved, answers } = found;
  if (typeof version === "number" && version > VERSION) {
    const text = `It has format ${version}. Mark it with the Overtune that the student used.`;
    return { kind: "newer version", text };
  }
  const fields = {
    version: version === VERSION,
    assignment: isText(assignment),
    student: isText(student) && canonical(student) !== "" && student.length <= LONGEST_ID,
    saved: isText(saved) && !Number.isNaN(Date.parse(saved)),
    answers:
      isListOf(answers, isAnswer) && new Set(answers.map(({ id }) => id)).size === answers.length,
  };
  const [bad] = Object.entries(fields).find(([, isValid]) => !isValid) ?? [];
  return bad ? damaged(`Its "${bad}" is missing or not valid.`) : (found as unknown as HandIn);
}

type Json = Record<string, unknown>;

function isAnswer({ id, given, asked }: Json): boolean {
  if (!isText(id) || !isText(given) || !isObject(asked)) return false;
  const isQuantity = ({ cell, settings }: Json): boolean =>
    isText(cell) && isObject(settings) && Object.values(settings).every(isText);
  return (
    isText(asked.experiment) &&
    [asked.pick, asked.table].every((value) => value === null || isText(value)) &&
    isListOf(asked.quantities, isQuantity)
  );
}

function isListOf(value: unknown, accepts: (item: Json) => boolean): value is Json[] {
  return Array.isArray(value) && value.every((item) => isObject(item) && accepts(item));
}
