// The entry point of overtune.js.

import { type Api, define } from "./widget/element.ts";

declare global {
  var Overtune: Api;
}

window.Overtune = define();
