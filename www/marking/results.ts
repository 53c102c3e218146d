// The third step of the marking page: progress, the files that need a look, and the marks.

import { html, nothing, type TemplateResult } from "lit/html.js";
import { saveCsv } from "../widget/files.ts";
import { gradebook } from "./gradebook.ts";
import type { Homework } from "./homework.ts";
import { type Mark, type Marked, total } from "./marks.ts";
import type { Session } from "./session.ts";
import type { Sorted, Upload } from "./submissions.ts";

export function results(session: Session, homework: Homework): TemplateResult {
  const { marked, done, isRunning, sorted } = session;
  const count = sorted.submissions.length;
  const failures = (marked ?? []).flatMap(({ submission: { upload }, failures }) =>
    failures.map((text) => ({ upload, kind: "not marked" as const, text })),
  );
  const reports = [...sorted.reports, ...failures];
  const remove = (upload: Upload): TemplateResult =>
    html`<button aria-label="Remove ${upload.name}" @click=${() => session.remove(upload)}>Remove</button>`;
  const download = (): void =>
    saveCsv(`${homework.name} marks`, gradebook(homework.questions, marked ?? []));
  const [label, act] = marked
    ? ["Download the gradebook CSV", download]
    : isRunning
      ? ["Stop", () => session.stop()]
      : ["Resume", () => session.resume()];
  return html`<section id="marks">
    <h2><span>3</span> Marks</h2>
    <div class="summary">
      <p role="status" aria-busy=${isRunning}>${marked ? summary(homework, marked) : `${done} of ${count} marked.`}</p>
      ${marked ? nothing : html`<progress aria-label="Marking" max=${count} value=${done}></progress>`}
      ${count > 0 ? html`<button class="pill ${marked ? "filled" : ""}" @click=${act}>${label}</button>` : nothing}
    </div>
    ${reports.length > 0 ? reportList(reports, remove) : nothing}
    ${marked && count > 0 ? table(homework, marked, remove) : nothing}
  </section>`;
}

type Remove = (upload: Upload) => TemplateResult;

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function summary({ questions }: Homework, marked: Marked[]): string {
  const scores = marked.flatMap(({ score }) => score ?? []);
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const rest = marked.length - scores.length;
  return [
    `${plural(scores.length, "student")} marked.`,
    scores.length > 0 ? `The mean is ${mean.toFixed(1)} of ${total(questions)}.` : "",
    rest > 0 ? `No score for ${plural(rest, "student")}.` : "",
  ].join(" ");
}

function reportList(reports: Sorted["reports"], remove: Remove): TemplateResult {
  const items = reports.map(
    ({ upload, kind, text }) => html`<li>
      <span class="kicker">${kind}</span><span><strong>${upload.name}</strong> ${text}</span>${remove(upload)}
    </li>`,
  );
  return html`<h3>Files to look at</h3><ul id="reports">${items}</ul>`;
}

function table({ questions }: Homework, marked: Marked[], remove: Remove): TemplateResult {
  const heads = questions.map(({ id }, at) => {
    const right = marked.filter(({ marks }) => marks[at]?.isRight).length;
    return html`<th scope="col">${at + 1}. ${id}<small>${right} of ${marked.length} right</small></th>`;
  });
  const rows = marked.map(
    ({ submission: { student, upload }, marks, score }) => html`<tr>
      <th scope="row" title=${upload.name}>${student}</th><td><strong>${score ?? "none"}</strong></td>
      ${marks.map(cell)}<td>${remove(upload)}</td>
    </tr>`,
  );
  return html`<div class="scroller" tabindex="0" role="region" aria-label="Marks by student"><table>
    <thead><tr><th scope="col">Student</th><th scope="col">Score</th>${heads}<td></td></tr></thead>
    <tbody>${rows}</tbody>
  </table></div>`;
}

function cell({ points, isRight, given, expected }: Mark): TemplateResult {
  if (points === undefined) return html`<td><small>not marked</small></td>`;
  const sign = html`<span class=${isRight ? "truth" : "reported"} role="img" aria-label=${isRight ? "Right:" : "Wrong:"}>${isRight ? "✓" : "✗"}</span>`;
  return html`<td>${sign} ${given.slice(0, 40) || "no answer"}${isRight ? nothing : html`<small>expected ${expected}</small>`}</td>`;
}
