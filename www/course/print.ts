// The handout. A widget starts only when it is seen, and a browser will not wait for one once it
// begins to print.

import { all, one } from "./dom.ts";

/** Milliseconds between looks at a widget that is still running. */
const POLL = 50;

export function setUpPrinting(): void {
  one("#print").addEventListener("click", printHandout);
  addEventListener("beforeprint", () => addEventListener("afterprint", unfold(), { once: true }));
}

/** Shows all that is folded or gated. Gives a function that undoes it. */
function unfold(): () => void {
  const folds = all<HTMLDetailsElement>("details:not([open])");
  const wasUnfolded = document.body.classList.contains("unfolded");
  const set = (open: boolean): void => {
    for (const fold of folds) fold.open = open;
    document.body.classList.toggle("unfolded", open || wasUnfolded);
  };
  set(true);
  return () => set(false);
}

async function printHandout(): Promise<void> {
  const button = one("#print");
  const { top } = button.getBoundingClientRect();
  const dialog = one<HTMLDialogElement>("#preparing");
  const widgets = all("overtune-widget");
  const asking = all('overtune-widget[predict]:not([revealed="true"])');
  dialog.showModal();
  const fold = unfold();
  for (const widget of asking) widget.setAttribute("revealed", "true");

  for (const [index, widget] of widgets.entries()) {
    Object.assign(one("#preparing progress"), { max: widgets.length, value: index });
    if (dialog.open) await finish(widget, dialog);
  }
  if (dialog.open) print();

  for (const widget of asking) widget.removeAttribute("revealed");
  fold();
  // The gates close, and the widgets return from their printed form, in the next frame.
  await pause();
  scrollBy({ top: button.getBoundingClientRect().top - top, behavior: "instant" });
  dialog.close();
}

/** Brings the widget into view, and waits until it has run or the dialog is closed. */
export async function finish(widget: HTMLElement, dialog: HTMLDialogElement): Promise<void> {
  widget.scrollIntoView({ behavior: "instant" });
  const settle = async (): Promise<void> => {
    do await pause();
    while (dialog.open && (widget.dataset.state ?? "running") === "running");
  };
  await settle();
  // A run that is held or stopped has one button in its status line: Run, or Resume.
  if (!dialog.open || !/^(held|stopped)$/.test(widget.dataset.state ?? "")) return;
  widget.shadowRoot?.querySelector<HTMLElement>('[part~="status"] button')?.click();
  await settle();
}

function pause(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, POLL));
}
