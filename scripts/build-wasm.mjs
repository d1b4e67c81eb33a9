// Compiles the decoding core to WebAssembly, and writes it twice: as a JavaScript module, which any bundler can take in,
// and as a .wasm file, for hosts that compile no bytes. With --if-possible, a missing toolchain gives an empty module.
import { execFile, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/** The magic number and the version, with no section. */
const EMPTY_MODULE = Buffer.from("\0asm\x01\0\0\0");
const CACHE = "build-wasm";
const PACKAGES = "clang lld wasi-libc libc++-dev-wasm32 libclang-rt-dev-wasm32";
const COMPILER = process.env.LONGHAND_WASM_CXX ?? "clang++";
const TARGET = ["--target=wasm32-wasi", "-msimd128", "-mbulk-memory", "-msign-ext", "-mnontrapping-fptoint"];
const COMPILE = [
  ...TARGET,
  "-std=c++17",
  "-O3",
  "-fignore-exceptions",
  "-Wall",
  "-Wextra",
  "-iquote",
  "native",
];
// With the stack first, overflowing it traps and overwrites nothing.
const LINK = [...TARGET, "-mexec-model=reactor", `-Wl,--strip-all,--stack-first,-z,stack-size=${2 ** 20}`];
const EXTRA = process.env.CXXFLAGS?.split(" ").filter((flag) => flag.startsWith("-W")) ?? [];

const ROOTS = [
  "native/binding/wasm/decode.cc",
  "native/binding/wasm/runtime.cc",
  "native/lm/network/kernels-baseline.cc",
];
/** The binding stands in for the first, and decoding needs only the header of the second. */
const LEFT_OUT = ["native/simd/level.cc", "native/simd/matrix.cc"];

function hasToolchain() {
  const probe = ["-x", "c++", "-", "-fno-exceptions", ...LINK, "-o", join(CACHE, "probe.wasm")];
  return spawnSync(COMPILER, probe, { input: "#include <new>\n" }).status === 0;
}

/**
 * A file and all of ours that it includes.
 * @param {string} file
 * @param {Set<string>} files
 */
function filesRead(file, files = new Set()) {
  if (files.has(file)) return files;
  files.add(file);
  for (const [, header] of readFileSync(file, "utf8").matchAll(/^#include "(.+)"/gm))
    filesRead(`native/${header}`, files);
  return files;
}

/** The roots, and the source file of each header that is reached from them. */
function findSources() {
  const sources = new Set(ROOTS);
  for (const source of sources) {
    for (const file of filesRead(source)) {
      const twin = file.replace(/\.h$/, ".cc");
      if (existsSync(twin) && !LEFT_OUT.includes(twin)) sources.add(twin);
    }
  }
  return [...sources].sort();
}

/** @param {string[]} flags */
async function runCompiler(flags) {
  process.stderr.write((await promisify(execFile)(COMPILER, flags, { maxBuffer: 2 ** 26 })).stderr);
}

/**
 * An object is named after all that goes into it, so one that exists is up to date.
 * @param {string} source
 * @param {string} version
 */
function objectOf(source, version) {
  const hash = createHash("sha256").update([version, ...COMPILE].join());
  for (const file of filesRead(source)) hash.update(readFileSync(file));
  return join(CACHE, `${hash.digest("hex").slice(0, 20)}.o`);
}

async function build() {
  const version = spawnSync(COMPILER, ["--version"], { encoding: "utf8" }).stdout;
  const objects = new Map(findSources().map((source) => [objectOf(source, version), source]));
  const queue = [...objects].filter(([object]) => !existsSync(object)).values();
  const work = async () => {
    for (const [object, source] of queue)
      await runCompiler([...COMPILE, ...EXTRA, "-c", source, "-o", object]);
  };
  await Promise.all(Array.from({ length: Number(process.env.JOBS) || availableParallelism() }, work));
  for (const name of readdirSync(CACHE)) if (!objects.has(join(CACHE, name))) rmSync(join(CACHE, name));
  const linked = join(CACHE, "longhand.wasm");
  await runCompiler([...LINK, ...objects.keys(), "-o", linked]);
  return readFileSync(linked);
}

/** @param {Buffer} bytes */
function writeModule(bytes) {
  const files = { "binary.js": `export default "${bytes.toString("base64")}";\n`, "longhand.wasm": bytes };
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(CACHE, name), content);
    renameSync(join(CACHE, name), join("wasm", name));
  }
}

mkdirSync(CACHE, { recursive: true });
const optional = process.argv.includes("--if-possible");
try {
  if (!hasToolchain())
    throw new Error(`it needs clang for wasm32-wasi (on Debian: apt-get install ${PACKAGES})`);
  writeModule(await build());
} catch (error) {
  console.error(`longhand: the wasm backend was not built: ${/** @type {Error} */ (error).message}`);
  if (!optional) process.exit(1);
  writeModule(EMPTY_MODULE);
}
