// Prints every slide at its last step, with its notes. A widget starts only when it is seen.

import { all, one } from "../course/dom.ts";
import { finish } from "../course/print.ts";
import type { OvertuneWidget } from "../widget/element.ts";

const LAST_STEP = { step: "10000", revealed: "true" };

export async function printHandout(): Promise<void> {
  const dialog = one<HTMLDialogElement>("#preparing");
  const widgets = all<OvertuneWidget>("overtune-widget");
  const before = widgets.map(({ settings }) => settings);
  dialog.showModal();
  document.body.classList.add("handout");

  for (const [index, widget] of widgets.entries()) {
    Object.assign(one("#preparing progress"), { max: widgets.length, value: index });
    widget.settings = { ...widget.settings, ...LAST_STEP };
    if (dialog.open) await finish(widget, dialog);
  }
  if (dialog.open) print();

  for (const [index, widget] of widgets.entries()) widget.settings = before[index] ?? {};
  document.body.classList.remove("handout");
  dialog.close();
}
