// <overtune-homework>: asks for an id, gives its widgets that student's seeds, and saves a hand-in.

import { html, nothing, render, type TemplateResult } from "lit/html.js";
import { run } from "../api.ts";
import { reason } from "../core.ts";
import { isReadable, Solver } from "../exercise/answer.ts";
import type { OvertuneExercise } from "../exercise/element.ts";
import { fullSettings, tableOf } from "../exercise/engine.ts";
import { onEnter, styledShadow, whenParsed } from "../exercise/shadow.ts";
import type { OvertuneWidget } from "../widget/element.ts";
import { save } from "../widget/files.ts";
import { keepOwnKeys } from "../widget/screen.ts";
import {
  type Assignment,
  forEachQuestion,
  HOMEWORK,
  MARKED,
  readAssignment,
} from "./assignment.ts";
import { type Asked, describe, FORMAT, type HandIn, LONGEST_ID, VERSION } from "./hand-in.ts";
import { canonical, personal, seedOf } from "./seeds.ts";

const KEPT = "Your answers are saved in this browser as you type.";
const NOT_KEPT = "This browser does not let the page save. Download your answers before you leave.";

export class OvertuneHomework extends HTMLElement {
  readonly #shadow = styledShadow(this);
  /** Each widget, with its author's settings. */
  readonly #widgets = new Map<OvertuneWidget, Record<string, string>>();
  #assignment: Assignment = { name: "", questions: [] };
  /** Present once the markup has been accepted. */
  #asked: Asked[] | undefined;
  #student = "";
  #problem = "";
  #downloaded = "";
  #isKept = true;
  #hasStarted = false;

  connectedCallback(): void {
    if (!this.#hasStarted) whenParsed(() => void this.#start());
    this.#hasStarted = true;
  }

  get #exercises(): OvertuneExercise[] {
    return [...this.querySelectorAll<OvertuneExercise>(MARKED)];
  }

