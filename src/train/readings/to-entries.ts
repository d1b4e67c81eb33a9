import * as scale from "../../model/facts.js";
import { Fact, toByte, toCountByte, WordFlag } from "../../model/facts.js";
import type { Entries } from "../../model/lexicon.js";
import { type ListedCorpus, noisinessOf } from "../context/study.js";
import { FIRST_WORD } from "../corpus/corpus.js";
import type { WordList } from "../corpus/word-list.js";
import { entryOf, newEntries } from "../draft.js";
import { isStandard } from "./roles.js";

export function addListedWords(entries: Entries, list: WordList): void {
  for (const [word, listing] of list) {
    const { facts } = entryOf(entries, word);
    facts[Fact.Listing] = listing;
    facts[Fact.Flags] |= WordFlag.Target;
  }
}

/** An entry for each word of the corpus, under the same id, and then for each word of the list. */
export function describeWords(study: ListedCorpus): Entries {
  const entries = newEntries();
  study.corpus.words.forEach((word, id) => {
    if (id < FIRST_WORD) return;
    const { facts } = entryOf(entries, word);
    const { noisy, clean, cased, capitalised, shouted } = study.corpus.usage[id];
    facts[Fact.Flags] = isStandard(study, id) ? WordFlag.Target : 0;
    facts[Fact.Count] = toCountByte(noisy);
    facts[Fact.CleanCount] = toCountByte(clean);
    facts[Fact.Noisiness] = toByte(noisinessOf(study, id) * scale.SCORE_PER_NAT);
    facts[Fact.Capitalised] = toByte((100 * capitalised) / (cased + 1));
    facts[Fact.Shouted] = toByte((100 * shouted) / (cased + 1));
  });
  addListedWords(entries, study.list);
  return entries;
}

/** Sets one fact of the first words, from values in nats by id. */
export function setFact(entries: Entries, fact: Fact, perNat: number, nats: Float64Array): void {
  let id = 0;
  for (const { facts } of entries.values()) {
    if (id < nats.length) facts[fact] = toByte(nats[id++] * perNat);
  }
}
