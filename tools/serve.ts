// A static server on the loopback interface.

import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { fail } from "./command.ts";

/** The headers that let a page use threads. */
export const ISOLATION: Record<string, string> = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** Port 0 takes any that is free. `otherwise` answers the requests that match no file. */
export async function serve(
  folder: string,
  port: number,
  headers: Record<string, string> = {},
  otherwise?: RequestListener,
): Promise<{ server: Server; url: string }> {
  const files = sirv(folder, { dev: true, onNoMatch: otherwise });
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    files(request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}

/** Serves on the port in PORT or else 8000, and gives the address. */
export async function serveCourse(
  folder: string,
  headers: Record<string, string> = ISOLATION,
  otherwise?: RequestListener,
): Promise<string> {
  const port = Number(process.env.PORT ?? 8000);
  const { url } = await serve(folder, port, headers, otherwise).catch((error: Error) =>
    fail(`Cannot serve on port ${port} (${error.message}). Set PORT to use another.`),
  );
  return url;
}
