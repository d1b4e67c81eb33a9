import type { Random } from "../random.js";
import type { HuffmanPaths } from "./huffman.js";
import { drawWord } from "./sampling.js";
import { sigmoid } from "./sigmoid.js";
import { chunkTrainer, type Trainer, type TrainerSetup } from "./trainer.js";
import { addScaled, dot } from "./vectors.js";

/** The yes-or-no outputs that the word at a position trains. Each is an output row times two, plus its label. */
type TargetsAt = (position: number) => ArrayLike<number>;

/**
 * One random word is drawn for each position, and is a negative for several positions this far apart. Each
 * word still meets independent negatives, but only one of their rows has to be fetched from memory.
 * The uses are a few sentences apart, as uses within one sentence taught less.
 */
const SPACING = 96;

export function negativeSamplingTrainer(
  setup: TrainerSetup,
  aliasTable: Uint32Array,
  negatives: number,
): Trainer {
  return cbowTrainer(setup, (words, random) => {
    const noise = new Uint32Array(words.length + SPACING * (negatives - 1)).map(() =>
      drawWord(aliasTable, random),
    );
    return (position) => {
      const targets = [2 * words[position] + 1];
      for (let i = negatives - 1; i >= 0; i--) {
        const negative = noise[position + SPACING * i];
        if (negative !== words[position]) targets.push(2 * negative);
      }
      return targets;
    };
  });
}

export function hierarchicalSoftmaxTrainer(setup: TrainerSetup, { offsets, steps }: HuffmanPaths): Trainer {
  return cbowTrainer(
    setup,
    (words) => (position) => steps.subarray(offsets[words[position]], offsets[words[position] + 1]),
  );
}

/** Predicts each word's targets from the mean of its context, by logistic regression (Mikolov et al. 2013). */
function cbowTrainer(
  setup: TrainerSetup,
  targetsIn: (words: Uint32Array, random: Random) => TargetsAt,
): Trainer {
  const { initial: input, dim, window } = setup;
  const output = new Float32Array(input.length);
  const hidden = new Float32Array(dim);
  const hiddenStep = new Float32Array(dim);
  const errors: number[] = [];

  const trainWord = (context: readonly number[], targets: ArrayLike<number>, rate: number): void => {
    hidden.fill(0);
    for (const word of context) addScaled(hidden, 0, 1 / context.length, input, word * dim, dim);
    for (let i = 0; i < targets.length; i++) {
      errors[i] = rate * ((targets[i] & 1) - sigmoid(dot(hidden, 0, output, (targets[i] >> 1) * dim, dim)));
    }
    hiddenStep.fill(0);
    for (let i = 0; i < targets.length; i++) {
      addScaled(hiddenStep, 0, errors[i], output, (targets[i] >> 1) * dim, dim);
      addScaled(output, (targets[i] >> 1) * dim, errors[i], hidden, 0, dim);
    }
    // As in word2vec, each context word takes the whole step, not its share of the mean.
    for (const word of context) addScaled(input, word * dim, 1, hiddenStep, 0, dim);
  };

  return chunkTrainer(setup, ({ words, sentences, rate }, random) => {
    const targetsAt = targetsIn(words, random);
    for (const [start, end] of sentences) {
      for (let centre = start; centre < end; centre++) {
        const reach = 1 + random.below(window);
        const context: number[] = [];
        for (let i = Math.max(start, centre - reach); i <= Math.min(centre + reach, end - 1); i++) {
          if (i !== centre) context.push(words[i]);
        }
        trainWord(context, targetsAt(centre), rate);
      }
    }
  });
}
