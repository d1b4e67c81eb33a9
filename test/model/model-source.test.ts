import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { afterEach, describe, expect, test, vi } from "vitest";
import { info, loadNormalizer } from "../../src/index.js";
import { decodeSections, encodeSections, HEAD_BYTES } from "../../src/model/model-file.js";
import { DECODERS } from "../support/backends.js";
import { CHECKOUT, longhand } from "../support/processes.js";
import { scratch } from "../support/scratch.js";
import { serve } from "../support/server.js";

const file = scratch();
const PATH = `${CHECKOUT}test/fixtures/format-1.lh`;
const fresh = (): Uint8Array => new Uint8Array(readFileSync(PATH));
/** Long enough to come in many pieces. A section with an unknown name is ignored. */
const LONG = Buffer.concat(encodeSections(decodeSections(fresh()).set("padding", new Uint8Array(300_000))));

async function expectModel(model, backend?): Promise<void> {
  const normalizer = await loadNormalizer({ model, backend });
  expect(normalizer.normalize("i lost my fne")).toBe("i lost my phone");
  normalizer.close();
}

const expectRefusal = (model, code: string, message: string | RegExp, backend?) =>
  expect(loadNormalizer({ model, backend })).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });

describe.each(DECODERS)("on the %s backend, bytes", (backend) => {
  test.each([
    ["a Uint8Array", fresh],
    ["an ArrayBuffer", () => fresh().buffer],
    ["a Buffer at an odd offset", () => Buffer.concat([Buffer.alloc(3), fresh()]).subarray(3)],
    ["another realm's", () => runInNewContext("Uint8Array.from(bytes).buffer", { bytes: fresh() })],
  ])("may be %s", (_, bytes) => expectModel(bytes(), backend));

  test("are the caller's again as soon as the call returns", async () => {
    const bytes = fresh();
    const loading = expectModel(bytes, backend);
    structuredClone(bytes.fill(0), { transfer: [bytes.buffer] });
    await loading;
    await expectRefusal(bytes, "MODEL", "it is empty", backend);
  });

  test.each([
    ["not a Longhand model", Buffer.from("<!doctype html>")],
    ["cut short", fresh().subarray(0, -8)],
    ["checksum", fresh().fill(7, -16)],
  ])("can be refused: %s", (cause, bytes) =>
    expectRefusal(bytes, "MODEL", `given as bytes: .*${cause}`, backend),
  );
});

test.each([null, 1, " ", [1], new Float32Array(4), "http://"])("%o is no model", (model) =>
  expectRefusal(model, "USAGE", "for model"),
);

test("a file may be named by its URL", async () => {
  await expectModel(pathToFileURL(PATH));
  await expectModel(pathToFileURL(PATH).href);
});

test('"small" is the package\'s small model, unless a file here has that name', () => {
  const described = (folder: string) => longhand(["info", "--model", "small", "--json"], { cwd: folder });
  file("elsewhere/small/a folder is no model", "");
  const { stdout, stderr } = described(file("elsewhere"));
  expect(stdout + stderr).toContain("english-small.lh");
  file("here/small", fresh());
  expect(JSON.parse(described(file("here")).stdout).model).toMatchObject({ file: "small", format: 1 });
});

let abandoned = 0;

function pour(response, first: Uint8Array): void {
  const more = () => {
    while (response.write(Buffer.alloc(65_536)));
  };
  response.on("drain", more).on("close", () => abandoned++);
  response.write(first);
  more();
}

let stalled: { write(bytes: Uint8Array): void } | undefined;

const ROUTES = {
  "/short": (response) => response.end(fresh()),
  "/long": (response) => response.end(LONG),
  "/gzipped": (response) => response.setHeader("content-encoding", "gzip").end(gzipSync(LONG)),
  "/moved": (response) => response.writeHead(302, { location: "/long" }).end(),
  async "/pieces"(response) {
    const cuts = [0, 1, 9, HEAD_BYTES - 1, HEAD_BYTES, HEAD_BYTES + 1, LONG.length];
    for (let at = 1; at < cuts.length; at++) {
      await new Promise((resolve) => response.write(LONG.subarray(cuts[at - 1], cuts[at]), resolve));
      await setImmediate();
    }
    response.end();
  },
  "/absent": (response) => response.writeHead(404).end(),
  "/empty": (response) => response.writeHead(204).end(),
  "/page": (response) => response.end("<!doctype html>"),
  "/half": (response) => response.end(LONG.subarray(0, 100_000)),
  "/dropped": (response) => response.write(LONG.subarray(0, 100_000), () => response.destroy()),
  "/endless": (response) => pour(response, Buffer.from("<!doctype html>")),
  "/endless-model": (response) => pour(response, LONG),
  "/stalled": (response) => {
    stalled = response;
  },
};
const origin = await serve(({ url }, response) => ROUTES[url.split("?")[0]](response));

describe("a download", () => {
  afterEach(() => vi.useRealTimers());

  test.each(["/short", "/long", "/gzipped", "/moved", "/pieces"])("of %s works", async (path) => {
    await expectModel(origin + path);
    await expectModel(new URL(path, origin));
  });

  test.each([
    ["/absent", "IO", "the server answered 404 Not Found"],
    ["/dropped", "IO", "."],
    ["/empty", "MODEL", "it is empty"],
    ["/page", "MODEL", "it is not a Longhand model"],
    ["/half", "MODEL", "it is cut short"],
  ])("of %s fails with its URL and the cause", (path, code, cause) =>
    expectRefusal(origin + path, code, `the model ${origin}${path}: ${cause}`),
  );

  test("that has no end is stopped, and its connection closed", async () => {
    await expectRefusal(`${origin}/endless`, "MODEL", "not a Longhand model");
    await expectRefusal(`${origin}/endless-model`, "MODEL", `goes on past the ${LONG.length} bytes`);
    await expect.poll(() => abandoned, { timeout: 60_000 }).toBe(2);
  });

  test.each([0, 1])("that brings %i bytes a second is given up", async (bytes) => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    stalled = undefined;
    const refusal = expectRefusal(`${origin}/stalled`, "IO", "it stalled for 30 seconds");
    while (!stalled) await setImmediate();
    for (let second = 0; second < 30; second++) {
      if (bytes > 0) stalled.write(LONG.subarray(second, second + bytes));
      await vi.advanceTimersByTimeAsync(1000);
    }
    await refusal;
  });

  test("keeps a URL's secrets out of what it says", async () => {
    expect((await info({ model: `${origin}/short?token=secret` })).model?.file).toBe(`${origin}/short`);
    await expectRefusal(`${origin}/absent?token=secret`, "IO", /^(?!.*secret)/);
    await expectRefusal(`${origin.replace("//", "//me:secret@")}/short`, "IO", /^(?!.*secret).*password/);
  });
});
