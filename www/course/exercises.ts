// The exercises' answers: restored from the last visit, and saved as they change.

import type { OvertuneExercise } from "../exercise/element.ts";
import { all } from "./dom.ts";
import { memory } from "./memory.ts";

export async function rememberAnswers(): Promise<void> {
  await customElements.whenDefined("overtune-exercise");
  for (const exercise of all<OvertuneExercise>("overtune-exercise")) {
    exercise.answer = memory.saved.answers[exercise.id] ?? { given: "" };
    exercise.addEventListener("overtune-answer", () =>
      memory.change(({ answers }) => (answers[exercise.id] = exercise.answer)),
    );
  }
}
