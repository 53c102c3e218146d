// The bar at the top, and the list of contents that unfolds from it.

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

  // On a short screen a figure needs the bar's room, so the bar leaves while the reader moves down.
  let last = scrollY;
  addEventListener("scroll", () => {
    if (Math.abs(scrollY - last) < nav.offsetHeight) return;
    nav.classList.toggle("away", scrollY > last);
    last = scrollY;
  });
}
