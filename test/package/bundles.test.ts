// Real bundlers, runtimes and browsers, given the package as it is installed.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { extname } from "node:path";
import { build as esbuild } from "esbuild";
import { build as vite } from "vite";
import { beforeAll, describe, expect, test } from "vitest";
import * as installed from "../../src/index.js";
import { FALLBACK } from "../support/backends.js";
import { inEachBrowser, Visitor } from "../support/browser.js";
import { CHECKOUT, node } from "../support/processes.js";
import { scratch } from "../support/scratch.js";
import { serve } from "../support/server.js";

const project = scratch();
/** No package can be found from here. */
const elsewhere = scratch();
const MODEL = `${CHECKOUT}test/fixtures/format-1.lh`;

// A bundler would follow a link out of node_modules, and then treat the package as the project's own code.
for (const name of ["package.json", "dist", "wasm", "languages/en/rules.json"])
  cpSync(CHECKOUT + name, project(`node_modules/longhand/${name}`), { recursive: true });
for (const name of ["models", "node_modules"])
  symlinkSync(CHECKOUT + name, project(`node_modules/longhand/${name}`));
cpSync(MODEL, project("model.lh"));

/** Runs here on the native backend, and as source text in each bundle. */
async function exercise(longhand, model) {
  const normalizer = await longhand.loadNormalizer({ model, keep: ["idk"], overrides: { zq: "queue" } });
  const results = [
    normalizer.analyze("C u to morrow, idk zq. i lost my fne", { suggestions: 3 }),
    await normalizer.normalizeBatch(["thnks alot", "i am fne"]),
    normalizer.normalize("thnks `thnks`", { format: "markdown" }),
    normalizer.normalize('<p title="thnks">thnks</p>', { format: "html" }),
    await longhand.explain(normalizer, "i am fne"),
  ];
  normalizer.close();
  const failure = await longhand.loadNormalizer({ model: new Uint8Array(9) }).catch((error) => error);
  return {
    backend: normalizer.backend,
    results,
    failure: failure instanceof longhand.LonghandError && failure.code,
  };
}

const native = await exercise(installed, MODEL);
const expected = JSON.parse(JSON.stringify({ ...native, backend: FALLBACK }));
const PRELUDE = `import * as longhand from "longhand";\n${exercise}\n`;

const PROGRAM = project(
  "program.mjs",
  `${PRELUDE}
  const tasks = {
    exercise: (model) => exercise(longhand, model),
    builtIn: async () => (await longhand.loadNormalizer()).normalize("thx"),
    info: () => longhand.info(),
    train: (corpus) => longhand.train({ corpus, out: "model.lh" }),
    files: async (model, input, out) =>
      longhand.normalizeFiles(await longhand.loadNormalizer({ model }), { input, column: "note", field: "note", out }),
  };
  tasks[process.argv[2]](...process.argv.slice(3))
    .catch(({ code, message }) => ({ code, message }))
    .then((result) => console.log(JSON.stringify(result ?? null)));`,
);

