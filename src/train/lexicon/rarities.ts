import { LanguageModel } from "../../lm/language-model.js";
import { SpellingModel } from "../../lm/spelling-model.js";
import { toNats } from "../../model/cost.js";
import { Fact, fromCountByte, Gloss, Listing, toCountByte } from "../../model/facts.js";
import type { Entries, Entry } from "../../model/lexicon.js";
import { Setting } from "../../model/settings.js";
import { UNKNOWN } from "../../model/word-ids.js";
import { type Draft, idsOf, isTarget, rarityOf, setRarity } from "../draft.js";
import { isGlossed } from "../shares.js";

/** Of rare lower-case words that no list has and no target explains, about this share are right. */
const UNLISTED_RIGHT = 0.15;
/** A form that a glossary gives readings is in use, though the text may be too old to have it. */
const LEAST_GLOSSED_USES = 5;
export const BILLION = 1e9;
/** What a word's share of a frequency list counts for, beside its share of the text that was read. */
const LIST_WEIGHT = 0.2;

/** Records each word's frequency in a far larger corpus, and lets that even out the targets that our text hardly had. */
export function addFrequencies({ entries, lm }: Draft, frequencies: ReadonlyMap<string, number>): void {
  const model = lm.length > 0 ? new LanguageModel(lm) : undefined;
  let id = 0;
  for (const [word, entry] of entries) {
    // A list may fold case fully, and so have "gross" for "groß".
    const share = frequencies.get(word) ?? frequencies.get(word.toUpperCase().toLowerCase()) ?? 0;
    entry.facts[Fact.Frequency] = toCountByte(share * BILLION);
    if (!model?.knows(id++) && isTarget(entry) && share > 0)
      setRarity(entry, -Math.log(Math.exp(-rarityOf(entry)) + LIST_WEIGHT * share));
  }
}

function usesOf({ facts }: Entry): number {
  const uses = fromCountByte(facts[Fact.Count]) + fromCountByte(facts[Fact.GoldCount]);
  return facts[Fact.Gloss] === Gloss.Readings ? Math.max(uses, LEAST_GLOSSED_USES) : uses;
}

/** How often forms are written, and how often they are meant, by a draft's counts and models. All in nats. */
export class Rarities {
  private readonly entries: Entries;
  private readonly ids: Map<string, number>;
  private readonly lm: LanguageModel | undefined;
  private readonly spelling: SpellingModel | undefined;
  private readonly novel: number;
  private noisyWords = 1;
  private cleanWords = 0;

  constructor({ entries, lm, spelling, settings }: Draft) {
    this.entries = entries;
    this.ids = idsOf(entries);
    this.lm = lm.length > 0 ? new LanguageModel(lm) : undefined;
    this.spelling = spelling.length > 0 ? new SpellingModel(spelling) : undefined;
    this.novel = toNats(settings.values[Setting.NovelCost] ?? 0);
    for (const [word, entry] of entries) {
      if (word.includes(" ")) continue;
      this.noisyWords += usesOf(entry);
      this.cleanWords += fromCountByte(entry.facts[Fact.CleanCount]);
    }
  }

  /** A form's share of the noisy and labelled text. */
  rateOf(entry: Entry): number {
    return usesOf(entry) / this.noisyWords;
  }

  /** Whether the word's rarity comes from the language model's own text. */
  isModelled(word: string): boolean {
    return this.lm ? this.lm.knows(this.ids.get(word) ?? UNKNOWN) : isTarget(this.entries.get(word));
  }

  /** Of a word, or of words in a row. */
  of(text: string): number {
    const { lm } = this;
    const alone = (word: string): number => rarityOf(this.entries.get(word) as Entry);
    let state = lm?.empty ?? 0;
    return text.split(" ").reduce((sum, word, index) => {
      const cost = lm && toNats(lm.cost(state, this.ids.get(word) ?? UNKNOWN));
      state = lm?.next ?? 0;
      return sum + (index > 0 && cost !== undefined && this.isModelled(word) ? cost : alone(word));
    }, 0);
  }

  /** Of a word that is not modelled being meant as it stands, if the share `kept` of its noisy uses are. */
  own(word: string, entry: Entry, kept: number): number {
    const { facts } = entry;
    const clean = fromCountByte(facts[Fact.CleanCount]);
    if (usesOf(entry) + clean === 0 && isTarget(entry)) return rarityOf(entry);
    const named = (facts[Fact.Capitalised] + facts[Fact.Shouted]) / 100;
    const vouched = facts[Fact.Listing] !== Listing.None || facts[Fact.GoldCount] > 0 || isGlossed(entry);
    const right = vouched ? 1 : named + (1 - named) * UNLISTED_RIGHT;
    const seen = (kept * usesOf(entry) + Math.sqrt(kept) * clean) / (this.noisyWords + this.cleanWords);
    const unseen = Math.exp(-this.novel - toNats(this.spelling?.cost(word) ?? 0));
    return -Math.log(right * seen + kept * unseen);
  }
}
