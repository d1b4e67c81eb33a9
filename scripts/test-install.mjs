// Installs the package as users do, in a folder outside the checkout, and runs the README's first example.
// The git URL is that of the last commit. The registry must be in reach.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { PACKAGES, packLanguages } from "./release/languages.mjs";

/** @typedef {{ folder: string, manager: typeof NPM }} Project */

const checkout = fileURLToPath(new URL("..", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "longhand-install-"));
const NO_COMPILER = { CC: "false", CXX: "false" };
const INPUT = "c u tmrw";
const OUTPUT = "see you tomorrow\n";

/**
 * @param {string} cwd
 * @param {string[]} command
 * @param {{ env?: NodeJS.ProcessEnv, input?: string }} options
 */
function run(cwd, [command, ...args], { env, input } = {}) {
  const result = spawnSync(command, args, { cwd, input, encoding: "utf8", env: { ...process.env, ...env } });
  assert.equal(result.status, 0, `${command} ${args.join(" ")}\n${result.stdout}${result.stderr}`);
  return result;
}

/** How each package manager adds a package, runs its command, and starts Node. */
const NPM = {
  add: ["npm", "install", "--no-audit", "--no-fund"],
  exec: ["npx", "--no", "--"],
  node: ["node"],
};
const PNPM = { add: ["pnpm", "add"], exec: ["pnpm", "exec"], node: ["node"] };
const YARN = { add: ["yarn", "add"], exec: ["yarn", "run"], node: ["yarn", "node"] };

/**
 * @param {string} name
 * @param {string[]} args
 * @param {{ manager?: typeof NPM, env?: NodeJS.ProcessEnv }} options
 */
function install(name, args, { manager = NPM, env } = {}) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  run(folder, [...manager.add, ...args], { env });
  return { folder, manager };
}

/**
 * @param {Project} project
 * @param {string[]} args
 */
const longhand = ({ folder, manager }, ...args) =>
  run(folder, [...manager.exec, "longhand", ...args], { input: `${INPUT}\n` });
/** @param {Project} project */
const infoOf = (project) => JSON.parse(longhand(project, "info", "--json").stdout);

/**
 * @param {Project} project
 * @param {string} backend
 */
function checkExample(project, backend) {
  const { folder, manager } = project;
  const { stdout, stderr } = longhand(project);
  assert.equal(stdout, OUTPUT);
  assert.equal(stderr.match(/reference backend/g)?.length, backend === "reference" ? 1 : undefined);
  assert.equal(infoOf(project).backend, backend);

  const use = `loadNormalizer().then((normalizer) => console.log(normalizer.normalize("${INPUT}")));`;
  const programs = {
    "import.mjs": `import { loadNormalizer } from "longhand"; ${use}`,
    "require.cjs": `const { loadNormalizer } = require("longhand"); ${use}`,
    "worker.mjs": 'import { Worker } from "node:worker_threads"; new Worker("./import.mjs");',
  };
  for (const [name, source] of Object.entries(programs)) {
    writeFileSync(join(folder, name), source);
    assert.equal(run(folder, [...manager.node, name]).stdout, OUTPUT, name);
  }
}

/**
 * Yarn's Plug'n'Play puts a file system of its own in place of Node's, in workers too.
 * @param {Project} project
 */
function checkWriting(project) {
  writeFileSync(join(project.folder, "corpus.txt"), "please call the customer about the order\n".repeat(300));
  writeFileSync(join(project.folder, "overrides.tsv"), `${INPUT}\tgoodbye\n`);
  longhand(
    project,
    "train",
    "corpus.txt",
    "--base",
    "builtin",
    "--overrides",
    "overrides.tsv",
    "--out",
    "own.lh",
  );
  longhand(project, "--model", "own.lh", "--out", "clean.txt");
  assert.equal(readFileSync(join(project.folder, "clean.txt"), "utf8"), "goodbye\n");
}

/** @param {Project} project */
function checkRemedy(project) {
  const [, command] = infoOf(project).remedy.split("then run: ");
  run(project.folder, ["sh", "-c", command], { env: { CXXFLAGS: "-O0" } });
  assert.equal(infoOf(project).backend, "native");
}

