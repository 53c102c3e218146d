// <course-exercise>: a question whose answer is computed when the student asks for it.
//
// It holds a paragraph that asks, for a choice a list, and a paragraph that explains. Attributes:
//   experiment, settings   what to run (see cell.ts)
//   cell, within           the answer is this number, give or take that much
//   pick                   the answer is the item whose `data-cell` is `highest` or `lowest`;
//                          an item's `data-settings` are added to the rest
//   decimals               how results are shown

import { Cells } from "./cell.ts";

type Verdict = "right" | "wrong" | "shown";

export class Exercise extends HTMLElement {
  readonly #cells = new Cells(this.#attribute("experiment"));
  readonly #options = [...this.querySelectorAll("li")];
  readonly #form = element("form");
  readonly #feedback = element("output");
  #attempts = 0;

  connectedCallback(): void {
    const [question, explanation] = this.querySelectorAll("p");
    if (!question || !explanation || this.#form.isConnected) return;

    const answer = element("input", { name: "answer", inputMode: "decimal", autocomplete: "off" });
    const fields = this.#options.map((option, index) => {
      const radio = element("input", { type: "radio", name: "answer", value: `${index}` });
      return element("label", {}, radio, element("span", {}, ...option.childNodes));
    });
    const reveal = element("button", { name: "reveal" }, "Show the answer");
    const actions = element("div", {}, element("button", {}, "Check"), reveal);
    if (fields.length === 0) actions.prepend(element("label", {}, "Your answer", answer));
    const legend = element("legend", {}, ...question.childNodes);
    this.#form.append(element("fieldset", {}, legend, ...fields, actions), this.#feedback);
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#respond(event.submitter === reveal);
    });
    this.replaceChildren(this.#form, explanation);
  }

  async #respond(isRevealing: boolean): Promise<void> {
    const attempt = ++this.#attempts;
    const say = (text: string, state: Verdict | "waiting" | "failed"): void => {
      if (attempt !== this.#attempts) return;
      this.#feedback.value = text;
      this.dataset.state = state;
    };
    const isChoice = this.#options.length > 0;
    const given = isRevealing ? undefined : parse(`${new FormData(this.#form).get("answer")}`);
    if (Number.isNaN(given)) {
      return say(isChoice ? "Choose one first." : "Type a number, such as 0.25.", "waiting");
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
    return value.toLocaleString("en", digits).replace("-", "−");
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

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}
