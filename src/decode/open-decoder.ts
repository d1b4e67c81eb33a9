import type { BackendName } from "../backend.js";
import { EDIT_KINDS, kindsWithout } from "../model/edit-kind.js";
import { namingModel } from "../model/model-file.js";
import { Setting } from "../rank/scorer.js";
import { ALPHABET } from "../text/alphabet.js";
import { toBatch } from "../text/batch.js";
import { targetText } from "./describe.js";
import { decodeKernels, FIELDS, Field } from "./kernels.js";
import { MAX_MARGIN, toConfidence, toMargin } from "./margin.js";
import type { Model } from "./model.js";
import type { Decoder, DecodeSettings, Rewrite } from "./rewrite.js";

export function minMarginOf({ tables }: Model, minConfidence: number | undefined): number {
  if (minConfidence !== undefined) return toMargin(minConfidence);
  return Math.max(-MAX_MARGIN, Math.min(MAX_MARGIN, tables.scorer.settings[Setting.MinMargin]));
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
    decode: (texts) => toRewrites(decoder.decode(toBatch(texts)), texts.length),
    async decodeAsync(texts) {
      const count = texts.length;
      return toRewrites(await decoder.decodeAsync(toBatch(texts)), count);
    },
    close: () => decoder.close(),
  };
}
