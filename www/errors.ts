// Words for whatever was thrown, a Rust panic included. The page and each worker have their own copy.

let lastPanic: string | undefined;

/** Called by the core's panic hook. The trap that follows says only "unreachable". */
export function recordPanic(message: string): void {
  lastPanic = message;
}

export function reason(error: unknown): string {
  if (error instanceof WebAssembly.RuntimeError && lastPanic !== undefined) {
    error.message = lastPanic;
    lastPanic = undefined;
  }
  return error instanceof Error ? error.message : String(error);
}
