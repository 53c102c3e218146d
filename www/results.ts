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
  /** From the workbench alone: one HTML file to hand in, which holds no row of the data. */
  report?: string;
  /** Every setting, as text. */
  settings: Record<string, string>;
  /** Which kind of worker ran it; null if it needed none. */
  path: Path | null;
}

export function results({ lab, path }: Run): Results {
  const [result, report] = [lab.result(), lab.report()];
  const tables = result.tables.map(({ name, columns, rows }) => [
    name,
    rows.map((row) => Object.fromEntries(columns.map((column, at) => [column, row[at] ?? null]))),
  ]);
  return {
    ...result,
    tables: Object.fromEntries(tables),
    python: lab.python(),
    ...(report ? { report } : {}),
    settings: settingsOf(lab),
    path: path ?? null,
  };
}

export function settingsOf(lab: Lab): Record<string, string> {
  return Object.fromEntries(lab.settings());
}
