// Follows the reader through the page, and shows how far they have come.

import { all, element, isPreparingHandout, one } from "./dom.ts";
import { memory, type Problem } from "./memory.ts";

const KEPT =
  "It has not been changed, and this visit is not being saved. To delete it and start again, " +
  "open Contents and press “Forget my progress”.";
const PROBLEMS: Record<Problem, string> = {
  refused: "This browser does not let the page save, so your progress lasts until you close it.",
  newer: `Your saved progress comes from a newer version of this course. ${KEPT}`,
  damaged: `Your saved progress is damaged and cannot be read. ${KEPT}`,
};

export function setUpProgress(): void {
  offerToContinue();
  showProgress();
  memory.addEventListener("change", showProgress);

  // What crosses a line a third of the way down the window is being read.
  watch(all(".opening, main > section, section overtune-widget"), "-33% 0px -66%", (target) => {
    const section = target.closest("section");
    document.querySelector("nav [aria-current]")?.removeAttribute("aria-current");
    if (!section) return;
    document
      .querySelector(`#contents [href="#${section.id}"]`)
      ?.setAttribute("aria-current", "true");
    one("#resume").hidden = true;
    memory.change((saved) => (saved.place = target.id));
  });
  // Each lesson ends with its code. The margin leaves out an end that a jump to the next one shows.
  watch(all(".lesson .code"), "-25% 0px 0px", (end) => {
    const id = end.closest("section")?.id ?? "";
    memory.change((saved) => (saved.read = [...new Set([...saved.read, id])]));
  });

  const dialog = one<HTMLDialogElement>("#forgetting");
  one("#forget").addEventListener("click", () => dialog.showModal());
  dialog.addEventListener("close", () => {
    if (dialog.returnValue !== "delete") return;
    memory.forget();
    scrollTo(0, 0);
    history.replaceState(null, "", location.href.replace(/[?#].*/, ""));
    location.reload();
  });
}

function watch(targets: Element[], rootMargin: string, reached: (target: Element) => void): void {
  const observer = new IntersectionObserver(
    (entries) => {
      if (isPreparingHandout()) return;
      for (const { isIntersecting, target } of entries) if (isIntersecting) reached(target);
    },
    { rootMargin },
  );
  for (const target of targets) observer.observe(target);
}

function offerToContinue(): void {
  const place = document.getElementById(memory.saved.place ?? "");
  if (!place) return;
  const href = `#${place.id}`;
  Object.assign(one("#resume"), { href, hidden: false });
  Object.assign(one("#start"), { href }).firstChild?.replaceWith("Continue reading ");
}

function showProgress(): void {
  const { read, answers } = memory.saved;
  for (const mark of all("[data-lesson]:not(.read)")) {
    if (!read.includes(mark.dataset.lesson ?? "")) continue;
    mark.classList.add("read");
    if (mark.matches("a")) mark.append(element("span", { className: "unseen" }, " (read)"));
  }
  const share = (selector: string, isDone: (id: string) => boolean): string =>
    `${all(selector).filter(({ id }) => isDone(id)).length} of ${all(selector).length}`;
  const lessons = share(".lesson", (id) => read.includes(id));
  const exercises = share("overtune-exercise", (id) => answers[id]?.verdict === "right");
  one("#progress").textContent = `${lessons} lessons read, ${exercises} exercises right.`;

  const { problem } = memory;
  if (!problem || one("#storage").textContent === PROBLEMS[problem]) return;
  one("#storage").textContent = PROBLEMS[problem];
  if (problem !== "refused") one("#warning").textContent = PROBLEMS[problem];
}
