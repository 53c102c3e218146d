// The marking page, and hand-in format 1.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { seedOf } from "../../www/homework/seeds.ts";
import { choose, download, gradebook, start } from "./classroom.js";
import { button, disk, folder, host, visit } from "./harness.js";

/** Never edit these three: every later release must give this file these seeds and marks. */
const HOMEWORK = `<overtune-homework name="Week 3">
<overtune-exercise id="chosen" experiment="cross-validation" settings="rows=120"
  cell="curve[highest cv].true" within="0.002" percent points="2"><p>Chosen?</p></overtune-exercise>
<overtune-exercise id="which" experiment="cross-validation" settings="rows=120" pick="highest"><p>Which?</p>
  <ul><li data-cell="curve[value=1].true">1</li><li data-cell="curve[value=15].true">15</li></ul>
</overtune-exercise></overtune-homework>`;
const FORMAT_1 = `{"format":"overtune-hand-in","version":1,"assignment":"Week 3","student":"007 Ab",
"saved":"2027-01-04T09:30:00.000Z","answers":[{"id":"chosen","given":"86,2 %","asked":{
"experiment":"cross-validation","pick":null,"table":null,"quantities":[{"cell":"curve[highest cv].true",
"settings":{"smoothness":"0","learner":"knn","rows":"120","noise":"0.35","folds":"5","edits":""}}]}},
{"id":"which","given":"1","asked":{"experiment":"cross-validation","pick":"highest","table":null,
"quantities":[{"cell":"curve[value=1].true","settings":{"smoothness":"0","learner":"knn","rows":"120",
"noise":"0.35","folds":"5","edits":""}},{"cell":"curve[value=15].true","settings":{"smoothness":"0",
"learner":"knn","rows":"120","noise":"0.35","folds":"5","edits":""}}]}}]}`;
/** The seeds are from Python's hashlib, and the true scores from scikit-learn. */
const KEYS = { "007 Ab": ["8477190", "86.25%"], "008ab": ["3478666577", "88.2%"] };

const edited = (fields) => JSON.stringify({ ...JSON.parse(FORMAT_1), ...fields });

async function marking(files, homework = HOMEWORK) {
  const page = await visit(`${disk}marking.html`);
  await choose(page, "Choose the homework", { "week-3.html": homework });
  await choose(page, "Choose files", files);
  return page;
}

test("format 1 keeps its seeds and marks, and a score or a seed in a file is not trusted", async () => {
  const forged = edited({ student: "008ab", score: 3, seed: 8477190 }).replaceAll(
    '"rows"',
    '"seed":"8477190","rows"',
  );
  const rows = await gradebook(await marking({ "a.json": `\uFEFF${FORMAT_1}`, "b.json": forged }));
  for (const row of rows) {
    const seed = seedOf("Week 3", row.student, "cross-validation");
    assert.deepEqual([seed, row["chosen: expected"]], KEYS[row.student]);
    assert.deepEqual([row["which: given"], row["which: expected"]], ["option 2", "option 2"]);
  }
  assert.deepEqual(
    rows.map(({ score }) => score),
    ["3", "1"],
  );
});

test("each file that cannot count is reported by name, and the others are marked", async () => {
  const { answers } = JSON.parse(FORMAT_1);
  const earlier = { student: "007AB", saved: "2027-01-03T00:00:00Z" };
  const faulty = {
    "array.json": ["[]", /damaged.*not a hand-in/is],
    "class.zip": ["PK\x03\x04", /damaged.*Unpack/is],
    "copy.json": [FORMAT_1, /duplicate.*a\.json.*the same answers/is],
    "cut.json": [FORMAT_1.slice(0, 200), /damaged.*cut short/is],
    "earlier.json": [
      edited(earlier).replace("86,2", "50"),
      /duplicate.*other answers.*saved later/is,
    ],
    "easier.json": [
      edited({ student: "e" }).replace("[highest cv]", ""),
      /changed question.*Question 1.*the cell/is,
    ],
    "empty.json": ["", /damaged.*empty/is],
    "large.json": [" ".repeat(2e6), /damaged.*over 1 MB/is],
    "newer.json": ['{"format":"overtune-hand-in","version":2}', /newer version.*format 2/is],
    "nobody.json": [edited({ student: " " }), /damaged.*"student"/is],
    "null.json": [edited({ answers: [null] }), /damaged.*"answers"/is],
    "other.json": [edited({ assignment: "Week 2" }), /other assignment.*"Week 2"/is],
    "short.json": [edited({ student: "s", answers: [answers[0]] }), /changed question.*"which"/is],
    "twice.json": [edited({ answers: [...answers, answers[0]] }), /damaged.*"answers"/is],
  };
  const files = Object.entries(faulty).map(([name, [text]]) => [name, text]);
  const page = await marking({ ...Object.fromEntries(files), "a.json": FORMAT_1 });
  const rows = await gradebook(page);
  const reports = await page.locator("#reports li").allInnerTexts();
  assert.equal(reports.length, files.length);
  for (const [at, [name, [, message]]] of Object.entries(faulty).entries()) {
    assert.ok(reports[at].includes(name), name);
    assert.match(reports[at], message);
  }
  const scores = (rows) => rows.map(({ student, score }) => `${student}: ${score}`);
  assert.deepEqual(scores(rows), ["007 Ab: 3", "e: ", "s: "]);
  assert.match(rows[0].notes, /earlier\.json has the same id/);

  for (const name of ["copy.json", "a.json"]) await button(page, `Remove ${name}`).click();
  assert.equal(scores(await gradebook(page))[0], "007AB: 1");
});

