import { Listing } from "../../model/facts.js";
import type { TokenBlocks } from "../../model/word-ids.js";
import { Random } from "../../random.js";
import type { Language } from "../../text/language.js";
import { asInitials, initialsOf } from "../../text/similarity.js";
import { concatBlocks, mapBlocks, sampleBlocks } from "../corpus/blocks.js";
import { type Corpus, FIRST_WORD } from "../corpus/corpus.js";
import type { WordList } from "../corpus/word-list.js";

export interface Phrase {
  text: string;
  ids: number[];
  count: number;
  /** Share of its uses in which it stands alone between punctuation, counting a bit for one free end. */
  wholeness: number;
  /** Whether it is among the commonest of all. */
  common: boolean;
}

const LONGEST = 6;
const MIN_COUNT = 5;
const MIN_ACRONYM_COUNT = 15;
const PER_ACRONYM = 16;
const COMMON_PHRASES = 2000;
const SAMPLE_TOKENS = 50_000_000;
/** What a use counts for, by how many of its ends meet punctuation. */
export const WHOLENESS = [1, 10, 50];
/** Joining only some uses, by the phrase's length, keeps the statistics of its single words. */
const JOIN_CHANCE = [0, 0, 0.2, 0.5, 0.7, 0.8, 0.8];
/** A rare phrase needs more of its uses than that: it gets about this many, up to the last chance above. */
const JOINED_USES = 100;
const TABLE_BITS = 23;

const extend = (hash: number, value: number): number => Math.imul(hash ^ (hash >>> 15) ^ value, 0x9e3779b1);
const hashOf = (values: readonly number[]): number => values.reduce(extend, 1);

/** Visits each pair of standard words, and each longer run whose initials spell one of `acronyms`. */
function forEachRun(
  text: TokenBlocks,
  initials: Uint16Array,
  acronyms: Uint8Array,
  visit: (hash: number, block: Uint32Array, start: number, end: number) => void,
): void {
  for (const block of text) {
    for (let start = 0; start < block.length; start++) {
      let hash = 1;
      let spelt = 1;
      for (let end = start + 1; end <= start + LONGEST && initials[block[end - 1]] !== 0; end++) {
        hash = extend(hash, block[end - 1]);
        spelt = extend(spelt, initials[block[end - 1]]);
        if (end - start === 2 || (end - start > 2 && acronyms[spelt >>> 12])) visit(hash, block, start, end);
      }
    }
  }
}

/**
 * Counts in a table of fixed size. A rare run gives up its slot to the next that wants it; one that
 * reaches MIN_COUNT holds it for good.
 */
function countRuns(corpus: Corpus, list: WordList, acronyms: ReadonlySet<string>): Phrase[] {
  const text = concatBlocks(
    sampleBlocks(corpus.noisy, SAMPLE_TOKENS),
    sampleBlocks(corpus.clean, SAMPLE_TOKENS),
  );
  const initials = Uint16Array.from(corpus.words, (word) => (list.has(word) ? word.charCodeAt(0) : 0));
  const spelt = new Uint8Array(1 << 20);
  for (const acronym of acronyms)
    spelt[hashOf([...acronym].map((letter) => letter.charCodeAt(0))) >>> 12] = 1;

  const [HASH, COUNT, WHOLE, FIELDS] = [0, 1, 2, 3];
  const bits = Math.min(
    TABLE_BITS,
    34 - Math.clz32(Math.min(corpus.noisyWords + corpus.cleanWords, 1 << 24)),
  );
  const table = new Int32Array((FIELDS << bits) + FIELDS);
  const frequent: [number, number[]][] = [];
  forEachRun(text, initials, spelt, (hash, block, start, end) => {
    let slot = FIELDS * (hash >>> (32 - bits));
    if (table[slot + HASH] !== hash) {
      const other = slot + FIELDS;
      if (table[other + HASH] === hash || table[other + COUNT] < table[slot + COUNT]) slot = other;
    }
    if (table[slot + HASH] !== hash) {
      if (table[slot + COUNT] >= MIN_COUNT) return;
      table[slot + HASH] = hash;
      table[slot + COUNT] = table[slot + WHOLE] = 0;
    }
    table[slot + WHOLE] +=
      WHOLENESS[Number(start === 0 || block[start - 1] < FIRST_WORD) + Number(block[end] < FIRST_WORD)];
    if (++table[slot + COUNT] === MIN_COUNT) frequent.push([slot, Array.from(block.subarray(start, end))]);
  });
  return frequent.map(([slot, ids]) => ({
    text: ids.map((id) => corpus.words[id]).join(" "),
    ids,
    count: table[slot + COUNT],
    wholeness: table[slot + WHOLE] / table[slot + COUNT] / WHOLENESS[2],
    common: false,
  }));
}

