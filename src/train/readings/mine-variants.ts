import { LanguageModel } from "../../lm/language-model.js";
import { Fact, INFORMALITY_PER_NAT, RARITY_PER_NAT } from "../../model/facts.js";
import type { Entries } from "../../model/lexicon.js";
import { languageModelFor } from "../context/language-model.js";
import { dropUnusedPhrases, isKind, isTarget, rarityOf } from "../draft.js";
import type { Inputs, Training } from "../training.js";
import { findAcronyms } from "./acronyms.js";
import { measureInformality, measureShares } from "./contexts.js";
import { favourKin } from "./kin.js";
import { findMerges } from "./merges.js";
import { setPriors } from "./prior.js";
import { findSources, lettersOf } from "./roles.js";
import { standardText } from "./standard-text.js";
import type { Study } from "./study.js";
import { addCandidates, describeWords, setFact } from "./to-entries.js";
import { findSuspects, findVariants } from "./variants.js";

/** "gf" is "girlfriend": a second pass would merge the "girl friend" that its letters spell. */
function joinCompounds(entries: Entries): void {
  for (const { arcs } of entries.values()) {
    for (const arc of arcs.filter((each) => isKind(each, "acronym"))) {
      const [apart, joined] = [arc.target, arc.target.replaceAll(" ", "")].map((text) => entries.get(text));
      if (apart && joined && isTarget(joined) && rarityOf(joined) < rarityOf(apart))
        arc.target = arc.target.replaceAll(" ", "");
    }
  }
}

/** An entry for every word, with an arc and a prior for each thing that raw text says it may stand for. */
export async function mineVariants(study: Study, training: Training, inputs: Inputs): Promise<Entries> {
  const { corpus, list } = study;
  const sources = findSources(study, lettersOf(list.keys()));
  const variants = findVariants(study, sources, inputs.pairs, training.stage("finding variants"));
  const isShorthand = new Uint8Array(corpus.words.length);
  const standIn = Uint32Array.from(corpus.words.keys());
  for (const { source, target } of [...variants.seeds, ...variants.misused]) {
    isShorthand[source] = 1;
    if (target < corpus.words.length) standIn[source] = target;
  }

  const entries = describeWords(study);
  const text = standardText(study, findSuspects(study, variants));
  const { lm, rarity } = await languageModelFor(training, inputs, [...entries.keys()], text);
  setFact(entries, Fact.Rarity, RARITY_PER_NAT, rarity);
  training.stage("weighing the evidence");
  if (lm.length > 0) measureShares(study, variants.candidates, new LanguageModel(lm), rarity, standIn);
  setFact(entries, Fact.Informality, INFORMALITY_PER_NAT, measureInformality(corpus.noisy, isShorthand));
  addCandidates(entries, study, [
    ...[...variants.candidates.values()].flat(),
    ...findAcronyms(study),
    ...findMerges(study),
  ]);
  setPriors(entries, corpus.cleanWords > 0);
  joinCompounds(entries);
  dropUnusedPhrases(entries);
  favourKin(study, entries);
  return entries;
}