/** @param {Project} project */
function checkLanguages({ folder, manager }) {
  const command = [...manager.exec, "longhand", "--language"];
  const missing = spawnSync(command[0], [...command.slice(1), "es"], {
    cwd: folder,
    input: "",
    encoding: "utf8",
  });
  assert.match(missing.stderr, /npm install longhand-es/);
  const codes = Object.keys(PACKAGES);
  run(folder, [...manager.add, ...codes.map((code, at) => `longhand-${code}@file:${languages[at]}`)]);
  /** @param {"example" | "mended"} side */
  const lines = (side) =>
    Object.values(PACKAGES)
      .map((each) => `${each[side]}\n`)
      .join("");
  assert.equal(run(folder, [...command, codes.join()], { input: lines("example") }).stdout, lines("mended"));
}

/** @type {string[]} */
let languages = [];
let tarball = "";
/** The same without its addon, as another platform finds it. */
const foreign = join(scratch, "foreign.tgz");

before(() => {
  const { stdout } = run(checkout, ["npm", "pack", "--pack-destination", scratch]);
  tarball = join(scratch, stdout.trim().split("\n").at(-1) ?? "");
  languages = packLanguages(scratch);
  run(scratch, ["tar", "xzf", tarball, "--exclude", "package/prebuilds"]);
  run(scratch, ["tar", "czf", foreign, "package"]);
  const { folder } = install("managers", ["pnpm@10", "@yarnpkg/cli-dist@4"]);
  process.env.PATH = join(folder, "node_modules/.bin") + delimiter + process.env.PATH;
  process.env.YARN_ENABLE_TELEMETRY = "0";
});

after(() => rmSync(scratch, { recursive: true, force: true }));

test("publint passes", () => {
  run(checkout, ["npx", "--no", "publint", "run", tarball, "--strict"]);
});

test("the tarball needs no compiler, and its types stand alone", () => {
  const project = install("tarball", [tarball, "@types/node@20"], { env: NO_COMPILER });
  assert.ok(!existsSync(join(project.folder, "node_modules/longhand/build")));
  checkExample(project, "native");

  const source =
    'import { loadNormalizer } from "longhand"; (await loadNormalizer()).analyze("u").edits[0].kind;';
  writeFileSync(join(project.folder, "typed.mts"), source);
  const options = "--noEmit --strict --module nodenext --target es2022 --types node".split(" ");
  run(project.folder, [join(checkout, "node_modules/.bin/tsc"), ...options, "typed.mts"]);
});

test("each language is a package of its own, and a missing one is named", () => {
  checkLanguages(install("languages", [tarball], { env: NO_COMPILER }));
});

test("the tarball needs no install scripts", () => {
  checkExample(install("no-scripts", [tarball, "--ignore-scripts"]), "native");
});

test("with no prebuilt addon and no compiler, wasm runs, or else the reference", () => {
  const hasWasm = readFileSync(join(checkout, "wasm/binary.js")).length > 100;
  checkExample(install("foreign", [foreign], { env: NO_COMPILER }), hasWasm ? "wasm" : "reference");
});

for (const manager of [PNPM, YARN]) {
  const [name] = manager.add;

  test(`under ${name}, the package runs, trains and writes`, () => {
    const project = install(name, [`longhand@file:${tarball}`], { manager, env: NO_COMPILER });
    checkExample(project, "native");
    checkWriting(project);
    checkLanguages(project);
  });

  test(`under ${name}, the remedy that info gives builds the addon`, () => {
    const project = install(`${name}-foreign`, [`longhand@file:${foreign}`], { manager, env: NO_COMPILER });
    if (manager === PNPM) run(project.folder, ["npm", "rebuild", "longhand"], { env: NO_COMPILER });
    checkRemedy(project);
  });
}

test("a git URL builds from source", () => {
  const commit = run(checkout, ["git", "rev-parse", "HEAD"]).stdout.trim();
  const args = ["--allow-git=root", `git+${pathToFileURL(checkout)}#${commit}`];
  // npm 12, which is the strictest about git and about install scripts, does not run on Node 20.
  const npm12 = { ...NPM, add: ["npx", "--yes", "npm@12", ...NPM.add.slice(1)] };
  const manager = Number.parseInt(process.versions.node, 10) > 20 ? npm12 : NPM;
  checkExample(install("git", args, { manager }), "native");
});
