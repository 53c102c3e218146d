// The marking page's own script: its three steps.

import { html, nothing, render, type TemplateResult } from "lit/html.js";
import { one } from "../course/dom.ts";
import { chosen, dropped, type Named } from "./files.ts";
import { total } from "./marks.ts";
import { plural, results } from "./results.ts";
import { Session } from "./session.ts";

const session = new Session(draw);
/** Why the last drop gave no files. */
let refusal = "";

function draw(): void {
  const takeHomework = (files: Named[]): unknown => session.open(files.map(([, file]) => file));
  const takeHandIns = (files: Named[]): unknown => {
    refusal = "";
    return session.add(files);
  };
  const { uploads, problem, homework } = session;
  const example = (): unknown =>
    session.open([new File([one("#example").innerHTML], "homework.html")]);
  render(
    html`<div class="steps">
      <section class=${homework ? "given" : ""} id="homework" @drop=${drop(takeHomework)}>
        <h2><span>1</span> Your homework</h2>
        <p role="status">${describeHomework()}</p>
        <p role="alert">${problem && `${problem}${homework ? ` “${homework.name}” is still in use.` : ""}`}</p>
        <div>
          ${chooser("Choose the homework", takeHomework)}
          <button @click=${example}>Use the example</button>
        </div>
      </section>
      <section class=${uploads.length > 0 ? "given" : ""} id="hand-ins" @drop=${drop(takeHandIns)}>
        <h2><span>2</span> The class’s files</h2>
        <p role="status">${
          uploads.length > 0
            ? html`<strong>${plural(uploads.length, "file")}.</strong> You can add more.`
            : "Drop the hand-ins here, or choose the folder that holds them."
        }</p>
        <p role="alert">${refusal}</p>
        <div>
          ${chooser("Choose files", takeHandIns)} ${chooser("Choose a folder", takeHandIns, true)}
          ${uploads.length > 0 ? html`<button @click=${() => session.remove(...uploads)}>Remove all</button>` : nothing}
        </div>
      </section>
    </div>
    ${homework && uploads.length > 0 ? results(session, homework) : nothing}`,
    one("#marking"),
  );
}

function describeHomework(): TemplateResult | string {
  if (session.isOpening) return "Running each question once, to check it…";
  if (!session.homework)
    return "Drop your own copy of its HTML page here, with any table that it uses.";
  const { name, questions } = session.homework;
  return html`<strong>${name}.</strong> ${plural(questions.length, "question")}, ${plural(total(questions), "point")}.`;
}

function chooser(label: string, take: (files: Named[]) => unknown, folder = false): TemplateResult {
  const change = ({ target }: Event): unknown => take(chosen(target as HTMLInputElement));
  return html`<label class="pill">${label}
    <input class="unseen" type="file" multiple ?webkitdirectory=${folder} @change=${change}>
  </label>`;
}

function drop(take: (files: Named[]) => unknown): (event: DragEvent) => Promise<void> {
  return async ({ dataTransfer }) => {
    // Chromium reads no dropped folder for a page on file://.
    const files = dataTransfer && (await dropped(dataTransfer).catch(() => null));
    refusal = files
      ? ""
      : "This browser cannot read a dropped folder here. Press “Choose a folder”.";
    if (files) take(files);
    draw();
  };
}

// A browser opens a file that misses its target, and the marks would be lost with the page.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
draw();
