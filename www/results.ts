// A finished run as plain data.

import type { Lab, Note, Records, Stat } from "./core.ts";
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
  const tables = result.tables.map((table) => [table.name, rowsOf(table)]);
  return {
    ...result,
    tables: Object.fromEntries(tables),
    python: lab.python(),
    ...(report ? { report } : {}),
    settings: settingsOf(lab),
    path: path ?? null,
  };
}

function rowsOf(table: Records): Row[] {
  const [places, numbers] = [
    new Uint32Array(table.places.buffer),
    new Float64Array(table.numbers.buffer),
  ];
  // Copies of one row share its layout, and a column named __proto__ stays a column.
  const blank: Row = Object.fromEntries(table.columns.map((column) => [column, null]));
  const rows: Row[] = [];
  for (let cell = 0, number = 0; cell < places.length; ) {
    const row = { ...blank };
    for (const column of table.columns) {
      const place = places[cell++] as number;
      row[column] = (place === 0 ? numbers[number++] : table.others[place - 1]) ?? null;
    }
    rows.push(row);
  }
  return rows;
}

export function settingsOf(lab: Lab): Record<string, string> {
  return Object.fromEntries(lab.settings());
}
