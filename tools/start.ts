// Serves dist/ cross-origin isolated, on the port in PORT or else 8000.

import { fail, local } from "./command.ts";
import { ISOLATION, serve } from "./serve.ts";

const port = Number(process.env.PORT ?? 8000);
const { url } = await serve(local("dist"), port, ISOLATION).catch((error: Error) =>
  fail(`Cannot serve on port ${port} (${error.message}). Set PORT to use another.`),
);
console.log(`\nThe course is at ${url}`);
