import type { BackendName } from "../backend.js";
import type { Model } from "../decode/model.js";
import type { Decoder } from "../decode/rewrite.js";
import { invalidArgument, LonghandError } from "../errors.js";
import {
  checkText,
  languageIn,
  normalizeSlice,
  type RunSlice,
  runBatch,
  running,
  slicesOf,
  toAnalysis,
  toSuggestions,
  withLanguages,
} from "./batch.js";
import { type CallOptions, type CallSettings, callSettingsOf, type TextFormat } from "./call-options.js";
import type { Analysis, Edit } from "./edit.js";
import { type Batches, batchesOfFile } from "./lines.js";
import { convertOffsets } from "./offsets.js";
import { plainSource, readSource, rewriteSource, type Source } from "./source.js";
import { runAtOnce, runInTurns } from "./steps.js";
import { suggestFor } from "./suggestions.js";

/** @internal */
export interface NormalizerParts {
  /** With several languages, the first one's. */
  model: Model;
  /** The models that a text's lines go to, the one with the most of it first. */
  modelsOf: (text: string) => Model[];
  /** Whether an analysis says which language its text was read in. */
  tellsLanguage: boolean;
  decoder: Decoder;
  threads: number;
  /** The files that it was loaded from, which its output must not replace. */
  files: string[];
  defaults: CallSettings;
  /** Whether the model was trained on a labelled pair. */
  sawPair(noisy: string, canonical: string): boolean;
}

/** The index that `Array.map` passes is ignored. */
type SecondArgument = CallOptions | number;
type WithSuggestions = CallOptions & { suggestions: number };

function sourceOf(input: string, { format }: CallSettings): Source {
  checkText("text", input);
  return plainSource(input, format) ?? runAtOnce(readSource(input, format));
}

/** Makes the platform's kind of stream. */
export type ToStream<Stream> = (
  mapTexts: (texts: string[]) => Promise<string[]>,
  format: TextFormat,
) => Stream;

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
  normalize(text: string, options?: SecondArgument): string {
    return this.#rewrite(text, this.#settingsOf(options), undefined);
  }

  /** The normalized text, and each edit with its place, kind and confidence. */
  analyze(text: string, options: WithSuggestions): Required<Analysis>;
  analyze(text: string, options?: SecondArgument): Analysis;
  analyze(text: string, options?: SecondArgument): Analysis {
    const settings = this.#settingsOf(options);
    const analysis = this.#analyze(text, settings);
    const { modelsOf, tellsLanguage } = Normalizer.partsOf(this);
    if (tellsLanguage) analysis.language = languageIn(modelsOf, sourceOf(text, settings));
    if (settings.offsets !== "utf16") runAtOnce(convertOffsets([text], [analysis], settings.offsets));
    return analysis;
  }

  /** `normalize` for many texts, on several threads, leaving the event loop free. */
  async normalizeBatch(texts: readonly string[], options?: SecondArgument): Promise<string[]> {
    return this.#track(texts, this.#settingsOf(options), normalizeSlice);
  }

  /** `analyze` for many texts, on several threads, leaving the event loop free. */
  analyzeBatch(texts: readonly string[], options: WithSuggestions): Promise<Required<Analysis>[]>;
  analyzeBatch(texts: readonly string[], options?: SecondArgument): Promise<Analysis[]>;
  async analyzeBatch(texts: readonly string[], options?: SecondArgument): Promise<Analysis[]> {
    const settings = this.#settingsOf(options);
    const { modelsOf, tellsLanguage } = Normalizer.partsOf(this);
    const task = settings.suggestions === undefined ? toAnalysis : toSuggestions;
    const analyses = this.#track(
      texts,
      settings,
      running(tellsLanguage ? withLanguages(task, modelsOf) : task),
    );
    // The caller may reuse its array while the batch runs.
    if (settings.offsets !== "utf16" && Array.isArray(texts))
      await runInTurns(convertOffsets([...texts], await analyses, settings.offsets));
    return analyses;
  }

  /** A stream from UTF-8 text to the same text normalized: line by line, or as one document of markup. */
  stream(options?: CallOptions): Stream {
    const settings = this.#settingsOf(options);
    const batches: Batches = {
      normalizeBatch: (texts) => this.#track(texts, settings, normalizeSlice),
      analyzeBatch: (texts) => this.#track(texts, settings, running(toAnalysis)),
    };
    const reader = batchesOfFile(batches, settings);
    return this.#toStream((texts) => reader.normalizeBatch(texts), settings.format);
  }

  /** Frees the model. Batches under way still finish; later calls fail with the code CLOSED. */
  close(): void {
    const decoder = this.#parts?.decoder;
    this.#parts = undefined;
    if (this.#batches.size === 0) decoder?.close();
    else void Promise.allSettled(this.#batches).then(() => decoder?.close());
  }

  #settingsOf(options: SecondArgument | undefined): CallSettings {
    return callSettingsOf(options, Normalizer.partsOf(this).defaults);
  }

  #analyze(text: string, settings: CallSettings): Analysis {
    if (settings.suggestions !== undefined) {
      const source = sourceOf(text, settings);
      const decoded = Normalizer.partsOf(this).decoder.read(source.text, settings);
      return runAtOnce(suggestFor(source, decoded, settings));
    }
    const edits: Edit[] = [];
    return { text: this.#rewrite(text, settings, edits), edits };
  }

  #rewrite(input: string, settings: CallSettings, edits: Edit[] | undefined): string {
    const source = sourceOf(input, settings);
    const decoded = Normalizer.partsOf(this).decoder.decode(source.text, settings);
    if (decoded.length === 0 && !settings.controls.bearOn(decoded)) return input;
    return runAtOnce(rewriteSource(source, decoded, settings, edits));
  }

  async #track<Result>(
    texts: readonly string[],
    settings: CallSettings,
    run: RunSlice<Result>,
  ): Promise<Result[]> {
    const batch = runBatch(Normalizer.partsOf(this).decoder, slicesOf(texts), settings, run);
    this.#batches.add(batch);
    try {
      return await batch;
    } finally {
      this.#batches.delete(batch);
    }
  }
}
