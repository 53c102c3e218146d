// .xlsx workbooks, through `Overtune.run`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { zipSync } from "fflate";
import { disk, host } from "./harness.js";
import { workbook } from "./workbook.js";

const QUICK = { target: "price", learner: "ridge", repeats: 1 };
const HEADER = ["day", "seen", "hour", "sold", "area", "ratio", "kind, of house", "price"];
const two = (number) => String(number).padStart(2, "0");

/** The same row as a workbook holds it, and as a clean CSV file does. */
function house(at) {
  const [day, hour, minute] = [1 + ((at * 11) % 28), (at * 7) % 24, (at * 13) % 60];
  const share = (60 * hour + minute) / 1440;
  const [date, time] = [`2024-01-${two(day)}`, `${two(hour)}:${two(minute)}:00`];
  const [area, kind] = [
    40.125 + ((at * 17) % 53),
    ["flat; small", 'a "villa"', "Häuschen"][at % 3],
  ];
  const [sold, ratio, price] = [at % 4 === 0, ((at * 5) % 9) / 8, 3 * area + day + ((at * 3) % 7)];
  const isError = at % 10 === 4;
  const third = isError ? { error: "#DIV/0!" } : { formula: "E2/8", value: ratio };
  const serial = 45291 + day;
  const quoted = `"${kind.replaceAll('"', '""')}"`;
  return {
    cells: [
      { date: serial },
      { moment: serial + share },
      { time: share },
      sold,
      area,
      third,
      kind,
      price,
    ],
    line: [date, `${date} ${time}`, time, sold, area, isError ? "" : ratio, quoted, price].join(),
  };
}
const HOUSES = Array.from({ length: 40 }, (_, at) => house(at));
const ROWS = [HEADER, ...HOUSES.map(({ cells }) => cells)];
const CSV = [HEADER.map((name) => `"${name}"`).join(), ...HOUSES.map(({ line }) => line)].join(
  "\n",
);

/** The tables, or the message with which the run is refused. */
function run(page, settings, files) {
  const sent = Object.entries(files).map(([name, file]) => [
    name,
    Buffer.from(file).toString("base64"),
  ]);
  return page.evaluate(
    ([settings, sent]) => {
      const bytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
      const options = Object.fromEntries(sent.map(([name, text]) => [name, bytes(text)]));
      return Overtune.run("workbench", settings, options).then(
        ({ tables }) => tables,
        ({ message }) => message,
      );
    },
    [{ ...QUICK, ...settings }, sent],
  );
}

test("a workbook gives the numbers of its clean CSV, on a page opened from disk", async () => {
  const page = await host("", { at: disk });
  const clean = await run(page, {}, { csv: CSV, newRows: CSV });
  assert.equal(clean["new-predictions"]?.length, 40, clean);
  // It starts at B3, has empty rows inside and after it, and an empty sheet beside it.
  const empty = [null, null, null];
  const untidy = [[], [], ...ROWS.toSpliced(9, 0, empty), empty].map((row) => [null, ...row]);
  const book = workbook({ Empty: [empty], Houses: untidy });
  assert.deepEqual(await run(page, {}, { csv: book, newRows: book }), clean);
});

test("of several sheets with data, none is guessed", async () => {
  const page = await host("");
  const book = workbook({ Notes: [["Sales of 2024"]], Houses: ROWS, Later: ROWS.slice(0, 4) });
  const listed = /3 sheets with data: "Notes", "Houses" and "Later"\. Set "sheet"/;
  assert.match(await run(page, {}, { csv: book }), listed);
  assert.match(await run(page, { sheet: "Flats" }, { csv: book }), /no sheet "Flats"/);
  const both = { csv: book, newRows: book };
  assert.match(await run(page, { sheet: "houses" }, both), /Set "new-sheet"/);
  const tables = await run(page, { sheet: "houses", "new-sheet": "Later" }, both);
  assert.deepEqual([tables.predictions.length, tables["new-predictions"].length], [40, 3]);
});

test("a workbook that cannot be used is refused with the cause, and its worker ends", async () => {
  const page = await host("");
  const whole = workbook({ Houses: ROWS });
  // Only the archive's directory is read, so that alone needs to give a large size.
  const parts = { "xl/workbook.xml": new Uint8Array(9) };
  const large = Buffer.from(zipSync(parts, { level: 0 }));
  large.writeUInt32LE(240e6, large.lastIndexOf("PK\x01\x02") + 24);
  const stray = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>';
  // Every row holds the first sheet's one text, which is stored once.
  const copy = (_, at) => `<row r="${at + 1}"><c r="A${at + 1}" t="s"><v>0</v></c></row>`;
  const copies = Array.from({ length: 2700 }, copy).join("");
  for (const [csv, message] of [
    [workbook({ Text: [["x".repeat(30_000)]], Copies: copies }), /more than 80 million characters/],
    [large, /unpacks to 240 MB, over the limit of 130 MB/],
    [workbook({ Houses: stray }), /column XFD and row 1048576/],
    [workbook({ Empty: [] }), /no cells with a value/],
    [whole.subarray(0, 900), /workbook cannot be read/],
    [zipSync({ "content.xml": new Uint8Array(9) }), /not an \.xlsx workbook/],
    [Buffer.from("d0cf11e0a1b11ae1", "hex"), /\.xls workbook, or a workbook with a password/],
  ]) {
    assert.match(await run(page, {}, { csv }), message);
  }
  assert.equal(await page.evaluate(() => workers.alive.size), 0);
});
