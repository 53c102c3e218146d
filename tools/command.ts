// Paths inside the project, and other programs.

import { spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT: string = fileURLToPath(new URL("..", import.meta.url));

/** A path inside the project. */
export function local(...parts: string[]): string {
  return join(ROOT, ...parts);
}

export type Environment = Record<string, string>;

function inProject(env: Environment): { cwd: string; stdio: "inherit"; env: NodeJS.ProcessEnv } {
  return { cwd: ROOT, stdio: "inherit", env: { ...process.env, ...env } };
}

function failure(program: string, args: string[], error?: Error): Error {
  return new Error(`${[program, ...args].join(" ")} failed. ${error?.message ?? ""}`);
}

/** Runs a program in the project's folder, and ends this one if it fails. */
export function run(program: string, args: string[], env: Environment = {}): void {
  const { status, error } = spawnSync(program, args, inProject(env));
  if (status !== 0) fail(failure(program, args, error));
}

/** Runs a program in the project's folder, and rejects if it fails. */
export function runAsync(program: string, args: string[], env: Environment = {}): Promise<void> {
  return new Promise((resolve, reject) => {
    spawn(program, args, inProject(env))
      .on("error", (error) => reject(failure(program, args, error)))
      .on("exit", (status) => (status === 0 ? resolve() : reject(failure(program, args))));
  });
}

/** What a program prints, or nothing if it is missing or fails. */
export function output(program: string, args: string[]): string | undefined {
  const { status, stdout } = spawnSync(program, args, { cwd: ROOT, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/** The first of these programs that is on PATH. */
export function which(...names: string[]): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const suffix = process.platform === "win32" ? ".exe" : "";
  return names.flatMap((name) => folders.map((one) => join(one, name + suffix))).find(existsSync);
}

export function fail(problem: string | Error): never {
  console.error(problem instanceof Error ? problem.message : problem);
  process.exit(1);
}
