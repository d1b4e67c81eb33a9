import type { BackendName } from "../backend.js";
import type { Decoder, DecodeSettings, Rewrite } from "../decode/rewrite.js";
import { invalidArgument, LonghandError } from "../errors.js";
import { MAX_LINE_LENGTH } from "../text/batch.js";
import { compose } from "../text/compose.js";
import type { Controls } from "./controls.js";
import { type Analysis, applyEdits, type Edit } from "./edit.js";
import { mapInOrder } from "./map-in-order.js";
import { restoreOffsets } from "./normal-form.js";
import { toEdits } from "./style.js";

/** A batch is decoded in slices of about this many characters, so that no step holds the event loop for long. */
const SLICE_LENGTH = 1 << 17;

type Finish<Result> = (input: string, edits: Edit[]) => Result;

const toAnalysis: Finish<Analysis> = (input, edits) => ({ text: applyEdits(input, edits), edits });

function checkText(name: string, text: unknown): void {
  if (typeof text !== "string") throw invalidArgument(name, "a string", text);
  if (text.length > MAX_LINE_LENGTH) {
    throw new LonghandError("LIMIT", `a text is longer than the limit of ${MAX_LINE_LENGTH} characters`);
  }
}

function slicesOf(texts: readonly string[]): string[][] {
  if (!Array.isArray(texts)) throw invalidArgument("texts", "an array of strings", texts);
  const slices: string[][] = [];
  let start = 0;
  let length = 0;
  for (let index = 0; index < texts.length; index++) {
    checkText("each of texts", texts[index]);
    length += texts[index].length + 1;
    if (length < SLICE_LENGTH && index + 1 < texts.length) continue;
    slices.push(texts.slice(start, index + 1));
    start = index + 1;
    length = 0;
  }
  return slices;
}

/** @internal */
export interface NormalizerParts {
  decoder: Decoder;
  settings: DecodeSettings;
  controls: Controls;
  /** Whether the model was trained on a labelled pair. */
  sawPair(noisy: string, canonical: string): boolean;
}

/** Makes the platform's kind of stream. */
type ToStream<Stream> = (mapLines: (lines: string[]) => Promise<string[]>) => Stream;

/** Turns noisy text into standard text. Make one with `loadNormalizer`, and share it. */
export class Normalizer<Stream = unknown> {
  /** The backend in use. */
  readonly backend: BackendName;
  #parts: NormalizerParts | undefined;
  readonly #toStream: ToStream<Stream>;
  readonly #batches = new Set<Promise<unknown>>();

  /** @internal */
  constructor(parts: NormalizerParts, backend: BackendName, toStream: ToStream<Stream>) {
    this.#toStream = toStream;
    this.#parts = parts;
    this.backend = backend;
  }

  /** @internal */
  static partsOf(normalizer: Normalizer): NormalizerParts {
    if (!(normalizer instanceof Normalizer)) {
      throw invalidArgument("normalizer", "the result of loadNormalizer", normalizer);
    }
    if (!normalizer.#parts) throw new LonghandError("CLOSED", "the normalizer has been closed");
    return normalizer.#parts;
  }

  /** The text with its edits applied. */
  normalize(text: string): string {
    return this.analyze(text).text;
  }

  /** The normalized text, and each edit with its place, kind and confidence. */
  analyze(text: string): Analysis {
    const { decoder, settings, controls } = Normalizer.partsOf(this);
    checkText("text", text);
    const composed = compose(text);
    return toAnalysis(text, editsOf(text, composed, decoder.decode(composed, settings), controls));
  }

  /** `normalize` for many texts, on several threads, leaving the event loop free. */
  normalizeBatch(texts: readonly string[]): Promise<string[]> {
    return this.#track(texts, applyEdits);
  }

  /** `analyze` for many texts, on several threads, leaving the event loop free. */
  analyzeBatch(texts: readonly string[]): Promise<Analysis[]> {
    return this.#track(texts, toAnalysis);
  }

  /** A stream from UTF-8 text to the same text with each line normalized. */
  stream(): Stream {
    Normalizer.partsOf(this);
    return this.#toStream((lines) => this.normalizeBatch(lines));
  }

  /** Frees the model. Batches under way still finish; later calls fail with the code CLOSED. */
  close(): void {
    const decoder = this.#parts?.decoder;
    this.#parts = undefined;
    if (this.#batches.size === 0) decoder?.close();
    else void Promise.allSettled(this.#batches).then(() => decoder?.close());
  }

  async #track<Result>(texts: readonly string[], finish: Finish<Result>): Promise<Result[]> {
    const batch = runBatch(Normalizer.partsOf(this), slicesOf(texts), finish);
    this.#batches.add(batch);
    try {
      return await batch;
    } finally {
      this.#batches.delete(batch);
    }
  }
}

function editsOf(input: string, composed: string, decoded: Rewrite[], controls: Controls): Edit[] {
  const edits = toEdits(composed, controls.apply(composed, decoded));
  return edits.length === 0 || composed === input ? edits : restoreOffsets(input, edits);
}

async function runBatch<Result>(
  { decoder, settings, controls }: NormalizerParts,
  slices: string[][],
  finish: Finish<Result>,
): Promise<Result[]> {
  const runSlice = async (inputs: string[]): Promise<Result[]> => {
    const composed = inputs.map(compose);
    const decoded = await decoder.decodeAsync(composed, settings);
    return inputs.map((input, at) => finish(input, editsOf(input, composed[at], decoded[at], controls)));
  };
  if (slices.length === 1) return runSlice(slices[0]);
  const results: Result[] = [];
  // With two slices under way, one is decoded while this thread finishes the other.
  for await (const slice of mapInOrder(slices.values(), 2, runSlice)) {
    for (const result of slice) results.push(result);
  }
  return results;
}
