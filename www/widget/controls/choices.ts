// Controls that choose among words: options that are declared, and names from the reader's data.

import { live } from "lit/directives/live.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Hint } from "../../core.ts";
import { description, type Field, label, typed, withValue } from "./field.ts";

/** Values with their labels. */
export type Options = (readonly [string, string])[];

const MAX_CHIPS = 10;
/** A longer menu is slow to build and slower to read, so the name is typed instead. */
const LONGEST_MENU = 300;
/** Characters of labels that fit side by side in one control's width. */
const SEGMENTS_FIT = 22;

export function choiceControl(field: Field, options: Options): TemplateResult {
  const isOptional = field.setting.default === "";
  const labels = options.map(([, text]) => text);
  if (!isOptional && options.length <= 3 && labels.join("").length <= SEGMENTS_FIT) {
    const segments = options.map(([value, text]) =>
      chip("radio", text, value === field.text, () => field.set(value), field.id),
    );
    return group(field, html`<div class="segments">${segments}</div>`);
  }
  const automatic = field.hint?.automatic;
  const meaning = options.find(([value]) => value === automatic)?.[1] ?? automatic;
  const unset = meaning
    ? `${meaning} (auto)`
    : field.setting.kind.type === "name"
      ? "None"
      : "Auto";
  const known = field.text === "" || options.some(([value]) => value === field.text);
  const all: Options = [
    ...(isOptional ? [["", unset] as const] : []),
    ...options,
    ...(known ? [] : [[field.text, field.text] as const]),
  ];
  return html`<div class="head">${label(field)}</div>
    <select
      id=${field.id} aria-invalid=${field.invalid} aria-describedby=${description(field)}
      @change=${withValue(field.set)}
    >${menu(all, field.text)}</select>`;
}

export function choicesControl(field: Field, options: Options): TemplateResult {
  const chosen = field.text.split(/[, ]+/);
  const chips = options.map(([value, text]) =>
    chip("checkbox", text, chosen.includes(value), () => {
      const next = options
        .map(([own]) => own)
        .filter((own) => chosen.includes(own) !== (own === value));
      // The last one stays on, unless the setting may be empty.
      field.set(next.length > 0 || field.setting.default === "" ? next.join(",") : field.text);
    }),
  );
  return group(field, html`<div class="chips">${chips}</div>`);
}

export function toggleControl(field: Field): TemplateResult {
  const on = field.text === "true";
  return html`<label class="toggle" title=${field.setting.help || nothing}>
    <input
      id=${field.id} type="checkbox" role="switch" aria-describedby=${description(field)}
      .checked=${live(on)} @change=${() => field.set(String(!on))}
    />${field.label}
  </label>`;
}

export function nameControl(field: Field): TemplateResult {
  const names = field.hint?.options ?? [];
  if (field.brief && field.hint?.suggested.length) return suggestions(field, field.hint);
  if (names.length <= LONGEST_MENU)
    return choiceControl(
      field,
      names.map((name) => [name, name]),
    );
  return html`<div class="head">${label(field)}</div>
    <input
      id=${field.id} type="text" placeholder=${field.hint?.automatic ?? "Type a name"}
      aria-invalid=${field.invalid} aria-describedby=${description(field)}
      .value=${typed(field.text)} @change=${withValue(field.set)}
    />`;
}

/** The likely names as buttons, and all the others in a menu. */
function suggestions(field: Field, { suggested, options, automatic }: Hint): TemplateResult {
  const chosen = options.includes(field.text) ? field.text : (automatic ?? field.text);
  const likely = suggested.map((name) =>
    chip("radio", name, name === chosen, () => field.set(name), field.id),
  );
  const others = options.filter((name) => !suggested.includes(name));
  const isOther = chosen !== "" && !suggested.includes(chosen);
  const another = `${field.setting.label}: another`;
  const choose = withValue((name) => name && field.set(name));
  const rest =
    options.length > LONGEST_MENU
      ? html`<input
          type="text" class=${isOther ? "chosen" : ""} aria-label=${another} placeholder="Another name"
          .value=${typed(isOther ? chosen : "")} @change=${choose}
        />`
      : html`<select class=${isOther ? "chosen" : ""} aria-label=${another} @change=${choose}>
          ${menu([["", "Another…"], ...others.map((name) => [name, name] as const)], isOther ? chosen : "")}
        </select>`;
  return group(
    field,
    html`<div class="chips">${likely}${others.length > 0 ? rest : nothing}</div>`,
  );
}

export function namesControl(field: Field): TemplateResult {
  const names = field.hint?.options ?? [];
  const chosen = readNames(field.text || (field.hint?.automatic ?? ""));
  const toggle = (name: string): void => {
    const next = chosen.includes(name) ? chosen.filter((own) => own !== name) : [...chosen, name];
    field.set(next.length > 0 ? JSON.stringify(next) : "");
  };
  const few = names.length <= MAX_CHIPS;
  const chips = (few ? [...new Set([...names, ...chosen])] : chosen).map((name) =>
    chip("checkbox", name, chosen.includes(name), () => toggle(name)),
  );
  const others = names.filter((name) => !chosen.includes(name));
  const more = `Add to ${field.setting.label}`;
  const adder =
    names.length > LONGEST_MENU
      ? html`<input
          type="text" aria-label=${more} placeholder="Type a name"
          .value=${typed("")} @change=${withValue(toggle)}
        />`
      : addMenu(more, "Choose…", others, toggle);
  return group(field, html`<div class="chips">${chips}${few ? nothing : adder}</div>`);
}

/** A menu and its button. Arrow keys change a menu's value, so the choice alone adds nothing. */
export function addMenu(
  name: string,
  prompt: string,
  values: string[],
  add: (value: string) => void,
): TemplateResult {
  const press = ({ currentTarget }: Event): void => {
    const select = (currentTarget as Element).previousElementSibling as HTMLSelectElement;
    if (select.value) add(select.value);
    else select.focus();
    select.value = "";
  };
  return html`<span class="adder">
    <select aria-label=${name}>
      <option value="">${prompt}</option>
      ${values.map((value) => html`<option value=${value}>${value}</option>`)}
    </select><button aria-label=${name} @click=${press}>Add</button>
  </span>`;
}

export function menu(options: Options, chosen: string): TemplateResult[] {
  return options.map(
    ([value, text]) =>
      html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`,
  );
}

export function chip(
  type: "checkbox" | "radio",
  text: string,
  checked: boolean,
  change: () => void,
  name?: string,
): TemplateResult {
  return html`<label class="chip">
    <input type=${type} name=${name ?? nothing} .checked=${live(checked)} @change=${change} />
    <span>${text}</span>
  </label>`;
}

export function group(field: Field, body: TemplateResult): TemplateResult {
  const { label } = field;
  const { help } = field.setting;
  return html`<fieldset aria-describedby=${description(field)}>
    <legend class="head" title=${help || nothing}>${label}</legend>
    ${body}
  </fieldset>`;
}

/** A list of names is written as JSON when one of them holds a comma. */
function readNames(text: string): string[] {
  try {
    const parsed: unknown = JSON.parse(text);
    if (Array.isArray(parsed)) return parsed.map(String);
  } catch {
    // Plain separated text.
  }
  return text
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);
}