  async #start(): Promise<void> {
    try {
      this.#assignment = readAssignment(this);
      this.#asked = await forEachQuestion(this.#assignment, async (question) =>
        describe(question, await fullSettings(question), await tableOf(question)),
      );
    } catch (error) {
      return this.#refuse(error);
    }
    for (const widget of this.querySelectorAll("overtune-widget")) {
      this.#widgets.set(widget, { scene: "", ...widget.settings });
      widget.setAttribute("hide", `${widget.getAttribute("hide") ?? ""} seed link embed`);
      // A link, or a scene's own button, could put other data in front of the student.
      new MutationObserver(() => {
        const seed = this.#seed(widget);
        if (widget.settings.seed !== seed) widget.setAttribute("seed", seed);
      }).observe(widget, { attributeFilter: ["seed", "data-state"] });
    }
    for (const exercise of this.#exercises) {
      exercise.addEventListener("overtune-answer", () => {
        this.#store(() => localStorage.setItem(this.#key(exercise.id), exercise.answer.given));
        this.#downloaded = "";
        this.#draw();
      });
    }
    // Another tab has the same student's answers.
    addEventListener("storage", () => this.#restore());
    // For this tab only, so that the next person at a shared computer is asked.
    this.#open(this.#store(() => sessionStorage.getItem(this.#key())) ?? "");
  }

  #open(student: string): void {
    this.#student = student;
    this.#problem = this.#downloaded = "";
    this.#store(() => sessionStorage.setItem(this.#key(), student));
    this.#restore();
    if (!student) return;
    for (const [widget, { scene, ...settings }] of this.#widgets) {
      widget.settings = { ...settings, scene: scene || null, seed: this.#seed(widget) };
    }
    // Only a run shows whether a cell exists, and marking would be too late to find out.
    const solver = new Solver(run);
    forEachQuestion(this.#assignment, async (question) =>
      solver.values(personal(question, this.#assignment.name, student), {
        csv: await tableOf(question),
      }),
    ).catch((error: unknown) => student === this.#student && this.#refuse(error));
  }

  #restore(): void {
    for (const exercise of this.#exercises) {
      exercise.answer = {
        given: this.#store(() => localStorage.getItem(this.#key(exercise.id))) ?? "",
      };
    }
    this.#draw();
  }

  #seed(widget: Element): string {
    return seedOf(this.#assignment.name, this.#student, widget.getAttribute("experiment") ?? "");
  }

  /** Of one answer, or else of the student's id. */
  #key(exercise?: string): string {
    const answer = exercise ? [canonical(this.#student), exercise] : [];
    return [HOMEWORK, canonical(this.#assignment.name), ...answer].join(" ");
  }

  /** Storage throws when it is blocked or full. */
  #store<Result>(use: () => Result): Result | undefined {
    try {
      return use();
    } catch {
      this.#isKept = false;
      return undefined;
    }
  }

  #refuse(error: unknown): void {
    this.#problem = `This homework has a fault. ${reason(error)}`;
    this.#draw();
  }

  #download(): void {
    const { name } = this.#assignment;
    const handIn: HandIn = {
      format: FORMAT,
      version: VERSION,
      assignment: name,
      student: this.#student,
      saved: new Date().toISOString(),
      answers: this.#exercises.map(({ id, answer: { given } }, at) => ({
        id,
        given,
        asked: this.#asked?.[at] as Asked,
      })),
    };
    const file = `${`${name}-${this.#student}`.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")}.json`;
    save(file, JSON.stringify(handIn), "application/json");
    this.#downloaded = `Now give ${file} to your instructor. This page sends nothing.`;
    this.#draw();
  }

  #draw(): void {
    const student = this.#student;
    render(
      html`<div class="card failed ${student ? "started" : ""}" part="card" @keydown=${keepOwnKeys}>
          <p class="kicker" part="title">Homework · ${this.#assignment.name}</p>
          ${this.#asked && this.#identity()}<output>${this.#problem}</output>
        </div>
        <slot></slot>${student ? this.#handIn() : nothing}`,
      this.#shadow,
    );
    const shown = student ? ([...this.childNodes] as Element[]) : [];
    this.#shadow.querySelector("slot")?.assign(...shown.filter(({ nodeType }) => nodeType <= 3));
  }

  #identity(): TemplateResult {
    const student = this.#student;
    const press = (): void => {
      const typed = this.#shadow.querySelector("input")?.value.trim().replace(/\s+/g, " ") ?? "";
      this.#open(canonical(typed) && typed);
      if (!student && !this.#student) this.#problem = "Type your id first.";
      this.#draw();
      this.#shadow.querySelector<HTMLElement>("input, button")?.focus();
    };
    const field = html`<label>Your student id <input
      type="text" class="id" autocomplete="off" spellcheck="false" maxlength=${LONGEST_ID}
      @keydown=${onEnter(press)}
    ></label>`;
    const warning = this.#isKept ? nothing : html`<p>${NOT_KEPT}</p>`;
    return html`${student ? warning : html`<p>Your id decides your data, so check it before you start.</p>`}
      <div class="row">
        ${student ? html`<span>Student id: <b>${student}</b></span>` : field}
        <button class=${student ? "" : "pill"} @click=${press}>${student ? "Change id" : "Start"}</button>
      </div>`;
  }

  #handIn(): TemplateResult {
    const { questions } = this.#assignment;
    const answers = this.#exercises.map(({ answer }) => answer.given);
    const open = questions.flatMap((own, at) => (isReadable(own, answers[at] ?? "") ? [] : at + 1));
    return html`<div class="card" part="card" @keydown=${keepOwnKeys}>
      <p class="kicker" part="title">Hand in</p>
      <p>${open.length > 0 ? `Questions with no answer yet: ${open.join(", ")}.` : "Every question has an answer."}</p>
      ${this.#isKept ? html`<p>${KEPT}</p>` : nothing}
      <div class="row"><button class="pill" @click=${() => this.#download()}>Download my answers</button></div>
      <output>${this.#downloaded}</output>
    </div>`;
  }
}
