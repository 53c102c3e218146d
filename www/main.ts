// The entry point of overtune.js.

import { OvertuneExercise } from "./exercise/element.ts";
import { EXERCISE } from "./exercise/question.ts";
import { HOMEWORK } from "./homework/assignment.ts";
import { OvertuneHomework } from "./homework/element.ts";
import { type Api, define } from "./widget/element.ts";

declare global {
  var Overtune: Api;

  interface HTMLElementTagNameMap {
    "overtune-exercise": OvertuneExercise;
  }
}

window.Overtune = define();

for (const [tag, element] of [
  [EXERCISE, OvertuneExercise],
  // Its name in markup that was copied from the course of release 0.1.0.
  ["course-exercise", class extends OvertuneExercise {}],
  [HOMEWORK, OvertuneHomework],
] as const) {
  if (!customElements.get(tag)) customElements.define(tag, element);
}
