import { learnDrops } from "../../channel/learn-drops.js";
import { kindOf } from "../../model/edit-kind.js";
import * as scale from "../../model/facts.js";
import { Evidence, Fact, toByte, toCountByte, WordFlag } from "../../model/facts.js";
import type { Entries } from "../../model/lexicon.js";
import type { TokenBlocks } from "../../model/word-ids.js";
import { languageModelFor } from "../context/language-model.js";
import { countOf, noisinessOf, type Study } from "../context/study.js";
import { forEachSentence } from "../corpus/blocks.js";
import { FIRST_WORD } from "../corpus/corpus.js";
import { addArc, entryOf, NOTHING, orderArcs, setRarity } from "../draft.js";
import type { Inputs, Training } from "../training.js";
import { CorpusUsage } from "./corpus-usage.js";
import { General } from "./general.js";
import { cutWords, type Reading, readForms, type Survey } from "./read-forms.js";
import { apostropheTwins, findSources, isStandard, lettersOf, SUSPECT_NOISINESS, wordIds } from "./roles.js";
import { findSeeds } from "./seeds.js";
import { standardText } from "./standard-text.js";
import { describeWords, setFact } from "./to-entries.js";
import { sum, type Term } from "./usage.js";

/** A form's peers are so many standard terms and so many known variants. Rarer words have vectors too rough to be one. */
const PEERS = { standard: 12, variants: 3, uses: 20 };
const MOST_ARCS = 4;
/** No form is surer than this to stand for another, so that capitals can still mark a name. */
const LEAST_KEPT = 0.002;
/** A reading is its form's usual one if it is this many times likelier than keeping and than its rivals. */
const USUAL_LEAD = 1.65;

/** For each word, ln(how much more often than average the other words of its lines are shorthand). */
function measureInformality(text: TokenBlocks, isShorthand: Uint8Array): Float64Array {
  const [company, shorthand] = [0, 1].map(() => new Float64Array(isShorthand.length));
  forEachSentence(text, (block, start, end) => {
    let [words, found] = [0, 0];
    for (let index = start; index < end; index++) {
      words += Number(block[index] >= FIRST_WORD);
      found += isShorthand[block[index]];
    }
    for (let index = start; index < end; index++) {
      company[block[index]] += Math.max(0, words - 1);
      shorthand[block[index]] += found - isShorthand[block[index]];
    }
  });
  const average = sum([...shorthand]) / (sum([...company]) || 1);
  return company.map((words, id) => Math.log((shorthand[id] + 2) / (average * words + 2)));
}

/** A first pass over a corpus, which stands in for a base model: its words, a channel and a language model. */
export async function surveyCorpus(study: Study, training: Training, inputs: Inputs): Promise<Survey> {
  const { corpus, list, phrases } = study;
  const letters = lettersOf(list.keys());
  const sources = findSources(study, letters);
  const usage = new CorpusUsage(study, sources);
  const standard = wordIds(corpus).filter((id) => isStandard(study, id) && countOf(study, id) >= PEERS.uses);
  const common = phrases.flatMap((phrase, index) => (phrase.common ? [corpus.words.length + index] : []));
  usage.addPeers([...standard, ...common], PEERS.standard, training.stage("finding variants"));
  const { channel, pairs, variants } = findSeeds(study, usage.neighboursOf(), inputs.pairs);
  usage.addPeers(variants, PEERS.variants);

  const entries = describeWords(study);
  const isSuspect = new Uint8Array(corpus.words.length);
  for (const id of variants) isSuspect[id] = 1;
  setFact(entries, Fact.Informality, scale.INFORMALITY_PER_NAT, measureInformality(corpus.noisy, isSuspect));
  // Lines with a lone letter or a lost apostrophe would teach the language model wrong usage too.
  const twins = apostropheTwins(study);
  for (const id of sources) {
    const word = corpus.words[id];
    if (word.length === 1 || (twins.has(word) && noisinessOf(study, id) > SUSPECT_NOISINESS))
      isSuspect[id] = 1;
  }
  const { lm, rarity } = await languageModelFor(
    training,
    inputs,
    [...entries.keys()],
    standardText(study, isSuspect).text,
  );
  setFact(entries, Fact.Rarity, scale.RARITY_PER_NAT, rarity);
  const drops = learnDrops(pairs, letters) ?? NOTHING;
  const general = new General({ entries, lm, channel, drops, network: NOTHING }, training.settings);
  const forms = sources.map((id) => usage.words.get(corpus.words[id]) as Term);
  return { usage, general, forms: [...forms, ...cutWords(usage, general)] };
}

function addReadings(form: string, readings: readonly Reading[], { usage, general }: Survey): void {
  const { entries } = general.draft;
  const kept = Math.max(LEAST_KEPT, 1 - sum(readings.map(({ share }) => share)));
  for (const { target, share, mistyped, cosine, called } of readings.slice(0, MOST_ARCS)) {
    const kind = kindOf(form, target, general.settings.language);
    const { evidence } = addArc(entries, form, target, kind, Math.log(share / kept));
    evidence[Evidence.Typo] = toByte((mistyped || 0) * scale.CHANNEL_PER_NAT);
    evidence[Evidence.Cosine] = toByte(100 * cosine);
    evidence[Evidence.Share] = toByte(100 * called);
    for (const text of [form, target].filter((each) => each.includes(" "))) {
      const uses = usage.phrases.get(text)?.uses ?? 1;
      entryOf(entries, text).facts[Fact.Count] = toCountByte(uses);
      setRarity(entryOf(entries, text), Math.log((usage.size + usage.cleanSize) / uses));
    }
  }
  const [entry, [best, rival]] = [entryOf(entries, form), readings];
  orderArcs(entry, best.share > USUAL_LEAD * Math.max(kept, rival?.share ?? 0) ? entry.arcs[0] : undefined);
  if (best.share > kept) entry.facts[Fact.Flags] &= ~WordFlag.Target;
}

/** An entry for every word, with an arc and a prior for each thing that raw text says it may stand for. */
export async function mineVariants(study: Study, training: Training, inputs: Inputs): Promise<Entries> {
  const survey = await surveyCorpus(study, training, inputs);
  training.stage("weighing the evidence");
  for (const [form, readings] of readForms(survey, inputs.scorer))
    if (readings.length > 0) addReadings(form, readings, survey);
  return survey.general.draft.entries;
}
