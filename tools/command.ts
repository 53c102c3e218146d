import { spawn, spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT: string = fileURLToPath(new URL("..", import.meta.url));

/** A path inside the project. */
export function local(...parts: string[]): string {
  return join(ROOT, ...parts);
}

type Environment = Record<string, string>;

function inProject(env: Environment): { cwd: string; stdio: "inherit"; env: NodeJS.ProcessEnv } {
  return { cwd: ROOT, stdio: "inherit", env: { ...process.env, ...env } };
}

function failed(program: string, args: string[], error?: Error): never {
  return fail(`${[program, ...args].join(" ")} failed. ${error?.message ?? ""}`);
}

/** Runs a program in the project's folder, and ends this one if it fails. */
export function run(program: string, args: string[], env: Environment = {}): void {
  const { status, error } = spawnSync(program, args, inProject(env));
  if (status !== 0) failed(program, args, error);
}

/** Like `run`, but other work can go on meanwhile. */
export function runBeside(program: string, args: string[], env: Environment = {}): Promise<void> {
  return new Promise((resolve) => {
    spawn(program, args, inProject(env))
      .on("error", (error) => failed(program, args, error))
      .on("exit", (status) => (status === 0 ? resolve() : failed(program, args)));
  });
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
