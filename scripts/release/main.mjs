// Builds the package for every platform, tests it, and only then puts its tarball and the languages' in release/.
import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { addonSources, crossBuild } from "./cross-build.mjs";
import { packLanguages } from "./languages.mjs";
import { TARGETS } from "./targets.mjs";
import { CHECKOUT, findZig, installDebian, Missing, NPM, run } from "./tools.mjs";

const WORK = join(CHECKOUT, "build-release");
const STAGE = join(WORK, "package");
const WASM_TOOLCHAIN = ["clang", "lld", "wasi-libc", "libc++-dev-wasm32", "libclang-rt-dev-wasm32"];

/** @param {number} jobs */
const withJobs = (jobs) => ({ ...process.env, JOBS: `${jobs}` });

/** @param {number} jobs */
function buildWasm(jobs) {
  const build = () => run([...NPM, "run", "build:wasm"], { env: withJobs(jobs) });
  try {
    build();
  } catch (error) {
    if (!String(error).includes("it needs clang")) throw error;
    installDebian(WASM_TOOLCHAIN);
    build();
  }
}

/**
 * The released package runs nothing when it is installed. pnpm and Yarn take a file named binding.gyp for an
 * install script too, so it travels under another name, which `npm run build:addon` knows.
 */
function stagePackage() {
  const { scripts, devDependencies, ...manifest } = JSON.parse(
    readFileSync(join(CHECKOUT, "package.json"), "utf8"),
  );
  /** @param {string} path */
  const nameOf = (path) => (path === "binding.gyp" ? "addon.gyp" : path);
  for (const path of [...manifest.files, "README.md", "LICENSE"]) {
    if (path !== "dist" && path !== "prebuilds")
      cpSync(join(CHECKOUT, path), join(STAGE, nameOf(path)), { recursive: true });
  }
  // The checkout's dist/ may hold the output of sources that are gone.
  run([...NPM, "run", "build:ts", "--", "--outDir", join(STAGE, "dist")]);
  const released = {
    ...manifest,
    files: manifest.files.map(nameOf),
    scripts: { "build:addon": scripts["build:addon"] },
  };
  writeFileSync(join(STAGE, "package.json"), `${JSON.stringify(released, null, 2)}\n`);
}

/**
 * @template T
 * @param {string} title
 * @param {() => T} work
 */
async function step(title, work) {
  console.log(`== ${title}`);
  const start = performance.now();
  const result = await work();
  console.log(`   ${Math.round((performance.now() - start) / 1000)} s`);
  return result;
}

/** @param {number} jobs */
async function release(jobs) {
  const zig = findZig();
  rmSync(WORK, { recursive: true, force: true });
  await step("wasm", () => buildWasm(jobs));
  await step("TypeScript", stagePackage);
  const build = {
    zig,
    jobs,
    sources: addonSources(),
    scratch: join(WORK, "objects"),
    prebuilds: join(STAGE, "prebuilds"),
  };
  for (const target of TARGETS) await step(target.name, () => crossBuild(target, build));

  const pack = [...NPM, "pack", "--json", "--pack-destination", WORK];
  const tarball = await step("Tarball", () => join(WORK, JSON.parse(run(pack, { cwd: STAGE }))[0].filename));
  await step("Tests", () =>
    run([...NPM, "run", "--silent", "test:release", "--", tarball], {
      env: withJobs(jobs),
      stdio: "inherit",
    }),
  );

  const languages = await step("Languages", () => packLanguages(WORK));

  mkdirSync(join(CHECKOUT, "release"), { recursive: true });
  for (const packed of [tarball, ...languages]) {
    const released = join("release", basename(packed));
    const megabytes = (statSync(packed).size / 1e6).toFixed(1);
    renameSync(packed, join(CHECKOUT, released));
    console.log(`Wrote ${released} (${megabytes} MB)`);
  }
  rmSync(WORK, { recursive: true });
}

try {
  const { values } = parseArgs({
    options: { jobs: { type: "string", default: `${availableParallelism()}` } },
  });
  if (!/^[1-9]\d*$/.test(values.jobs))
    throw new Error(`expected a positive whole number for --jobs, not "${values.jobs}"`);
  await release(Number(values.jobs));
} catch (error) {
  console.error(
    `release: ${error instanceof Missing ? "a tool is missing: " : ""}${/** @type {Error} */ (error).message}`,
  );
  process.exitCode = 1;
}
