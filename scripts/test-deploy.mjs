// Builds programs that use the package with webpack, Next.js and for Cloudflare's workerd, and runs each where its
// project is out of reach. It takes dist/, wasm/ and the addon as they were last built. The registry must be in reach.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { build as esbuild } from "esbuild";
import * as installed from "../dist/index.js";

const WEBPACK = ["webpack@5.114.4"];
const NEXT = ["next@16.5.3", "react@19", "react-dom@19"];
const WORKERD = ["workerd@1.20261211.1"];

const checkout = fileURLToPath(new URL("..", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "longhand-deploy-"));
const SMALL = join(checkout, "models/english-small.lh");
const NO_MODEL = /a bundle holds no model.*english\.lh/;
after(() => rmSync(scratch, { recursive: true, force: true }));
process.env.NEXT_TELEMETRY_DISABLED = "1";

/**
 * Runs here on the native backend, and as source text in each program.
 * @param {typeof installed} longhand
 * @param {string | ArrayBuffer} [model]
 */
async function exercise(longhand, model) {
  const normalizer = await longhand.loadNormalizer({ model });
  const results = [
    normalizer.analyze("c u tmrw, my parcle never arived"),
    await normalizer.normalizeBatch(["thx ppl", "pls call"]),
    normalizer.normalize("thx `thx`", { format: "markdown" }),
    normalizer.normalize('<p title="thx">thx</p>', { format: "html" }),
  ];
  return { backend: normalizer.backend, results: JSON.parse(JSON.stringify(results)) };
}

const PRELUDE = `import * as longhand from "longhand";\n${exercise}\n`;
const [builtIn, small] = [await exercise(installed), await exercise(installed, SMALL)];
assert.deepEqual(small.results.slice(2), ["thanks `thx`", '<p title="thx">thanks</p>']);

/** @param {string} cwd @param {string[]} command */
function run(cwd, [command, ...args]) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: "utf8" });
  assert.equal(status, 0, `${command} ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

/** @param {string} folder @param {Record<string, string>} files */
function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/**
 * A project with these tools, and the package as npm lays it out.
 * @param {string} name
 * @param {string[]} tools
 */
function project(name, tools) {
  const folder = join(scratch, name);
  const { dependencies } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
  write(folder, { "package.json": JSON.stringify({ dependencies }) });
  run(folder, [
    "npm",
    "install",
    "--ignore-scripts",
    "--prefer-offline",
    "--no-audit",
    "--no-fund",
    ...tools,
  ]);
  const own = join(folder, "node_modules/longhand");
  const [{ files }] = JSON.parse(run(checkout, ["npm", "pack", "--dry-run", "--json", "--ignore-scripts"]));
  for (const { path } of files) cpSync(join(checkout, path), join(own, path));
  const prebuild = join(own, `prebuilds/${process.platform}-${process.arch}/node.napi.node`);
  cpSync(join(checkout, "build/Release/longhand.node"), prebuild);
  return folder;
}

/**
 * Runs `use` while the project is not where it was built.
 * @param {string} folder
 * @param {() => unknown} use
 */
async function without(folder, use) {
  renameSync(folder, `${folder}-away`);
  try {
    await use();
  } finally {
    renameSync(`${folder}-away`, folder);
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/**
 * Starts a server, and gives its JSON for each path.
 * @param {string} cwd
 * @param {(port: number) => string[]} commandFor
 * @param {string[]} paths
 */
async function ask(cwd, commandFor, paths) {
  const port = await freePort();
  const [command, ...args] = commandFor(port);
  const env = { ...process.env, PORT: `${port}`, HOSTNAME: "127.0.0.1" };
  const server = spawn(command, args, { cwd, env, stdio: ["ignore", "ignore", "inherit"] });
  /** @param {string} path @returns {Promise<unknown>} */
  async function get(path) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`).catch(() => undefined);
    if (response) return response.ok ? response.json() : assert.fail(`status ${response.status}`);
    assert.equal(server.exitCode ?? server.signalCode, null, "the server has stopped");
    return setTimeout(200).then(() => get(path));
  }
  try {
    return await Promise.all(paths.map(get));
  } finally {
    server.kill("SIGKILL");
  }
}

