import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LonghandError } from "../../errors.js";
import { ioError } from "./file-errors.js";

const FOLDER_VARIABLE = process.platform === "win32" ? "TEMP" : "TMPDIR";

/** A temporary file, opened on first use and unlinked at once, so that it goes however the process ends. */
export class ScratchFile {
  private file: number | undefined;
  private bytes = 0;

  /** Returns the position to read it back from. */
  append(data: Uint32Array): number {
    this.use("write", (file) => writeFileSync(file, data));
    this.bytes += data.byteLength;
    return this.bytes - data.byteLength;
  }

  read(position: number, target: Uint32Array): void {
    this.use("read", (file) => {
      if (readSync(file, target, 0, target.byteLength, position) < target.byteLength)
        throw new Error("it is cut short");
    });
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
    this.bytes = 0;
  }

  private use(action: "read" | "write", work: (file: number) => void): void {
    try {
      if (this.file === undefined) {
        const path = join(tmpdir(), `longhand-${crypto.randomUUID()}`);
        this.file = openSync(path, "wx+", 0o600);
        unlinkSync(path);
      }
      work(this.file);
    } catch (cause) {
      const { code, message } = ioError(action, `a temporary file in ${tmpdir()}`, cause);
      throw new LonghandError(code, `${message}; ${FOLDER_VARIABLE} can name another folder`, { cause });
    }
  }
}
