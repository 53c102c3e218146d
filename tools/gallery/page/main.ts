// What the gallery and the tests can call in the page.

import { faults } from "./faults.ts";
import { filmstrip } from "./filmstrip.ts";
import { open, show } from "./viewer.ts";

const methods = { open, show, faults, filmstrip };

declare global {
  var viewer: typeof methods;
}

window.viewer = methods;
