import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { MAX_DIM } from "../../src/embeddings/vectors.js";
import { MAX_ORDER } from "../../src/lm/ngrams.js";
import { MAX_ARCS, MAX_ENTRY_LENGTH } from "../../src/model/lexicon.js";
import { MAX_MODEL_BYTES } from "../../src/model/model-file.js";
import { MAX_VOCABULARY } from "../../src/model/word-ids.js";
import { MAX_LINE_LENGTH } from "../../src/text/batch.js";
import { MAX_WORD_LENGTH } from "../../src/text/token.js";
import { PASSAGE_TOKENS } from "../../src/text/tokenizer.js";

const rows = readFileSync(new URL("../../docs/formats.md", import.meta.url), "utf8").split("\n");

test.each([
  ["a text, line or record", MAX_LINE_LENGTH],
  ["a word |", MAX_WORD_LENGTH],
  ["a passage", PASSAGE_TOKENS],
  ["a language model's order", MAX_ORDER],
  ["a vector file", MAX_DIM],
  ["a model's entries", MAX_VOCABULARY],
  ["a model's entries", MAX_ENTRY_LENGTH],
  ["stored readings of one entry", MAX_ARCS],
  ["a model file", MAX_MODEL_BYTES],
])("the documented limit on %s is %i", (subject, limit) => {
  const row = rows.find((line) => line.startsWith(`| ${subject}`));
  expect(row?.replaceAll(",", "").match(/\d+/g)).toContain(String(limit));
});
