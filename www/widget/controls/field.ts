// What all controls share.

import { Directive, directive } from "lit/directive.js";
import { html, noChange, nothing, type PropertyPart, type TemplateResult } from "lit/html.js";
import type { Hint, Setting } from "../../core.ts";
import type { Context } from "../context.ts";

export interface Field {
  setting: Setting;
  /** For its main input; `${id}-help` is its description. */
  id: string;
  label: string;
  /** It sits under a scene's picture, where there is little room. */
  brief: boolean;
  text: string;
  hint: Hint | undefined;
  invalid: boolean;
  set(text: string, dragged?: boolean): void;
}

export function field({ model }: Context, setting: Setting, brief = false): Field {
  const { name } = setting;
  const hint = model.hint(name);
  return {
    setting,
    id: `${brief ? "scene" : "setting"}-${name}`,
    label: (brief && hint?.label) || setting.label,
    brief,
    text: model.text(name),
    hint,
    invalid: model.problem?.startsWith(`"${name}"`) ?? false,
    set: (text, dragged) => model.change([[name, text]], dragged),
  };
}

export function label({ id, setting, label }: Field): TemplateResult {
  return html`<label for=${id} title=${setting.help || nothing}>${label}</label>`;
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
