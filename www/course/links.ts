// Finds the widget that the page's address is for. www/widget/links.ts has the formats.

import { all, element } from "./dom.ts";

const SUFFIX = "-link";

export function linkedWidget(): HTMLElement | undefined {
  const [first, target] = new URLSearchParams(location.search).get("overtune")?.split("~") ?? [];
  // Format 1 names an experiment. Format 2 names an id, after a dot.
  const id = target === undefined ? `${first}${SUFFIX}` : target.slice(1);
  const own = all("overtune-widget").find((widget) => widget.id === id);
  const lesson = all(".lesson").find((section) => section.id + SUFFIX === id);
  return own ?? (lesson && wholeExperiment(lesson));
}

/** Format 1 links to a whole experiment, and most lessons show only single scenes. */
function wholeExperiment(lesson: HTMLElement): HTMLElement {
  const [first, second] = lesson.querySelectorAll("overtune-widget");
  if (first && !second && !first.hasAttribute("pinned")) return first;
  const widget = element("overtune-widget", { id: lesson.id + SUFFIX });
  widget.setAttribute("experiment", lesson.id);
  widget.setAttribute("layout", "sheet");
  const note = "Your link opens this experiment. The lesson follows it.";
  lesson.querySelector("h3")?.after(element("p", { className: "note" }, note), widget);
  return widget;
}
