// A menu whose options are actions.

import { html, type TemplateResult } from "lit/html.js";
import type { Action, Menu } from "../../core.ts";
import type { Context } from "../context.ts";
import { act } from "../navigation.ts";
import { menu } from "./choices.ts";
import { withValue } from "./field.ts";

/** It stands for the controls of the settings that it changes, so it hides with them. */
export function actionMenu(context: Context, id: string, { label, options }: Menu): TemplateResult {
  const { model, hidden } = context;
  const isFixed = ([name, text]: [string, string]): boolean =>
    name !== "step" &&
    text !== model.text(name) &&
    (hidden.has("controls") || model.presentation.hidesControl(name));
  const offered = options.filter(({ pressed, patch }) => pressed || !patch.some(isFixed));
  const choose = withValue((at) => act(context, id, offered[Number(at)] as Action));
  return html`<select aria-label=${label} ?disabled=${offered.length < 2} @change=${choose}>
    ${menu(
      offered.map((option, at) => [String(at), option.label]),
      String(offered.findIndex(({ pressed }) => pressed)),
    )}
  </select>`;
}
