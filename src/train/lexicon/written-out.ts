import { LanguageModel } from "../../lm/language-model.js";
import type { Entries, Entry } from "../../model/lexicon.js";
import { SENTENCE_END, SENTENCE_START, type TokenBlocks, UNKNOWN } from "../../model/word-ids.js";
import { matches } from "../../text/language.js";
import { raritiesOf } from "../context/language-model.js";
import { noisinessOf, type Study } from "../context/study.js";
import { countWords, forEachSentence } from "../corpus/blocks.js";
import { FIRST_WORD, FIXED_KEYS } from "../corpus/corpus.js";
import { isKind, priorOf } from "../draft.js";
import { cohesion, costIn, stateAfter } from "../readings/contexts.js";
import { cleanText } from "../readings/standard-text.js";
import { sharesOf } from "../shares.js";

const STOP = FIXED_KEYS.indexOf(".");
/** An unlisted word is modelled if it is meant this often. */
const LEAST_USES = 25;
const MOST_NOISINESS = 1.2;
/** A reading with this share of a form's uses, or of one use's odds, is written. */
const SURE = 0.8;
const LEAST_SHARE = 0.001;

/** For each block, the word ids of each of its rows. It is written anew whenever it is read. */
export type WrittenText = Iterable<number[][]>;

/** One way to write a form. */
interface Way {
  words: number[];
  share: number;
  /** -ln P(words), with no context. */
  rarity: number;
}

function isModelled(study: Study, id: number, entry: Entry): boolean {
  const word = study.corpus.words[id];
  const { noisy, clean } = study.corpus.usage[id];
  const { kept } = sharesOf(entry);
  if (id < FIRST_WORD || study.list.has(word)) return true;
  if (clean >= LEAST_USES && (word.length === 1 || (kept > 0.3 && noisinessOf(study, id) < MOST_NOISINESS)))
    return true;
  const mayBeAcronym = entry.arcs.some((arc) => isKind(arc, "acronym") && priorOf(arc) > -2);
  return (
    noisy + clean >= LEAST_USES && (matches(study.language.laughter, word) || (kept > 0.6 && !mayBeAcronym))
  );
}

/** Writes the noisy text's words as what they stand for. */
class Writer {
  /** Each word's own id if it is modelled, and else UNKNOWN. */
  readonly modelled: Uint32Array;
  private readonly ways: Way[][];

  constructor(
    study: Study,
    entries: Entries,
    private readonly scout: LanguageModel | undefined,
  ) {
    const { words, ids, usage } = study.corpus;
    const entryAt = (id: number): Entry => entries.get(words[id]) as Entry;
    this.modelled = Uint32Array.from(words, (_, id) => (isModelled(study, id, entryAt(id)) ? id : UNKNOWN));
    const rarity = raritiesOf(countWords(cleanText(study), words.length));
    const way = (written: number[], share: number): Way => {
      const apart = written.reduce((sum, id) => sum + rarity[scout?.knows(id) ? id : UNKNOWN], 0);
      return { words: written, share, rarity: apart - (scout ? cohesion(scout, written, rarity) : 0) };
    };
    this.ways = words.map((word, id) => {
      const { kept, arcs } = sharesOf(entryAt(id));
      const asWritten = way([this.modelled[id]], kept);
      const rewritten = entryAt(id).arcs.flatMap(({ target }, index) => {
        const written = target.split(" ").map((part) => this.modelled[ids.get(part) ?? UNKNOWN]);
        const counts = arcs[index] >= (isKind(entryAt(id).arcs[index], "confusion") ? LEAST_SHARE : 0.03);
        return counts && !matches(study.language.laughter, word) ? [way(written, arcs[index])] : [];
      });
      const ways = [asWritten, ...rewritten].sort((a, b) => b.share - a.share);
      // Raw text shows that a form is an acronym far better than it shows for what.
      const [leader] = entryAt(id).arcs;
      if (ways[0] !== asWritten && isKind(leader, "acronym") && !study.list.has(word)) return [];
      if (study.list.has(word)) return ways;
      if (ways[0].share >= SURE && word.length > 1) return [ways[0]];
      return usage[id].noisy < LEAST_USES ? [asWritten] : ways;
    });
  }

  /** The words of block[start, end), or undefined if context leaves one of them in doubt. */
  write(block: Uint32Array, start: number, end: number): number[] | undefined {
    const written: number[] = [];
    const ahead = (index: number): number =>
      index < end ? (this.ways[block[index]][0]?.words[0] ?? UNKNOWN) : SENTENCE_END;
    for (let index = start; index < end; index++) {
      const ways = this.ways[block[index]];
      const way = ways.length <= 1 ? ways[0] : this.choose(ways, written, ahead(index + 1), ahead(index + 2));
      if (!way) return undefined;
      for (const word of way.words) written.push(word);
    }
    return written;
  }

  private choose(ways: readonly Way[], before: number[], next: number, after: number): Way | undefined {
    const { scout } = this;
    const state =
      scout && stateAfter(scout, before.at(-2) ?? SENTENCE_START, before.at(-1) ?? SENTENCE_START);
    const odds = ways.map(({ words, share, rarity }) =>
      scout ? share * Math.exp(rarity - costIn(scout, state as number, words, next, after)) : share,
    );
    const best = Math.max(...odds);
    return best >= SURE * odds.reduce((sum, each) => sum + each) ? ways[odds.indexOf(best)] : undefined;
  }
}

/**
 * What the decoder's language model and network learn from: the clean text, and the noisy text with its variants
 * written out, cut into sentences as the decoder cuts them. Words that are not modelled become <unk>, which so
 * learns where names and jargon go. `scout` is a language model of the clean text alone, if there is one.
 */
export function writeOut(
  study: Study,
  entries: Entries,
  scout: Uint8Array,
): Record<"noisy" | "clean", WrittenText> {
  const writer = new Writer(study, entries, scout.length > 0 ? new LanguageModel(scout) : undefined);
  const { clean, noisy } = study.corpus;
  const view = (text: TokenBlocks): WrittenText => ({
    *[Symbol.iterator]() {
      for (const block of text) {
        const rows: number[][] = [];
        forEachSentence([block], (_, first, last) => {
          const written: number[] = [];
          for (let start = first, end = first + 1; end <= last; end++) {
            if (end < last && block[end - 1] !== STOP) continue;
            const words =
              text === noisy
                ? writer.write(block, start, end)
                : block.subarray(start, end).map((id) => writer.modelled[id]);
            for (const word of words ?? []) written.push(word);
            if (words) written.push(SENTENCE_END);
            start = end;
          }
          rows.push(written);
        });
        yield rows;
      }
    },
  });
  return { noisy: view(noisy), clean: view(clean) };
}
