import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

/** A function that saves text in a folder that goes when the test file ends, and returns the path. */
export function scratchFiles(): (name: string, text: Iterable<string>) => string {
  const folder = mkdtempSync(join(tmpdir(), "longhand-test-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name, text) => {
    writeFileSync(join(folder, name), [...text].join(""));
    return join(folder, name);
  };
}
