// Each `<figure data-page="NAME">` shows where students find that page, as a QR code and as text.
// Words with `data-code="shown"` or `"absent"` appear only in that state.

import encodeQR from "qr";
import { all, element } from "../course/dom.ts";

const KEY = "overtune-site";
const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

export function showAddresses(): void {
  const hosted = folderOf(location.href);
  show(hosted ?? (stored() || SITE_URL), !hosted);
}

/** Nothing if another device could not open it. */
function folderOf(address: string): string | undefined {
  if (!URL.canParse(address)) return undefined;
  const { protocol, hostname, origin, pathname } = new URL(address);
  const isReachable = /^https?:$/.test(protocol) && !LOOPBACK.test(hostname);
  // Some servers give a page without its ending.
  const page = /\/([^/]*\.html?|lecture|class-plan)?$/;
  return isReachable ? `${origin}${pathname.replace(page, "")}/` : undefined;
}

function show(folder: string, canChange: boolean): void {
  for (const words of all("[data-code]")) {
    words.hidden = words.dataset.code !== (folder ? "shown" : "absent");
  }
  for (const figure of all("figure[data-page]")) {
    const change = element("button", {}, folder ? "Change the address" : "Add a QR code");
    change.addEventListener("click", () => {
      figure.replaceChildren(form(folder));
      figure.querySelector("input")?.focus();
    });
    if (!folder) {
      figure.replaceChildren(element("figcaption", {}, change));
      continue;
    }
    const href = folder + figure.dataset.page;
    const image = encodeQR(href, "svg", { border: 4 });
    const src = `data:image/svg+xml,${encodeURIComponent(image)}`;
    const parts = href.replace(/^https:\/\//, "").split(/(?<=\/)/);
    const link = element("a", { href }, ...parts.flatMap((part) => [part, element("wbr")]));
    figure.replaceChildren(
      element("img", { src, alt: "QR code of the address below" }),
      element("figcaption", {}, link, canChange ? change : ""),
    );
  }
}

function form(value: string): HTMLFormElement {
  const input = element("input", { value, inputMode: "url", placeholder: "example.org/overtune" });
  const problem = element("output");
  const asking = element(
    "form",
    {},
    element("label", {}, "For a QR code, type the web address of this site’s folder.", input),
    element("button", { className: "pill" }, "Show the code"),
    problem,
  );
  asking.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = input.value.trim();
    const isPlausible = /^[^/\\]\S*$/.test(typed) && typed.length <= 300;
    const folder = isPlausible && folderOf(typed.includes("://") ? typed : `https://${typed}`);
    if (!folder) {
      problem.value = "Students’ phones cannot open that. Give an address on a web server.";
      return;
    }
    stored(folder);
    show(folder, true);
  });
  return asking;
}

/** Where storage is refused, the address lasts until the page is closed. */
function stored(folder?: string): string | null {
  try {
    if (folder) localStorage.setItem(KEY, folder);
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}
