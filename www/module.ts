// The entry point of overtune.mjs, which the build puts after the text of overtune.js.
/// <reference path="./main.ts" preserve="true" />

import type { Api } from "./widget/element.ts";

export type { RunOptions, SettingValue } from "./api.ts";
export type { About, Note, Setting, Stat } from "./core.ts";
export type { Results, Row } from "./results.ts";
export type { OvertuneWidget } from "./widget/element.ts";

/** A server may import the module while it renders a page, but has no workers to run it on. */
async function refuse(): Promise<never> {
  throw new Error("Overtune runs only in a browser's page, not on a server or in a worker.");
}

const api: Api = globalThis.Overtune ?? { run: refuse, experiments: refuse };

export const run: Api["run"] = api.run;
export const experiments: Api["experiments"] = api.experiments;
export default api;
