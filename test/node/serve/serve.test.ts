import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { text as textOf } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { Buffers } from "../../../src/node/serve/buffers.js";
import { serve } from "../../../src/node/serve/serve.js";
import { dictionaryNormalizer } from "../../support/dictionary-normalizer.js";
import { CHECKOUT, longhand, startLonghand, until } from "../../support/processes.js";
import { pythonWith } from "../../support/python.js";
import { scratch } from "../../support/scratch.js";

const file = scratch();
const MEBIBYTE = 1 << 20;

async function post(url: string, body: unknown, init = {}) {
  const reply = await fetch(`${url}/normalize`, { method: "POST", body: JSON.stringify(body), ...init });
  return { status: reply.status, ...(await reply.json()) };
}

/** A connection that has sent the headers of a request, and some of its body. */
async function begin(url: string, length: number, body = "", headers = "") {
  const socket = connect(Number(new URL(url).port), "127.0.0.1");
  onTestFinished(() => void socket.destroy());
  const head = `POST /normalize HTTP/1.1\r\nhost: a\r\nconnection: close\r\n${headers}content-length: ${length}\r\n\r\n`;
  await new Promise((sent) => socket.write(head + body, sent));
  return socket;
}

async function startServer() {
  const normalizer = await dictionaryNormalizer();
  const server = await serve(normalizer, { port: 0 });
  onTestFinished(() => server.close());
  return { normalizer, ...server };
}

describe("the server", () => {
  test("answers a text, a batch and a check of its health", async () => {
    const { url } = await startServer();
    expect(await post(url, { text: "é u", offsets: "utf8", skip: null })).toMatchObject({
      status: 200,
      text: "é you",
      edits: [{ start: 3, end: 4 }],
    });
    const { results } = await post(url, { texts: Array(500).fill("thx pls"), keep: ["pls"] });
    expect(results.map(({ text }) => text)).toEqual(Array(500).fill("thanks pls"));
    expect(await (await fetch(`${url}/health`)).json()).toEqual({ status: "ok", backend: "reference" });
    expect((await fetch(`${url}/health`, { method: "HEAD" })).status).toBe(200);
  });

  test("refuses in JSON", async () => {
    const { url } = await startServer();
    const replies = await Promise.all(["/normalize", "/other"].map((path) => fetch(url + path)));
    expect(
      await Promise.all(replies.map(async (reply) => [reply.status, (await reply.json()).code])),
    ).toEqual([
      [405, "USAGE"],
      [404, "USAGE"],
    ]);
    expect(await post(url, "", { body: "{" })).toMatchObject({ status: 400, code: "FORMAT" });
    expect(await textOf(await begin(url, Number.NaN))).toMatch(/^HTTP\/1.1 400 .*"code":"FORMAT"/s);
  });

  test("takes a body up to its limit, and refuses a larger one however it is sent", async () => {
    const { url } = await startServer();
    const padded = (length: number) => '{"text":"u"}'.padEnd(length);
    expect(await post(url, "", { body: padded(MEBIBYTE) })).toMatchObject({ text: "you" });
    const chunked = { body: new Blob([padded(MEBIBYTE + 1)]).stream(), duplex: "half" };
    expect(await post(url, "", chunked)).toMatchObject({ status: 413, code: "LIMIT" });
    // Python's client writes all of its body before it reads.
    expect(await textOf(await begin(url, 20 * MEBIBYTE, padded(20 * MEBIBYTE)))).toMatch(/^HTTP\/1.1 413/);
    for (const headers of ["", "expect: 100-continue\r\n"])
      expect(String(await once(await begin(url, 1e12, "", headers), "data"))).toMatch(/^HTTP\/1.1 413/);
  });

  test("refuses batches under overload, but not messages, and recovers", async () => {
    const { url, normalizer } = await startServer();
    const waiting: (() => void)[] = [];
    const stalled = vi
      .spyOn(normalizer, "analyzeBatch")
      .mockImplementation(() => new Promise((resolve) => waiting.push(() => resolve([]))));
    const batch = () => post(url, "", { body: '{"texts":[]}'.padEnd(MEBIBYTE) });
    const replies = Array.from({ length: 5 }, batch);
    expect(await Promise.race(replies)).toMatchObject({ status: 503, code: "BUSY" });
    expect(await post(url, { text: "u" })).toMatchObject({ text: "you" });
    stalled.mockRestore();
    for (const finish of waiting) finish();
    const statuses = [...(await Promise.all(replies)), await batch()].map(({ status }) => status);
    expect(statuses.sort()).toEqual([200, 200, 200, 200, 200, 503]);
  });

  test("drops the oldest of many stalled uploads, and serves others meanwhile", async () => {
    const { url } = await startServer();
    const stall = () => begin(url, MEBIBYTE, " ".repeat(MEBIBYTE - 1));
    const refused = once(await stall(), "data");
    for (let count = 0; count < 66; count++) await stall();
    expect(String(await refused)).toMatch(/^HTTP\/1.1 503 .*retry-after: 1/s);
    expect((await post(url, { texts: Array(50_000).fill("ok") })).results).toHaveLength(50_000);
  });

  test("lets a slow reader have all of its reply, through a close", async () => {
    const { url, close } = await startServer();
    const body = JSON.stringify({ text: "idk ".repeat(100_000) });
    const slow = await begin(url, body.length, body);
    await once(slow, "readable");
    expect(await post(url, { text: "u" })).toMatchObject({ text: "you" });
    const closed = close();
    expect(JSON.parse((await textOf(slow)).split("\r\n\r\n")[1]).edits).toHaveLength(100_000);
    await closed;
  });

  test("survives a fault, and logs none of its text", async () => {
    const { url, normalizer } = await startServer();
    const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    vi.spyOn(normalizer, "analyze").mockImplementationOnce((text) => {
      throw new TypeError(text);
    });
    expect(await post(url, { text: "private\n    at words" })).toMatchObject({
      status: 500,
      code: "INTERNAL",
    });
    expect(warn.mock.calls[0][0]).toMatch(/^a request failed with TypeError at (?!words)/);
    expect(await post(url, { text: "u" })).toMatchObject({ text: "you" });
  });
});

