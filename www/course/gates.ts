// Text that would give an answer away stays hidden until the reader has played or guessed.
//
// `<div data-after="ID">` waits for that widget's `revealed`, or for the attribute in `data-until`.

import { all, element, one } from "./dom.ts";

const HINT = "The lesson continues after you guess and press Reveal.";

/** Gives a function that opens every gate and fold around an element. */
export function setUpGates(): (target: Element) => void {
  const gates = all("[data-after]").map((content) => ({ content, open: gate(content) }));
  const uncover = (target: Element): void => {
    for (const { content, open } of gates) if (content.contains(target)) open();
    for (const fold of all<HTMLDetailsElement>("details")) fold.open ||= fold.contains(target);
  };
  const follow = (hash: string): void => {
    const target = document.getElementById(hash.slice(1));
    if (!target?.closest("[hidden], details:not([open])")) return;
    uncover(target);
    target.scrollIntoView();
  };
  follow(location.hash);
  addEventListener("hashchange", () => follow(location.hash));
  // A link to the address that the page already has changes no hash.
  for (const link of all<HTMLAnchorElement>('a[href^="#"]')) {
    link.addEventListener("click", () => follow(link.hash));
  }
  return uncover;
}

function gate(content: HTMLElement): () => void {
  const widget = one(`#${content.dataset.after}`);
  const { until, hint = HINT } = content.dataset;
  const isOn = (name: string): boolean => (widget.getAttribute(name) ?? "false") !== "false";
  const skip = element("button", {}, "Show it now");
  const notice = element("p", { className: "note gate" }, `${hint} `, skip);
  let isSkipped = false;
  const update = (): void => {
    const isWaiting = until ? !isOn(until) : isOn("predict") && !isOn("revealed");
    content.hidden = isWaiting && !isSkipped && widget.dataset.state !== "error";
    notice.hidden = !content.hidden;
  };
  const open = (): void => {
    isSkipped = true;
    update();
  };
  skip.addEventListener("click", () => {
    open();
    content.tabIndex = -1;
    content.focus({ preventScroll: true });
  });
  content.before(notice);
  new MutationObserver(update).observe(widget, { attributes: true });
  update();
  return open;
}
