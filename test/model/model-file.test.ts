import { execFileSync } from "node:child_process";
import { readFileSync, truncateSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import {
  decodeSections,
  encodeSections,
  FORMAT_VERSION,
  MAX_MODEL_BYTES,
  type Sections,
} from "../../src/model/model-file.js";
import { loadModel } from "../../src/node/load-model.js";
import { scratch } from "../support/scratch.js";

const file = scratch();
const whole = readFileSync(new URL("../fixtures/format-1.lh", import.meta.url));
/** A copy in aligned memory. */
const copyOf = (bytes: Uint8Array): Buffer => Buffer.from(new Uint8Array(bytes).buffer);

function withNumber(offset: number, value: number): Buffer {
  const bytes = copyOf(whole);
  bytes.writeUInt32LE(value, offset);
  return bytes;
}

function withSections(change: (sections: Sections) => unknown): Buffer {
  const sections = decodeSections(copyOf(whole));
  change(sections);
  return Buffer.concat(encodeSections(sections));
}

async function expectRefusal(path: string, cause: string): Promise<void> {
  const error = await loadModel(path).then(
    () => undefined,
    (reason) => reason,
  );
  expect(error).toMatchObject({ name: "LonghandError", code: "MODEL" });
  expect(error.message).toMatch(`cannot use the model ${path}: ${cause}`);
}

test.each([
  ["empty", "", "it is empty"],
  ["text", "u\tyou\n", "it is not a Longhand model"],
  ["packed", gzipSync(whole), "it is not a Longhand model"],
  [
    "newer",
    withNumber(8, FORMAT_VERSION + 1),
    `its format, ${FORMAT_VERSION + 1}, is newer than this release reads`,
  ],
  ["of no format", withNumber(8, 0), "its format, 0, does not exist"],
  ["cut in its header", whole.subarray(0, 5), "it is cut short"],
  [
    "cut",
    whole.subarray(0, 1000),
    `it is cut short or damaged (it has 1000 bytes, and its header says ${whole.length})`,
  ],
  ["followed by more", Buffer.concat([whole, whole]), "it is damaged (it has"],
  ["changed", withNumber(1000, 12345), "it is damaged (its checksum does not match)"],
  ["of endless sections", withNumber(16, 2 ** 32 - 1), "its list of sections is damaged"],
])("a file that is %s", (name, bytes, cause) => expectRefusal(file(name, bytes), cause));

test("every cut and a flipped bit in every byte is noticed", () => {
  const codeOf = (bytes: Buffer): unknown => {
    try {
      return decodeSections(bytes);
    } catch (error) {
      return (error as { code?: string }).code;
    }
  };
  const bytes = copyOf(whole);
  const codes = new Set<unknown>();
  for (let at = 0; at < bytes.length; at++) {
    codes.add(codeOf(bytes.subarray(0, at)));
    bytes[at] ^= 1 << (at % 8);
    codes.add(codeOf(bytes));
    bytes[at] = whole[at];
  }
  expect([...codes]).toEqual(["MODEL"]);
});

test("a folder, and a missing file", async () => {
  await expectRefusal(file("."), "it is a folder");
  await expect(loadModel(file("absent.lh"))).rejects.toMatchObject({
    code: "IO",
    message: expect.stringContaining("absent.lh"),
  });
});

test.skipIf(process.platform === "win32")("a pipe, which may never end, is not waited for", async () => {
  execFileSync("mkfifo", [file("pipe")]);
  await expectRefusal(file("pipe"), "it is not a regular file");
});

test("a huge file is refused from its head", async () => {
  // These files are sparse, and too large for one buffer.
  const size = 3 * MAX_MODEL_BYTES;
  const honest = Buffer.concat([
    whole.subarray(0, 16),
    Buffer.from(Uint32Array.of(2, size / 2, size / 2 - 32).buffer),
  ]);
  for (const [head, cause] of [
    ["", "it is not a Longhand model"],
    [whole, `it is damaged (it has ${size} bytes`],
    [honest, "it is larger than the limit"],
  ] as const) {
    truncateSync(file("huge.lh", head), size);
    await expectRefusal(file("huge.lh"), cause);
  }
});

test.each(["info", "overrides", "keep", "lexicon", "scorer", "lm", "channel", "trie"])(
  "no %s section",
  (name) =>
    expectRefusal(
      file(
        "lacking.lh",
        withSections((sections) => sections.delete(name)),
      ),
      `its "${name}" section is missing`,
    ),
);

const info = JSON.parse(Buffer.from(decodeSections(copyOf(whole)).get("info") as Uint8Array).toString());

test.each([
  ["info", "{"],
  ["info", "null"],
  ["info", JSON.stringify({ ...info, tokenizer: "1\n" })],
  ["info", JSON.stringify({ ...info, sources: { corpus: 1 } })],
  ["info", JSON.stringify({ ...info, sizes: { pairs: null } })],
  ["overrides", '[["u"]]'],
  ["overrides", '{"u":"you"}'],
  ["keep", "[1]"],
  ["keep", '["\xff"]'],
])("a section %s of %s", (name, json) => {
  const bytes = withSections((sections) => sections.set(name, Buffer.from(json, "latin1")));
  return expectRefusal(file("json.lh", bytes), `its "${name}" section is damaged`);
});

test("a later tokenizer is refused, and an unknown section is passed over", async () => {
  const later = withSections((sections) =>
    sections.set("info", Buffer.from(JSON.stringify({ ...info, tokenizer: 99 }))),
  );
  await expectRefusal(file("later.lh", later), "it needs tokenizer 99; upgrade Longhand");
  const extended = withSections((sections) => sections.set("notes", Buffer.from("hello")));
  expect((await loadModel(file("extended.lh", extended))).info).toEqual(info);
});
