import type { Model } from "../decode/model.js";
import type { Decoded, Decoder, Rewrite } from "../decode/rewrite.js";
import { invalidArgument, LonghandError } from "../errors.js";
import { host } from "../host.js";
import { MAX_LINE_LENGTH } from "../text/batch.js";
import type { CallSettings, TextFormat } from "./call-options.js";
import type { Analysis, Edit } from "./edit.js";
import { inPool } from "./gate.js";
import { plainSource, readSource, rewriteSource, type Source } from "./source.js";
import { spliceOf } from "./splice.js";
import { runInTurns, STEP_LENGTH, type Steps } from "./steps.js";
import { suggestFor } from "./suggestions.js";

/** A batch is decoded in slices of about this many characters, so that no step holds the event loop for long. */
const SLICE_LENGTH = 1 << 17;

/** Decodes a slice, and gives the steps that are left to make its results. */
export type Task<Result> = (
  decoder: Decoder,
  sources: Source[],
  settings: CallSettings,
) => Promise<Steps<Result[]>>;

/** Makes a result. Most texts stay as they are, and are spared the cost of steps. */
interface Finish<Result> {
  unchanged(input: string): Result;
  rewritten(source: Source, decoded: Rewrite[], settings: CallSettings): Steps<Result>;
}

function taskOf<Result>(finish: Finish<Result>): Task<Result> {
  function* finishAll(sources: Source[], decoded: Rewrite[][], settings: CallSettings): Steps<Result[]> {
    const results: Result[] = [];
    for (let at = 0; at < sources.length; at++) {
      const stays = decoded[at].length === 0 && !settings.controls.bearOn(decoded[at]);
      results.push(
        stays
          ? finish.unchanged(sources[at].input)
          : yield* finish.rewritten(sources[at], decoded[at], settings),
      );
    }
    return results;
  }
  return async (decoder, sources, settings) =>
    finishAll(sources, await decoder.decodeAsync(textsOf(sources), settings), settings);
}

const textsOf = (sources: Source[]): string[] => sources.map(({ text }) => text);

const toText = taskOf<string>({
  unchanged: (input) => input,
  rewritten: (source, decoded, settings) => rewriteSource(source, decoded, settings, undefined),
});

export const toAnalysis = taskOf<Analysis>({
  unchanged: (text) => ({ text, edits: [] }),
  *rewritten(source, decoded, settings) {
    const edits: Edit[] = [];
    return { text: yield* rewriteSource(source, decoded, settings, edits), edits };
  },
});

function* suggestForAll(sources: Source[], decoded: Decoded[], settings: CallSettings): Steps<Analysis[]> {
  const analyses: Analysis[] = [];
  for (const [at, source] of sources.entries())
    analyses.push(yield* suggestFor(source, decoded[at], settings));
  return analyses;
}

export const toSuggestions: Task<Analysis> = async (decoder, sources, settings) =>
  suggestForAll(sources, await decoder.readAsync(textsOf(sources), settings), settings);

type ModelsOf = (text: string) => Model[];

export const languageIn = (modelsOf: ModelsOf, { text }: Source): string | null =>
  modelsOf(text)[0]?.language.code ?? null;

/** The same task, with each analysis told its language. */
export function withLanguages(task: Task<Analysis>, modelsOf: ModelsOf): Task<Analysis> {
  function* tell(steps: Steps<Analysis[]>, sources: Source[]): Steps<Analysis[]> {
    const analyses = yield* steps;
    let read = 0;
    for (const [at, source] of sources.entries()) {
      analyses[at].language = languageIn(modelsOf, source);
      read += source.text.length;
      if (read < STEP_LENGTH) continue;
      read = 0;
      yield;
    }
    return analyses;
  }
  return async (decoder, sources, settings) => tell(await task(decoder, sources, settings), sources);
}

export function checkText(name: string, text: unknown): void {
  if (typeof text !== "string") throw invalidArgument(name, "a string", text);
  if (text.length > MAX_LINE_LENGTH) {
    throw new LonghandError("LIMIT", `a text is longer than the limit of ${MAX_LINE_LENGTH} characters`);
  }
}

export function slicesOf(texts: readonly string[]): string[][] {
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

function* readSources(inputs: readonly string[], format: TextFormat): Steps<Source[]> {
  const sources: Source[] = [];
  let parsed = 0;
  for (const input of inputs) {
    sources.push(plainSource(input, format) ?? (yield* readSource(input, format)));
    if (format !== "text") parsed += input.length + 1;
    if (parsed < STEP_LENGTH) continue;
    parsed = 0;
    yield;
  }
  return sources;
}

/** Makes the results of one slice. */
export type RunSlice<Result> = (
  decoder: Decoder,
  inputs: string[],
  settings: CallSettings,
) => Promise<Result[]>;

export function running<Result>(task: Task<Result>): RunSlice<Result> {
  return async (decoder, inputs, settings) => {
    const finishing = await inPool(async () => {
      const sources = await runInTurns(readSources(inputs, settings.format));
      return task(decoder, sources, settings);
    });
    return runInTurns(finishing);
  };
}

const hasLineEnd = (text: string): boolean => text.includes("\n") || text.includes("\r");

/** Texts of one line each can take the decoder's short cut as one block. */
export const normalizeSlice: RunSlice<string> = async (decoder, inputs, settings) => {
  const oneByOne = (texts: string[]): Promise<string[]> => running(toText)(decoder, texts, settings);
  const splice = inputs.some(hasLineEnd) ? undefined : spliceOf(decoder, settings);
  const block = await splice?.(inputs.join("\n"), oneByOne);
  return block?.split("\n") ?? oneByOne(inputs);
};

export async function runBatch<Result>(
  decoder: Decoder,
  slices: string[][],
  settings: CallSettings,
  run: RunSlice<Result>,
): Promise<Result[]> {
  const runSlice = (inputs: string[]): Promise<Result[]> => run(decoder, inputs, settings);
  if (slices.length === 1) return runSlice(slices[0]);
  const results: Result[] = [];
  // With two slices under way, one is decoded while this thread finishes the other.
  for await (const slice of host().library("p-map").pMapIterable(slices, runSlice, { concurrency: 2 })) {
    for (const result of slice) results.push(result);
  }
  return results;
}
