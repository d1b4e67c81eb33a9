import { getSystemErrorMap } from "node:util";
import { LonghandError } from "../../errors.js";

/** The path that stands for standard input. */
export const STANDARD_INPUT = "-";

export function fileName(path: string): string {
  return path === STANDARD_INPUT ? "standard input" : path;
}

/** Words a failure of the file system or of zlib for the user. */
export function ioError(action: "read" | "write", path: string, cause: unknown): LonghandError {
  const { code, errno, message } = cause as NodeJS.ErrnoException;
  if (code?.startsWith("Z_")) {
    return new LonghandError("FORMAT", `${path} is not a whole gzip file: ${message}`, { cause });
  }
  const reason = code === "EISDIR" ? "it is a folder" : (getSystemErrorMap().get(errno ?? 0)?.[1] ?? message);
  return new LonghandError("IO", `cannot ${action} ${fileName(path)}: ${reason}`, { cause });
}

export function lineError(
  path: string,
  line: number,
  problem: string,
  code: "FORMAT" | "LIMIT" = "FORMAT",
): LonghandError {
  return new LonghandError(code, `${fileName(path)}, line ${line}: ${problem}`);
}

export function emptyFileError(path: string): LonghandError {
  return new LonghandError("DATA", `${fileName(path)} is empty`);
}

/** For a file that can be read, but may not mean what its writer thinks. */
export function warnOfFile(path: string, problem: string): void {
  process.emitWarning(`${fileName(path)}, ${problem}`, "LonghandWarning");
}