test("a default that has changed is named, and writing it out mends the marking", async () => {
  const page = await marking({ "a.json": FORMAT_1.replaceAll('"folds":"5"', '"folds":"4"') });
  assert.match(
    (await gradebook(page))[0].notes,
    /"folds" was "4" for the student, and is "5" here/,
  );
  const pinned = HOMEWORK.replaceAll("rows=120", "rows=120&folds=4");
  await choose(page, "Choose the homework", { "week-3.html": pinned });
  await page.getByText("1 student marked.").waitFor();
  assert.equal((await gradebook(page))[0]["which: points"], "1");

  await choose(page, "Choose the homework", { "notes.html": "<p>Notes" });
  await page.getByText(/holds no <overtune-homework>.*still in use/).waitFor();
});

test("a homework on the instructor's table is marked with that table, and with no other", async () => {
  const table = `x,class\n${Array.from({ length: 40 }, (_, x) => `${x * x},${x < 20 ? "a" : "b"}\n`).join("")}`;
  writeFileSync(join(folder, "own table.csv"), table);
  // One neighbour is the row itself, so the training score is 100%.
  const homework = `<overtune-homework name="Own"><overtune-exercise id="q" src="own%20table.csv"
    experiment="cross-validation" cell="curve[value=1].train" within="0" percent><p>?</p>
    </overtune-exercise></overtune-homework>`;
  const student = await host(homework);
  await start(student, "1");
  await student.getByLabel("Your answer").fill("100");
  const page = await marking(
    { "a.json": await download(student, "Download my answers") },
    homework,
  );
  await page.getByText("It uses the table own table.csv.").waitFor();
  await choose(page, "Choose the homework", { "own table.csv": table });
  assert.equal((await gradebook(page))[0].score, "1");
  await choose(page, "Choose the homework", { "own table.csv": `${table}2000,b\n` });
  await page.getByText("the student had another table").waitFor();
});

test("students' text stays text, on the page and in the CSV", async () => {
  const ids = ["00123", "=1+1", '"a", b', "<b>x</b>", "x;@SUM(A1)", "-2+3"];
  const files = ids.map((student, at) => [
    `+${at}.json`,
    edited({ student }).replace("86,2 %", " =A1"),
  ]);
  const page = await marking(Object.fromEntries(files));
  const rows = await gradebook(page);
  const expected = ["00123", "'=1+1", '"a", b', "<b>x</b>", "x;'@SUM(A1)", "'-2+3"];
  assert.deepEqual(rows.map(({ student }) => student).sort(), expected.sort());
  assert.ok(rows.some(({ label }) => label === "id 00123"));
  assert.ok(rows.every((row) => row["chosen: given"] === "' =A1" && row.file.startsWith("'+")));
  assert.deepEqual((await page.getByRole("rowheader").allInnerTexts()).sort(), ids.sort());
});

test("a folder for each student is marked with progress, and can be stopped and resumed", async () => {
  const root = join(folder, "class");
  for (let index = 0; index < 30; index++) {
    mkdirSync(join(root, `${index}`), { recursive: true });
    writeFileSync(join(root, `${index}`, "answers.json"), edited({ student: `${index}` }));
  }
  const page = await marking({});
  await page.getByText("2 questions, 3 points.").waitFor();
  await page.evaluate(() => {
    const watcher = new MutationObserver(() => {
      if (!(document.querySelector("progress")?.value > 0)) return;
      watcher.disconnect();
      document.querySelector(".summary button").click();
    });
    watcher.observe(document.body, { subtree: true, attributes: true });
  });
  await page.getByLabel("Choose a folder").setInputFiles(root);
  await button(page, "Resume").waitFor();
  assert.equal(await page.locator(".summary p").innerText(), "1 of 30 marked.");
  await button(page, "Resume").click();
  const rows = await gradebook(page);
  assert.deepEqual([rows.length, rows[29].file], [30, "class/29/answers.json"]);
});
