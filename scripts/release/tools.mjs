// Finds or installs the programs that a release needs. What it installs stays in the cache folder.
import { spawnSync } from "node:child_process";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { GLIBC } from "./targets.mjs";

/** @typedef {{ command: string, env: NodeJS.ProcessEnv }} Zig */

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
export const CACHE = resolve(
  process.env.LONGHAND_CACHE ||
    join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "longhand-release"),
);

// The flags suit this version's Clang.
const ZIG_VERSION = "0.15.2";

/** A program is absent. The message says how to get it. */
export class Missing extends Error {}

/**
 * Runs a program to its end and gives what it printed.
 * @param {string[]} command
 * @param {Omit<import("node:child_process").SpawnSyncOptions, "encoding">} options
 */
export function run([command, ...args], options = {}) {
  const { error, status, signal, stdout, stderr } = spawnSync(command, args, {
    cwd: CHECKOUT,
    encoding: "utf8",
    ...options,
  });
  if (error === undefined && status === 0) return stdout;
  const cause = error?.message ?? signal ?? `status ${status}`;
  throw new Error(`${command} ${args.join(" ")} failed (${cause})\n${stdout ?? ""}${stderr ?? ""}`);
}

/** Windows has npm only as a batch file, so its script is run where npm has said where that is. */
export const NPM = process.env.npm_execpath?.endsWith("npm-cli.js")
  ? [process.execPath, process.env.npm_execpath]
  : ["npm"];

/** @param {string} command */
const exists = (command) => spawnSync("sh", ["-c", 'command -v "$0"', command]).status === 0;

/**
 * The cache's folder of this name, which `fill` makes once, and again if `contents` change.
 * @param {string} name
 * @param {string[]} contents
 * @param {(folder: string) => void} fill
 */
export function cached(name, contents, fill) {
  const folder = join(CACHE, name);
  const stamp = join(folder, `.holds ${contents.join(" ")}`);
  if (!existsSync(stamp)) {
    rmSync(folder, { recursive: true, force: true });
    fill(folder);
    writeFileSync(stamp, "");
  }
  return folder;
}

/**
 * A folder with these packages of conda-forge, for this system or for `platform`.
 * @param {string} name
 * @param {string[]} packages
 * @param {string} [platform]
 */
export function fromConda(name, packages, platform) {
  return cached(name, packages, (folder) => {
    const conda = [process.env.MAMBA_EXE, "micromamba"].find((command) => command && exists(command));
    if (conda === undefined) {
      throw new Missing(`install micromamba, which fetches ${packages.join(" and ")} from conda-forge`);
    }
    console.log(`Installing ${packages.join(", ")} in ${folder}`);
    const source = [
      "--override-channels",
      "--channel",
      "conda-forge",
      ...(platform ? ["--platform", platform] : []),
    ];
    run([conda, "create", "--yes", "--prefix", folder, ...source, ...packages], {
      // A platform's programs must start on its oldest glibc.
      env: { ...process.env, CONDA_OVERRIDE_GLIBC: platform && GLIBC },
    });
  });
}

/**
 * Installs packages of Debian's, if this is root on such a system.
 * @param {string[]} packages
 */
export function installDebian(packages) {
  if (process.getuid?.() !== 0 || !exists("apt-get"))
    throw new Missing(`install Debian's ${packages.join(" ")}`);
  console.log(`Installing ${packages.join(", ")}`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  run(["apt-get", "update", "-qq"], { env });
  run(["apt-get", "install", "-qq", "--no-install-recommends", ...packages], { env });
}

/**
 * A program on the PATH, or else from these packages of Debian's.
 * @param {string} command
 * @param {string[]} packages
 */
export function fromDebian(command, packages) {
  if (!exists(command)) installDebian(packages);
  return command;
}

/** The cross-compiler, with the environment that keeps its objects in our cache. */
export function findZig() {
  const objects = join(CACHE, "objects");
  const env = { ...process.env, ZIG_GLOBAL_CACHE_DIR: objects, ZIG_LOCAL_CACHE_DIR: objects };
  if (exists("zig") && run(["zig", "version"]).trim() === ZIG_VERSION) return { command: "zig", env };
  try {
    return { command: join(fromConda("zig", [`zig=${ZIG_VERSION}`]), "bin/zig"), env };
  } catch (error) {
    throw error instanceof Missing
      ? new Missing(`put Zig ${ZIG_VERSION} on the PATH, or ${error.message}`)
      : error;
  }
}
