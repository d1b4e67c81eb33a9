// Installs the package as users do, in a folder outside the checkout, and runs the README's first example.
// The git URL is that of the last commit. The registry must be in reach.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

const checkout = fileURLToPath(new URL("..", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "longhand-install-"));
const NO_COMPILER = { CC: "false", CXX: "false" };
const INPUT = "c u tmrw";
const OUTPUT = "see you tomorrow\n";

function run(cwd, [command, ...args], { env, input } = {}) {
  const result = spawnSync(command, args, { cwd, input, encoding: "utf8", env: { ...process.env, ...env } });
  assert.equal(result.status, 0, `${command} ${args.join(" ")}\n${result.stdout}${result.stderr}`);
  return result;
}

function install(name, args, env) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  run(project, ["npm", "install", "--no-audit", "--no-fund", ...args], { env });
  return project;
}

const longhand = (project, ...args) =>
  run(project, ["npx", "--no", "longhand", ...args], { input: `${INPUT}\n` });

function checkExample(project, backend) {
  const { stdout, stderr } = longhand(project);
  assert.equal(stdout, OUTPUT);
  assert.equal(stderr.match(/reference backend/g)?.length, backend === "reference" ? 1 : undefined);
  assert.equal(JSON.parse(longhand(project, "info", "--json").stdout).backend, backend);

  const use = `loadNormalizer().then((normalizer) => console.log(normalizer.normalize("${INPUT}")));`;
  const programs = {
    "import.mjs": `import { loadNormalizer } from "longhand"; ${use}`,
    "require.cjs": `const { loadNormalizer } = require("longhand"); ${use}`,
    "worker.mjs": 'import { Worker } from "node:worker_threads"; new Worker("./import.mjs");',
  };
  for (const [name, source] of Object.entries(programs)) {
    writeFileSync(join(project, name), source);
    assert.equal(run(project, ["node", name]).stdout, OUTPUT, name);
  }
}

let tarball;

before(() => {
  const { stdout } = run(checkout, ["npm", "pack", "--pack-destination", scratch]);
  tarball = join(scratch, stdout.trim().split("\n").at(-1));
});

after(() => rmSync(scratch, { recursive: true, force: true }));

test("publint passes", () => {
  run(checkout, ["npx", "--no", "publint", "run", tarball, "--strict"]);
});

test("the tarball needs no compiler, and its types stand alone", () => {
  const project = install("tarball", [tarball, "@types/node@20"], NO_COMPILER);
  assert.ok(!existsSync(join(project, "node_modules/longhand/build")));
  checkExample(project, "native");

  const source =
    'import { loadNormalizer } from "longhand"; (await loadNormalizer()).analyze("u").edits[0].kind;';
  writeFileSync(join(project, "typed.mts"), source);
  const options = "--noEmit --strict --module nodenext --target es2022 --types node".split(" ");
  run(project, [join(checkout, "node_modules/.bin/tsc"), ...options, "typed.mts"]);
});

test("the tarball needs no install scripts", () => {
  checkExample(install("no-scripts", [tarball, "--ignore-scripts"]), "native");
});

test("with no prebuilt addon and no compiler, the reference backend runs", () => {
  run(scratch, ["tar", "xzf", tarball, "--exclude", "package/prebuilds"]);
  run(scratch, ["tar", "czf", "foreign.tgz", "package"]);
  const project = install("foreign", [join(scratch, "foreign.tgz")], NO_COMPILER);
  checkExample(project, "reference");
  assert.match(longhand(project, "info").stdout, /npm rebuild longhand/);
});

test("a git URL builds from source", () => {
  const commit = run(checkout, ["git", "rev-parse", "HEAD"]).stdout.trim();
  checkExample(install("git", [`git+${pathToFileURL(checkout)}#${commit}`]), "native");
});
