// The list of contents, which unfolds from the bar at the top.

import { one } from "./dom.ts";

export function setUpNavigation(): void {
  const nav = one("nav");
  const toggle = one('[aria-controls="contents"]');
  const isOpen = (): boolean => toggle.getAttribute("aria-expanded") === "true";
  const show = (open: boolean): void => toggle.setAttribute("aria-expanded", String(open));
  document.addEventListener("click", (event) => {
    const target = event.target as Element;
    if (target === toggle) show(!isOpen());
    else if (target.closest("a") || !target.closest("nav, dialog")) show(false);
  });
  document.addEventListener("focusin", ({ target }) => {
    if (!(target as Element).closest("nav, dialog")) show(false);
  });
  nav.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !isOpen()) return;
    show(false);
    toggle.focus();
  });
}
