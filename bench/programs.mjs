// Finds and runs the programs that suites time: our own CLI, and the peers of install-peers.sh.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export const CLI = here("../dist/node/cli/main.js");
export const INSTALL_HINT = "not installed; see bench/install-peers.sh";
const PYTHON = process.env.LONGHAND_PEER_PYTHON ?? here("peers/python/bin/python");

// These two would tie OpenBLAS to another CPU's kernels.
const { OPENBLAS_CORETYPE: _coreType, OPENBLAS_L2_SIZE: _cacheSize, ...environment } = process.env;

/** Runs a program to its end and returns its standard output. Throws if it fails. */
export function runProgram(command, args, { env, ...options } = {}) {
  const result = spawnSync(command, args.map(String), {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    env: { ...environment, ...env },
    ...options,
  });
  if (result.error) throw result.error;
  if (result.status !== 0) throw new Error(`${command} failed: ${result.stderr}`);
  return result.stdout;
}

/** Runs a script of bench/drivers. */
export function runPython(script, args, options) {
  return runProgram(PYTHON, [here(`drivers/${script}`), ...args], options);
}

export function hasProgram(command) {
  return spawnSync(command, ["--help"], { stdio: "ignore" }).error === undefined;
}

export function hasPythonModule(name) {
  return spawnSync(PYTHON, ["-c", `import ${name}`], { stdio: "ignore", env: environment }).status === 0;
}

/** The path of a file in a peer from npm, or undefined if the peer is not installed. */
export function resolvePeer(specifier) {
  try {
    return createRequire(here("peers/")).resolve(specifier);
  } catch {
    return undefined;
  }
}
