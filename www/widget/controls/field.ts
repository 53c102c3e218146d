// What all controls share.

import { Directive, directive } from "lit/directive.js";
import { html, noChange, nothing, type PropertyPart, type TemplateResult } from "lit/html.js";
import type { Hint, Setting } from "../../core.ts";
import type { Context } from "../context.ts";

export interface Field {
  setting: Setting;
  /** For its main input; `${id}-help` is its description. */
  id: string;
  text: string;
  hint: Hint | undefined;
  invalid: boolean;
  set(text: string): void;
}

export function field({ model }: Context, setting: Setting): Field {
  const { name } = setting;
  return {
    setting,
    id: `setting-${name}`,
    text: model.text(name),
    hint: model.hint(name),
    invalid: model.problem?.startsWith(`"${name}"`) ?? false,
    set: (text) => model.change([[name, text]]),
  };
}

export function label({ id, setting }: Field): TemplateResult {
  return html`<label for=${id} title=${setting.help || nothing}>${setting.label}</label>`;
}

export function description({ id, invalid }: Field): string {
  return invalid ? "message" : `${id}-help`;
}

/** An event handler that is given its input's value. */
export function withValue(handle: (text: string) => void): (event: Event) => void {
  return ({ target }) => {
    const input = target as HTMLInputElement;
    // A number field hides what it cannot parse.
    handle(input.validity.badInput ? "?" : input.value);
  };
}

class Typed extends Directive {
  #last: string | undefined;

  render(text: string): string {
    return text;
  }

  override update({ element }: PropertyPart, [text]: [string]): unknown {
    const input = element as HTMLInputElement;
    const isTyping = input.matches(":focus") && text === this.#last;
    if (!isTyping && input.value !== text) input.value = text;
    this.#last = text;
    return noChange;
  }
}

/** Like `live`, but a redraw leaves half-typed text alone. */
export const typed = directive(Typed);
