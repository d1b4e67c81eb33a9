import type { Passage } from "../../candidates/passage.js";
import type { Form } from "../../candidates/proposer.js";
import { GUESSED, type Reading } from "../../candidates/reading.js";
import type { Tables } from "../../candidates/tables.js";
import { ArcFlag, COST_PER_SCORE, Evidence, Fact, toByte } from "../../model/facts.js";
import { UNKNOWN } from "../../model/word-ids.js";
import { LetterCase, TokenClass } from "../../text/token.js";
import { marginOf } from "../margin.js";
import { type Choice, isAllowed, type Option, type Ranker } from "../ranker.js";
import { type Candidate, describe } from "./describe.js";
import { Feature } from "./features.js";
import { Line } from "./line.js";
import { type Scorer, Setting } from "./scorer.js";

/** A long word is unlikely to be near a listed one by chance, but only up to a point. */
export const LONGEST_CREDITED = 10;
export const NO_RIVAL = -127;
/** A path weight is in units of one over this. */
export const WEIGHT_ONE = 256;

/** Ranks as release 1.0 did, so that its models give the output that they always gave. It reads the context itself. */
export class Format1Ranker implements Ranker {
  readonly pathWeight: number;

  constructor(
    private readonly tables: Tables,
    readonly scorer: Scorer,
  ) {
    this.pathWeight = tables.lm ? scorer.settings[Setting.PathWeight] : 0;
  }

  rank(passage: Passage, choices: readonly Choice[], kinds: number): void {
    const line = new Line(passage, this.tables.lexicon);
    for (const choice of choices) {
      for (const option of choice.options) option.live = isAllowed(option, kinds) && isOffered(line, option);
      const options = choice.options.filter(({ live }) => live);
      for (const option of options) {
        const candidate = this.candidateOf(option);
        const features = describe(this.tables, line, candidate);
        const flags = candidate.evidence[Evidence.Flags];
        const gain = features[Feature.Gain] * COST_PER_SCORE;
        option.prior = candidate.evidence[Evidence.Prior] * COST_PER_SCORE;
        option.posterior = option.prior + gain;
        option.score = this.scorer.score(features, flags);
        option.boost = option.score - this.scorer.score(features, flags | ArcFlag.Unranked);
        // The path adds the language model's costs, so the score's own share of them is taken out.
        option.pathCost = (flags & ArcFlag.Fixed ? 0 : (gain * this.pathWeight) / WEIGHT_ONE) - option.score;
      }
      const scores = options.map(({ score }) => score);
      for (const [index, option] of options.entries()) option.margin = marginOf(scores, index);
    }
  }

  candidateOf({ first, end, form, reading }: Pick<Option, "first" | "end" | "form" | "reading">): Candidate {
    const place = { first, end, text: form.text, source: form.id };
    const { lexicon } = this.tables;
    let rival = NO_RIVAL;
    if (reading.arc !== GUESSED) {
      for (let arc = lexicon.firstArc(form.id); arc < lexicon.firstArc(form.id + 1); arc++)
        if (arc !== reading.arc) rival = Math.max(rival, lexicon.evidence(arc, Evidence.Prior));
      return { ...reading, ...place, rival };
    }
    for (const other of form.readings)
      if (other !== reading) rival = Math.max(rival, this.guessPrior(form, other));
    const evidence = new Int8Array(reading.evidence.length);
    evidence[Evidence.Kind] = reading.evidence[Evidence.Kind];
    evidence[Evidence.Typo] = reading.evidence[Evidence.Typo];
    evidence[Evidence.Prior] = this.guessPrior(form, reading);
    return { ...reading, ...place, evidence, rival };
  }

  private guessPrior({ text }: Form, { target, second, evidence }: Reading): number {
    const { lexicon } = this.tables;
    const { settings } = this.scorer;
    const rarity =
      lexicon.fact(target, Fact.Rarity) + (second === UNKNOWN ? 0 : lexicon.fact(second, Fact.Rarity));
    const prior =
      settings[second === UNKNOWN ? Setting.GuessBias : Setting.GuessSplit] +
      settings[Setting.GuessLetter] * Math.min(text.length, LONGEST_CREDITED) -
      settings[Setting.GuessChannel] * evidence[Evidence.Typo] -
      settings[Setting.GuessRarity] * rarity;
    return toByte(Math.trunc(prior / COST_PER_SCORE));
  }
}

/** An unseen word with a capital at its head in mid-sentence is a name. */
function isOffered(line: Line, { first, reading }: Option): boolean {
  if (reading.arc !== GUESSED) return true;
  const token = line.passage.tokens[first];
  const titled = token.case === LetterCase.Title && line.caseTells() && !line.opensSentence(first);
  return token.class === TokenClass.Word && !titled;
}
