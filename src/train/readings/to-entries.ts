import * as scale from "../../model/facts.js";
import { Evidence, Fact, toByte, toCountByte, WordFlag } from "../../model/facts.js";
import type { Entries } from "../../model/lexicon.js";
import { FIRST_WORD } from "../corpus/corpus.js";
import type { WordList } from "../corpus/word-list.js";
import { addArc, entryOf, newEntries } from "../draft.js";
import { isStandard } from "./roles.js";
import { type Candidate, type ListedCorpus, noisinessOf, phraseOf, type Study, textOf } from "./study.js";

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

/** Adds an arc for each candidate. Priors are left to be set. */
export function addCandidates(entries: Entries, study: Study, candidates: Iterable<Candidate>): void {
  const words = study.corpus.noisyWords + study.corpus.cleanWords;
  for (const candidate of candidates) {
    const { evidence } = addArc(
      entries,
      textOf(study, candidate.source),
      textOf(study, candidate.target),
      candidate.kind,
    );
    evidence[Evidence.Typo] = toByte(candidate.channel * scale.CHANNEL_PER_NAT);
    evidence[Evidence.Cosine] = toByte(100 * candidate.cosine);
    evidence[Evidence.Share] = toByte(100 * candidate.share);
    for (const id of [candidate.source, candidate.target]) {
      const phrase = phraseOf(study, id);
      if (!phrase) continue;
      const { facts } = entryOf(entries, phrase.text);
      facts[Fact.Count] = toCountByte(phrase.count);
      facts[Fact.Rarity] = toByte(Math.log(words / phrase.count) * scale.RARITY_PER_NAT);
    }
  }
}
