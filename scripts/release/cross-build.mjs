// Builds the addon for one target with Zig's Clang, which carries every target's C and C++ libraries. Zig caches
// each object by its flags and by the content of its source and headers.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { CACHE, CHECKOUT, run } from "./tools.mjs";

/** @import { Target } from "./targets.mjs" */
/** @import { Zig } from "./tools.mjs" */

const HERE = "scripts/release";
const [GYP] = JSON.parse(readFileSync(join(CHECKOUT, "binding.gyp"), "utf8")).targets;

// Parsing these for each source would double the time of a build.
const PRECOMPILED =
  "algorithm array atomic cmath cstring functional memory mutex numeric optional string thread unordered_map vector"
    .split(" ")
    .map((header) => `#include <${header}>\n`)
    .join("");

const { js_native_api_symbols, node_api_symbols } = createRequire(import.meta.url)("node-api-headers").symbols
  .v8;
/** The functions that the host process supplies. */
const NODE_API = [...js_native_api_symbols, ...node_api_symbols];

/** @param {Target} target */
const machineFlags = ({ triple, cpu }) => ["-target", triple, `-mcpu=${cpu}`];

/**
 * @param {Target} target
 * @returns {string[]}
 */
function compileFlags(target) {
  return [
    ...machineFlags(target),
    ...GYP.cflags_cc,
    // Zig reads -O3 as -O2.
    ...["-Xclang", "-O3"],
    // A new thread has a stack of 128 KB on musl.
    "-Wframe-larger-than=32768",
    ...(target.os === "darwin" ? [] : ["-fomit-frame-pointer"]),
    ...["-g0", "-fPIC", "-ffunction-sections", "-fdata-sections"],
    ...[...GYP.defines, "BUILDING_NODE_EXTENSION"].map((name) => `-D${name}`),
    ...["-iquote", "native"],
    ...["-I", "node_modules/node-addon-api", "-I", "node_modules/node-api-headers/include"],
  ];
}

const LINK_FLAGS = {
  // The addon's own libc++ must neither replace the host's libstdc++ nor be replaced by it. Node unloads an
  // addon when the last worker that uses it ends, and without nodelete the process then crashes as it exits.
  linux: [`-Wl,--version-script=${HERE}/exports.map`, "-Wl,--gc-sections", "-Wl,-z,nodelete"],
  darwin: ["-Wl,-undefined,dynamic_lookup", "-Wl,-dead_strip"],
  win32: [
    `-DNODE_API_FUNCTIONS=${NODE_API.map((name) => `X(${name})`).join("")}`,
    `${HERE}/windows-imports.c`,
  ],
};

/**
 * @param {Zig} zig
 * @param {string[]} args
 */
async function compiler(zig, args) {
  const { stderr } = await promisify(execFile)(zig.command, ["c++", ...args], {
    cwd: CHECKOUT,
    env: zig.env,
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  process.stderr.write(stderr);
}

/**
 * @param {Zig} zig
 * @param {string[]} flags
 */
async function precompileHeaders(zig, flags) {
  const key = createHash("sha256")
    .update(JSON.stringify([zig.command, flags, PRECOMPILED]))
    .digest("hex");
  const header = join(CACHE, "headers", `${key.slice(0, 16)}.hpp`);
  const output = `${header}.pch`;
  if (existsSync(output)) return output;
  mkdirSync(dirname(header), { recursive: true });
  writeFileSync(header, PRECOMPILED);
  const emit = ["-emit-pch", "-fpch-instantiate-templates", "-fno-pch-timestamp"].flatMap((flag) => [
    "-Xclang",
    flag,
  ]);
  // With -c, Zig would take the result for an object and try to link it.
  await compiler(zig, [
    ...flags,
    ...emit,
    "-Qunused-arguments",
    "-S",
    "-x",
    "c++",
    header,
    "-o",
    `${output}.part`,
  ]);
  renameSync(`${output}.part`, output);
  return output;
}

/**
 * MinGW's start-up code is linked in, and its licence asks for this.
 * @param {Zig} zig
 * @param {string} folder
 */
function copyMingwNotice(zig, folder) {
  const [, libraries = ""] = run([zig.command, "env"], { env: zig.env }).match(/\.lib_dir = "(.+)"/) ?? [];
  copyFileSync(resolve(CHECKOUT, libraries, "libc/mingw/COPYING"), join(folder, "MINGW-NOTICE.txt"));
}

export const addonSources = () => run([process.execPath, "scripts/native-sources.mjs"]).trim().split("\n");

/**
 * Writes the target's addon into the folder `prebuilds`, by way of the folder `scratch`.
 * @param {Target} target
 * @param {{ zig: Zig, sources: string[], jobs: number, scratch: string, prebuilds: string }} build
 */
export async function crossBuild(target, { zig, sources, jobs, scratch, prebuilds }) {
  mkdirSync(scratch, { recursive: true });
  const flags = compileFlags(target);
  flags.push("-include-pch", await precompileHeaders(zig, flags));

  /** @param {string} source */
  const objectOf = (source) => join(scratch, `${source.replaceAll("/", "_")}.o`);
  const waiting = [...sources];
  const work = async () => {
    try {
      for (let source = waiting.shift(); source; source = waiting.shift()) {
        await compiler(zig, [...flags, "-c", source, "-o", objectOf(source)]);
      }
    } finally {
      waiting.length = 0;
    }
  };
  await Promise.all(Array.from({ length: jobs }, work));

  const linked = join(scratch, "longhand.node");
  const link = [...machineFlags(target), "-O2", "-shared", "-s", ...LINK_FLAGS[target.os]];
  await compiler(zig, [...link, ...sources.map(objectOf), "-o", linked]);
  const file = join(prebuilds, target.file);
  mkdirSync(dirname(file), { recursive: true });
  copyFileSync(linked, file);
  if (target.os === "win32") copyMingwNotice(zig, dirname(file));
  rmSync(scratch, { recursive: true });
}
