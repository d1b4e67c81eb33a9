import type { Proposer } from "../candidates/proposer.js";
import { isOwed, targetRarity } from "../candidates/reading.js";
import type { Sentence } from "../candidates/sentence.js";
import type { Tables } from "../candidates/tables.js";
import { regionOf } from "../candidates/traits.js";
import { NEVER } from "../model/cost.js";
import { Setting } from "../model/settings.js";
import type { Choice } from "../rank/ranker.js";
import { TokenClass } from "../text/token.js";
import { channelCost, type Noise } from "./noise.js";

/**
 * Sets each choice's noise levels and its options' priors, and leaves live only the options that context could
 * carry. An option's channel cost is then against that of keeping.
 */
export function weighPriors(
  { lexicon, settings: { values } }: Tables,
  proposer: Proposer,
  noise: Noise,
  sentence: Sentence,
  choices: readonly Choice[],
): void {
  const { tokens } = sentence.passage;
  /** A name is as likely at any level, and so is a sign or a digit. */
  const evidenceAt = (index: number): number[] | undefined =>
    tokens[index].class === TokenClass.Word && !sentence.standsOut(index) && tokens[index].key[0] >= "a"
      ? noise.evidenceOf(proposer.formOf(tokens[index].key))
      : undefined;
  const total = noise.priors.slice();
  for (let index = sentence.first; index < sentence.end; index++)
    evidenceAt(index)?.forEach((cost, level) => {
      total[level] += cost;
    });

  for (const choice of choices) {
    const own = evidenceAt(choice.first);
    choice.levels = noise.posterior(total.map((cost, level) => cost - (own?.[level] ?? 0)));
    const rates = noise.ratesFor(proposer.formOf(tokens[choice.first].key), choice.levels);
    const named = sentence.standsOut(choice.first) ? values[Setting.NameCost] : 0;
    let best = 0;
    for (const option of choice.options) {
      const { form, reading } = option;
      const abroad = sentence.region * regionOf(lexicon, reading.target) < 0 ? values[Setting.RegionCost] : 0;
      option.channel = Math.min(NEVER, channelCost(reading, rates) + named + abroad - rates.kept);
      option.prior = form.own - option.channel - targetRarity(lexicon, reading);
      option.posterior = option.prior;
      best = Math.max(best, option.prior);
    }
    for (const option of choice.options)
      option.live = option.prior >= best - values[Setting.Doubt] || isOwed(option.reading);
  }
}
