// The course page's own script. The widgets come from overtune.js, as on any other page.

import { Exercise } from "./exercise.ts";
import { setUpNavigation } from "./navigation.ts";
import { printAll } from "./print.ts";

customElements.define("course-exercise", Exercise);
setUpNavigation();
document.getElementById("print")?.addEventListener("click", printAll);

// The offline copy has no files beside it, so it hands out the script that it holds.
const engine = document.getElementById("engine")?.textContent;
if (engine) {
  const script = URL.createObjectURL(new Blob([engine], { type: "text/javascript" }));
  document.querySelector('a[href="overtune.js"]')?.setAttribute("href", script);
  document.querySelector('a[href="overtune-course.html"]')?.removeAttribute("href");
}
