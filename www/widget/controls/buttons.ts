// A scene's own buttons and switches.

import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Action, PictureHead } from "../../core.ts";
import type { Context } from "../context.ts";
import { act } from "../navigation.ts";

export function buttonGroups(context: Context, { id, buttons }: PictureHead): unknown {
  // A button that draws new data is a control of the seed.
  const isShown = ({ actions }: { actions: Action[] }): boolean =>
    !context.model.presentation.hidesControl("seed") ||
    !actions.every(({ patch }) => new Map(patch).has("seed"));
  return buttons.filter(isShown).map(
    ({ label, actions }) => html`<div
      class="buttons ${actions.length > 7 ? "many" : actions.length > 2 ? "several" : ""}"
      part="buttons" role="group" aria-label=${label}
    >${actions.map((action) => actionButton(context, id, action))}</div>`,
  );
}

export function actionButton(context: Context, id: string, action: Action): TemplateResult {
  return html`<button aria-pressed=${action.pressed ?? nothing} @click=${() => act(context, id, action)}>${action.label}</button>`;
}
