// <overtune-exercise>: a question whose answer is computed when the student asks for it.

import { live } from "lit/directives/live.js";
import { html, nothing, render, type TemplateResult } from "lit/html.js";
import { run } from "../api.ts";
import { reason } from "../core.ts";
import { HOMEWORK, MARKED, STRAY } from "../homework/assignment.ts";
import { dropImageRole } from "../widget/attributes.ts";
import { keepOwnKeys } from "../widget/screen.ts";
import { describeReading, format, isReadable, judge, rightOptions, Solver } from "./answer.ts";
import { fullSettings, tableOf } from "./engine.ts";
import { ATTRIBUTES, demand, partsOf, type Question, readQuestion } from "./question.ts";
import { onEnter, styledShadow, whenParsed } from "./shadow.ts";

export interface Answer {
  /** What was typed, or the position of the chosen option from 0. */
  given: string;
  verdict?: "right" | "wrong" | "shown";
}

type State = Answer["verdict"] | "waiting" | "failed";

const NOT_A_NUMBER = "Type a number, such as 25.";

let groups = 0;

export class OvertuneExercise extends HTMLElement {
  readonly #shadow = styledShadow(this);
  readonly #solver = new Solver(run);
  /** A verdict that was assigned is computed again once it is in view, so no result is stored. */
  readonly #visibility = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    this.#visibility.disconnect();
    const { verdict } = this.#answer;
    if (verdict && !this.dataset.state) void this.#respond(verdict === "shown");
  });
  #question: Question | undefined;
  #radios: HTMLInputElement[] = [];
  #answer: Answer = { given: "" };
  /** Its number in a homework, where it gives no verdict. Otherwise 0. */
  #number = 0;
  /** Counts changes, since a verdict belongs to the answer that was checked. */
  #attempts = 0;

  constructor() {
    super();
    const watched = { childList: true, attributeFilter: ATTRIBUTES };
    new MutationObserver(() => this.connectedCallback()).observe(this, watched);
  }

  get answer(): Answer {
    return { ...this.#answer };
  }

  set answer({ given, verdict }: Answer) {
    this.#answer = { given, verdict };
    this.#clear();
  }

  connectedCallback(): void {
    dropImageRole(this);
    whenParsed(() => this.isConnected && void this.#read());
  }

  async #read(): Promise<void> {
    let question: Question | undefined;
    try {
      this.#question = undefined;
      const homework = this.closest(HOMEWORK);
      const isPractice = this.hasAttribute("practice");
      demand(homework || isPractice || !document.querySelector(HOMEWORK), STRAY);
      this.#number = [...(homework?.querySelectorAll(MARKED) ?? [])].indexOf(this) + 1;
      this.#question = question = readQuestion(this);
      const name = `overtune-options-${groups++}`;
      this.#radios = partsOf(this).options.map((option, index) =>
        Object.assign(radioIn(option), { name, onchange: () => this.#give(`${index}`) }),
      );
      this.#clear();
      await fullSettings(question);
    } catch (error) {
      if (question !== this.#question) return;
      this.#question = undefined;
      this.#say(`This exercise cannot be used. ${reason(error)}`, "failed");
    }
  }

  #clear(): void {
    this.#attempts++;
    if (!this.#question) return;
    this.#say("");
    if (this.#answer.verdict) this.#visibility.observe(this);
  }

  #give(given: string): void {
    this.answer = { given };
    this.#announce();
  }

  #announce(): void {
    this.dispatchEvent(new Event("overtune-answer", { bubbles: true, composed: true }));
  }

  async #respond(isRevealing: boolean): Promise<void> {
    const [question, { given }] = [this.#question, this.#answer];
    if (!question) return;
    const attempt = ++this.#attempts;
    if (!isRevealing && !isReadable(question, given)) {
      return this.#say(question.pick ? "Choose one first." : NOT_A_NUMBER, "waiting");
    }
    if (this.#number) return;
    this.#say("Running the experiment…", "waiting");
    try {
      const values = await this.#solver.values(question, { csv: await tableOf(question) });
      if (attempt !== this.#attempts) return;
      const found = isRevealing ? "shown" : judge(question, values, given);
      const verdict = found === "shown" || found === "right" ? found : "wrong";
      const result = this.#result(question, values);
      const texts = {
        shown: result,
        right: `Right.${question.pick ? "\n" : " "}${result}`,
        wrong: `${question.pick ? "Not that one" : `Too ${found}`}. Try again.`,
      };
      this.#answer = { given, verdict };
      this.#say(texts[verdict], verdict);
      this.#announce();
    } catch (error) {
      if (attempt !== this.#attempts) return;
      this.#say(`The answer could not be computed. ${reason(error)}`, "failed");
    }
  }

  #result(question: Question, values: number[]): string {
    const shown = values.map((value) => format(question, value));
    if (!question.pick) return `The experiment gives ${shown[0]}.`;
    const isRight = rightOptions(question, values);
    const line = (option: Element, at: number): string =>
      `${option.textContent.trim()}: ${shown[at]}${isRight[at] ? " (the answer)" : ""}`;
    return partsOf(this).options.map(line).join("\n");
  }

  #say(feedback: string, state?: State): void {
    if (state) this.dataset.state = state;
    else delete this.dataset.state;
    const question = this.#question;
    // Not "points", which a question may use for percentage points.
    const marks = `${question?.points} mark${question?.points === 1 ? "" : "s"}`;
    const title = this.#number ? `Question ${this.#number} · ${marks}` : "Exercise";
    render(
      html`<div class="card ${state}" part="card">
        <div role="group" aria-labelledby="title question" @keydown=${keepOwnKeys}>
          <p class="kicker" id="title" part="title">${title}</p>
          <div id="question"><slot></slot></div><slot></slot>
          ${question && this.#controls(question)}
        </div>
        <output part="feedback">${feedback}</output><slot></slot>
      </div>`,
      this.#shadow,
    );
    const { asking, solution } = partsOf(this);
    const isOpen = state === "right" || state === "shown";
    const shown = question ? [asking.slice(0, 1), asking.slice(1), isOpen ? solution : []] : [];
    for (const [at, slot] of this.#shadow.querySelectorAll("slot").entries()) {
      slot.assign(...(shown[at] ?? []));
    }
    // An author hides the solution, so that it does not show before this script has loaded.
    for (const part of question ? solution : []) part.toggleAttribute("hidden", !isOpen);
    for (const [at, radio] of this.#radios.entries()) {
      radio.checked = this.#answer.given === `${at}`;
    }
  }

  #controls(question: Question): TemplateResult {
    const reading = this.#number ? describeReading(question, this.#answer.given) : "";
    const check = (): void => void this.#respond(false);
    // No `inputmode`, since a phone's decimal keyboard may have no minus sign.
    const field = html`<label>Your answer <input
      type="text" autocomplete="off" maxlength="40" aria-describedby="reading"
      .value=${live(this.#answer.given)}
      @input=${({ target }: Event) => this.#give((target as HTMLInputElement).value)}
      @change=${() => this.#number && this.#answer.given && check()} @keydown=${onEnter(check)}
    ></label><span id="reading">${reading}</span>`;
    const buttons = html`<button class="pill" @click=${check}>Check</button>
      <button @click=${() => this.#respond(true)}>Show the answer</button>`;
    return html`<div class="row" part="controls">${question.pick ? nothing : field}${this.#number ? nothing : buttons}</div>`;
  }
}

/** The option stays in the page, where the host's styles and its maths renderer can reach it. */
function radioIn(option: Element): HTMLInputElement {
  const present = option.querySelector("input");
  if (present) return present;
  const label = document.createElement("label");
  const words = document.createElement("span");
  const radio = Object.assign(document.createElement("input"), { type: "radio" });
  label.style.cssText = "display:flex;align-items:center;gap:.6em;padding:.3em 0;font:inherit";
  radio.style.cssText =
    "flex:none;width:1.1em;height:1.5em;margin:0;font:inherit;accent-color:currentColor";
  words.append(...option.childNodes);
  label.append(radio, words);
  (option as HTMLElement).style.cssText += "display:block;margin:0";
  option.append(label);
  return radio;
}
