import { type BackendName, selectKernels } from "../backend.js";
import { hierarchicalSoftmaxTrainer, negativeSamplingTrainer } from "./cbow.js";
import { findNeighbours } from "./neighbour-search.js";

import { rankingTrainer } from "./ranking.js";

const reference = {
  negativeSamplingTrainer,
  hierarchicalSoftmaxTrainer,
  rankingTrainer,
  findNeighbours,
  simdLevel: (): string => "none",
  simdLevels: (): string[] => [],
};

export type EmbeddingKernels = typeof reference;

export function embeddingKernels(backend: BackendName): EmbeddingKernels {
  return selectKernels(reference, backend);
}
