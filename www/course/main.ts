// The course page's own script. The widgets come from overtune.js, as on any other page.

import { Exercise } from "./exercise.ts";
import { setUpNavigation } from "./navigation.ts";

customElements.define("course-exercise", Exercise);
setUpNavigation();
