import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { listFiles } from "../../../src/node/files/list-files.js";
import { readLines } from "../../../src/node/files/read-lines.js";
import { MAX_LINE_LENGTH } from "../../../src/text/batch.js";
import { collect, scratch } from "../../support/scratch.js";

const file = scratch();
const linesOf = async (path: string, encoding?: string) =>
  (await collect(readLines(path, { encoding }))).flat();

describe("lines", () => {
  test.each(["a\n\né😀\n", "a\r\n\r\né😀", "\uFEFFa\r\ré😀\r"])("reads %j, plain or packed", async (text) => {
    expect(await linesOf(file("a.txt", text))).toEqual(["a", "", "é😀"]);
    expect(await linesOf(file("a.txt.gz", gzipSync(text)))).toEqual(["a", "", "é😀"]);
  });

  test.each(["\n", "\r\n", "\r"])("characters and %j survive the edges of chunks", async (end) => {
    const lines = Array.from({ length: 200_000 }, (_, index) => (index % 2 ? "😀" : "abc"));
    expect((await linesOf(file("big.txt", lines.join(end)))).join()).toBe(lines.join());
  });

  test("names the line of bytes that are not UTF-8, and reads them once the encoding is named", async () => {
    const path = file("latin.txt", Buffer.from(`${"ok\n".repeat(50_000)}caf\xe9 \x92\nok\n`, "latin1"));
    await expect(linesOf(path)).rejects.toThrow(/latin\.txt, line 50001: not utf-8 text/);
    expect((await linesOf(path, "windows-1252")).at(-2)).toBe("café ’");
    await expect(linesOf(path, "klingon")).rejects.toMatchObject({ code: "USAGE" });
  });

  test.each([
    ["\r", "utf8", "utf-8", [0xff]],
    ["\r\n", "utf8", "utf-8", [0xe9, 0x20]],
    ["\n", "utf16le", "utf-16le", [0x00, 0xdc]],
  ] as const)("counts lines that end in %j, in %s", async (end, written, encoding, fault) => {
    for (const lines of [2, 50_000]) {
      const sound = Buffer.from(`é😀${end}`.repeat(lines), written);
      const path = file("fault.txt", Buffer.concat([sound, Buffer.from(fault), sound]));
      await expect(linesOf(path, encoding)).rejects.toThrow(`line ${lines + 1}: not ${encoding} text`);
    }
  });

  test("advises --encoding only where it applies", async () => {
    const path = file("latin.txt", Buffer.from("caf\xe9\n", "latin1"));
    await expect(linesOf(path)).rejects.toThrow(/save it as UTF-8$/);
    await expect(linesOf(path, "utf-8")).rejects.toThrow(/with --encoding$/);
  });

  test.each([
    ["utf8", "windows-1252", "utf-8"],
    ["utf8", "utf-16le", "utf-8"],
    ["utf16le", "latin1", "utf-16le"],
    ["utf16le", "utf-16be", "utf-16le"],
  ] as const)("refuses a mark in %s under the encoding %s", async (written, named, actual) => {
    const path = file("marked.txt", Buffer.from("\uFEFFcafé\n", written));
    await expect(linesOf(path, named)).rejects.toThrow(`read it with --encoding ${actual}`);
    expect(await linesOf(path, actual)).toEqual(["café"]);
  });

  // Each is a character that ICU's table of the same name lacks. Python's cp949, big5hkscs and gb18030 agree.
  test.each([
    ["euc-kr", "8c63", "똠"],
    ["big5", "8840", "㇀"],
    ["gbk", "9439fc36", "😀"],
  ])("reads %s by the WHATWG's table", async (encoding, bytes, text) => {
    expect(await linesOf(file("legacy.txt", Buffer.from(bytes, "hex")), encoding)).toEqual([text]);
  });

  test.each([
    ["missing.txt", undefined, /cannot read .*missing\.txt: no such file/],
    ["empty.txt", "", /empty\.txt is empty/],
    ["wide.txt", Buffer.from("see u tomorrow", "utf16le"), /seems to be UTF-16LE/],
    ["marked.txt", Buffer.from("\uFEFFu", "utf16le").swap16(), /mark of UTF-16BE.*save it as UTF-8$/],
    ["packed.txt", gzipSync("some text"), /type GZ.*unpack it/],
    ["sheet.txt", Buffer.from("PK\x03\x04\x14".padEnd(60, "\0")), /type ZIP.*\.xlsx/],
    ["cut-character.txt", Buffer.from("a😀").subarray(0, 3), /line 1: not utf-8/],
    ["cut.gz", gzipSync("some text").subarray(0, 15), /not a whole gzip file/],
  ])("refuses %s", async (name, content, message) => {
    await expect(linesOf(file(name, content))).rejects.toThrow(message);
  });

  test("refuses a line past the limit", async () => {
    const path = file("long.gz", gzipSync(`a\r${"a".repeat(MAX_LINE_LENGTH + 1)}\n`, { level: 1 }));
    await expect(linesOf(path)).rejects.toThrow(/line 2: longer than the limit/);
  });

  test("lists a folder by name, without hidden and empty files", () => {
    const paths = [file("corpus/a/z.txt", "z"), file("corpus/b.txt", "b")];
    file("corpus/.hidden", "h");
    file("corpus/_SUCCESS", "");
    expect(listFiles([file("corpus")])).toEqual(paths);
  });
});
