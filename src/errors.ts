/**
 * - `USAGE`: a wrong argument or option.
 * - `IO`: a file could not be read, written or downloaded.
 * - `FORMAT`: a file or record is not what it should be.
 * - `MODEL`: a model file is damaged, foreign or from a newer release.
 * - `LIMIT`: input is past a documented limit.
 * - `DATA`: the data is readable, but too little to learn from or to score.
 * - `BACKEND`: a backend was asked for and cannot run.
 * - `CLOSED`: an object was used after `close()`.
 */
export type ErrorCode = "USAGE" | "IO" | "FORMAT" | "MODEL" | "LIMIT" | "DATA" | "BACKEND" | "CLOSED";

/** Every failure that Longhand expects. The message is one line, written for the user. */
export class LonghandError extends Error {
  override readonly name = "LonghandError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** Words every argument error the same way. */
export function invalidArgument(name: string, expected: string, received: unknown): LonghandError {
  const shown =
    typeof received === "string"
      ? JSON.stringify(received.slice(0, 60))
      : typeof received === "object" && received !== null
        ? Array.isArray(received)
          ? "an array"
          : "an object"
        : typeof received === "function"
          ? "a function"
          : String(received);
  return new LonghandError("USAGE", `expected ${expected} for ${name}, but received ${shown}`);
}
