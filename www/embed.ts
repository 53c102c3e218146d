// embed.html: one widget, set up by the URL, that fits its frame and tells the parent its height.

import { isWording } from "./widget/attributes.ts";

const ATTRIBUTES = ["experiment", "hide", "src", "new-rows", "layout", "pinned"];
/** The page's own parameters, and those that mailers and social sites add to a link. */
const EXPECTED = /^(v|theme|utm_.*|fbclid|gclid)$/;
const SMALLEST_FIGURES = 0.7;

const query = new URLSearchParams(location.search);
const main = document.querySelector("main") as HTMLElement;
const widget = document.createElement("overtune-widget");

function followTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = (): void => {
    const automatic = query.get("theme") === "auto" || (!query.has("theme") && parent === window);
    const dark = automatic ? system.matches : query.get("theme") === "dark";
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  };
  system.addEventListener("change", apply);
  apply();
}

function heightAt(scale: number): number {
  widget.style.setProperty("--overtune-figure-scale", String(scale));
  return Math.ceil(main.getBoundingClientRect().height);
}

let scale = 1;
let reported = 0;
/** Once the reader is at work, figures keep their size unless the frame changes its own. */
let settled = false;

/** The parent is told the unshrunk height, so that resizing the frame to it changes nothing more. */
function fit(force: boolean): void {
  const natural = heightAt(1);
  if (force || !settled) {
    const slack = natural - heightAt(SMALLEST_FIGURES);
    const share = slack > 0 ? Math.min(1, Math.max(0, (natural - innerHeight) / slack)) : 0;
    scale = 1 - share * (1 - SMALLEST_FIGURES);
  }
  heightAt(scale);
  if (natural === reported) return;
  reported = natural;
  parent.postMessage({ type: "overtune-height", height: natural }, "*");
}

function notify(text: string): void {
  main.append(Object.assign(document.createElement("p"), { role: "status", textContent: text }));
}

async function start(): Promise<void> {
  // Not every text is allowed as an attribute's name.
  const wording = [...query.keys()].filter((name) => isWording(name) && /^[\w-]+$/.test(name));
  const attributes = [...ATTRIBUTES, ...wording];
  for (const name of attributes) {
    const value = query.get(name);
    if (value !== null) widget.setAttribute(name, value);
  }
  widget.dataset.standalone = "";
  // If the core cannot load, or there is no such experiment, the widget says so.
  const all = await window.Overtune.experiments().catch(() => []);
  const about = all.find(({ name }) => name === query.get("experiment"));
  const isSetting = (name: string): boolean =>
    about?.settings.some((own) => own.name === name) ?? false;
  const isCurrent = ["v", "scene", "layout"].some((name) => query.has(name));
  if (about && !isCurrent) widget.dataset.linkFormat = "1";
  widget.settings = Object.fromEntries([...query].filter(([name]) => isSetting(name)));
  main.append(widget);
  if (!about) return;

  document.title = `${about.title} · Overtune`;
  const unknown = [...query.keys()].filter(
    (name) => !isSetting(name) && !attributes.includes(name) && !EXPECTED.test(name),
  );
  if (unknown.length > 0)
    notify(`Ignored, because this experiment has no such setting: ${unknown.join(", ")}.`);
}

followTheme();
if (window.Overtune) void start();
else notify("overtune.js could not be loaded. It must be in the same folder as this page.");

if (parent !== window) {
  new ResizeObserver(() => requestAnimationFrame(() => fit(false))).observe(main);
  addEventListener("resize", () => fit(true));
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => (settled = true), { capture: true, once: true });
  }
}
