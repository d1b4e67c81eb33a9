import type { BackendName } from "../backend.js";
import { targetText } from "../candidates/reading.js";
import { host } from "../host.js";
import { EDIT_KINDS, type EditKind, kindsWithout } from "../model/edit-kind.js";
import { namingModel } from "../model/model-file.js";
import { Setting } from "../model/settings.js";
import { UNKNOWN } from "../model/word-ids.js";
import { MAX_MARGIN, toConfidence, toMargin } from "../rank/margin.js";
import { ALPHABET } from "../text/alphabet.js";
import { toBatch } from "../text/batch.js";
import { FIELDS, Field, type SplicedFields } from "./batch-decoder.js";
import { DoubledWords } from "./doubled-words.js";
import { decodeKernels } from "./kernels.js";
import type { Model } from "./model.js";
import {
  type Decoded,
  type Decoder,
  EVERY_READING,
  OWN_CUT_OFF,
  type Rewrite,
  type Spliced,
} from "./rewrite.js";

/** A text up to this long is decoded into one shared array. It cannot have more rewrites than units. */
const SHORT_TEXT = 4096;
const REWRITES_PER_TURN = 1 << 15;

export function minMarginOf({ settings }: Model, minConfidence: number | undefined): number {
  if (minConfidence !== undefined) return toMargin(minConfidence);
  return Math.max(-MAX_MARGIN, Math.min(MAX_MARGIN, settings.values[Setting.MinMargin]));
}

const kindsOf = (skip: readonly EditKind[], minConfidence: number | undefined): number =>
  kindsWithout(skip) | (minConfidence === undefined ? OWN_CUT_OFF : 0);

async function eachInTurns(fields: Int32Array, use: (at: number, index: number) => void): Promise<void> {
  for (let at = 0, count = 1; at < fields.length; at += FIELDS, count++) {
    use(at, fields[at + Field.Text]);
    if (count % REWRITES_PER_TURN === 0) await host().nextTurn();
  }
}

export function openDecoder(model: Model, backend: BackendName, threads: number): Decoder {
  const decoder = namingModel(model.path, () =>
    decodeKernels(backend).batchDecoder(model.packed, ALPHABET, threads),
  );
  const { lexicon, layer } = model;
  const shared = new Int32Array(SHORT_TEXT * FIELDS);
  const spelt = new Map<number, string>();

  const doubled = new DoubledWords(model);

  const spell = (fields: Int32Array, at: number, text: string): string => {
    const target = fields[at + Field.Target];
    const second = fields[at + Field.Second];
    if (second !== UNKNOWN)
      return targetText(
        lexicon,
        { target, second },
        text.slice(fields[at + Field.Start], fields[at + Field.End]),
      );
    let word = spelt.get(target);
    if (word === undefined) {
      word = layer && target >= lexicon.size ? layer.texts.word(target - lexicon.size) : lexicon.word(target);
      spelt.set(target, word);
    }
    return word;
  };
  const rewriteAt = (fields: Int32Array, at: number, text: string): Rewrite => ({
    start: fields[at + Field.Start],
    end: fields[at + Field.End],
    target: spell(fields, at, text),
    kind: EDIT_KINDS[fields[at + Field.Kind] & ~EVERY_READING],
    confidence: toConfidence(fields[at + Field.Margin]),
  });
  const addTo = (decoded: Decoded, fields: Int32Array, at: number, text: string): void => {
    (fields[at + Field.Kind] & EVERY_READING ? decoded.readings : decoded.rewrites).push(
      rewriteAt(fields, at, text),
    );
  };
  const trimmed = ({ rewrites, readings }: Decoded, text: string): Decoded => ({
    rewrites: doubled.trim(text, rewrites),
    readings: doubled.trim(text, readings, rewrites),
  });
  const toSpliced = ({ text, left, fields }: SplicedFields): Spliced => {
    const lines: Spliced["left"] = [];
    for (let index = 0, at = 0; index < left.length; index += 3) {
      const line = text.slice(left[index], left[index + 1]);
      const count = left[index + 2];
      const rewrites: Rewrite[] = [];
      for (; rewrites.length < count; at += FIELDS) rewrites.push(rewriteAt(fields, at, line));
      lines.push({
        start: left[index],
        line,
        rewrites: count < 0 ? undefined : doubled.trim(line, rewrites),
      });
    }
    return { text, left: lines };
  };
  const splice = decoder.spliceAsync?.bind(decoder);

  return {
    decode(text, { skip, minConfidence }) {
      const kinds = kindsOf(skip, minConfidence);
      const minMargin = minMarginOf(model, minConfidence);
      const short = text.length <= SHORT_TEXT;
      const fields = short ? shared : decoder.decode(toBatch([text]), kinds, minMargin);
      const length = short ? decoder.decodeInto(fields, text, kinds, minMargin) : fields.length;
      const rewrites: Rewrite[] = [];
      for (let at = 0; at < length; at += FIELDS) rewrites.push(rewriteAt(fields, at, text));
      return doubled.trim(text, rewrites);
    },
    async decodeAsync(texts, { skip, minConfidence }) {
      const rewrites = texts.map((): Rewrite[] => []);
      const minMargin = minMarginOf(model, minConfidence);
      const fields = await decoder.decodeAsync(toBatch(texts), kindsOf(skip, minConfidence), minMargin);
      await eachInTurns(fields, (at, index) => rewrites[index].push(rewriteAt(fields, at, texts[index])));
      return rewrites.map((found, index) => doubled.trim(texts[index], found));
    },
    read(text, { skip, minConfidence }) {
      const kinds = kindsOf(skip, minConfidence) | EVERY_READING;
      const fields = decoder.decode(toBatch([text]), kinds, minMarginOf(model, minConfidence));
      const decoded: Decoded = { rewrites: [], readings: [] };
      for (let at = 0; at < fields.length; at += FIELDS) addTo(decoded, fields, at, text);
      return trimmed(decoded, text);
    },
    async readAsync(texts, { skip, minConfidence }) {
      const kinds = kindsOf(skip, minConfidence) | EVERY_READING;
      const decoded = texts.map((): Decoded => ({ rewrites: [], readings: [] }));
      const fields = await decoder.decodeAsync(toBatch(texts), kinds, minMarginOf(model, minConfidence));
      await eachInTurns(fields, (at, index) => addTo(decoded[index], fields, at, texts[index]));
      return decoded.map((found, index) => trimmed(found, texts[index]));
    },
    spliceAsync:
      splice &&
      (async (block, { skip, minConfidence }) =>
        toSpliced(await splice(block, kindsOf(skip, minConfidence), minMarginOf(model, minConfidence)))),
    close: () => decoder.close(),
  };
}
