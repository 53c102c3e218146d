// A plain worker: one instance of the module that the page has already compiled.

import init, { TaskWorker } from "../../build/plain/overtune.js";
import { serve } from "./serve.ts";

serve(async ({ module }) => {
  await init({ module_or_path: module });
  return TaskWorker;
});
