import { targetWords } from "../candidates/reading.js";
import type { Sentence } from "../candidates/sentence.js";
import type { Tables } from "../candidates/tables.js";
import type { ContextNetwork } from "../lm/network/context-network.js";
import { NEVER } from "../model/cost.js";
import { Setting } from "../model/settings.js";
import { UNKNOWN } from "../model/word-ids.js";
import { type Choice, leaderOf } from "../rank/ranker.js";

/**
 * Asks the network about word-for-word options, where the language model has left the choice close, or has
 * chosen a word that suits its neighbours worse than an unknown one would.
 */
export function askNetwork(
  network: ContextNetwork,
  { lexicon, settings }: Tables,
  sentence: Sentence,
  choices: readonly Choice[],
): void {
  const { ids } = sentence.passage;
  const leaders = new Map(choices.map((choice) => [choice.first, leaderOf(choice)]));
  // The sentence as the lattice best reads it, and where each token's words start in that.
  const words: number[] = [];
  const starts: number[] = [];
  for (let index = sentence.first; index < sentence.end; ) {
    const leader = leaders.get(index);
    for (const end = leader?.end ?? index + 1; index < end; index++) starts.push(words.length);
    words.push(...(leader ? targetWords(lexicon, leader.reading) : [ids[index - 1]]));
  }
  starts.push(words.length);

  for (const choice of choices) {
    const live = choice.options.filter((option) => option.live);
    const [best, second = -NEVER] = [0, ...live.map(({ posterior }) => posterior)].sort((a, b) => b - a);
    const asked = live.filter(
      ({ first, end, reading }) => end === first + 1 && targetWords(lexicon, reading).length === 1,
    );
    const fit = leaders.get(choice.first)?.fit;
    const isOdd = fit !== undefined && fit.before + fit.after < fit.unknown;
    if (asked.length === 0 || (best - second > settings.values[Setting.Close] && !isOdd)) continue;
    const place = choice.first - sentence.first;
    network.read(words, starts[place], Math.max(starts[place] + 1, starts[place + 1]));
    const kept = network.lift(ids[choice.first]);
    const unknown = network.lift(UNKNOWN);
    for (const option of asked) {
      const lift = network.lift(option.reading.target);
      option.network = lift - kept;
      option.networkFit = lift - unknown;
    }
  }
}
