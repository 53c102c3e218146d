// Finds one number in an experiment's results.

import type { Row } from "../results.ts";

const ADDRESS = /^([\w-]+)(?:\[(?:(highest|lowest) ([\w-]+)|([\w-]+)=(.+))\])?\.([\w-]+)$/;
const MINUS = " - ";

/** Whether this is an address, or one address minus another. */
export function isCell(cell: string): boolean {
  const addresses = cell.split(MINUS);
  return addresses.length <= 2 && addresses.every((address) => ADDRESS.test(address));
}

export function readCell(tables: Record<string, Row[]>, cell: string): number {
  const [first = 0, second = 0] = cell.split(MINUS).map((address) => read(tables, address));
  return first - second;
}

function read(tables: Record<string, Row[]>, address: string): number {
  const [, table = "", end, ranked, key, wanted, column = ""] = ADDRESS.exec(address) ?? [];
  const missing = (what: string, known: unknown[]): Error =>
    new Error(`"${address}" names no ${what}. There are: ${known.slice(0, 30).join(", ")}.`);
  const rows = Object.hasOwn(tables, table) && tables[table];
  if (!rows) throw missing("table of the result", Object.keys(tables));
  const columns = Object.keys(rows[0] ?? {});
  if (![column, ranked ?? key ?? column].every((name) => columns.includes(name))) {
    throw missing(`column of "${table}"`, columns);
  }

  let row = rows.at(-1);
  if (key) {
    row = rows.findLast((own) => `${own[key]}` === wanted || own[key] === Number(wanted));
    const known = new Set(rows.map((own) => own[key]));
    if (!row) throw missing(`value of "${key}"`, [...known]);
  } else if (ranked) {
    const scored = rows.filter((own) => typeof own[ranked] === "number");
    const scores = scored.map((own) => own[ranked] as number);
    row = scored[extremes(scores, end === "highest").indexOf(true)];
  }
  const value = row?.[column];
  if (typeof value === "number" && Number.isFinite(value)) return value;
  throw new Error(`"${address}" is not a number with these settings and this data.`);
}

/** Marks the highest or the lowest value, and all that tie with it. */
export function extremes(values: number[], highest: boolean): boolean[] {
  const best = values.reduce((a, b) => (highest ? Math.max(a, b) : Math.min(a, b)), values[0] ?? 0);
  return values.map((value) => isWithin(value, best, 0));
}

/** Allows for rounding, by which 0.75 − 0.745 is a little more than 0.005. */
export function isWithin(value: number, target: number, within: number): boolean {
  return Math.abs(value - target) <= within + 1e-13 * Math.max(1, Math.abs(target));
}
