// A finished run as plain data.

import type { Lab, Note, Stat } from "./core.ts";
import type { Path } from "./pool/job.ts";
import type { Run } from "./run.ts";

/** Null where a value is undefined. */
export type Row = Record<string, number | string | boolean | null>;

export interface Results {
  /** By name, at full precision. */
  tables: Record<string, Row[]>;
  stats: Stat[];
  takeaway: string;
  notes: Note[];
  /** A script that prints the same numbers. */
  python: string;
  /** Every setting, as text. */
  settings: Record<string, string>;
  /** Which kind of worker ran it; null if it needed none. */
  path: Path | null;
}

export function results({ lab, path }: Run): Results {
  const result = lab.result();
  const tables = result.tables.map(({ name, columns, rows }) => [
    name,
    rows.map((row) => Object.fromEntries(columns.map((column, at) => [column, row[at] ?? null]))),
  ]);
  return {
    ...result,
    tables: Object.fromEntries(tables),
    python: lab.python(),
    settings: settingsOf(lab),
    path: path ?? null,
  };
}

export function settingsOf(lab: Lab): Record<string, string> {
  return Object.fromEntries(lab.settings());
}
