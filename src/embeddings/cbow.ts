import type { Random } from "../core/random.js";
import type { HuffmanPaths } from "./huffman.js";
import { drawWord } from "./sampling.js";
import { sigmoid } from "./sigmoid.js";
import { chunkTrainer, type Trainer, type TrainerSetup } from "./trainer.js";
import { addScaled, dot } from "./vectors.js";

/** The yes-or-no outputs that a word trains. Each is an output row times two, plus its label. */
type Targets = (word: number, random: Random) => ArrayLike<number>;

export function negativeSamplingTrainer(
  setup: TrainerSetup,
  aliasTable: Uint32Array,
  negatives: number,
): Trainer {
  return cbowTrainer(setup, (word, random) => {
    const targets = [2 * word + 1];
    for (let i = 0; i < negatives; i++) {
      const negative = drawWord(aliasTable, random);
      if (negative !== word) targets.push(2 * negative);
    }
    return targets;
  });
}

export function hierarchicalSoftmaxTrainer(setup: TrainerSetup, { offsets, steps }: HuffmanPaths): Trainer {
  return cbowTrainer(setup, (word) => steps.subarray(offsets[word], offsets[word + 1]));
}

/** Predicts each word's targets from the mean of its context, by logistic regression (Mikolov et al. 2013). */
function cbowTrainer(setup: TrainerSetup, targetsOf: Targets): Trainer {
  const { initial: input, dim, window } = setup;
  const output = new Float32Array(input.length);
  const hidden = new Float32Array(dim);
  const hiddenStep = new Float32Array(dim);
  const errors: number[] = [];

  const trainSentence = (words: Uint32Array, rate: number, random: Random): void => {
    for (let centre = 0; centre < words.length; centre++) {
      const reach = 1 + random.below(window);
      const from = Math.max(0, centre - reach);
      const to = Math.min(centre + reach + 1, words.length);
      const targets = targetsOf(words[centre], random);

      hidden.fill(0);
      for (let i = from; i < to; i++) {
        if (i !== centre) addScaled(hidden, 0, 1 / (to - from - 1), input, words[i] * dim, dim);
      }
      for (let i = 0; i < targets.length; i++) {
        errors[i] = rate * ((targets[i] & 1) - sigmoid(dot(hidden, 0, output, (targets[i] >> 1) * dim, dim)));
      }
      hiddenStep.fill(0);
      for (let i = 0; i < targets.length; i++) {
        addScaled(hiddenStep, 0, errors[i], output, (targets[i] >> 1) * dim, dim);
        addScaled(output, (targets[i] >> 1) * dim, errors[i], hidden, 0, dim);
      }
      // As in word2vec, each context word takes the whole step, not its share of the mean.
      for (let i = from; i < to; i++) {
        if (i !== centre) addScaled(input, words[i] * dim, 1, hiddenStep, 0, dim);
      }
    }
  };
  return chunkTrainer(setup, (sentences, rate, random) => {
    for (const words of sentences) trainSentence(words, rate, random);
  });
}
