import type { BackendName } from "../backend/backend.js";
import { LonghandError } from "../core/errors.js";
import type { Model } from "../model/model.js";
import { namingModel } from "../model/model-file.js";
import { Setting } from "../ranker/scorer.js";
import { ALPHABET } from "../text/alphabet.js";
import { targetText } from "./describe.js";
import { decodeKernels, FIELDS, Field } from "./kernels.js";
import { MAX_MARGIN, toConfidence, toMargin } from "./margin.js";
import { type Decoder, type DecodeSettings, EDIT_KINDS, kindsWithout, type Rewrite } from "./rewrite.js";

/** A batch crosses to the decoder as one string, and V8's strings end a little under 2^29 units. */
const MAX_BATCH_UNITS = 500_000_000;

export function minMarginOf({ tables }: Model, minConfidence: number | undefined): number {
  if (minConfidence !== undefined) return toMargin(minConfidence);
  return Math.max(-MAX_MARGIN, Math.min(MAX_MARGIN, tables.scorer.settings[Setting.MinMargin]));
}

function toBatch(texts: readonly string[]): [string, Uint32Array] {
  const ends = new Uint32Array(texts.length);
  let end = 0;
  for (let index = 0; index < texts.length; index++) {
    end += texts[index].length;
    ends[index] = end;
  }
  if (end > MAX_BATCH_UNITS)
    throw new LonghandError("LIMIT", `a batch holds at most ${MAX_BATCH_UNITS} characters`);
  return [texts.join(""), ends];
}

export function openDecoder(model: Model, settings: DecodeSettings, backend: BackendName): Decoder {
  const { skip, minConfidence, threads } = settings;
  const batch = { kinds: kindsWithout(skip), minMargin: minMarginOf(model, minConfidence), threads };
  const decoder = namingModel(model.path, () =>
    decodeKernels(backend).batchDecoder(model.packed, ALPHABET, batch),
  );
  const { lexicon } = model.tables;

  const toRewrites = (fields: Int32Array, texts: number): Rewrite[][] => {
    const rewrites: Rewrite[][] = [];
    while (rewrites.length < texts) rewrites.push([]);
    for (let at = 0; at < fields.length; at += FIELDS) {
      rewrites[fields[at + Field.Text]].push({
        start: fields[at + Field.Start],
        end: fields[at + Field.End],
        target: targetText(lexicon, fields[at + Field.Target], fields[at + Field.Second]),
        kind: EDIT_KINDS[fields[at + Field.Kind]],
        confidence: toConfidence(fields[at + Field.Margin]),
      });
    }
    return rewrites;
  };
  return {
    decode: (texts) => toRewrites(decoder.decode(...toBatch(texts)), texts.length),
    async decodeAsync(texts) {
      const count = texts.length;
      return toRewrites(await decoder.decodeAsync(...toBatch(texts)), count);
    },
    close: () => decoder.close(),
  };
}
