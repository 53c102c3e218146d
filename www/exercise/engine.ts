// What exercises and homework need from the engine in overtune.js.

import { Lab } from "../core.ts";
import { pool } from "../pool/pool.ts";
import { settingsOf } from "../results.ts";
import { fetchSource } from "../widget/files.ts";
import { demand, type Question } from "./question.ts";

/** Every setting of each quantity, defaults included. It runs nothing, and rejects a bad one. */
export async function fullSettings(question: Question): Promise<Record<string, string>[]> {
  await pool.load();
  return question.quantities.map(({ settings }) => {
    const lab = new Lab(question.experiment);
    try {
      const takesTable = question.src === null || lab.about().readsFile;
      demand(takesTable, `"src" has no use here: "${question.experiment}" reads no file.`);
      lab.setFiles(question.src === null ? undefined : 0);
      lab.configure(Object.entries(settings));
      return settingsOf(lab);
    } finally {
      lab.free();
    }
  });
}

export async function tableOf({ src }: Question): Promise<Blob | undefined> {
  return src === null ? undefined : (await fetchSource(src)).contents;
}
