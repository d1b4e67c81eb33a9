// node fuzz/run.mjs loader|tokenizer|decoder|arpa [LIBFUZZER'S FLAGS, OR AN INPUT TO RUN AGAIN]
// Builds a coverage-guided target, and runs it for a million inputs. It needs Linux, CMake, Clang and Clang's
// runtime libraries. The corpus, which the next run goes on from, and any input that fails stay in build-fuzz/.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { machine } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { FILES, STARTS } from "./guided/seeds.mjs";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const BUILD = join(ROOT, "build-fuzz");
const ARPA_MODULES = [
  ...["read-arpa", "write-arpa", "fields"].map((name) => `node/formats/${name}`),
  ...["trie-builder", "sort-level", "ngrams", "pack"].map((name) => `lm/${name}`),
];
const SLOWEST_SECONDS = 20;

/** @type {(program: string, ...args: string[]) => unknown} */
const call = (program, ...args) => execFileSync(program, args, { stdio: ["ignore", "ignore", "inherit"] });

/**
 * Writes a target's files, and returns the flags and the folder that name them.
 * @param {string} target
 */
function prepare(target) {
  const { seeds, dictionary, maxLength } = STARTS[target];
  const corpus = join(BUILD, "corpus", target);
  mkdirSync(corpus, { recursive: true });
  for (const [name, bytes] of Object.entries(FILES)) writeFileSync(join(BUILD, name), bytes);
  for (const [index, seed] of seeds.entries()) writeFileSync(join(corpus, `seed-${index}`), seed);
  const escaped = dictionary.map((word) => Buffer.from(word).toString("hex").replace(/../g, "\\x$&"));
  writeFileSync(`${corpus}.dict`, escaped.map((word) => `"${word}"\n`).join(""));
  const limits = ["-runs=1000000", `-max_len=${maxLength}`, `-timeout=${SLOWEST_SECONDS}`];
  // With inputs this quick, the entropic schedule would take half of the time.
  const choices = ["-print_final_stats=1", `-dict=${corpus}.dict`, "-entropic=0"];
  return [...limits, ...choices, corpus];
}

/** Runs an instrumented copy of the code in Node.js, which must be given the sanitizers' runtime. */
async function arpaCommand() {
  for (const folder of ["dist", "fuzz"]) cpSync(join(ROOT, folder), join(BUILD, folder), { recursive: true });
  const { instrument } = await import("./guided/instrument.mjs");
  instrument(ARPA_MODULES.map((name) => join(BUILD, "dist", `${name}.js`)));
  const runtime = [`libclang_rt.asan-${machine()}.so`, "libstdc++.so"].map((name) =>
    execFileSync("clang++", [`-print-file-name=${name}`], { encoding: "utf8" }).trim(),
  );
  const variables = [`LD_PRELOAD=${runtime.join(" ")}`, `LONGHAND_ADDON=${join(BUILD, "arpa.node")}`];
  return ["env", ...variables, process.execPath, join(BUILD, "fuzz/guided/arpa.mjs")];
}

const [target, ...given] = process.argv.slice(2);
if (!Object.hasOwn(STARTS, target)) {
  console.error(`usage: node fuzz/run.mjs ${Object.keys(STARTS).join("|")} [FLAGS OR INPUT]`);
  process.exit(2);
}
call("cmake", "-S", join(ROOT, "fuzz/guided"), "-B", BUILD, "-DCMAKE_CXX_COMPILER=clang++");
call("cmake", "--build", BUILD, "--target", target);
const inputs = given.filter((argument) => !argument.startsWith("-")).map((path) => resolve(path));
const flags = prepare(target);
const [program, ...args] = target === "arpa" ? await arpaCommand() : [join(BUILD, target)];
// Node.js frees little at exit. Recording where each block was allocated would halve the speed.
const leaks = `detect_leaks=${Number(target !== "arpa")}`;
const env = {
  ASAN_OPTIONS: inputs.length > 0 ? leaks : `${leaks}:malloc_context_size=0:quarantine_size_mb=16`,
  UBSAN_OPTIONS: "print_stacktrace=1",
  ...process.env,
};
const { status } = spawnSync(program, [...args, ...(inputs.length > 0 ? inputs : [...flags, ...given])], {
  cwd: BUILD,
  env,
  stdio: "inherit",
});
process.exit(status ?? 1);
