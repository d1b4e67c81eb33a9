import { lstatSync, readlinkSync, realpathSync, writeFile } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { promisify } from "node:util";

/** The path that stands for standard output. */
export const STANDARD_OUTPUT = "-";

const DESCRIPTOR_FOLDER = new RegExp(`^/(dev|proc/${process.pid}(/task/\\d+)?)/fd$`);
const MAX_LINKS = 40;

/**
 * The open descriptor that an output's path stands for, as "-", /dev/stdout and /dev/fd/3 do. Opening such a path
 * anew would replace the file that the shell has opened, even to append to it.
 */
export function descriptorOf(output: string): number | undefined {
  if (output === STANDARD_OUTPUT) return 1;
  let path = output;
  for (let links = 0; links < MAX_LINKS; links++) {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) break;
    const folder = realpathSync(dirname(path));
    if (DESCRIPTOR_FOLDER.test(folder)) return Number(basename(path));
    if (!stats.isSymbolicLink()) break;
    path = resolve(folder, readlinkSync(path));
  }
  return undefined;
}

export function writeToDescriptor(descriptor: number, data: string | Uint8Array): Promise<void> {
  if (descriptor !== 1 && descriptor !== 2) return promisify(writeFile)(descriptor, data);
  // The streams keep the order of what else is printed, and wait for a pipe that is full.
  const stream = descriptor === 1 ? process.stdout : process.stderr;
  return new Promise((done, fail) => stream.write(data, (error) => (error ? fail(error) : done())));
}
