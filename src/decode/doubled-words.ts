import { LanguageModel } from "../lm/language-model.js";
import { toCost } from "../model/cost.js";
import { SENTENCE_END } from "../model/word-ids.js";
import { fold } from "../text/alphabet.js";
import { tokenize } from "../text/tokenizer.js";
import type { Model } from "./model.js";
import type { Rewrite } from "./rewrite.js";

/** Writers run two sentences together far more often than they type a word that their shorthand holds. */
const REPEAT_COST = toCost(4.5);
/** The language model reads this many tokens on each side of a seam, from this many characters. */
const REACH = 3;
const WINDOW = 64;

/** What, on the far side of a word, leaves it a word of its own. */
const OPENS_WORD = /^$|[\s(["“]/;
const CLOSES_WORD = /^$|^[\s)\]"”]|^[.,!?;:…](?![\p{L}\p{N}])/u;

/** Keeps a replacement of several words from doubling the word beside it: "idk know", "i idk". */
export class DoubledWords {
  private lm: LanguageModel | undefined;

  constructor(private readonly model: Model) {}

  /** `rewrites` less the words that their neighbours supply. Of those, the ones in `made` are read as rewritten. */
  trim(text: string, rewrites: Rewrite[], made: readonly Rewrite[] = rewrites): Rewrite[] {
    let trimmed: Rewrite[] | undefined;
    let next = 0;
    for (let index = 0; index < rewrites.length; index++) {
      const rewrite = rewrites[index];
      while (next < made.length && made[next].start < rewrite.start) next++;
      const target = rewrite.target.includes(" ") ? this.targetOf(text, rewrite, made, next) : rewrite.target;
      if (target !== rewrite.target) trimmed ??= rewrites.slice(0, index);
      if (target) trimmed?.push({ ...rewrite, target });
    }
    return trimmed ?? rewrites;
  }

  /** Empty where the doubled word starts a new sentence ("ty you are kind"), which trimming would garble. */
  private targetOf(
    text: string,
    { start, end, target }: Rewrite,
    made: readonly Rewrite[],
    next: number,
  ): string {
    const words = target.split(" ");
    const [first] = words;
    // The text may go on with several of its last words, as in "smh my head".
    const endings = words.slice(1).map((_, at) => words.slice(at + 1).join(" "));
    const last = endings.find((ending) => spells(text, end + 1, ending)) ?? words[words.length - 1];
    const before = made[next - 1]?.end === start - 1 ? made[next - 1] : undefined;
    let later = next;
    while (made[later]?.start <= end) later++;
    const after = made[later]?.start === end + 1 ? made[later] : undefined;

    // A phrase before this one has given up its own last word already.
    const from = before?.start ?? start - 1 - first.length;
    const leads = text[start - 1] === " " && (before ? before.target === first : spells(text, from, first));
    const to = after?.end ?? end + 1 + last.length;
    const trails =
      text[end] === " " && (after ? `${after.target} `.startsWith(`${last} `) : spells(text, end + 1, last));
    if (!leads && !trails) return target;

    const earlier = text.slice(Math.max(0, start - WINDOW), leads ? from : start);
    const following = `${trails && after ? after.target.slice(last.length) : ""}${text.slice(trails ? to : end, to + WINDOW)}`;
    if (leads && this.startsAgain(`${earlier}${first}`, `${target}${following}`)) return "";
    if (trails && !last.includes(" ") && this.startsAgain(`${earlier}${target}`, `${last}${following}`))
      return "";
    return words.slice(Number(leads), trails ? -last.split(" ").length : undefined).join(" ");
  }

  /** Whether two texts, which share the word where they meet, are likelier as two sentences than as one. */
  private startsAgain(left: string, right: string): boolean {
    const { packed, lexicon } = this.model;
    if (packed.lm.length === 0) return false;
    this.lm ??= new LanguageModel(packed.lm);
    const { lm } = this;
    const idsOf = (lines: string[]): number[] => tokenize(lines[0]).map(({ key }) => lexicon.find(key));
    const head = idsOf(left.split(/[\r\n]/).reverse()).slice(-REACH);
    const tail = [...idsOf(right.split(/[\r\n]/)), SENTENCE_END].slice(0, REACH);
    const costOf = (ids: number[]): number =>
      lm.score(Uint32Array.from(ids)).reduce((sum, cost) => sum + cost);
    return costOf([...head, SENTENCE_END, ...tail]) < costOf([...head, ...tail.slice(1)]) + REPEAT_COST;
  }
}

function spells(text: string, start: number, word: string): boolean {
  const end = start + word.length;
  return (
    start >= 0 &&
    fold(text.slice(start, end)) === word &&
    OPENS_WORD.test(text.charAt(start - 1)) &&
    CLOSES_WORD.test(text.slice(end, end + 2))
  );
}
