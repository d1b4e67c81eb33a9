// Finds and runs the programs that suites time: our own command, and the peers of install-peers.sh.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, renameSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** @param {string} path From this folder. */
export const benchPath = (path) => fileURLToPath(new URL(path, import.meta.url));

export const CLI = benchPath("../dist/node/cli/main.js");
const PEERS = resolve(process.env.LONGHAND_PEERS ?? benchPath("peers"));
export const INSTALL_HINT = "not installed; see bench/install-peers.sh";

// These two would tie OpenBLAS to another CPU's kernels.
const { OPENBLAS_CORETYPE: _coreType, OPENBLAS_L2_SIZE: _cacheSize, ...environment } = process.env;

/** @typedef {{ env?: Record<string, string>, input?: string, cwd?: string }} RunOptions */

/**
 * Runs a program to its end and returns its standard output. Throws if it fails.
 * @param {string} command
 * @param {readonly (string | number)[]} args
 * @param {RunOptions} [options]
 */
export function runProgram(command, args, { env, ...options } = {}) {
  const result = spawnSync(command, args.map(String), {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    env: { ...environment, ...env },
    ...options,
  });
  if (result.error) throw result.error;
  if (result.status !== 0) throw new Error(`${command} failed: ${result.signal ?? result.stderr}`);
  return result.stdout;
}

/** @param {string} command */
export function hasProgram(command) {
  return spawnSync(command, ["--help"], { stdio: "ignore" }).error === undefined;
}

/** A peer or a data set is absent, so what needs it is skipped. */
export class Missing extends Error {}

/** @param {string} name An absolute path, or one in the peers' folder. It must exist. */
export function peerPath(name) {
  const path = resolve(PEERS, name);
  if (!existsSync(path)) throw new Missing(`${path} is ${INSTALL_HINT}`);
  return path;
}

/**
 * Runs a script of bench/drivers, in Python or in Node.
 * @param {string} script
 * @param {readonly (string | number)[]} args
 * @param {RunOptions} [options]
 */
export function runDriver(script, args, options) {
  const interpreter = script.endsWith(".py") ? peerPath("python/bin/python") : process.execPath;
  return runProgram(interpreter, [benchPath(`drivers/${script}`), ...args], options);
}

/**
 * The path of a file that is kept among the peers, and is made again only when its `inputs` change.
 * @param {string} name
 * @param {readonly (string | Uint8Array)[]} inputs
 * @param {(path: string) => unknown} make
 */
export async function cachedFile(name, inputs, make) {
  const hash = inputs.reduce((sum, input) => sum.update(input).update("\0"), createHash("sha256"));
  const [folder, file] = [join(PEERS, "cache"), `${hash.digest("hex").slice(0, 16)}-${name}`];
  if (!existsSync(join(folder, file))) {
    mkdirSync(folder, { recursive: true });
    const unfinished = join(folder, `${process.pid}-${file}`);
    await make(unfinished);
    renameSync(unfinished, join(folder, file));
  }
  return join(folder, file);
}

/**
 * The path of a program compiled from C++, as the addon is.
 * @param {readonly string[]} sources From this folder.
 * @param {Record<string, string>} libraries Each one's name, and a header that shows it to be installed.
 */
export async function compile(sources, libraries) {
  for (const header of Object.values(libraries)) peerPath(`/usr/include/${header}`);
  const flags = ["-std=c++17", "-O3", "-DNDEBUG", "-iquote", benchPath("../native")];
  const objects = [];
  for (const source of sources.map(benchPath)) {
    const text = runProgram("g++", [...flags, "-E", "-P", source]);
    objects.push(
      await cachedFile("object.o", [text], (out) => runProgram("g++", [...flags, "-c", source, "-o", out])),
    );
  }
  const args = [...objects, ...Object.keys(libraries).map((name) => `-l${name}`)];
  return cachedFile("program", args, (out) => runProgram("g++", [...args, "-o", out]));
}
