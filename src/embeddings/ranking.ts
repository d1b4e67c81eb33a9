import { UNKNOWN } from "../model/word-ids.js";
import { RANKING_BATCH, type RankingLayers, RankingNetwork } from "./ranking-network.js";
import { drawWord } from "./sampling.js";
import { chunkTrainer, type Trainer, type TrainerSetup } from "./trainer.js";

/** Trains the network to score each window above the same window with a random centre word. */
export function rankingTrainer(setup: TrainerSetup, aliasTable: Uint32Array, layers: RankingLayers): Trainer {
  const { initial, dim, window } = setup;
  const network = new RankingNetwork({ dim, data: initial }, layers);
  return chunkTrainer(setup, ({ words, sentences, rate }, random) => {
    const windows: number[][] = [];
    for (const [start, end] of sentences) {
      const sentence = words.subarray(start, end);
      sentence.forEach((word, centre) => {
        const falseCentre = drawWord(aliasTable, random);
        if (falseCentre === word) return;
        const around = Array.from(
          { length: 2 * window + 1 },
          (_, place) => sentence[centre - window + place] ?? UNKNOWN,
        );
        windows.push([...around, falseCentre]);
      });
    }
    for (let first = 0; first < windows.length; first += RANKING_BATCH) {
      network.train(windows.slice(first, first + RANKING_BATCH), rate);
    }
  });
}
