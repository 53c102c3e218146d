// <course-exercise>: a question whose answer is computed when the student asks for it.
//
// It holds a paragraph that asks, for a choice a list, and a paragraph that explains. Attributes:
//   id                     under which the answer is saved
//   experiment, settings   what to run (see cell.ts)
//   cell, within           the answer is this number, give or take that much
//   pick                   the answer is the item whose `data-cell` is `highest` or `lowest`;
//                          an item's `data-settings` are added to the rest
//   decimals, percent      how results are shown

import { Cells } from "./cell.ts";
import { element } from "./dom.ts";
import { type Answer, memory } from "./memory.ts";

type Verdict = NonNullable<Answer["verdict"]>;

export class Exercise extends HTMLElement {
  readonly #cells = new Cells(this.#attribute("experiment"));
  readonly #options = [...this.querySelectorAll("li")];
  readonly #form = element("form", { autocomplete: "off" });
  readonly #feedback = element("output");
  #attempts = 0;

  connectedCallback(): void {
    const [question, explanation] = this.querySelectorAll("p");
    if (!question || !explanation || this.#form.isConnected) return;

    const answer = element("input", { name: "answer", inputMode: "decimal" });
    const fields = this.#options.map((option, index) => {
      const radio = element("input", { type: "radio", name: "answer", value: `${index}` });
      return element("label", {}, radio, element("span", {}, ...option.childNodes));
    });
    const reveal = element("button", { name: "reveal" }, "Show the answer");
    const actions = element("div", {}, element("button", { className: "pill" }, "Check"), reveal);
    if (fields.length === 0) actions.prepend(element("label", {}, "Your answer", answer));
    const legend = element("legend", {}, ...question.childNodes);
    this.#form.append(element("fieldset", {}, legend, ...fields, actions), this.#feedback);
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#respond(event.submitter === reveal);
    });
    this.#form.addEventListener("input", () => {
      // A verdict belongs to the answer that was checked, even one that is still being computed.
      this.#attempts++;
      this.#feedback.value = "";
      delete this.dataset.state;
      this.#save();
    });
    this.replaceChildren(this.#form, explanation);
    this.#restore();
  }

  get #field(): HTMLInputElement | RadioNodeList {
    return this.#form.elements.namedItem("answer") as HTMLInputElement | RadioNodeList;
  }

  #save(verdict?: Verdict): void {
    memory.change(({ answers }) => (answers[this.id] = { given: this.#field.value, verdict }));
  }

  /** A saved answer is judged again, once it is in view, so that no result is ever stored. */
  #restore(): void {
    const { given = "", verdict } = memory.saved.answers[this.id] ?? {};
    this.#field.value = given;
    if (!verdict) return;
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      if (this.#attempts === 0) void this.#respond(verdict === "shown");
    });
    addEventListener("DOMContentLoaded", () => observer.observe(this));
  }

  async #respond(isRevealing: boolean): Promise<void> {
    const attempt = ++this.#attempts;
    const say = (text: string, state: Verdict | "waiting" | "failed"): void => {
      if (attempt !== this.#attempts) return;
      this.#feedback.value = text;
      this.dataset.state = state;
      if (state !== "waiting" && state !== "failed") this.#save(state);
    };
    const isChoice = this.#options.length > 0;
    const given = isRevealing ? undefined : parse(this.#field.value);
    if (Number.isNaN(given)) {
      return say(isChoice ? "Choose one first." : "Type a number, such as 25.", "waiting");
    }
    say("Running the experiment…", "waiting");
    try {
      say(...(await (isChoice ? this.#judgeChoice(given) : this.#judgeNumber(given))));
    } catch (error) {
      say(`The experiment could not run. ${error instanceof Error ? error.message : ""}`, "failed");
    }
  }

  async #judgeNumber(given?: number): Promise<[string, Verdict]> {
    const answer = await this.#read(this.#attribute("cell"));
    // Where a percentage is asked for, 74 means 74%, and so does 0.74.
    if (given !== undefined && given > 1 && this.hasAttribute("percent")) given /= 100;
    const result = `The experiment gives ${this.#format(answer)}.`;
    if (given === undefined) return [result, "shown"];
    if (Math.abs(given - answer) <= Number(this.#attribute("within"))) {
      return [`Right. ${result}`, "right"];
    }
    return [`Too ${given > answer ? "high" : "low"}. Try again.`, "wrong"];
  }

  async #judgeChoice(given?: number): Promise<[string, Verdict]> {
    const values = await Promise.all(
      this.#options.map(({ dataset }) => this.#read(dataset.cell ?? "", dataset.settings)),
    );
    const best = this.#attribute("pick") === "highest" ? Math.max(...values) : Math.min(...values);
    const isBest = (index: number): boolean => values[index] === best;
    if (given !== undefined && !isBest(given)) return ["Not that one. Try again.", "wrong"];

    const labels = [...this.#form.querySelectorAll("label")];
    const lines = values.map(
      (value, index) =>
        `${labels[index]?.textContent}: ${this.#format(value)}${isBest(index) ? " (the answer)" : ""}`,
    );
    return given === undefined
      ? [lines.join("\n"), "shown"]
      : [`Right.\n${lines.join("\n")}`, "right"];
  }

  #read(address: string, more = ""): Promise<number> {
    return this.#cells.read(`${this.#attribute("settings")}&${more}`, address);
  }

  #format(value: number): string {
    const decimals = Number(this.#attribute("decimals"));
    const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
    const style = this.hasAttribute("percent") ? "percent" : "decimal";
    return value.toLocaleString("en", { ...digits, style }).replace("-", "−");
  }

  #attribute(name: string): string {
    return this.getAttribute(name) ?? "";
  }
}

/** Takes 0.25, 0,25, 25% and 2,505 as they are meant. NaN for what is no number. */
function parse(typed: string): number {
  const compact = typed.replace(/\s/g, "").replace("−", "-");
  const isGrouped = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(compact);
  const digits = compact.replaceAll(",", isGrouped ? "" : ".").replace(/%$/, "e-2");
  return digits === "" ? Number.NaN : Number(digits);
}
