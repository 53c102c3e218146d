// What a homework's markup sets. The marking page reads it in the same way as the student's page.

import { reason } from "../errors.ts";
import { demand, EXERCISE, type Question, readQuestion } from "../exercise/question.ts";
import { isSetting } from "../widget/attributes.ts";

export const HOMEWORK = "overtune-homework";
export const MARKED = `${EXERCISE}:not([practice])`;
export const STRAY = `An exercise is outside the page's <${HOMEWORK}>. Move it inside, or add "practice" if students may see its answer.`;

const OWN_SEED = `Remove "seed": it comes from the student's id.`;

export interface Assignment {
  name: string;
  questions: Question[];
}

/** Throws an error that names the first mistake. */
export function readAssignment(homework: Element): Assignment {
  const unknown = homework.getAttributeNames().find((own) => own !== "name" && isSetting(own));
  demand(!unknown, `A homework has no attribute "${unknown}". It has only "name".`);
  const name = homework.getAttribute("name")?.trim();
  demand(name, '"name" is missing.');
  const exercises = [...homework.querySelectorAll(MARKED)];
  demand(exercises.length > 0, `It holds no <${EXERCISE}>.`);
  const onPage = (selector: string): number =>
    homework.ownerDocument.querySelectorAll(selector).length;
  demand(onPage(HOMEWORK) <= 1, `A page can have only one <${HOMEWORK}>.`);
  demand(onPage(MARKED) <= exercises.length, STRAY);
  demand(!homework.querySelector("overtune-widget[seed]"), `A widget has a seed. ${OWN_SEED}`);

  const questions = exercises.map((exercise, index) => {
    try {
      const question = readQuestion(exercise);
      const { id, quantities } = question;
      demand(id, '"id" is missing. Answers are saved under it.');
      demand(
        exercises.findIndex((own) => own.id === id) === index,
        `The id "${id}" is used twice.`,
      );
      demand(!quantities.some(({ settings }) => "seed" in settings), OWN_SEED);
      return question;
    } catch (error) {
      throw inQuestion(index, error);
    }
  });
  return { name, questions };
}

/** Does this for every question. A failure says which one it was. */
export function forEachQuestion<Result>(
  { questions }: Assignment,
  work: (question: Question) => Promise<Result>,
): Promise<Result[]> {
  return Promise.all(
    questions.map((question, index) =>
      work(question).catch((error: unknown) => Promise.reject(inQuestion(index, error))),
    ),
  );
}

function inQuestion(index: number, error: unknown): Error {
  return new Error(`Question ${index + 1}: ${reason(error)}`);
}
