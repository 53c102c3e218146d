// One parameter of a search space: a list of values, or a range to draw from.

import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Tunable } from "../../core.ts";
import { chip, menu, type Options } from "./choices.ts";
import { typed, withValue } from "./field.ts";
import { read, readings, spell, type Value } from "./values.ts";

/** A range has one key, which names its distribution. */
export type Axis = Value[] | Record<string, Value[]>;

const LIST_KINDS: Options = [
  ["list", "List"],
  ["geomspace", "Log-spaced"],
  ["linspace", "Evenly spaced"],
];
const REAL_KINDS: Options = [
  ["uniform", "Uniform"],
  ["loguniform", "Log-uniform"],
];
const WHOLE_KINDS: Options = [["randint", "Integers"]];

export function axisControl(
  name: string,
  axis: Axis,
  parameter: Tunable | undefined,
  set: (axis: Axis) => void,
): TemplateResult {
  if (parameter && !parameter.range && Array.isArray(axis)) {
    return wordChips(name, axis, parameter.words, set);
  }
  const [kind = "list", given] = Array.isArray(axis)
    ? ["list", axis]
    : (Object.entries(axis)[0] ?? []);
  const values = Array.isArray(given) ? given : [];
  const kinds = parameter?.whole ? WHOLE_KINDS : REAL_KINDS;
  const input = (label: string, text: string, change: (text: string) => void): TemplateResult =>
    html`<input
      type="text" spellcheck="false" autocomplete="off" aria-label=${label}
      .value=${typed(text)} @change=${withValue(change)}
    />`;
  const isList = kind === "list";
  // To scikit-learn, a max_features of 1 is one feature, and 1.0 is all of them.
  const written = (value: Value): string =>
    value === 1 && name.endsWith("max_features") ? "1.0" : spell(value);
  const understand = (text: string): Value[] => {
    const [only, ...others] = meanings(text, isList, parameter);
    return only && others.length === 0 ? only : [text.trim()];
  };
  const put = (index: number, [value = ""]: Value[]): void =>
    set({ [kind]: Object.assign([...values], { [index]: value }) });
  const end = (index: 0 | 1 | 2, label: string): TemplateResult =>
    input(`${label} of ${name}`, written(values[index] ?? ""), (text) =>
      put(index, understand(text)),
    );
  const list = (text: string): void => set(understand(text));
  const [at, lists] = unsettled(values, isList, parameter);
  const answer = (meant: Value[]): TemplateResult =>
    html`<button @click=${() => (isList ? set(values.toSpliced(at, 1, ...meant)) : put(at, meant))}>
      ${new Intl.ListFormat("en").format(meant.map(written))}
    </button>`;
  const question = html`<div class="row readings" role="group" aria-label="Meaning of ${name}">
    <span class="small">What does "${values[at]}" mean?</span>${lists.map(answer)}
  </div>`;
  const count = isSpaced(kind)
    ? html`<span class="small">×</span>${end(2, "Number of values")}`
    : "";
  const inputs = isList
    ? input(`Values of ${name}`, values.map(written).join(", "), list)
    : html`${end(0, "Low end")}<span class="small">${kind === "randint" ? "to below" : "to"}</span>${end(1, "High end")}${count}`;
  return html`<div class="values">
    <select aria-label="Kind of ${name}" @change=${withValue((to) => set(convert(kind, values, to)))}>
      ${menu([...LIST_KINDS, ...kinds], kind)}
    </select>
    ${inputs}
  </div>${at < 0 ? nothing : question}`;
}

/** The position and the readings of a text that has several. It stays text until one is chosen. */
function unsettled(values: Value[], isList: boolean, parameter?: Tunable): [number, Value[][]] {
  const all = values.map((value) =>
    typeof value === "string" ? meanings(value, isList, parameter) : [],
  );
  const at = all.findIndex((lists) => lists.length > 1);
  return [at, all[at] ?? []];
}

function meanings(text: string, isList: boolean, parameter?: Tunable): Value[][] {
  return readings(text, parameter).filter((list) => isList || list.length === 1);
}

function wordChips(
  name: string,
  axis: Value[],
  words: string[],
  set: (axis: Axis) => void,
): TemplateResult {
  const chosen = axis.map(spell);
  const chips = words.map((word) =>
    chip("checkbox", word, chosen.includes(word), () =>
      set(words.filter((own) => chosen.includes(own) !== (own === word)).map(read)),
    ),
  );
  return html`<div class="values chips" role="group" aria-label="Values of ${name}">${chips}</div>`;
}

/** The same stretch of values as another kind of axis. `randint` leaves out its high end. */
function convert(from: string, values: Value[], to: string): Axis {
  const ends = isSpaced(from) ? values.slice(0, 2) : values;
  const numbers = ends.filter((value) => typeof value === "number");
  const low = numbers.length > 0 ? Math.min(...numbers) : 1;
  const last = Math.max(low, ...numbers) - (from === "randint" ? 1 : 0);
  const high = last > low ? last : low + 1;
  if (isSpaced(to))
    return { [to]: [low, high, (isSpaced(from) && values[2]) || Math.max(3, numbers.length)] };
  if (to !== "list") return { [to]: [low, to === "randint" ? high + 1 : high] };
  const middle = /^(loguniform|geomspace)$/.test(from) ? Math.sqrt(low * high) : (low + high) / 2;
  const rounded = from === "randint" ? Math.round(middle) : Number(middle.toPrecision(2));
  return [...new Set([low, rounded, high])];
}

/** Whether the kind is a list given by its ends and its length. */
function isSpaced(kind: string): boolean {
  return kind === "geomspace" || kind === "linspace";
}
