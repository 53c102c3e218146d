// An .xlsx workbook's sheets as CSV.

import { strFromU8, unzipSync, zipSync } from "fflate";
import readWorkbook, { type SheetData } from "read-excel-file/universal";
import type { Sheet } from "../sheets.ts";

/** Reading takes about seven times this much memory. */
const LARGEST_UNPACKED = 130e6;
/** Empty ones included, which the library stores too. */
const MAX_CELLS = 30e6;
const MAX_LETTERS = 80e6;
const XML_PART = /\.xml(\.rels)?$/;
const DAY = 86_400_000;
/** Day 0 of a spreadsheet, on which a time without a date falls. */
const DAY_ZERO = Date.UTC(1899, 11, 30);

class Refusal extends Error {}

/** The sheets that hold data. */
export async function readSheets(file: ArrayBuffer): Promise<Sheet<string>[]> {
  try {
    // Uncompressed, or the library would unpack it in workers of its own, which a worker on a page
    // opened from disk cannot start in every browser.
    const stored = zipSync(unpack(new Uint8Array(file)), { level: 0 });
    // A sheet that is only a chart has no `data`.
    const sheets = (await readWorkbook(stored.buffer)).filter(({ data }) => data?.length > 0);
    if (sheets.length === 0) throw new Refusal("The workbook has no cells with a value.");
    checkText(sheets.map(({ data }) => data));
    return sheets.map(({ sheet, data }) => ({ name: sheet, text: toCsv(data) }));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Error(
      `The workbook cannot be read (${(error as Error).message}). Open it in a spreadsheet ` +
        "program, and save it again as .xlsx or CSV.",
    );
  }
}

/** The XML parts, if they are within the limits. */
function unpack(zip: Uint8Array): Record<string, Uint8Array> {
  // The archive lists each part's size, and no part is unpacked past its listed size.
  let isWorkbook = false;
  let bytes = 0;
  unzipSync(zip, {
    filter: ({ name, originalSize }) => {
      isWorkbook ||= name === "xl/workbook.xml";
      if (XML_PART.test(name)) bytes += originalSize;
      return false;
    },
  });
  if (!isWorkbook) {
    throw new Refusal(
      "This is a ZIP archive or another kind of document, and not an .xlsx workbook. Save the " +
        "table as .xlsx or CSV.",
    );
  }
  if (bytes > LARGEST_UNPACKED) {
    throw new Refusal(
      `The workbook unpacks to ${Math.ceil(bytes / 1e6)} MB, over the limit of ` +
        `${LARGEST_UNPACKED / 1e6} MB. Save the sheet as CSV, which is much smaller.`,
    );
  }
  let cells = 0;
  const parts = unzipSync(zip, { filter: ({ name }) => XML_PART.test(name) });
  for (const xml of Object.values(parts)) {
    const [column, row] = lastCell(strFromU8(xml));
    cells += row * [...column].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
    if (cells <= MAX_CELLS) continue;
    throw new Refusal(
      `A sheet has values as far as column ${column} and row ${row}, so the workbook is over the ` +
        `limit of ${MAX_CELLS / 1e6} million cells. Delete any cells outside the table.`,
    );
  }
  return parts;
}

/** The last column and the last row in which a cell is not empty. */
function lastCell(xml: string): [string, number] {
  let [column, row] = ["", 0];
  for (const [, letters = "", digits] of xml.matchAll(/\sr=["']([A-Z]+)(\d+)["'][^<>/]*>/g)) {
    if (letters.length > column.length || (letters.length === column.length && letters > column)) {
      column = letters;
    }
    row = Math.max(row, Number(digits));
  }
  return [column, row];
}

/** A workbook stores a text once, however many cells hold it. */
function checkText(sheets: SheetData[]): void {
  let letters = 0;
  for (const row of sheets.flat()) {
    for (const cell of row) letters += typeof cell === "string" ? cell.length : 0;
  }
  if (letters <= MAX_LETTERS) return;
  throw new Refusal(
    `The workbook's cells hold more than ${MAX_LETTERS / 1e6} million characters, which is the ` +
      "limit. Delete the columns with long texts.",
  );
}

/** Empty columns go. Empty rows stay as blank lines, so that a message names the sheet's own row. */
function toCsv(rows: SheetData): string {
  const columns = (rows[0] ?? []).flatMap((_, at) => {
    const cells: unknown[] = rows.map((row) => row[at]).filter((cell) => cell !== null);
    return cells.length > 0 ? [{ at, part: datePart(cells) }] : [];
  });
  const line = (row: unknown[]): string => {
    const cells = columns.map(({ at, part }) => cellText(row[at], part));
    return cells.some(Boolean) ? `${cells.join(",")}\n` : "\n";
  };
  return rows.map(line).join("");
}

/** Where, in an ISO 8601 text, lies all that this column's dates say. */
function datePart(cells: unknown[]): [number, number] {
  const times = cells.filter((cell) => cell instanceof Date).map(wholeSecond);
  if (times.every((time) => time >= DAY_ZERO && time < DAY_ZERO + DAY)) return [11, 19];
  return times.every((time) => time % DAY === 0) ? [0, 10] : [0, 19];
}

/** A workbook stores a share of a day, which is seldom exact. */
function wholeSecond(date: Date): number {
  return 1000 * Math.round(date.getTime() / 1000);
}

function cellText(cell: unknown, part: [number, number]): string {
  if (cell instanceof Date) {
    // JSON has no text for a number that is formatted as a date and is too large to be one.
    const iso: string | null = new Date(wholeSecond(cell)).toJSON();
    return iso?.replace("T", " ").slice(...part) ?? "";
  }
  const text = typeof cell === "boolean" ? String(cell).toUpperCase() : String(cell ?? "");
  return /[",;|\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