test("held bytes stay under their bound, at the cost of the oldest holder", () => {
  const evicted: number[] = [];
  const holders = [0, 1, 2].map((name) => () => evicted.push(name));
  const buffers = new Buffers(10);
  for (const [name, bytes] of [
    [0, 4],
    [1, 4],
    [0, 1],
    [2, 2],
  ])
    buffers.hold(holders[name], bytes);
  buffers.release(holders[1]);
  buffers.hold(holders[2], 20);
  expect(evicted).toEqual([0]);
});

describe("the command", () => {
  const overrides = file("overrides.tsv", "original\treplacement\n/x/\ty\nzq\tzebra quota\n");
  let child: ReturnType<typeof startLonghand>;
  let [log, url, docs] = ["", "", ""];
  afterAll(() => void child.kill("SIGKILL"));
  beforeAll(async () => {
    child = startLonghand(["serve", "--port", "0", "--overrides", overrides]);
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (piece) => (log += piece));
    await until(() => log.includes("\n"));
    url = /http:\S+/.exec(log)?.[0] as string;
    docs = readFileSync(`${CHECKOUT}docs/serving.md`, "utf8").replaceAll("http://127.0.0.1:8080", url);
  });

  test.for([
    ["sh", spawnSync("curl", ["--version"]).status === 0 ? "sh" : undefined],
    ["python", pythonWith("json")],
  ])("gives what the docs say to their call from %s", ([language, program], { skip }) => {
    if (!program) return skip();
    const [, code, output] = new RegExp(`\`\`\`${language}\n(.*?)^# (.*?)\`\`\``, "ms").exec(
      docs,
    ) as string[];
    const env = { ...process.env, no_proxy: "127.0.0.1" };
    expect(spawnSync(program, [file("call", code)], { env, encoding: "utf8" })).toMatchObject({
      stdout: output,
      status: 0,
    });
  });

  test("says why it cannot listen", () => {
    expect(longhand(["serve", "--port", new URL(url).port])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(
        /^longhand: cannot listen on port \d+ of 127.0.0.1: address already in use\n$/,
      ),
    });
    expect(longhand(["serve", "--port", "0.5"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--port"),
    });
  });

  test("lets a request finish after SIGTERM, and has logged its URL first and no text", async () => {
    expect(await post(url, { text: "private", skip: ["private"] })).toMatchObject({ status: 400 });
    const silent = connect(Number(new URL(url).port), "127.0.0.1").resume();
    const halfSent = await begin(url, 13, "", "expect: 100-continue\r\n");
    await once(halfSent, "data");
    const ended = once(child, "close");
    child.kill("SIGTERM");
    await once(silent, "close");
    await expect(fetch(`${url}/health`)).rejects.toThrow();
    halfSent.write('{"text":"zq"}');
    expect(await textOf(halfSent)).toMatch(/^HTTP\/1.1 200 .*zebra quota/s);
    expect(await ended).toEqual([0, null]);
    expect(log).toMatch(
      /^Listening on http:\/\/127\.0\.0\.1:\d+\nlonghand: the override of "\/x\/" can never match.*\n$/,
    );
  });
});

test.each([
  [[], [{ id: 1 }, { text: null }, { text: 7 }, [], { text: "thanks" }]],
  [
    ["--json"],
    [
      { line: 1, text: null },
      { line: 2, name: "text", text: null, edits: [] },
      { text: null },
      { text: null, error: "not a whole JSON object" },
      { line: 5, text: "thanks" },
    ],
  ],
])("the pipe replies to each record before it gets the next, with %j", async (flags, expected) => {
  const child = startLonghand(["--field", "text", "--overrides", file("thx.tsv", "thx\tthanks\n"), ...flags]);
  onTestFinished(() => void child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const replies = [];
  for (const record of [{ id: 1 }, { text: null }, { text: 7 }, [], { text: "thx" }]) {
    child.stdin.write(`${JSON.stringify(record)}\n`);
    replies.push(JSON.parse((await lines.next()).value));
  }
  expect(replies).toMatchObject(expected);
});