/**
 * The commonest phrases, pairs that spell a word when run together, the likeliest phrases for each word
 * that could be an acronym, and the user's own. Frequency and wholeness choose them, as mutual
 * information misses phrases of function words.
 */
export function findPhrases(
  corpus: Corpus,
  list: WordList,
  given: readonly string[],
  language: Language,
): Phrase[] {
  const mayBeAcronym = (word: string, id: number): boolean => {
    const { noisy, clean } = corpus.usage[id];
    const ordinary = list.get(word) === Listing.Word && noisy < 8 * clean;
    return id >= FIRST_WORD && word.length <= LONGEST && noisy >= MIN_ACRONYM_COUNT && !ordinary;
  };
  const acronyms = new Set(corpus.words.filter(mayBeAcronym).map((word) => asInitials(word, language)));
  const wanted = new Set(given);
  const runs = countRuns(corpus, list, new Set([...acronyms, ...given.map(initialsOf)]));

  runs.sort((a, b) => b.count - a.count);
  for (const run of runs.slice(0, COMMON_PHRASES)) run.common = true;
  const spellsWord = (run: Phrase): boolean =>
    run.ids.length === 2 && corpus.ids.has(run.text.replace(" ", ""));
  const chosen = new Set(runs.filter((run) => run.common || wanted.has(run.text) || spellsWord(run)));
  const taken = new Map<string, number>();
  for (const run of runs.sort((a, b) => b.count * b.wholeness - a.count * a.wholeness)) {
    const initials = initialsOf(run.text);
    const place = taken.get(initials) ?? 0;
    if (!acronyms.has(initials) || place >= PER_ACRONYM) continue;
    taken.set(initials, place + 1);
    chosen.add(run);
  }
  return [...chosen];
}

/** A view in which some uses of each phrase are one token, numbered from `firstId`. */
export function joinPhrases(
  text: TokenBlocks,
  phrases: readonly Phrase[],
  firstId: number,
  seed: number,
): TokenBlocks {
  const byHash = new Map(phrases.map((phrase, index) => [hashOf(phrase.ids), index]));
  const isPrefix = new Uint8Array(1 << 22);
  for (const { ids } of phrases)
    for (let end = 1; end <= ids.length; end++) isPrefix[hashOf(ids.slice(0, end)) >>> 10] = 1;
  const chances = phrases.map(({ ids, count }) =>
    Math.max(JOIN_CHANCE[ids.length], Math.min(JOIN_CHANCE[LONGEST], JOINED_USES / count)),
  );
  const random = new Random(seed);

  return mapBlocks(text, (block) => {
    const joined = new Uint32Array(block.length);
    let size = 0;
    for (let start = 0; start < block.length; ) {
      let id = block[start];
      let length = 1;
      for (let end = start + 1, hash = 1; end <= block.length; end++) {
        hash = extend(hash, block[end - 1]);
        if (!isPrefix[hash >>> 10]) break;
        const index = end - start > 1 ? byHash.get(hash) : undefined;
        if (index === undefined || phrases[index].ids[0] !== block[start]) continue;
        if (random.fraction() >= chances[index]) continue;
        id = firstId + index;
        length = end - start;
      }
      joined[size++] = id;
      start += length;
    }
    return joined.subarray(0, size);
  });
}
