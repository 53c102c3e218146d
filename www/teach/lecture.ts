// The lecture's own script: which slide is on show, and the keys that change it.

import { all, one } from "../course/dom.ts";
import { showAddresses } from "./address.ts";
import { printHandout } from "./handout.ts";
import { SpeakerWindow } from "./speaker-window.ts";

const slides = all(".deck > section");
const speaker = new SpeakerWindow(press);
let current = 0;

function show(index: number): void {
  current = Math.max(0, Math.min(slides.length - 1, index));
  for (const [at, slide] of slides.entries()) slide.classList.toggle("current", at === current);
  const position = `${current + 1} / ${slides.length}`;
  one("#position").textContent = position;
  document.body.style.setProperty("--progress", `${current / (slides.length - 1)}`);
  history.replaceState(null, "", `#/${current + 1}`);
  speaker.show(position, slides[current]?.querySelector("aside")?.innerHTML ?? "");
}

function followAddress(): void {
  show(Number(/^#\/(\d+)$/.exec(location.hash)?.[1] ?? 1) - 1);
}

/** As if the key were pressed, so that a figure that has a step left takes it first. */
function press(key: string): void {
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
}

function toggleNotes(): void {
  one("#notes").ariaPressed = `${document.body.classList.toggle("with-notes")}`;
}

function toggleFullScreen(): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  else void document.documentElement.requestFullscreen();
}

const next = (): void => show(current + 1);
const previous = (): void => show(current - 1);
const blank = (): void => void document.body.classList.toggle("blank");
const KEYS: Record<string, () => void> = {
  pagedown: next,
  arrowright: next,
  arrowdown: next,
  " ": next,
  pageup: previous,
  arrowleft: previous,
  arrowup: previous,
  home: () => show(0),
  end: () => show(slides.length - 1),
  n: toggleNotes,
  s: () => speaker.open(),
  f: toggleFullScreen,
  // A clicker's button for a black screen sends one of these.
  b: blank,
  ".": blank,
};

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const target = event.composedPath()[0] as Element;
  const isCommand = event.ctrlKey || event.metaKey;
  const isTyping = target.matches("input:not([type=range])") && !key.startsWith("page");
  const isTaken = isTyping || (key === " " && target.matches("button"));
  const act = isCommand ? key === "p" && printHandout : !event.altKey && !isTaken && KEYS[key];
  if (!act || one<HTMLDialogElement>("#preparing").open) return;
  event.preventDefault();
  void act();
});

const BUTTONS = {
  notes: toggleNotes,
  speaker: () => speaker.open(),
  full: toggleFullScreen,
  print: printHandout,
  back: () => press("PageUp"),
  forward: () => press("PageDown"),
};
for (const [id, act] of Object.entries(BUTTONS)) one(`#${id}`).addEventListener("click", act);
one("#full").hidden = !document.fullscreenEnabled;

addEventListener("hashchange", followAddress);
followAddress();
showAddresses();