function resultOf({ stdout, stderr }) {
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

test("the exercise makes edits in text and in markup", () => {
  expect(native.results.slice(1, 4)).toEqual([
    ["thanks a lot", "i am fine"],
    "thanks `thnks`",
    '<p title="thnks">thanks</p>',
  ]);
  expect(native).toMatchObject({ backend: "native", failure: "MODEL" });
});

describe.each([
  ["cjs", "bundle.cjs"],
  ["esm", "bundle.mjs"],
] as const)("an esbuild bundle for Node in %s", (format, name) => {
  const run = (...args: string[]) => resultOf(node([elsewhere(name), ...args], { cwd: elsewhere(".") }));

  beforeAll(async () => {
    const options = { bundle: true, platform: "node", format, outfile: elsewhere(name) } as const;
    expect((await esbuild({ entryPoints: [PROGRAM], ...options })).warnings).toEqual([]);
  });

  test("gives the native results from another folder", () => {
    expect(run("exercise", MODEL)).toEqual(expected);
  });

  test.each([
    ["csv", "note\nthnks\n"],
    ["json", '[{"note":"thnks"}]'],
    ["jsonl", '{"note":"thnks"}\n'],
  ])("normalizes a %s file", (kind, text) => {
    expect(run("files", MODEL, elsewhere(`in.${kind}`, text), `out.${kind}`)).toBe(null);
    expect(readFileSync(elsewhere(`out.${kind}`), "utf8")).toBe(text.replace("thnks", "thanks"));
  });

  test("opens a workbook, or says how to", () => {
    const { message } = run("files", MODEL, elsewhere("in.xlsx", "PK"), "out.xlsx");
    expect(message).toMatch(format === "cjs" ? /in\.xlsx/ : /bundle as CommonJS/);
  });

  test("describes itself", async () => {
    expect(run("info")).toMatchObject({ version: (await installed.info()).version, backend: FALLBACK });
  });

  test("says what to pass for a model, and what to do to train", () => {
    expect(run("builtIn")).toEqual({
      code: "IO",
      message: expect.stringMatching(/english\.lh.*pass.*"model"/),
    });
    expect(run("train", elsewhere("corpus.txt", "a b\n")).message).toContain("external");
  });

  test("finds the built-in model where the package is installed beside it", () => {
    cpSync(elsewhere(name), project(`out/${name}`));
    expect(resultOf(node([project(`out/${name}`), "builtIn"], { cwd: elsewhere(".") }))).toBe("thanks");
  });
});

describe.each([
  ["bun", ["--no-install"]],
  ["deno", ["run", "--allow-read", "--allow-env", "--allow-sys", "--allow-ffi"]],
])("under %s", (runtime, flags) => {
  const present = spawnSync(runtime, ["--version"]).status === 0;
  if (!present) console.warn(`Skipping the tests under ${runtime}: it is not on PATH.`);

  test.skipIf(!present).each([
    ["native", `${CHECKOUT}build/Release/longhand.node`],
    [FALLBACK, project("absent.node")],
  ])("the package gives the same results on the %s backend", (backend, LONGHAND_ADDON) => {
    project("package.json", '{ "dependencies": { "longhand": "*" } }');
    const env = { ...process.env, LONGHAND_ADDON, DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };
    const options = { cwd: project("."), env, encoding: "utf8", timeout: 100_000 } as const;
    const result = resultOf(spawnSync(runtime, [...flags, PROGRAM, "exercise", MODEL], options));
    expect(result).toEqual({ ...expected, backend });
  });
});

const TYPES = { ".html": "text/html", ".js": "text/javascript" };
const origin = await serve(({ url = "" }, response) => {
  const { pathname, searchParams } = new URL(url, origin);
  const path = project(`site${pathname}`);
  if (!existsSync(path)) return response.writeHead(pathname === "/favicon.ico" ? 204 : 404).end();
  const policy = searchParams.has("strict") && { "content-security-policy": "script-src 'self'" };
  response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream", ...policy });
  return response.end(readFileSync(path));
});

describe("for a browser", () => {
  beforeAll(async () => {
    const page = `${PRELUDE} globalThis.longhand = longhand; globalThis.exercise = (model) => exercise(longhand, model);`;
    await esbuild({
      entryPoints: [project("page.js", page)],
      bundle: true,
      minify: true,
      outfile: project("site/esbuild/page.js"),
    });
    project(
      "site/esbuild/index.html",
      '<!doctype html><meta charset="utf-8"><script src="page.js"></script>',
    );
    cpSync(MODEL, project("site/esbuild/model.lh"));

    project(
      "worker.js",
      `${PRELUDE} onmessage = async ({ data }) => postMessage(await exercise(longhand, data));`,
    );
    project(
      "index.html",
      `<!doctype html><meta charset="utf-8"><script type="module">
      import model from "./model.lh?url";
      import "./page.js";
      globalThis.inPage = () => exercise(model);
      globalThis.inWorker = () => new Promise((resolve) => {
        const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
        worker.onmessage = ({ data }) => resolve(data);
        worker.postMessage(model);
      });
      </script>`,
    );
    await vite({
      root: project("."),
      base: "/vite/",
      configFile: false,
      logLevel: "error",
      build: { outDir: "site/vite" },
    });
  });

  test("Vite stubs no module of Node's, and copies no model that it was not asked for", () => {
    const assets = readdirSync(project("site/vite/assets"));
    expect(assets.filter((name) => name.startsWith("english"))).toEqual([]);
    for (const name of assets)
      expect(readFileSync(project(`site/vite/assets/${name}`), "latin1")).not.toMatch(
        /browser-external|["'`]node:/,
      );
  });

  inEachBrowser("a bundle", Visitor, (browser) => {
    const run = async (path: string, code: string) => {
      await browser.page.goto(`${origin}/${path}`);
      return JSON.parse(await browser.page.evaluate(`(async () => JSON.stringify(await ${code}))()`));
    };

    test.each([
      ["esbuild", "a relative URL", 'exercise("model.lh")'],
      ["esbuild", "bytes", 'exercise(await (await fetch("model.lh")).arrayBuffer())'],
      ["vite", "an imported URL", "inPage()"],
      ["vite", "a worker", "inWorker()"],
    ])("%s's bundle gives the native results with %s", async (bundler, _, code) => {
      expect(await run(`${bundler}/index.html`, code)).toEqual(expected);
    });

    test.each(["esbuild", "vite"])("%s's bundle says what to pass for a model", async (bundler) => {
      const code = 'longhand.loadNormalizer({ model: "small" }).catch((error) => error.message)';
      expect(await run(`${bundler}/index.html`, code)).toMatch(/english-small\.lh.*pass.*"model"/);
    });

    test("the reference runs where the page's policy forbids WebAssembly", async () => {
      expect(await run("esbuild/index.html?strict", 'exercise("model.lh")')).toEqual({
        ...expected,
        backend: "reference",
      });
      // A browser may log what it refused.
      browser.problems.length = 0;
    });
  });
});
