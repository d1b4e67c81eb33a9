import { ABSENT, findNgram, forEachNgram, NextWord, type Ngrams } from "../../lm/ngrams.js";
import { probabilityCost } from "../../lm/pack.js";
import { SENTENCE_END, SENTENCE_START } from "../../model/word-ids.js";
import { BACKOFF, EPSILON, Transducer } from "./transducer.js";

/**
 * A language model as a transducer that copies its input: a state for each context, an arc for each n-gram,
 * and a BACKOFF arc to the next shorter context. `</s>` is the final cost. It reads only the model's own
 * words, so others must come as `<unk>`.
 */
export function grammarTransducer(ngrams: Ngrams): Transducer {
  const { levels } = ngrams;
  const firstOfLength = [0, 1];
  for (const level of levels.slice(0, -1))
    firstOfLength.push((firstOfLength.at(-1) ?? 0) + level.words.length);
  /** The longest end of `words`, less the first `skip`, that is a context. */
  const contextOf = (words: ArrayLike<number>, skip: number): number => {
    for (let from = Math.max(skip, words.length - levels.length + 1); ; from++) {
      const entry = findNgram(levels, words, from, words.length);
      if (entry !== ABSENT) return firstOfLength[words.length - from] + entry;
    }
  };
  // The context <s> trades numbers with the empty one, since a transducer starts at state 0.
  const start = contextOf([SENTENCE_START], 0);
  const stateOf = (context: number): number => (context === start ? 0 : context === 0 ? start : context);

  const grammar = new Transducer();
  while (grammar.stateCount < firstOfLength[levels.length]) grammar.addState();
  const nextWord = new NextWord(ngrams);
  levels.forEach(({ starts, words, probabilities }, length) => {
    const ngram = new Uint32Array(length + 1);
    forEachNgram(levels, length, (history, context) => {
      const state = stateOf(firstOfLength[length] + context);
      nextWord.after(history);
      grammar.setFinal(state, probabilityCost(nextWord.probability(SENTENCE_END)));
      if (length > 0) {
        const cost = probabilityCost(levels[length - 1].backoffs[context]);
        grammar.addArc(state, {
          input: BACKOFF,
          output: EPSILON,
          cost,
          next: stateOf(contextOf(history, 1)),
        });
      }
      ngram.set(history);
      for (let entry = starts[context]; entry < starts[context + 1]; entry++) {
        const word = words[entry];
        if (word === SENTENCE_START || word === SENTENCE_END) continue;
        ngram[length] = word;
        const cost = probabilityCost(probabilities[entry]);
        grammar.addArc(state, { input: word, output: word, cost, next: stateOf(contextOf(ngram, 0)) });
      }
    });
  });
  return grammar;
}
