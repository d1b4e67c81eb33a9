import type { Model } from "../../decode/model.js";
import { Readings } from "../../decode/readings.js";
import { ArcFlag, Evidence, Fact, Listing } from "../../model/facts.js";
import type { Lexicon } from "../../model/lexicon.js";
import { Normalizer } from "../../normalizer/normalizer.js";
import type { Pair } from "../formats/solr-synonyms.js";

/** A rule has no second chance, so its reading must be this sure. */
const SURE = 0.9;
/** Any two letters are somebody's initials, but a domain has said what they are there. */
const SHORTEST = { own: 2, general: 3 };
/** A form that has capitals in more than this percentage of its uses in mid-sentence is also a name or a term. */
const MOST_CAPITALS = 40;

/** Whether a domain's text or the trainer's own pairs gave the form its readings. */
function isOwn(lexicon: Lexicon, id: number): boolean {
  const arc = lexicon.firstArc(id);
  const flags = lexicon.evidence(arc, Evidence.Flags);
  if (flags & ArcFlag.Fixed) return true;
  const uses = lexicon.evidence(arc, Evidence.GoldCount) + lexicon.evidence(arc, Evidence.Share);
  return (flags & ArcFlag.Unranked) !== 0 && uses > 0;
}

/** Whether people also write a word and mean it: as a letter, a word of the language, or a name. */
function isMeant(lexicon: Lexicon, word: string): boolean {
  const id = lexicon.find(word);
  const capitals = lexicon.fact(id, Fact.Capitalised) + lexicon.fact(id, Fact.Shouted);
  return lexicon.fact(id, Fact.Listing) !== Listing.None || capitals > MOST_CAPITALS;
}

/** What a normalizer makes of all of a form that stands alone, if it is sure. */
function rewrittenAlone(normalizer: Normalizer, form: string): string | undefined {
  const [edit] = normalizer.analyze(form, { minConfidence: SURE }).edits;
  return edit?.original === form ? edit.replacement : undefined;
}

function* learntPairs(
  normalizer: Normalizer,
  { tables: { lexicon }, packed, overrides, choices, layer }: Model,
  own: boolean,
): Iterable<Pair> {
  const readings = new Readings(packed);
  for (let id = 0; id < lexicon.size; id++) {
    if (lexicon.firstArc(id) === lexicon.firstArc(id + 1) || isOwn(lexicon, id) !== own) continue;
    const form = lexicon.word(id);
    if (
      [...form].length < SHORTEST[own ? "own" : "general"] ||
      !/\p{L}/u.test(form) ||
      overrides.has(form) ||
      choices.has(form) ||
      layer?.sensesOf(form).length
    )
      continue;
    if (!own && form.split(" ").every((word) => isMeant(lexicon, word))) continue;
    // Being alone is a context too, so the reading must also be sure on average.
    const [best] = readings.of(form);
    if (best?.confidence >= SURE && best.target === rewrittenAlone(normalizer, form))
      yield [form, best.target];
  }
}

function* packPairs(normalizer: Normalizer, model: Model): Iterable<Pair> {
  const { layer, overrides } = model;
  for (let entry = 0; layer && entry < layer.texts.size; entry++) {
    const form = layer.texts.word(entry);
    const [best] = layer.sensesOf(form);
    // A pack is sure of a word, a name or two letters only in a terse line.
    if (!best || form.length < SHORTEST.general || model.isListed(form) || overrides.has(form)) continue;
    if (best.share >= SURE && best.text === rewrittenAlone(normalizer, form)) yield [form, best.text];
  }
}

/**
 * The pairs that hold wherever their form stands: a model's overrides, its pack's, what it learnt of its own domain, and
 * then the rest, the last two commonest first. Its keep list holds.
 */
export function* safePairs(normalizer: Normalizer): Iterable<Pair> {
  const { model } = Normalizer.partsOf(normalizer);
  for (const [original, replacement] of model.overrides)
    if (rewrittenAlone(normalizer, original) === replacement) yield [original, replacement];
  yield* packPairs(normalizer, model);
  yield* learntPairs(normalizer, model, true);
  yield* learntPairs(normalizer, model, false);
}
