import { expect, test } from "vitest";
import { Passage } from "../../src/candidates/passage.js";
import { targetText } from "../../src/candidates/reading.js";
import { FIELDS } from "../../src/decode/batch-decoder.js";
import { PassageDecoder } from "../../src/decode/decoder.js";
import { decodeKernels } from "../../src/decode/kernels.js";
import { LanguageModel } from "../../src/lm/language-model.js";
import { toNats } from "../../src/model/cost.js";
import { kindsWithout } from "../../src/model/edit-kind.js";
import { SENTENCE_END } from "../../src/model/word-ids.js";
import { Random } from "../../src/random.js";
import { toConfidence } from "../../src/rank/margin.js";
import { ALPHABET } from "../../src/text/alphabet.js";
import { toBatch } from "../../src/text/batch.js";
import { DECODERS } from "../support/backends.js";
import { pick } from "../support/random-text.js";
import {
  type ArcRow,
  addLanguageModel,
  type Draft,
  draftOf,
  entryOf,
  idsOf,
  modelOf,
  packDraft,
} from "./drafts.js";
import { many } from "./random-drafts.js";

/** An arc, and the word at which a path takes it. */
type Taken = [at: number, arc: ArcRow];

function* pathsOf(words: readonly string[], arcs: readonly ArcRow[], at = 0): Generator<[string[], Taken[]]> {
  if (at === words.length) return yield [[], []];
  for (const [rest, taken] of pathsOf(words, arcs, at + 1)) yield [[words[at], ...rest], taken];
  for (const arc of arcs) {
    const end = at + arc[0].split(" ").length;
    if (words.slice(at, end).join(" ") !== arc[0]) continue;
    for (const [rest, taken] of pathsOf(words, arcs, end))
      yield [
        [...arc[1].split(" "), ...rest],
        [[at, arc], ...taken],
      ];
  }
}

const nameOf = (at: number, source: string, target: string): string => `${at} ${source}>${target}`;

/** The probability of each arc at each word, by scoring every whole sentence. */
function marginalsOf(draft: Draft, arcs: readonly ArcRow[], text: string): Map<string, number> {
  const lm = new LanguageModel(draft.tables.lm as Uint8Array);
  const masses = new Map<string, number>();
  let total = 0;
  for (const [words, taken] of pathsOf(text.split(" "), arcs)) {
    const cost = lm
      .score(Uint32Array.of(...idsOf(draft, words), SENTENCE_END))
      .reduce((sum, each) => sum + each);
    const mass = Math.exp(taken.reduce((sum, [, arc]) => sum + arc[2], -toNats(cost)));
    total += mass;
    for (const name of taken.map(([at, [source, target]]) => nameOf(at, source, target)))
      masses.set(name, (masses.get(name) ?? 0) + mass);
  }
  return new Map([...masses].map(([name, mass]) => [name, mass / total]));
}

/** Words are single letters. The language model lacks "x", and "c" and "d" have no arcs, so they part the runs. */
function* cases(): Generator<{ draft: Draft; text: string; marginals: Map<string, number> }> {
  const random = new Random(1);
  const phrase = (letters: string, most: number): string =>
    many(1 + random.below(most), () => pick(random, [...letters])).join(" ");
  for (let round = 0; round < 150; round++) {
    const rows = many(6, (): ArcRow => [phrase("abx", 2), phrase("abcd", 3), (random.below(16) - 6) / 4]);
    const arcs = [...new Map(rows.map((row) => [nameOf(0, row[0], row[1]), row])).values()];
    const draft = draftOf(arcs);
    entryOf(draft, "x");
    addLanguageModel(draft, ["a b c d", ...many(20, () => phrase("abcd", 6))], 1 + (round % 4));
    // A word on its own is not put to the language model.
    const text = `${phrase("aabbxcd", 1)} ${phrase("aabbxcd", 8)}`;
    yield { draft, text, marginals: marginalsOf(draft, arcs, text) };
  }
}
const CASES = [...cases()];

test("each option's posterior is what scoring every sentence gives", () => {
  let compared = 0;
  for (const { draft, text, marginals } of CASES) {
    const decoder = new PassageDecoder(packDraft(draft));
    const found = new Map<string, number>();
    for (const { first, options } of decoder.weigh(new Passage(text, decoder.tables))) {
      const odds = options.map(({ live, posterior }) => (live ? Math.exp(toNats(posterior)) : 0));
      const total = odds.reduce((sum, each) => sum + each, 1);
      for (const [index, { form, reading }] of options.entries())
        found.set(nameOf(first, form.text, targetText(decoder.tables.lexicon, reading)), odds[index] / total);
    }
    expect(found.size).toBe(marginals.size);
    for (const [name, marginal] of marginals)
      expect(Math.abs((found.get(name) as number) - marginal), name).toBeLessThan(0.01);
    compared += marginals.size;
  }
  expect(compared).toBeGreaterThan(400);
});

test.each(DECODERS)(
  "with no trees, the %s decoder makes the rewrites that are more likely than not",
  (backend) => {
    let compared = 0;
    for (const { draft, text, marginals } of CASES) {
      // The kernel is asked, as these cases are full of doubled words, which would then be trimmed.
      const { packed, lexicon } = modelOf(draft);
      const kernel = decodeKernels(backend).batchDecoder(packed, ALPHABET, 1);
      const fields = kernel.decode(toBatch([text]), kindsWithout([]), 0);
      kernel.close();
      const made = new Map<string, number>();
      for (let at = 0; at < fields.length; at += FIELDS) {
        const [, start, end, target, , , margin] = fields.subarray(at);
        made.set(nameOf(start / 2, text.slice(start, end), lexicon.word(target)), toConfidence(margin));
      }
      for (const [name, marginal] of marginals) {
        if (marginal < 0.51 && !made.has(name)) continue;
        expect(Math.abs((made.get(name) as number) - marginal), name).toBeLessThan(0.02);
        compared++;
      }
    }
    expect(compared).toBeGreaterThan(40);
  },
);
