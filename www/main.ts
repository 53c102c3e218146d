// The entry point of overtune.js.

import { type Api, define } from "./widget/element.ts";

declare global {
  interface Window {
    Overtune: Api;
  }
}

window.Overtune = define();
