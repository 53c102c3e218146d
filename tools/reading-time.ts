// Estimates how long a piece of the course takes, from its HTML.

const WORDS_PER_MINUTE = 200;
/** A widget that takes longer says so in `data-seconds`. */
const SECONDS = { scene: 35, exercise: 45, code: 30, formula: 15 };

const OPTIONAL =
  /<details(?![^>]* open)[^>]*>.*?<\/details>|<overtune-exercise.*?<\/overtune-exercise>/gs;
const CODE = /<pre.*?<\/pre>/gs;
const FORMULA = /\\\[.*?\\\]/gs;

export const ALLOWANCES: string =
  `Times assume ${WORDS_PER_MINUTE} words a minute, ${SECONDS.scene} seconds for each figure, ` +
  `${SECONDS.code} for a piece of code, ${SECONDS.formula} for a formula and ${SECONDS.exercise} for an exercise. ` +
  "Games, step-by-step figures and the workbench get one to four minutes. They are estimates, " +
  "and were not measured with readers.";

/** Whole minutes for the main text, and for the exercises and closed folds that it leaves out. */
export function readingTime(html: string): { main: number; optional: number } {
  const main = seconds(html.replace(OPTIONAL, ""));
  return { main: Math.round(main / 60), optional: Math.round((seconds(html) - main) / 60) };
}

function seconds(html: string): number {
  const count = (pattern: RegExp): number => html.match(pattern)?.length ?? 0;
  const text = html
    .replace(CODE, "")
    .replace(FORMULA, "")
    .replace(/<[^>]+>/g, " ");
  const words = text.split(/\s+/).filter((word) => /\w/.test(word)).length;
  const scenes = (html.match(/<overtune-widget[^>]*>/g) ?? []).map((tag) =>
    Number(/data-seconds="(\d+)"/.exec(tag)?.[1] ?? SECONDS.scene),
  );
  return (
    (60 * words) / WORDS_PER_MINUTE +
    scenes.reduce((sum, one) => sum + one, 0) +
    count(/<overtune-exercise/g) * SECONDS.exercise +
    count(CODE) * SECONDS.code +
    count(FORMULA) * SECONDS.formula
  );
}
