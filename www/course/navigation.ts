// The list of lessons: marks the one being read, and folds away on a narrow screen.

export function setUpNavigation(): void {
  const nav = document.querySelector("nav");
  const toggle = nav?.querySelector("button");
  if (!nav || !toggle) return;

  const isOpen = (): boolean => toggle.getAttribute("aria-expanded") === "true";
  const show = (open: boolean): void => toggle.setAttribute("aria-expanded", String(open));
  document.addEventListener("click", ({ target }) => show(target === toggle && !isOpen()));
  document.addEventListener("focusin", ({ target }) => {
    if (!nav.contains(target as Node)) show(false);
  });
  nav.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !isOpen()) return;
    show(false);
    toggle.focus();
  });

  const markCurrent = (entries: IntersectionObserverEntry[]): void => {
    const section = entries.findLast((entry) => entry.isIntersecting)?.target;
    if (!section) return;
    nav.querySelector("[aria-current]")?.removeAttribute("aria-current");
    nav.querySelector(`[href="#${section.id}"]`)?.setAttribute("aria-current", "location");
  };
  // A lesson is being read while it crosses a line a third of the way down the window.
  const observer = new IntersectionObserver(markCurrent, { rootMargin: "-33% 0px -66%" });
  for (const section of document.querySelectorAll("main > section")) observer.observe(section);
}
