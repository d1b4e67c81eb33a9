import { spawnSync } from "node:child_process";
import { existsSync, openSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { CLI, longhand } from "../../support/processes.js";
import { scratch } from "../../support/scratch.js";

const file = scratch();
const refused = { status: 2, stderr: expect.stringContaining("also an input") };

test.each(["-", "/dev/stdout", "/dev/fd/1"])("--out %s is standard output, wherever that leads", (out) => {
  const log = file("log.txt", "old\n");
  longhand(["--out", out], { input: "thx\n", stdio: ["pipe", openSync(log, "a"), "pipe"], cwd: file(".") });
  expect(readFileSync(log, "utf8")).toBe("old\nthanks\n");
  expect(longhand(["--out", out], { input: "thx\n", cwd: file(".") }).stdout).toBe("thanks\n");
  expect(longhand([log, "--out", out], { stdio: ["pipe", openSync(log, "a"), "pipe"] })).toMatchObject(
    refused,
  );
  expect(existsSync(file("-"))).toBe(false);
});

test("--json does not replace its input", () => {
  const path = file("p.csv", "id,note\n1,thx\n");
  const flags = ["--column", "note", "--json", "--out", path];
  expect(longhand([path, ...flags])).toMatchObject(refused);
  expect(longhand(flags, { stdio: [openSync(path, "r"), "pipe", "pipe"] })).toMatchObject(refused);
  expect(readFileSync(path, "utf8")).toBe("id,note\n1,thx\n");
});

test("a folder's output is not read on a second run", () => {
  file("d/a.txt", "thx\n");
  const args = [file("d"), "--out", file("d/all.txt")];
  expect(longhand(args).status).toBe(0);
  expect(longhand(args)).toMatchObject(refused);
  expect(readFileSync(file("d/all.txt"), "utf8")).toBe("thanks\n");
});

test("a table is not written under a workbook's name, nor a workbook under a table's", () => {
  for (const [from, to] of [
    ["a.csv", "b.xlsx"],
    ["a.xlsx", "b.csv"],
  ]) {
    const result = longhand([file(from, "note\n"), "--column", "note", "--out", file(to)]);
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("workbook") });
  }
});

test("training fails on a full disk before it reads its corpus", () => {
  const train = [process.execPath, CLI, "train", file("tiny.txt", "thx"), "--out", file("full.lh")];
  const { stderr } = spawnSync("sh", ["-c", 'ulimit -f 0 && exec "$@"', "sh", ...train], {
    encoding: "utf8",
  });
  expect(stderr).toMatch(/cannot write .*full\.lh: file too large/);
});

test.each([
  [gzipSync("thx"), /standard input is a binary file of the type GZ.* unpack it/],
  [Buffer.from("\uFEFFthx", "utf16le"), /UTF-16LE.* --encoding utf-16le/],
])("names what standard input is, if it is not UTF-8", (input, message) => {
  expect(longhand([], { input })).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
});

test.each([
  [gzipSync("u\tyou"), /standard input is a binary file of the type GZ.* unpack it/],
  [Buffer.from("\uFEFFu\tyou", "utf16le"), /UTF-16LE.*save it as UTF-8\n/],
  [Buffer.from("u\tyou\rcaf\xe9\tcafe\r", "latin1"), /line 2: not utf-8 text; save it as UTF-8\n/],
])("names the fault of labelled text in a pipe", (input, message) => {
  expect(longhand(["eval", "-"], { input }).stderr).toMatch(message);
});

test("a transducer, which is two files, does not go to standard output", () => {
  expect(longhand(["export", "--fst", "-"], { cwd: file(".") })).toMatchObject({ status: 2, stdout: "" });
  expect(existsSync(file("-.syms"))).toBe(false);
});

test("JSON that is read as plain text draws a warning", () => {
  expect(longhand([], { input: '[\n  {"u": 1}\n]' }).stderr).toMatch(/looks like JSON.*--field/);
  expect(longhand([], { input: "[thx] {u}\n" }).stderr).toBe("");
});

test("a warning is one line, and no failure", () => {
  expect(longhand(["--keep", file("keep.txt", "brb\nok, thx\n")], { input: "ok, thx" })).toMatchObject({
    status: 0,
    stdout: "ok, thx",
    stderr: expect.stringMatching(/^longhand: .*line 2: .*one phrase.*\n$/),
  });
});
