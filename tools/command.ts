import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT: string = fileURLToPath(new URL("..", import.meta.url));

/** A path inside the project. */
export function local(...parts: string[]): string {
  return join(ROOT, ...parts);
}

/** Runs a program in the project's folder, and ends this one if it fails. */
export function run(program: string, args: string[], env: Record<string, string> = {}): void {
  const options = { cwd: ROOT, stdio: "inherit", env: { ...process.env, ...env } } as const;
  const { status, error } = spawnSync(program, args, options);
  if (status !== 0) fail(`${[program, ...args].join(" ")} failed. ${error?.message ?? ""}`);
}

/** What a program prints, or nothing if it is missing or fails. */
export function output(program: string, args: string[]): string | undefined {
  const { status, stdout } = spawnSync(program, args, { cwd: ROOT, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

export function putOnPath(folder: string): void {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

export function fail(message: string): never {
  console.error(message);
  process.exit(1);
}