test("webpack for Node", async (t) => {
  const folder = project("webpack", WEBPACK);
  write(folder, {
    "app.mjs": `${PRELUDE}
      const [model, input] = process.argv.slice(2);
      const files = async () =>
        longhand.normalizeFiles(await longhand.loadNormalizer({ model }), { input, field: "note", out: "-" });
      (input ? files() : exercise(longhand, model))
        .catch(({ code, message }) => ({ code, message }))
        .then((result) => result && console.log(JSON.stringify(result)));`,
    "build.cjs": `const [path, name] = process.argv.slice(2), isModule = name.endsWith(".mjs");
      require("webpack")({
        mode: "production", optimization: { minimize: false }, target: "node", entry: "./app.mjs",
        experiments: { outputModule: isModule }, output: { path, module: isModule, filename: name },
      }, (error, stats) => console.log(error ?? stats.toString("errors-warnings")));`,
  });
  for (const name of ["main.js", "main.mjs"]) {
    await t.test(name, async () => {
      const out = join(scratch, `webpack-${name}`);
      assert.doesNotMatch(run(folder, ["node", "build.cjs", out, name]), /WARNING|ERROR/);
      const resultOf = (/** @type {string[]} */ ...args) => JSON.parse(run(out, ["node", name, ...args]));
      write(out, { "in.json": '[{"note":"thx"}]' });
      // The model at the path where the bundle was built must not hide that a deployed one has none.
      assert.match(resultOf().message, NO_MODEL);
      await without(folder, () => {
        assert.deepEqual(resultOf(SMALL), { ...small, backend: "wasm" });
        assert.deepEqual(resultOf(SMALL, "in.json"), [{ note: "thanks" }]);
      });
      cpSync(out, join(folder, "out"), { recursive: true });
      const beside = run(scratch, ["node", join(folder, "out", name)]);
      assert.deepEqual(JSON.parse(beside), { ...builtIn, backend: "wasm" });
    });
  }
});

test("Next.js with standalone output", async (t) => {
  const folder = project("next", NEXT);
  write(folder, {
    "app/api/route.js": `${PRELUDE}
      export const GET = async ({ url }) =>
        Response.json(await exercise(longhand, new URL(url).searchParams.get("model") ?? undefined)
          .catch(({ message }) => ({ message })));`,
  });
  const external = {
    serverExternalPackages: ["longhand"],
    outputFileTracingIncludes: { "/*": ["node_modules/{longhand,node-gyp-build}/**"] },
  };
  for (const bundler of ["--turbopack", "--webpack"]) {
    for (const [backend, config] of Object.entries({ wasm: {}, native: external })) {
      await t.test(`${bundler}, on the ${backend} backend`, async () => {
        write(folder, {
          "next.config.mjs": `export default ${JSON.stringify({ output: "standalone", ...config })};`,
        });
        const log = run(folder, ["sh", "-c", `node_modules/.bin/next build ${bundler} 2>&1`]);
        assert.doesNotMatch(log, /warning/i);
        const out = join(scratch, `next${bundler}-${backend}`);
        renameSync(join(folder, ".next/standalone"), out);
        await without(folder, async () => {
          const paths = ["/api", `/api?model=${encodeURIComponent(SMALL)}`];
          const [byDefault, byPath] = await ask(out, () => ["node", "server.js"], paths);
          assert.deepEqual(byPath, { ...small, backend });
          if (bundler === "--webpack" && backend === "wasm")
            assert.match(JSON.stringify(byDefault), NO_MODEL);
          else assert.deepEqual(byDefault, { ...builtIn, backend });
        });
      });
    }
  }
});

test("workerd", async () => {
  const folder = project("workerd", WORKERD);
  write(folder, {
    "worker.js": `${PRELUDE} import model from "./model.lh";
      export default { fetch: async () => Response.json(await exercise(longhand, model)) };`,
    "out/config.capnp": `using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (
        services = [(name = "main", worker = (compatibilityDate = "2026-01-01", modules = [
          (name = "worker.js", esModule = embed "worker.js"),
          (name = "longhand.wasm", wasm = embed "longhand.wasm"),
          (name = "model.lh", data = embed "model.lh"),
        ]))],
        sockets = [(name = "http", http = (), service = "main")],
      );`,
  });
  cpSync(SMALL, join(folder, "model.lh"));
  // As Wrangler bundles: by these conditions, and with each .wasm file left as a module of its own.
  await esbuild({
    entryPoints: [join(folder, "worker.js")],
    outdir: join(folder, "out"),
    bundle: true,
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    loader: { ".wasm": "copy", ".lh": "copy" },
    assetNames: "[name]",
  });
  const workerd = run(folder, ["node", "-p", 'require("workerd").default']).trim();
  const command = (/** @type {number} */ port) => [
    workerd,
    "serve",
    "config.capnp",
    `--socket-addr=http=127.0.0.1:${port}`,
  ];
  const expected = { ...small, backend: "wasm" };
  assert.deepEqual(await ask(join(folder, "out"), command, ["/", "/"]), [expected, expected]);
});
