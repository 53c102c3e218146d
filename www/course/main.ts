// The course page's own script. The widgets come from overtune.js, which runs after it.

import { all, element, one } from "./dom.ts";
import { rememberAnswers } from "./exercises.ts";
import { setUpGates } from "./gates.ts";
import { linkedWidget } from "./links.ts";
import { setUpNavigation } from "./navigation.ts";
import { setUpPrinting } from "./print.ts";
import { setUpProgress } from "./progress.ts";
import { rememberSettings, setUpPhrases } from "./settings.ts";
import { setUpTerms } from "./terms.ts";

const NO_ENGINE =
  "This cannot run, because the file overtune.js did not load. Check your connection, " +
  "and reload the page.";

const linked = linkedWidget();
rememberSettings(linked);
void rememberAnswers();
setUpProgress();
setUpPhrases();
setUpTerms();
setUpNavigation();
setUpPrinting();
const uncover = setUpGates();
if (linked) uncover(linked);

addEventListener("DOMContentLoaded", () => {
  if (!customElements.get("overtune-widget")) {
    for (const widget of all("overtune-widget, overtune-exercise")) {
      widget.dataset.state = "error";
      widget.append(element("p", { className: "failure" }, NO_ENGINE));
    }
    one(".failure").role = "alert";
  }

  // The offline copy has no files beside it, so it hands out the script that it holds.
  const engine = document.getElementById("engine");
  if (!engine) return;
  const download = one<HTMLAnchorElement>('a[href="overtune.js"]');
  download.href = URL.createObjectURL(new Blob([engine.innerHTML], { type: "text/javascript" }));
  for (const link of all('#instructors a[href$=".html"]')) link.removeAttribute("href");
  one("#site-only").hidden = false;
});
