// Writes small .xlsx workbooks, in the forms that spreadsheet programs use.

import { strToU8, zipSync } from "fflate";

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
/** The style of each of the built-in formats for a date, a date with a time, and a time. */
const STYLES = { date: 1, moment: 2, time: 3 };

/**
 * `sheets` has each sheet's rows, or its XML, by name. A cell is text, a number, a boolean, null,
 * `{ error }`, `{ formula, value }`, or a day number as `{ date }`, `{ moment }` or `{ time }`.
 */
export function workbook(sheets) {
  const strings = [];
  const cell = (value, place) => {
    if (value === null) return `<c r="${place}" s="0"/>`;
    const write = (attributes, text, formula = "") =>
      `<c r="${place}" ${attributes}>${formula}<v>${text}</v></c>`;
    if (typeof value === "string") return write('t="s"', strings.push(value) - 1);
    if (typeof value === "boolean") return write('t="b"', Number(value));
    if (typeof value === "number") return write("", value);
    if (value.error) return write('t="e"', value.error);
    if (value.formula) return write("", value.value, `<f>${value.formula}</f>`);
    const [[kind, day]] = Object.entries(value);
    return write(`s="${STYLES[kind]}"`, day);
  };
  const row = (cells, at) =>
    `<row r="${at + 1}">${cells.map((value, column) => cell(value, String.fromCharCode(65 + column) + (at + 1))).join("")}</row>`;
  const names = Object.keys(sheets);
  const each = (write) => names.map(write).join("");
  const parts = Object.values(sheets).map((rows, at) => [
    `xl/worksheets/sheet${at}.xml`,
    `<worksheet ${MAIN}><sheetData>${Array.isArray(rows) ? rows.map(row).join("") : rows}</sheetData></worksheet>`,
  ]);
  const text = (string) =>
    `<si><t>${string.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</t></si>`;
  const files = {
    "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${RELATION}"><sheets>${each((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="s${at}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, at) => `<Relationship Id="s${at}" Type="${RELATION}/worksheet" Target="worksheets/sheet${at}.xml"/>`)}</Relationships>`,
    "xl/styles.xml": `<styleSheet ${MAIN}><cellXfs>${[0, 14, 22, 21].map((id) => `<xf numFmtId="${id}"/>`).join("")}</cellXfs></styleSheet>`,
    "xl/sharedStrings.xml": `<sst ${MAIN}>${strings.map(text).join("")}</sst>`,
    ...Object.fromEntries(parts),
  };
  const encoded = Object.entries(files).map(([name, xml]) => [name, strToU8(xml)]);
  return Buffer.from(zipSync(Object.fromEntries(encoded)));
}

/** The rows of a CSV text that has no quotes. */
export function rowsOf(csv) {
  const value = (cell) => (cell === "" ? null : Number.isNaN(Number(cell)) ? cell : Number(cell));
  return csv
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(",").map(value));
}
