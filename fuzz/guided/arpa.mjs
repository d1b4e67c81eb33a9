// An ARPA file is refused, or gives a model that both backends score alike, and that can be written and read again.
import "./binding.mjs";
import "../../dist/node/host.js";
import assert from "node:assert/strict";
import { LonghandError } from "../../dist/errors.js";
import { languageModelKernels } from "../../dist/lm/kernels.js";
import { countNgrams } from "../../dist/lm/ngrams.js";
import { packLanguageModel } from "../../dist/lm/pack.js";
import { splitLines } from "../../dist/node/files/lines.js";
import { ArpaParser } from "../../dist/node/formats/read-arpa.js";
import { writeArpa } from "../../dist/node/formats/write-arpa.js";
import { onBothBackends } from "../both-backends.mjs";
import { TEXT } from "../sample-ngrams.mjs";
import { runFuzzer } from "./binding.mjs";

// Most inputs are refused, and a trace would cost more than reading them does.
Error.stackTraceLimit = 0;

/** @param {string} text */
function parse(text) {
  const parser = new ArpaParser("input");
  for (const line of splitLines(text)) parser.read(line);
  return parser.finish();
}

/** @param {string} text */
function readAndUse(text) {
  let model;
  try {
    model = parse(text);
  } catch (error) {
    if (error instanceof LonghandError && !/[\r\n]/.test(error.message)) return;
    throw error;
  }
  const { words, ngrams } = model;
  assert(ngrams.levels.every((level) => level.probabilities.every((value) => value >= 0 && value <= 1)));
  const packed = packLanguageModel(ngrams, { quantize: false });
  onBothBackends((backend) => languageModelKernels(backend).scoreTokens(packed, TEXT));
  assert.equal(countNgrams(parse([...writeArpa(words, ngrams)].join("")).ngrams), countNgrams(ngrams));
}

runFuzzer(readAndUse);
