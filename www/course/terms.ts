// A press on a term shows its entry from the glossary under it.

import { element, one } from "./dom.ts";

/** Pixels kept free around the definition. */
const MARGIN = 8;

export function setUpTerms(): void {
  const definition = one("#definition");
  let current: HTMLElement | undefined;

  const show = (term?: HTMLElement): void => {
    current?.setAttribute("aria-expanded", "false");
    current = term;
    definition.replaceChildren();
    if (!term) return;
    term.setAttribute("aria-expanded", "true");
    const [name, meaning] = one(`#${term.dataset.term}`).children;
    definition.append(element("strong", {}, `${name?.textContent}`), ` ${meaning?.textContent}`);
    const { left, top, bottom } = term.getBoundingClientRect();
    const { offsetWidth, offsetHeight } = definition;
    const furthest = document.documentElement.clientWidth - offsetWidth - MARGIN;
    const fitsBelow = bottom + offsetHeight + MARGIN < innerHeight;
    definition.style.left = `${Math.max(MARGIN, Math.min(left, furthest))}px`;
    definition.style.top = `${scrollY + (fitsBelow ? bottom + MARGIN : top - offsetHeight - MARGIN)}px`;
  };

  document.addEventListener("click", ({ target }) => {
    if (definition.contains(target as Node)) return;
    const term = (target as Element).closest<HTMLElement>("[data-term]");
    show(term && term !== current ? term : undefined);
  });
  document.addEventListener("focusin", ({ target }) => target !== current && show());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && show());
}
